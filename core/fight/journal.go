package fight

import (
	"fmt"

	"sunaba/core/dice"
)

// Journal holds everything that entered a fight from outside.
type Journal struct {
	Entries []Entry
	// Steps is the number of steps that the fight has run.
	Steps int
}

// Entry is one input. Exactly one of Roll, Answer, Command, Edit, OneOff, Join and Leave is set.
type Entry struct {
	// At is the number of steps that had run before it.
	At int

	Roll    *Roll
	Answer  *Answer
	Command *Command
	Edit    *Edit
	OneOff  *OneOff
	Join    *Unit
	Leave   UnitID
}

// isIntervention reports that the entry came between steps, and is not a roll or an answer that a step asked for.
func (e Entry) isIntervention() bool { return e.Roll == nil && e.Answer == nil }

// Answer is a decision that was made.
type Answer struct {
	ID      string
	Chooser UnitID
	Value   Value
}

// Journal returns the inputs so far. A paused step's inputs are added when it ends.
func (f *Fight) Journal() Journal { return Journal{f.journal.since(0), f.steps} }

// Replay plays a journal on the fight as New returned it. It fails if the rules ask for anything
// other than what the journal holds.
func Replay(start Fight, journal Journal) (Fight, error) {
	f, source := start, &replaySource{journal.Entries}
	for {
		if entry := source.peek(); entry != nil && entry.At == f.steps && entry.isIntervention() {
			source.entries = source.entries[1:]
			if err := f.redo(*entry); err != nil {
				return start, err
			}
		} else if f.steps == journal.Steps {
			break
		} else if err := f.Step(source); err != nil {
			return start, err
		}
	}
	if len(source.entries) > 0 {
		return start, fmt.Errorf("the journal does not fit these rules: %d entries were never used", len(source.entries))
	}
	return f, nil
}

// Adopt makes the changes by hand that another fight's journal holds from the given position on:
// its edits, modifiers, arrivals and departures. It skips a change that does not apply.
func (f *Fight) Adopt(other *Fight, start int) {
	for _, entry := range other.journal.since(start) {
		if entry.isIntervention() && entry.Command == nil {
			_ = f.redo(entry)
		}
	}
}

func (f *Fight) redo(entry Entry) error {
	switch {
	case entry.Command != nil:
		return f.Act(*entry.Command)
	case entry.Edit != nil:
		return f.Set(entry.Edit.Ref, entry.Edit.Value)
	case entry.OneOff != nil:
		return f.Modify(*entry.OneOff)
	case entry.Join != nil:
		return f.Add(entry.Join)
	}
	return f.Remove(entry.Leave)
}

type replaySource struct {
	entries []Entry
}

func (s *replaySource) peek() *Entry {
	if len(s.entries) == 0 {
		return nil
	}
	return &s.entries[0]
}

func (s *replaySource) Roll(request dice.Request) (dice.Result, error) {
	entry := s.peek()
	if entry == nil || entry.Roll == nil || entry.Roll.Request != request {
		return dice.Result{}, fmt.Errorf("the journal does not fit these rules: it lacks the %q roll", request.Label)
	}
	s.entries = s.entries[1:]
	return entry.Roll.Result, nil
}

func (s *replaySource) Decide(q *Question) (Value, error) {
	entry := s.peek()
	if entry == nil || entry.Answer == nil || entry.Answer.ID != q.ID || entry.Answer.Chooser != q.Chooser {
		return nil, fmt.Errorf("the journal does not fit these rules: it lacks an answer to %q", q.ID)
	}
	s.entries = s.entries[1:]
	return entry.Answer.Value, nil
}
