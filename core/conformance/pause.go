package conformance

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// snapshotEvery is how many pauses there are to a snapshot. One at every pause would take too long in a large fight.
const snapshotEvery = 16

type pausingSource struct{}

func (pausingSource) Roll(dice.Request) (dice.Result, error)      { return dice.Result{}, fight.ErrPending }
func (pausingSource) Decide(*fight.Question) (fight.Value, error) { return nil, fight.ErrPending }

// hesitantSource pauses at each input, once the random source has worked it out.
type hesitantSource struct{ *randomSource }

func (s hesitantSource) Roll(request dice.Request) (dice.Result, error) {
	_, err := s.randomSource.Roll(request)
	return dice.Result{}, cmp.Or(err, fight.ErrPending)
}

func (s hesitantSource) Decide(q *fight.Question) (fight.Value, error) {
	_, err := s.randomSource.Decide(q)
	return nil, cmp.Or(err, fight.ErrPending)
}

// pauser plays the steps of one fight, pausing at every roll and question.
type pauser struct {
	start  fight.Fight
	steps  *stepcache.Stepper
	pauses int
}

// mostPauses is how often a step may pause before it has been seen to end.
const mostPauses = 64

// play runs the next step, and reports whether all went well. If not, f and random are left as they were.
// That is so too for a step that might meet a limit if it ran straight through. An error is not worth a second run.
func (p *pauser) play(f *fight.Fight, random *randomSource) (bool, error) {
	next, pauses, rewind := *f, p.pauses, random.beginStep()
	p.steps.ResetCost()
	for range mostPauses {
		err := p.steps.Step(&next, hesitantSource{random}, random.beginStep())
		if err == nil && p.steps.CostFits() {
			*f = next
			return true, nil
		}
		if stepcache.Stops(err) {
			return false, err
		}
		isPaused := errors.Is(err, fight.ErrPending) && len(random.given) > 0
		if !isPaused || p.notePause(&next) != nil || random.given[0].supplyTo(&next) != nil {
			break
		}
	}
	rewind()
	p.pauses = pauses
	return false, nil //nolint:nilerr // The caller meets the fault again, and reports it.
}

// run runs the next step until it ends or pauses.
func (p *pauser) run(f *fight.Fight) error { return p.steps.Step(f, pausingSource{}, func() {}) }

// checkStep runs the next step of f, which must lead to want. A step with no inputs has nowhere to pause.
func (p *pauser) checkStep(f fight.Fight, inputs []input, want *fight.Fight) error {
	if len(inputs) == 0 {
		return nil
	}
	firstEvent := f.EventCount()
	err := p.step(&f, inputs)
	if err != nil && !errors.Is(err, errNotRepeatable) {
		return fmt.Errorf("pausing at every roll and question: %w", err)
	}
	if err != nil || !same(want, &f, firstEvent) {
		return errNotRepeatable
	}
	return nil
}

var errNotRepeatable = errors.New("pausing at every roll and question gave another fight; a step is not repeatable")

func (p *pauser) step(f *fight.Fight, inputs []input) error {
	for _, given := range inputs {
		if err := p.pause(f); err != nil {
			return err
		}
		if err := given.supplyTo(f); err != nil {
			return err
		}
	}
	return p.run(f)
}

// pause runs the step as far as its next input.
func (p *pauser) pause(f *fight.Fight) error {
	err := p.run(f)
	if err == nil {
		return errNotRepeatable
	}
	if !errors.Is(err, fight.ErrPending) {
		return err
	}
	return p.notePause(f)
}

func (p *pauser) notePause(f *fight.Fight) error {
	p.pauses++
	if p.pauses%snapshotEvery == 0 {
		return p.checkSnapshot(f)
	}
	return nil
}

func (in input) supplyTo(f *fight.Fight) error {
	if in.faces != nil {
		return f.Supply(in.faces...)
	}
	return f.Answer(in.answer)
}

func (p *pauser) checkSnapshot(paused *fight.Fight) error {
	var saved fight.Snapshot
	text, err := json.Marshal(paused.Snapshot())
	if err == nil {
		err = json.Unmarshal(text, &saved)
	}
	if err != nil {
		return err
	}
	restored, err := fight.Restore(p.start, saved)
	if err != nil {
		return fmt.Errorf("restoring a snapshot: %w", err)
	}
	if err := p.run(&restored.Fight); !errors.Is(err, fight.ErrPending) || restored.Fight.Key() != paused.Key() {
		return errors.New("a snapshot of the fight came back as another")
	}
	return nil
}
