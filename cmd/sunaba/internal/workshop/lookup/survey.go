package lookup

import (
	"io"
	"slices"

	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
)

// EveryRule makes Survey record the subjects of all rules.
func EveryRule(string) bool { return true }

// Survey finds out what the subjects of some rules hold. It watches the tests of the ruleset and of the
// house rules, and a fight of each encounter, so it cannot fall out of step with the rules. It ignores
// failures, which the test and check commands report.
func (x Index) Survey(subjects func(rule string) bool) *luabind.Survey {
	survey := &luabind.Survey{Subjects: subjects}
	for _, set := range x.Ruleset.Lineage() {
		if !addRecord(survey, set) {
			x.watchTests(survey, testsOf(set))
		}
	}
	var houseTests []ruleset.File
	for _, house := range x.Houses {
		if tests := suite.Beside(house); tests.IsFile() {
			houseTests = append(houseTests, tests)
		}
	}
	x.watchTests(survey, houseTests)
	x.watchEncounters(survey)
	return survey
}

func testsOf(set *ruleset.Ruleset) []ruleset.File {
	if set.Dir.BuiltIn() {
		// The tests of its house rules would add entries that are not the ruleset's.
		return scenario.FindTests(set.Dir.Join("tests"))
	}
	return scenario.FindTests(set.Dir)
}

func (x Index) watchTests(survey *luabind.Survey, files []ruleset.File) {
	x.Progress.Begin(len(files))
	defer x.Progress.End()
	_ = slices.Collect(suite.InOrder(len(files), func(i int) scenario.Result {
		body, _ := scenario.Run(files[i], surveyConfig(survey, x.Library))
		x.Progress.Add(1)
		return body
	}))
}

func surveyConfig(survey *luabind.Survey, library ruleset.Library) scenario.Config {
	const instructions = 20_000_000
	return scenario.Config{Library: library, Lang: "en", Out: io.Discard, Instructions: instructions, Survey: survey}
}

func (x Index) watchEncounters(survey *luabind.Survey) {
	const rounds = 10
	x.Rules.ReportTo(survey)
	defer x.Rules.ReportTo(nil)
	for _, name := range x.Ruleset.Encounters() {
		e, err := x.Library.ReadEncounter("./"+name, x.Ruleset.Dir, ruleset.Overrides{})
		if err != nil {
			continue
		}
		e.MaxRounds = rounds
		if f, err := x.Rules.Start(e, nil); err == nil {
			_ = f.Play(fight.Auto{Roller: dice.NewGenerator(0)}, nil)
		}
	}
}
