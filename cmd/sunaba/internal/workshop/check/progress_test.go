package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// screen is a terminal with a line of progress at its foot.
type screen struct {
	t      *testing.T
	line   string
	counts []string
}

func (s *screen) Reporting(p report.Progress) {
	s.line = fmt.Sprint(p.Played, "/", p.Planned)
	if !slices.Contains(s.counts, s.line) {
		s.counts = append(s.counts, s.line)
	}
}

func (s *screen) Clear() { s.line = "" }

func (s *screen) Write(text []byte) (int, error) {
	if s.line != "" {
		s.t.Errorf("%q was written over the progress", text)
	}
	return len(text), nil
}

func TestProgressCountsEachFightAndKeepsClearOfTheOutput(t *testing.T) {
	s := &screen{t: t}
	c := Check{Library: ruleset.NewLibrary(rulesets.FS), Encounter: "cadaver/duel", Fights: 3, Lang: "en", Out: s}
	c.Progress = &suite.Progress{NewMeter: func() suite.Meter { return s }}
	if passed, err := c.Run(); !passed || err != nil {
		t.Fatal(passed, err)
	}
	if counts := strings.Join(s.counts, " "); counts != "1/3 2/3 3/3" || s.line != "" {
		t.Errorf("the counts were %s, and %q is left", counts, s.line)
	}
}
