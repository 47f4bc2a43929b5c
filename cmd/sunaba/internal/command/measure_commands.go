package command

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// measureCommands gives each Measure as a command of the prompt, where it works on the fight at the table.
func measureCommands() (all []command) {
	for _, m := range Measures() {
		c := m.prompt
		c.name = m.Name
		c.run = func(s *Session, args arguments) error { return s.measure(m, args.words, s.aim) }
		c.complete, c.expands = m.complete, m.Name == "odds"
		all = append(all, c)
	}
	return all
}

// complete offers the measure's flags after --, some times after --for, the sides after --best, and otherwise its own words.
func (m Measure) complete(s *Session, typed []string, partial string) (words []string) {
	switch {
	case strings.HasPrefix(partial, "--"):
		_, set := m.promptQuery(0, s.Lang)
		set.VisitAll(func(flag *pflag.Flag) { words = append(words, "--"+flag.Name) })
	case len(typed) > 0 && forFlags(typed[len(typed)-1]) == "--for":
		words = UsualTimes()
	case len(typed) > 0 && forFlags(typed[len(typed)-1]) == "--best":
		words = s.evening.Sides()
	case len(typed) > 0 && slices.Contains([]string{"--show", "--goal"}, forFlags(typed[len(typed)-1])):
		words = s.quantities()
	case m.prompt.complete != nil:
		words = m.prompt.complete(s, typed, partial)
	}
	return words
}

// quantities lists the outcomes and the measures, the latter also for each side and unit.
func (s *Session) quantities() []string {
	if s.evening.Rules() == nil {
		return nil
	}
	words := append(s.evening.Sides(), "rounds")
	for _, measure := range s.evening.Rules().Measures() {
		words = append(words, measure.Name)
		for _, owner := range append(s.evening.Sides(), s.evening.UnitNames()...) {
			words = append(words, owner+"."+measure.Name)
		}
	}
	return words
}

// flagHelp lists the flags of a command of the prompt. Only a measure has any.
func flagHelp(name, lang string) string {
	for _, m := range Measures() {
		if m.Name == name {
			_, set := m.promptQuery(0, lang)
			return setup.FlagHelp(set, lang)
		}
	}
	return ""
}

func (m Measure) promptQuery(seed uint64, lang string) (*Query, *pflag.FlagSet) {
	set := pflag.NewFlagSet(m.Name, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	q := m.Query(set, lang)
	if m.RollsDice() {
		set.Uint64Var(&q.Seed, "seed", seed, problem.Say("seed the trials with `N`", "試行に使う`シード`").In(lang))
	}
	return q, set
}

// measure reads the flags of a query. aim gives it the other words, and what it is about.
func (s *Session) measure(m Measure, typed []string, aim func(*Query, []string) error) error {
	q, set := m.promptQuery(s.Seed, s.Lang)
	var words []string
	for _, word := range typed {
		words = append(words, forFlags(word))
	}
	if err := set.Parse(words); errors.Is(err, pflag.ErrHelp) {
		return s.help(arguments{words: []string{m.Name}})
	} else if err != nil {
		return problem.Say("%w; type help %s", "%w。「ヘルプ %s」で使い方を表示します", setup.FlagFault(err, set), problem.Say(m.Name, m.prompt.japanese))
	}
	words = set.Args()
	for i, word := range words {
		words[i] = strings.TrimSpace(word)
	}
	q.html, q.SaveTactics = expandHome(q.html), expandHome(q.SaveTactics)
	q.consent.Ask, q.consent.OnlyUsualNames = s.askToReplace(), s.OnlyUsualNames
	q.Line = func(command string, words ...string) string {
		return setup.Flags{}.Line(append([]string{command}, words...)...)
	}
	if err := aim(q, words); err != nil {
		return err
	}
	if err := q.prepare(); err != nil {
		return err
	}
	if s.Background != nil {
		return s.Background(q)
	}
	return q.Answer(s.ctx, heldBack{s.front, s})
}

// heldBack is a front end whose replies wait with the others of the line.
type heldBack struct {
	FrontEnd
	session *Session
}

func (h heldBack) Show(_ string, replies ...Reply) error {
	h.session.say(replies...)
	return nil
}

// aim gives a query the words that follow no flag, and the roll or the fight that it is about.
func (s *Session) aim(q *Query, words []string) (err error) {
	later, words := q.measure.SplitEncounters(words)
	switch name := q.measure.Name; {
	case name == "odds" && len(words) > 0:
		if _, _, isAction := s.reader().findAction(words); !isAction || !s.meansAction(strings.Join(words, " ")) {
			q.Words, q.Notation = words, s.evening.Notation()
			if s.Background != nil {
				q.Line = s.lineUnderTheTablesRules()
				q.Notation, err = s.evening.SeparateNotation()
			}
			return err
		}
		q.AskAboutAction(words)
	case name == "sim" && len(words) == 1 && q.trials == "":
		q.trials = words[0]
	case q.measure.RestFlag != "":
		q.AddRest(words)
	case name == "odds" || len(words) > 0:
		return s.misused(name)
	}
	if err := s.needFight(); err != nil {
		return err
	}
	if q.measure.Name == "hint" {
		open := s.evening.Wait().Question
		if open == nil {
			return problem.Say("no question is open, so there is nothing to rank; play on to one", "今は質問がないため、比べる選択肢がありません。質問が出るまで進めてください")
		}
		q.Question, q.Shared = open.Question, &s.hints
	}
	q.Title = s.phrase("%[1]s, from round %[2]d", "%s（第%d%sの途中から）", s.evening.Title(), s.evening.Fight().Round(), s.narrator().Catalog.RoundInJapanese())
	if later != nil && s.evening.Fight().Outcome() != "" {
		q.Title = s.phrase("After %s", "%s の後", s.evening.Title())
	}
	for i, name := range later {
		later[i] = expandHome(name)
		q.Title += " → " + name
	}
	q.Line = func(command string, words ...string) string {
		return setup.Flags{}.Line(slices.Concat([]string{command}, later, words)...)
	}
	q.Scene, err = s.evening.Scene(later...)
	return err
}

var flagWord = regexp.MustCompile(`^-(-[a-z]|n($|[0-9=]))`)

// forFlags puts a flag or a number in half width. It puts a space before any other word that begins with a
// minus, such as -2, so that it is not taken for a flag.
func forFlags(word string) string {
	if flagWord.MatchString(text.Formula(word)) {
		flag, value, hasValue := text.Cut(word, '=')
		flag = text.Keyword(text.Formula(flag))
		if hasValue {
			return flag + "=" + text.Number(value)
		}
		return flag
	}
	word = text.Number(word)
	if strings.HasPrefix(word, "-") {
		return " " + word
	}
	return word
}

func (s *Session) completeOdds(typed []string, partial string) []string {
	if len(typed) > 0 {
		return s.candidates(typed, partial)
	}
	return append(s.tableNames(), s.actionNames()...)
}

func variants(s *Session, typed []string, partial string) []string {
	words := paths(".lua")(s, typed, partial)
	if s.evening.Ruleset() == nil {
		return words
	}
	for _, key := range s.evening.Settable() {
		words = append(words, key+"=")
	}
	return append(words, s.houseWords(s.evening.Ruleset().Houses())...)
}

func encounterFiles(s *Session, typed []string, partial string) []string {
	return append(s.Library.Encounters(), paths(".toml")(s, typed, partial)...)
}
