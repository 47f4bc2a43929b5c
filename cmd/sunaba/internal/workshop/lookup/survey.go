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

// Survey finds out what the subjects of some rules hold, by watching the tests of the ruleset and of
// the house rules, and a fight of each encounter. So it cannot fall out of step with the rules. What
// fails meanwhile is for the test and check commands to report.
func (x Index) Survey(subjects func(rule string) bool) *luabind.Survey {
	const instructions, rounds = 20_000_000, 10
	survey := &luabind.Survey{Subjects: subjects}
	var files []ruleset.File
	for _, set := range x.Ruleset.Lineage() {
		if set.Dir.BuiltIn() {
			// Those of its house rules would add entries that are not the ruleset's.
			files = append(files, scenario.FindTests(set.Dir.Join("tests"))...)
		} else {
			files = append(files, scenario.FindTests(set.Dir)...)
		}
	}
	for _, house := range x.Houses {
		if suite.Beside(house).IsFile() {
			files = append(files, suite.Beside(house))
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
