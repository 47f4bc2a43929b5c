package term

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// Report is a played fight, as JSON gives it.
type Report struct {
	// Seed is absent when every die was forced.
	Seed *uint64 `json:"seed,omitempty"`
	// Trial is absent but for one of a simulation.
	Trial   int              `json:"trial,omitempty"`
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

// JSON writes a value on one line.
func JSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Narrate plays a fight to its end, and tells it as it goes, between tables of its units. After an error it
// has been told as far as it got, which shows how the fight came there.
func Narrate(out io.Writer, f *fight.Fight, source fight.Source, narrator narrate.Narrator, style Style) error {
	told := 0
	tell := func() error {
		text := Printable(narrator.Log(f.Events(told)))
		told = f.EventCount()
		_, err := io.WriteString(out, text)
		return err
	}
	showUnits := func(before string) error {
		board, err := NewBoard(f, narrator, style)
		if err == nil {
			_, err = io.WriteString(out, before+board.Table(false, nil))
		}
		return err
	}
	err := f.Play(source, fight.Opened)
	if err == nil {
		err = showUnits("")
	}
	for {
		if err = cmp.Or(err, tell()); err != nil {
			return err
		}
		if f.Done() {
			return showUnits("\n")
		}
		err = f.Play(source, func(now *fight.Fight) bool { return now.EventCount() > told })
	}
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
