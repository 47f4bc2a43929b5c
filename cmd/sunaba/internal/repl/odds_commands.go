package repl

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

func oddsCommands() []command {
	return []command{{
		name: "odds", japanese: "確率", usage: "DICE or ACTION", summary: problem.Say("the exact odds of a roll, or of an action taken now", "ダイスや、今この行動をした場合の確率"),
		details:  problem.Say("Any unit may be named, whoever's move it is. Nothing changes.", "誰の手番でも、どのユニットの行動でも調べられます。戦闘は進みません。"),
		examples: []string{"odds 4d6kh3", "odds attack Aster Bram"}, run: inquire("odds", (*repl).odds),
		complete: func(r *repl, before []string, partial string) []string {
			if len(before) > 0 {
				return r.candidates(before, partial)
			}
			return append(r.tableNames(), r.actionNames()...)
		},
	}, {
		name: "sim", japanese: "試行", usage: "[N]", summary: problem.Say("play on from here many times, by tactics", "ここから先を戦術まかせで何度も試す"),
		examples: []string{"sim 20", "sim --trial 3"}, run: inquire("sim", (*repl).sim),
	}, {
		name: "solve", japanese: "厳密解", usage: "[--states N]", summary: problem.Say("exactly how a small fight ends from here", "小さな戦闘の、ここからの厳密な勝率"),
		run: inquire("solve", func(r *repl, q *report.Inquiry, words []string) error {
			if len(words) > 0 {
				return r.misused("solve")
			}
			return r.onFight(q, q.Solve)
		}),
	}, {
		name: "compare", japanese: "比較", usage: "VARIANT...", summary: problem.Say("what a house rule or a value would change from here", "ハウスルールや値を変えると、ここからの勝率がどう変わるか"),
		details:  problem.Say("A variant is a house rule's name, a .lua file or KEY=VALUE.", "ハウスルール名、.lua ファイル、KEY=VALUE を指定します。"),
		examples: []string{"compare Aster.hp=5 -n 20"}, complete: variants,
		run: inquire("compare", func(r *repl, q *report.Inquiry, words []string) error {
			q.With = append(q.With, words...)
			return r.onFight(q, q.Compare)
		}),
	}, {
		name: "sweep", japanese: "走査", usage: "KEY=1..9 [KEY=a,b]", summary: problem.Say("the outcomes from here over a range of values", "値を範囲で変えたときの、ここからの勝率"),
		examples: []string{"sweep Aster.hp=4..8:4 -n 20"}, complete: variants,
		run: inquire("sweep", func(r *repl, q *report.Inquiry, words []string) error {
			q.Vary = append(q.Vary, words...)
			return r.onFight(q, q.Sweep)
		}),
	}}
}

func (r *repl) actionNames() (names []string) {
	for _, action := range r.actions() {
		names = append(names, action.Name)
	}
	return names
}

func variants(r *repl, before []string, partial string) []string {
	words := paths(".lua")(r, before, partial)
	if r.table.Ruleset() == nil {
		return words
	}
	for _, key := range r.table.Settable() {
		words = append(words, key+"=")
	}
	return append(words, r.table.Ruleset().Houses()...)
}

// inquiryFlags returns those of a command, or nil if it gives no odds.
func inquiryFlags(q *report.Inquiry, name string) *pflag.FlagSet {
	if !slices.ContainsFunc(oddsCommands(), func(c command) bool { return c.name == name }) {
		return nil
	}
	set := pflag.NewFlagSet(name, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	if q.Register(set, name); name != "solve" {
		set.Uint64Var(&q.Seed, "seed", q.Seed, "seed the trials with `N`")
	}
	return set
}

var flagWord = regexp.MustCompile(`^[-－ー]([-－ー][a-zａ-ｚ]|[nｎ]($|[0-9０-９=]))`)

// forFlags puts a flag or a number in half width. It gives any other word that begins with a minus, such
// as -2, a space, so that it is not taken for a flag.
func forFlags(word string) string {
	if flagWord.MatchString(word) {
		flag, value, joined := strings.Cut(strings.Replace(word, "＝", "=", 1), "=")
		if flag = strings.ReplaceAll(fold(flag), "ー", "-"); joined {
			return flag + "=" + typed.FoldNumber(value)
		}
		return flag
	}
	if word = typed.FoldNumber(word); strings.HasPrefix(word, "-") {
		return " " + word
	}
	return word
}

// inquire reads the flags of a command that gives odds, and leaves its other words to run.
func inquire(name string, run func(r *repl, q *report.Inquiry, words []string) error) func(*repl, arguments) error {
	return func(r *repl, args arguments) error {
		q := &report.Inquiry{Seed: r.Seed, Lang: r.Lang, Out: &r.output, Err: r.Err, Style: r.style, Stop: r.interrupt.Load}
		q.Consent.Ask = r.askToReplace()
		q.Line = func(command string, words ...string) string {
			return setup.Flags{}.Line(append([]string{command}, words...)...)
		}
		set, words := inquiryFlags(q, name), slices.Clone(args.words)
		for i, word := range words {
			words[i] = forFlags(word)
		}
		if err := set.Parse(words); errors.Is(err, pflag.ErrHelp) {
			return r.help(arguments{words: []string{name}})
		} else if err != nil {
			return problem.Say("%w; type help %s", "%w。help %s で使い方を表示します", err, name)
		}
		words, q.HTML = set.Args(), expandHome(q.HTML)
		for i, word := range words {
			words[i] = strings.Replace(strings.TrimSpace(word), "＝", "=", 1)
		}
		return run(r, q, words)
	}
}

// onFight gives an inquiry the fight at the table.
func (r *repl) onFight(q *report.Inquiry, run func() error) error {
	f, err := r.playing()
	if err != nil {
		return err
	}
	encounter, err := r.table.Encounter()
	if err != nil {
		return err
	}
	q.Scene = study.Scene{Rules: r.table.Rules(), Encounter: encounter, Fight: f}
	q.Title = r.phrase("%s, from round %d", "%s（第%dラウンドの途中から）", r.table.Title(), f.Round())
	return run()
}

func (r *repl) odds(q *report.Inquiry, words []string) error {
	text, notation := strings.Join(words, " "), r.table.Notation()
	if len(words) == 0 {
		return r.misused("odds")
	}
	if _, _, isAction := r.reader().FindAction(words); isAction && r.meansAction(notation, text) {
		return r.onFight(q, func() error { return q.Action(words) })
	}
	return q.Roll(notation, text)
}

func (r *repl) sim(q *report.Inquiry, words []string) error {
	if len(words) > 1 || len(words) == 1 && q.Trials != "" {
		return r.misused("sim")
	} else if len(words) == 1 {
		q.Trials = words[0]
	}
	return r.onFight(q, q.Sim)
}
