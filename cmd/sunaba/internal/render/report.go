package render

import (
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// Report is a played fight, as JSON gives it.
type Report struct {
	// Seed is absent when every die was forced.
	Seed    *uint64          `json:"seed,omitempty"`
	Outcome string           `json:"outcome"`
	Rounds  int              `json:"rounds"`
	Events  []map[string]any `json:"events"`
	// State holds the last value of every field, by paths such as "Aster.hp".
	State map[string]any `json:"state"`
}

// NewReport describes a fight as it stands.
func NewReport(f *fight.Fight, narrator narrate.Narrator, seed *uint64) Report {
	report := Report{Seed: seed, Outcome: f.Outcome(), Rounds: f.Round(), State: map[string]any{}}
	for _, event := range f.Events(0) {
		report.Events = append(report.Events, narrator.Data(event))
	}
	for _, ref := range f.Roster().Refs() {
		report.State[f.Roster().Path(ref)] = f.Roster().Plain(f.Get(ref))
	}
	return report
}

// Indent puts prefix before each line of text that is not empty.
func Indent(text, prefix string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = prefix + line
		}
	}
	return strings.Join(lines, "\n")
}
