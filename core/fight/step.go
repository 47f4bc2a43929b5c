package fight

import (
	"cmp"
	"errors"
	"slices"

	"sunaba/core/internal/endless"
)

// Step runs the next step. If source pauses it, the error is ErrPending and the step runs again,
// with the dice and answers that it had so far, at the next call. A source that is also a Recorder is told what the step does.
func (f *Fight) Step(source Source) error {
	if f.Done() {
		return errOver
	}
	step, rest := f.agenda.Pop()
	if f.roundSteps >= endless.RoundSteps {
		return endless.Round(step.Name)
	}
	tx := &Tx{next: *f, source: source, inputs: inputs{unused: slices.Clone(step.received)}}
	tx.next.agenda = rest
	tx.recorder, _ = source.(Recorder)
	err := tx.perform(step)
	if errors.Is(tx.stopped, ErrPending) {
		f.pause(tx)
	}
	if err != nil {
		return err
	}
	if tx.finishing {
		tx.next.agenda = agendaOf(nil)
	}
	f.commit(tx, tx.entries...)
	f.steps++
	f.roundSteps++
	return nil
}

// commit makes the changes of tx, puts its steps at the head of the agenda and adds entries to the journal.
func (f *Fight) commit(tx *Tx, entries ...Entry) {
	*f = tx.next
	f.agenda = f.agenda.Push(tx.queued...)
	f.journal = f.journal.with(entries...)
	f.pending = nil
}

// perform runs a step to its end. If the step finishes the fight, the closing steps replace what it queued.
func (tx *Tx) perform(step Step) error {
	if step.omitsPast {
		tx.logBeforePast = new(tx.next.log)
	}
	// The source's own error is no fault of the rule that happened to be running.
	if err := tx.run(step); tx.stopped != nil || err != nil {
		return cmp.Or(tx.stopped, err)
	}
	tx.reportRolls()
	if tx.finishing {
		tx.queued = plainSteps(tx.next.rules.Schedule().Closing)
	}
	return nil
}

// Play runs steps until the fight is Done, or until stop, which may be nil, says so.
// On an error, the steps before the failing one stand.
func (f *Fight) Play(source Source, stop func(*Fight) bool) error {
	for !f.Done() && (stop == nil || !stop(f)) {
		if err := f.Step(source); err != nil {
			return err
		}
	}
	return nil
}

// Opened is a stop for Play: the units have taken their places, and the first round is about to begin.
func Opened(f *Fight) bool { return f.round > 0 || f.nextStep().Name == roundStep || f.outcome != "" }

// Started is a stop for Play: the first round's setup is over.
func Started(f *Fight) bool { return f.turns > 0 || f.betweenTurns() || f.outcome != "" }

// BeforeTurn is a stop for Play: a turn is about to begin, or the fight is decided.
func BeforeTurn(f *Fight) bool { return f.betweenTurns() || f.outcome != "" }

// AfterTurn returns a stop for Play: the turn under way, or else the next one, is over, and another
// is about to begin.
func (f *Fight) AfterTurn() func(*Fight) bool {
	turns := f.turns
	inTurn := f.View().Actor() != 0 && !f.betweenTurns()
	if inTurn {
		turns--
	}
	return func(now *Fight) bool { return now.turns > turns && now.betweenTurns() }
}

// AfterRound returns a stop for Play: this round and the setup of the next are over.
func (f *Fight) AfterRound() func(*Fight) bool {
	round := max(1, f.round)
	return func(now *Fight) bool { return now.round > round && now.betweenTurns() }
}

// Settled is a stop for Play: all that the last Act, Set, Add or Remove set off is over, or the
// fight is decided.
func Settled(f *Fight) bool { return f.agenda.Len() <= f.settledAt || f.outcome != "" }
