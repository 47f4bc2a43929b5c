// Package fight holds the state of a fight and runs its steps. It knows no game: a Rules value
// says what each step does, and a Source supplies every die and decision.
package fight

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"sunaba/core/phase"
)

// The outcomes that are not the name of a winning side.
const (
	Draw       = "draw"
	Unfinished = "unfinished"
)

// Fight is a plain value, including what happens next. Assigning it clones it: nothing that it
// points to is ever changed in place. A method that fails leaves it as it was.
type Fight struct {
	rules  Rules
	roster *Roster

	slots   []int32
	agenda  phase.Agenda[Step]
	outcome string

	pending *Pending

	// The rest is history, which rules cannot read and Key leaves out.
	opening []int32
	// shelved holds the values of fields that the rules no longer have: see Snapshot.Shelved.
	shelved    map[string]any
	maxRounds  int
	round      int
	turns      int
	steps      int
	roundSteps int
	settledAt  int
	journal    history[Entry]
	log        history[Event]
	logBytes   int
}

// Config holds the optional settings of a new fight.
type Config struct {
	// MaxRounds ends the fight as Unfinished after so many rounds. Zero sets no limit.
	MaxRounds int
	// Session supplies the values that earlier fights left.
	Session Session
}

// New returns a fight in which nothing has happened yet.
func New(rules Rules, roster *Roster, config Config) Fight {
	f := Fight{rules: rules, roster: roster, maxRounds: config.MaxRounds}
	for _, slot := range roster.slots {
		f.slots = append(f.slots, config.Session.start(roster, slot))
	}
	f.opening = f.slots
	schedule := rules.Schedule()
	var steps []Step
	for _, unit := range f.Units() {
		steps = append(steps, unitSteps(unit, schedule.Joining)...)
	}
	steps = append(steps, plainSteps(schedule.Opening)...)
	f.agenda = f.agenda.Push(append(steps, Step{Name: roundStep})...)
	return f
}

// Rules returns the fight's rules.
func (f *Fight) Rules() Rules { return f.rules }

// Roster returns the fight's units and the layout of their slots.
func (f *Fight) Roster() *Roster { return f.roster }

// Round returns the number of rounds begun.
func (f *Fight) Round() int { return f.round }

// Outcome returns the winning side, Draw or Unfinished, or "" while the fight is undecided.
func (f *Fight) Outcome() string { return f.outcome }

// Done reports that no step is left, the closing ones included.
func (f *Fight) Done() bool { return f.agenda.Len() == 0 }

// Events returns the log from the given position on.
func (f *Fight) Events(start int) []Event { return f.log.since(start) }

// EventCount returns the length of the log.
func (f *Fight) EventCount() int { return f.log.len() }

// Get returns the value at ref, or nil if there is no such slot.
func (f *Fight) Get(ref Ref) Value { return f.View().Get(ref) }

// Units lists the units that are present, in roster order.
func (f *Fight) Units() []UnitID { return f.View().Units() }

// Order lists the units that are present, in this round's turn order.
func (f *Fight) Order() []UnitID { return f.View().Order() }

// Status says what a display shows for a unit.
func (f *Fight) Status(unit UnitID) (Status, error) { return f.rules.Status(f.View(), unit) }

// Query runs a rule that changes nothing, and returns its result.
func (f *Fight) Query(step Step) (Value, error) { return f.rules.Run(f.View(), step) }

// Sketch runs body as a step of a copy of the fight, which is then thrown away, and returns its events.
func (f *Fight) Sketch(source Source, body func(*Tx) error) ([]Event, error) {
	tx := &Tx{next: *f, source: source}
	if err := body(tx); tx.stopped != nil || err != nil {
		return nil, cmp.Or(tx.stopped, err)
	}
	tx.reportRolls()
	return tx.next.Events(f.EventCount()), nil
}

// View returns read-only access to the fight as it is now.
func (f *Fight) View() *Tx { return &Tx{next: *f, readOnly: true} }

// Key identifies everything that can affect the rest of the fight, the round limit aside.
// Two fights on one roster with equal keys go on alike.
func (f *Fight) Key() string {
	key := make([]byte, 0, 2*len(f.slots))
	for _, slot := range f.slots {
		key = binary.AppendVarint(key, int64(slot))
	}
	key = fmt.Appendf(key, "%q", f.outcome)
	for step := range f.agenda.All() {
		key = append(append(key, ';'), step.Key()...)
	}
	return string(key)
}
