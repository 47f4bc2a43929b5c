package command

import (
	"context"
	"errors"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// Measure is a command that gives odds. The command line and the prompt both build theirs from it.
type Measure struct {
	Name string
	// Use, Short and Examples are its help on the command line, and prompt is the rest of its command at the prompt.
	Use, Short problem.Wording
	Examples   []string
	prompt     command
	// PromptOnly marks one that is about a moment at the table, and so has no command on the command line.
	PromptOnly bool
	// flags names those that it takes besides the common ones. RestFlag, if not empty, is the repeatable one that
	// takes the words which follow no flag.
	flags    []string
	RestFlag string
	// TakesDay marks one that may be given several encounters, to play in a row.
	TakesDay bool
	answer   func(context.Context, report.Request) (report.Result, error)
}

var samplingFlags = []string{"trials", "precision", "for", "workers", "no-cache", "best", "effort", "save-tactics"}

// Measures lists them all.
func Measures() []Measure {
	return []Measure{{
		Name: "odds", answer: report.Odds,
		Use:      problem.Say("EXPR, or odds --in ENCOUNTER ACTION...", "ダイス式、または sunaba odds --in 戦闘 行動..."),
		Short:    problem.Say("Give the exact odds of a roll, or of one action", "ダイスや1回の行動の確率を、厳密に計算する"),
		Examples: []string{"odds 4d6kh3", "odds -r RULESET 5 vs 4", "odds --in ENCOUNTER attack Aster Bram"},
		prompt: command{
			japanese: "確率", usage: "DICE or ACTION", summary: problem.Say("the exact odds of a roll, or of an action taken now", "ダイスや、今この行動をした場合の確率"),
			details:  problem.Say("Any unit may be named, whoever's move it is. Nothing changes.", "誰の手番でも、どのユニットの行動でも調べられます。戦闘は進みません。"),
			examples: []string{"odds 4d6kh3", "odds attack Aster Bram"}, complete: (*Session).completeOdds,
		},
	}, {
		Name: "sim", answer: report.Sim, flags: slices.Concat(samplingFlags, []string{"trial", "first", "profile", "all"}), TakesDay: true,
		Use:      problem.Say("ENCOUNTER...", "戦闘..."),
		Short:    problem.Say("Play many fights, or days of several, and sum them up", "戦闘や連戦を自動で何度も行い、勝率などを集計する"),
		Examples: []string{"sim ENCOUNTER -n 2000", "sim ENCOUNTER --for 1s", "sim ENCOUNTER --precision 2% --html duel.html", "sim ENCOUNTER --seed 7 --trial 12", "sim ENCOUNTER --first blue", "sim ENCOUNTER -n 200 --profile", "sim ENCOUNTER --best blue --effort 0.1 --save-tactics best.lua"},
		prompt: command{
			japanese: "試行", usage: "[N] [ENCOUNTER...]", summary: problem.Say("play on from here many times, by tactics", "ここから先を戦術まかせで何度も試す"),
			details:  problem.Say("Any encounters are played after this fight, as carry would begin them.", "戦闘を指定すると、この戦闘の後に 「連戦」と同じように続けて試します。"),
			complete: encounterFiles,
			examples: []string{"sim 20", "sim --for 1s", "sim --trial 3"},
		},
	}, {
		Name: "solve", answer: report.Solve, flags: []string{"states", "best", "save-tactics"},
		Use:      problem.Say("ENCOUNTER", "戦闘"),
		Short:    problem.Say("Work out exactly how a small fight ends", "小さな戦闘の勝率を、厳密に計算する"),
		Examples: []string{"solve ENCOUNTER --set Aster.hp=8 --set Bram.hp=8", "solve ENCOUNTER --set Aster.hp=8 --set Bram.hp=8 --best blue"},
		prompt: command{
			japanese: "厳密解", usage: "[--states N]", summary: problem.Say("exactly how a small fight ends from here", "小さな戦闘の、ここからの厳密な勝率"),
		},
	}, {
		Name: "compare", answer: report.Compare, flags: slices.Concat(samplingFlags, []string{"all"}), RestFlag: "with", TakesDay: true,
		Use:      problem.Say("ENCOUNTER... --with VARIANT...", "戦闘... --with 変更..."),
		Short:    problem.Say("Measure what house rules, options or values change", "ハウスルール、オプション、値を変えると結果がどう変わるかを比べる"),
		Examples: []string{"compare ENCOUNTER --with Aster.hp=35 Bram.hp=30 -n 2000"},
		prompt: command{
			japanese: "比較", usage: "VARIANT...", summary: problem.Say("what a house rule or a value would change from here", "ハウスルールや値を変えると、ここからの勝率がどう変わるか"),
			details:  problem.Say("A variant is a house rule's name, a .lua file or KEY=VALUE.", "ハウスルール名、.lua ファイル、項目=値 のどれかを指定します。"),
			examples: []string{"compare Aster.hp=5 -n 20"}, complete: variants,
		},
	}, {
		Name: "sweep", answer: report.Sweep, flags: slices.Concat(samplingFlags, []string{"vary", "show", "csv"}), RestFlag: "vary", TakesDay: true,
		Use:      problem.Say("ENCOUNTER... --vary KEY=1..9", "戦闘... --vary 項目=1..9"),
		Short:    problem.Say("Play a fight over a range of one or two values", "1つか2つの値を少しずつ変えながら、戦闘を試す"),
		Examples: []string{"sweep ENCOUNTER --vary Aster.hp=20..40:10 -n 500", "sweep ENCOUNTER --vary Aster.hp=20,30 --vary Bram.hp=20,30 -n 500 --csv"},
		prompt: command{
			japanese: "走査", usage: "KEY=1..9 [KEY=a,b]", summary: problem.Say("the outcomes from here over a range of values", "値を範囲で変えたときの、ここからの勝率"),
			examples: []string{"sweep Aster.hp=4..8:4 -n 20"}, complete: variants,
		},
	}, {
		Name: "tune", answer: report.Tune, flags: slices.Concat(samplingFlags, []string{"vary", "goal"}), RestFlag: "vary", TakesDay: true,
		Use:      problem.Say("ENCOUNTER... --vary KEY=A..B --goal red=80%%", "戦闘... --vary 項目=下限..上限 --goal 赤=80%%"),
		Short:    problem.Say("Find the value that comes nearest to a goal", "結果が目標に最も近くなる値を探す"),
		Examples: []string{"tune ENCOUNTER --vary Bram.hp=10..80 --goal red=70% -n 1000", "tune ENCOUNTER --with Aster.hp=40 --vary Bram.hp=10..80 --goal even -n 1000"},
		prompt: command{
			japanese: "調整", usage: "KEY=A..B --goal GOAL", summary: problem.Say("the value that comes nearest to a goal from here", "ここからの結果が目標に最も近くなる値を探す"),
			details: problem.Say("A goal is red=80%%, rounds=5 or red.dies=10%%. With --with VARIANT, the goal even finds the value that cancels the variant.",
				"目標は 赤=80%%、ラウンド=5、赤.死亡=10%% のように書きます。--with で変更を指定して目標を 互角 にすると、その変更を打ち消す値を探します。"),
			examples: []string{"tune Bram.hp=4..8:4 --goal red=50% -n 20"}, complete: variants,
		},
	}, {
		Name: "hint", answer: report.Hint, flags: []string{"trials", "for", "workers"}, PromptOnly: true,
		prompt: command{
			japanese: "ヒント", usage: "[--for TIME]", summary: problem.Say("rank the answers or actions on offer by the chance of winning", "今の選択肢を、勝率の高い順に並べる"),
			details: problem.Say("It is exact if the fight is small. Otherwise it plays fights after each choice for two seconds, or -n of them. Nothing changes, and the next dice stay unknown.",
				"小さな戦闘では厳密に計算します。それ以外は、選択肢ごとに2秒間（または -n の回数）試します。戦闘は進まず、次の出目もわかりません。"),
			examples: []string{"hint", "hint -n 20"},
		},
	}}
}

// SplitEncounters parts the words that follow no flag into the encounters of a day, and the rest. Beside variants and
// ranges, an encounter is known by its .toml or by the slash of RULESET/NAME.
func (m Measure) SplitEncounters(words []string) (encounters, rest []string) {
	for _, word := range words {
		isChange := strings.ContainsAny(text.Unify(word, "=+"), "=+") || ruleset.HasSuffix(word, ".lua")
		if m.TakesDay && (ruleset.HasSuffix(word, ".toml") && !strings.Contains(word, "=") || !isChange && strings.ContainsAny(word, `/\`)) {
			encounters = append(encounters, word)
		} else {
			rest = append(rest, word)
		}
	}
	return encounters, rest
}

// RollsDice reports whether the measure takes a seed.
func (m Measure) RollsDice() bool { return m.Name != "solve" && m.Name != "hint" }

func (m Measure) savesTactics() bool { return m.Name == "sim" || m.Name == "compare" }

// Run answers the request, shows the result, and writes the files that are asked for. What would fail only after the
// work is refused before it.
func (q *Query) Run(ctx context.Context, front FrontEnd) error {
	if err := q.prepare(); err != nil {
		return err
	}
	return q.Answer(ctx, front)
}

func (q *Query) prepare() error {
	if err := q.readFlags(); err != nil {
		return err
	}
	return q.permitFiles()
}

// Name is that of the query's Measure.
func (q *Query) Name() string { return q.measure.Name }

// Replaying returns a query for the story of one fight of this one's result.
func (q *Query) Replaying(example report.Example) *Query {
	replay := &Query{Request: q.Request, measure: Measure{Name: "sim", answer: report.Sim}}
	replay.With, replay.Trial = example.With, example.Trial
	replay.For, replay.Precision, replay.Profile, replay.SaveTactics = 0, 0, false, ""
	return replay
}

// Answer is Run for a query that a session has prepared. It asks nothing.
func (q *Query) Answer(ctx context.Context, front FrontEnd) error {
	meter := front.Meter(q.Lang)
	q.Progress = meter.Reporting
	q.Suspect = func(suspicion *problem.Error) { front.Alert(Note{Warning, play.Warning(suspicion).In(q.Lang)}) }
	result, err := q.measure.answer(ctx, q.Request)
	meter.Clear()
	if err != nil {
		return err
	}
	err = front.Show(q.Lang, Report{result, q.form()})
	if result.Repeat != "" && q.form() == report.AsCSV {
		// CSV has no room for it.
		front.Alert(Note{Advice, result.Repeat})
	}
	if result.Hint != nil {
		front.Alert(Hint(result.Hint, q.Lang))
	}
	return errors.Join(err, q.writePage(result.Page), q.writeTactics(result, front))
}

func (q *Query) permitFiles() error {
	if q.html != "" {
		if err := page.CheckTarget(q.html); err != nil {
			return err
		}
		if err := q.consent.Permit(q.html, disk.OddsPage, disk.Stamp{}); err != nil {
			return err
		}
	}
	if q.SaveTactics == "" {
		return nil
	}
	if err := disk.CheckFolder(q.SaveTactics); err != nil {
		return problem.Place{File: "--save-tactics " + q.SaveTactics}.Wrap(err)
	}
	return q.consent.Permit(q.SaveTactics, disk.Tactics, disk.Stamp{})
}

func (q *Query) writeTactics(result report.Result, front FrontEnd) error {
	if q.SaveTactics == "" {
		return nil
	}
	err := disk.Write(q.SaveTactics, []byte(result.Tactics))
	if err == nil {
		front.Alert(Note{Advice, result.Saved})
	}
	return err
}

func (q *Query) writePage(p report.Page) error {
	if q.html == "" {
		return nil
	}
	html, err := page.Report(p)
	if err != nil {
		return err
	}
	return disk.Write(q.html, html)
}
