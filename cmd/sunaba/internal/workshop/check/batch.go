package check

import (
	"fmt"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/conformance"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

// batch is an encounter under some rules, and how many fights of it to play.
type batch struct {
	encounter string
	flags     setup.Flags
	fights    int
}

type batchResult struct {
	batch
	played, unfinished int
	// If a fight failed, err is its error, and seed and log belong to that fight.
	err  error
	seed uint64
	log  string
	// cacheChecked reports that the fights were also played with the cache and without. cacheErr is what that found.
	cacheChecked bool
	cacheErr     error
}

func (b batch) with(more setup.Flags) batch {
	b.flags = b.flags.With(more)
	return b
}

func (b batch) start(library ruleset.Library, survey *luabind.Survey) (*luabind.Rules, fight.Fight, error) {
	e, err := b.flags.Encounter(library, b.encounter)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	scene, err := study.Load(e)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	scene.Rules.ReportTo(survey)
	f, err := scene.Rules.Start(e, nil)
	return scene.Rules, f, err
}

// playBatch stops at the first fight that fails.
func (c *Check) playBatch(b batch, firstSeed uint64, survey *luabind.Survey) batchResult {
	rules, start, err := b.start(c.Library, survey)
	result := batchResult{batch: b, seed: firstSeed, err: err}
	var checkFight func(seed uint64) (fight.Fight, error)
	if err == nil {
		checkFight = conformance.Checker(start)
	}
	for result.err == nil && result.played < b.fights {
		result.seed = firstSeed + uint64(result.played)
		result.played++
		f, err := checkFight(result.seed)
		if err != nil {
			result.err = err
			result.log = strings.Trim(rules.Narrator(&f, c.Lang).Log(f.Events(0)), "\n")
		} else if f.Outcome() == fight.Unfinished {
			result.unfinished++
		}
		c.Progress.Add(1)
	}
	c.Progress.Add(b.fights - result.played)
	if result.err == nil && hasUsersLua(rules) {
		result.cacheChecked = true
		result.cacheErr = b.sampleEveryWay(func() (fight.Fight, error) {
			_, f, err := b.start(c.Library, nil)
			return f, err
		}, firstSeed)
	}
	return result
}

// play plays the batches on every core, and reports on each.
func (c *Check) play(batches []batch, survey *luabind.Survey) {
	faultsBefore := len(c.faults)
	cacheChecked := false
	planned := 0
	for _, b := range batches {
		planned += b.fights
	}
	c.Progress.Begin(planned)
	defer c.Progress.End()
	for result := range suite.InOrder(len(batches), func(i int) batchResult {
		// Each batch has seeds of its own, so that variations of one encounter do not repeat its fights.
		return c.playBatch(batches[i], c.Seed+uint64(i*c.Fights), survey)
	}) {
		c.played += result.played
		title := result.flags.Line(result.encounter)
		switch {
		case result.err != nil:
			c.faultInPlay(title, result.err, c.evidence(result))
		case result.cacheErr != nil:
			c.faultInPlay(title, result.cacheErr, "")
		default:
			cacheChecked = cacheChecked || result.cacheChecked
			c.pass(fmt.Sprintf("%s (%d)", title, result.played))
			if result.unfinished == result.played && result.played > 1 {
				c.note("no fight of %s came to an end; see that a rule calls fight.finish, and that someone can win",
					"%s の戦闘は1度も決着しませんでした。fight.finish を呼ぶルールがあるか、勝てる側があるかを確かめてください", title)
			}
		}
	}
	if cacheChecked && len(c.faults) == faultsBefore {
		c.pass(c.phrase("the same results with the cache, without it, and on two workers", "キャッシュの有無や並列数を変えても、結果は同じ"))
	}
}

// evidence gives the end of a failed fight's log, and the command that plays the fight again. That command
// shows the whole log.
func (c *Check) evidence(result batchResult) (text string) {
	const lastLines = 6
	lines := strings.Split(result.log, "\n")
	if c.Encounter == "" || c.Fights > 1 {
		lines = lines[max(0, len(lines)-lastLines):]
	}
	if result.log != "" && !c.logShown {
		c.logShown = true
		text = c.phrase("\n    the log up to there:\n", "\n    そこまでのログ：\n") + term.Indent(strings.Join(lines, "\n"), "      ")
	}
	return text + c.howToRepeat(result.flags.Line("check", result.encounter, "--fights", "1", "--seed", fmt.Sprint(result.seed)))
}
