package check

import (
	"fmt"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/conformance"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// trial is an encounter under some rules, and how many fights of it to play.
type trial struct {
	encounter string
	flags     setup.Flags
	fights    int
}

type outcome struct {
	trial
	played, unfinished int
	// On a failure, seed and log are those of the fight.
	err  error
	seed uint64
	log  string
	// sampled reports that the fights were also played with the cache and without, which met sampleErr.
	sampled   bool
	sampleErr error
}

func (t trial) start(library ruleset.Library, survey *luabind.Survey) (*luabind.Rules, fight.Fight, error) {
	e, err := t.flags.Encounter(library, t.encounter)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	rules, err := luabind.Load(e.Ruleset, e.Houses, e.Options)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	rules.ReportTo(survey)
	f, err := rules.Start(e, nil)
	return rules, f, err
}

func (c *Check) attempt(t trial, first uint64, survey *luabind.Survey) outcome {
	o := outcome{trial: t, seed: first}
	rules, start, err := t.start(c.Library, survey)
	for o.err = err; o.err == nil && o.played < t.fights; o.played++ {
		var f fight.Fight
		o.seed = first + uint64(o.played)
		if f, o.err = conformance.Check(start, o.seed); o.err != nil {
			o.log = strings.Trim(rules.Narrator(&f, c.Lang).Log(f.Events(0)), "\n")
		} else if f.Outcome() == fight.Unfinished {
			o.unfinished++
		}
	}
	if o.err == nil && hasUsersLua(rules) {
		o.sampled, o.sampleErr = true, c.sample(t, first)
	}
	return o
}

func (c *Check) sample(t trial, seed uint64) error {
	start := func() (fight.Fight, error) {
		_, f, err := t.start(c.Library, nil)
		return f, err
	}
	line := func(flags ...string) string { return t.flags.Line(append([]string{"sim", t.encounter}, flags...)...) }
	return sampleEveryWay(start, max(leastSampled, t.fights), seed, line)
}

func (c *Check) play(trials []trial, survey *luabind.Survey) {
	// Each trial has seeds of its own, so that variations of one encounter do not repeat its fights.
	positions := make([]int, len(trials))
	for i := range positions {
		positions[i] = i
	}
	sampled, faults := false, len(c.told)
	for o := range suite.InOrder(positions, func(i int) outcome { return c.attempt(trials[i], c.Seed+uint64(i*c.Fights), survey) }) {
		c.played += o.played
		title := o.flags.Line(o.encounter)
		if o.err != nil {
			c.faultInPlay(title, o.err, c.evidence(o))
			continue
		}
		if o.sampleErr != nil {
			c.faultInPlay(title, o.sampleErr, "")
			continue
		}
		sampled = sampled || o.sampled
		c.pass(fmt.Sprintf("%s (%d)", title, o.played))
		if o.unfinished == o.played && o.played > 1 {
			c.note("no fight of %s came to an end; see that a rule calls fight.finish, and that someone can win",
				"%s の戦闘は1度も決着しませんでした。fight.finish を呼ぶルールがあるか、勝てる側があるかを確かめてください", title)
		}
	}
	if sampled && len(c.told) == faults {
		c.pass(c.phrase("the same results with the cache, without it, and on two workers", "キャッシュの有無や並列数を変えても、結果は同じ"))
	}
}

// evidence gives the end of a failed fight's log, or all of it if that fight was asked for, and the command for it.
func (c *Check) evidence(o outcome) (text string) {
	const lastLines = 6
	lines := strings.Split(o.log, "\n")
	if c.Encounter == "" || c.Fights > 1 {
		lines = lines[max(0, len(lines)-lastLines):]
	}
	if o.log != "" && !c.logged {
		c.logged = true
		text = c.phrase("\n    the log up to there:\n", "\n    そこまでのログ：\n") + term.Indent(strings.Join(lines, "\n"), "      ")
	}
	return text + c.again(o.flags.Line("check", o.encounter, "--fights", "1", "--seed", strconv.FormatUint(o.seed, 10)))
}

func (c *Check) again(line string) string {
	return c.phrase("\n    to see it again: sunaba %s", "\n    再現するには：sunaba %s", line)
}
