package fight

import (
	"errors"
	"slices"

	"sunaba/core/dice"
)

// Pending is what a paused fight waits for: either Question or Roll is set.
type Pending struct {
	Question *Question
	Roll     *dice.Request
	// Events is what the paused step had emitted so far. They reach the log when it runs again.
	Events []Event
	// Roller is the unit of the rule that waits for Roll. It is 0 unless causes are being recorded.
	Roller UnitID
}

// Pending returns what the fight waits for, or nil.
func (f *Fight) Pending() *Pending { return f.pending }

// Midway reports that some step has been paused after it drew dice or answers, and is still to run again.
func (f *Fight) Midway() bool {
	for step := range f.agenda.All() {
		if len(step.received) > 0 {
			return true
		}
	}
	return false
}

func (f *Fight) pause(tx *Tx) {
	pending := *tx.pending
	pending.Events = tx.next.log.since(f.log.len())
	for _, cause := range tx.causes {
		if cause.Rolled && pending.Roll != nil {
			pending.Roller = cause.Unit
		}
	}
	f.receive(tx.fresh...)
	f.pending = &pending
}

// Answer answers the pending question. Units and items may be given by name.
func (f *Fight) Answer(written Value) error {
	if f.pending == nil || f.pending.Question == nil {
		return errors.New("no question is waiting for an answer")
	}
	q := f.pending.Question
	value, err := f.roster.Choose(q, written)
	if err == nil {
		f.receive(Entry{Answer: &Answer{q.ID, q.Chooser, value}})
	}
	return err
}

// Supply gives the faces of the pending roll.
func (f *Fight) Supply(faces ...int) error {
	if f.pending == nil || f.pending.Roll == nil {
		return errors.New("no roll is waiting for its faces")
	}
	result, err := f.pending.Roll.Resolve(slices.Clone(faces))
	if err == nil {
		f.receive(Entry{Roll: &Roll{*f.pending.Roll, result}})
	}
	return err
}

// receive keeps dice or answers with the next step, for when it runs again. The fight then waits for nothing.
func (f *Fight) receive(entries ...Entry) {
	step, rest := f.agenda.Pop()
	step.received, step.paused = slices.Concat(step.received, entries), true
	f.agenda = rest.Push(step)
	f.pending = nil
}

// OmitPastEvents is for playing on from here as if the log began here. A step that has been paused will not emit
// again what it emitted before the roll or the question that it waits for.
func (f *Fight) OmitPastEvents() {
	steps := slices.Collect(f.agenda.All())
	for i := range steps {
		steps[i].omitsPast = steps[i].paused
	}
	f.agenda = agendaOf(steps)
}

// reachPresent comes before a step takes anything new from its source.
func (tx *Tx) reachPresent() {
	if tx.logBeforePast != nil {
		tx.next.log, tx.logBeforePast = *tx.logBeforePast, nil
	}
}
