package lookup

import (
	"os"
	"slices"
	"testing"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// fileCounter counts the files of tests that surveys run.
type fileCounter struct{ files int }

func (c *fileCounter) Reporting(report.Progress) { c.files++ }
func (*fileCounter) Clear()                      {}

func TestASurveyRunsOnlyTheTestsThatNoRecordCovers(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"mark.lua":      `rule.before("damage.apply", function(hit) hit.marked = true end)`,
		"mark_test.lua": `test("nothing", function() end)`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	library := ruleset.NewLibrary(rulesets.FS)
	for _, houses := range [][]ruleset.File{nil, {ruleset.OnDisk("mark.lua")}} {
		index := must(Load(library, &ruleset.Encounter{Ruleset: open(library, "cadaver"), Houses: houses}))
		counter := &fileCounter{}
		index.Progress = &suite.Progress{NewMeter: func() suite.Meter { return counter }}
		subject := index.Survey(EveryRule).Subject("damage.apply")
		if counter.files != len(houses) {
			t.Errorf("with %v, %d files of tests ran", houses, counter.files)
		}
		if !slices.Contains(subject.Entries["target"].Kinds, "unit") || (subject.Entries["marked"] != nil) != (houses != nil) {
			t.Errorf("with %v, the entries are %v", houses, subject.Entries)
		}
	}
}
