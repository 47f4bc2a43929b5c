package lookup

import (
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
	const instructions, rounds = 20_000_000, 10
	survey := &luabind.Survey{Subjects: subjects}
	var files []ruleset.File
	for _, set := range x.Ruleset.Lineage() {
		dir := set.Dir
		if dir.BuiltIn() {
			// The tests of its house rules would add entries that are not the ruleset's.
			dir = dir.Join("tests")
		}
		files = append(files, scenario.FindTests(dir)...)
	}
	for _, house := range x.Houses {
		if tests := suite.Beside(house); tests.IsFile() {
			files = append(files, tests)
		}
	}
	_ = slices.Collect(suite.Run(files, scenario.Config{Library: x.Library, Lang: "en", Instructions: instructions, Survey: survey}))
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
	return survey
}
