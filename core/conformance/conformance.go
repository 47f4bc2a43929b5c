// Package conformance holds the checks that any rules must pass, whatever their game.
package conformance

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// Check plays a fight, as fight.New returned it with a round limit, to its end. Dice and decisions
// are random from seed, and tactics are consulted on every question. It reports the first of:
//   - a step, a tactic, a hint, a status or the wording of a refusal that fails;
//   - a field outside its bounds;
//   - a replayed journal that gives another state or log;
//   - a fight that goes differently when it is paused at every roll and question;
//   - a paused fight that comes back changed from a snapshot.
//
// It also returns the fight, as far as it got.
func Check(start fight.Fight, seed uint64) (fight.Fight, error) { return Checker(start)(seed) }

// Checker returns a function that does what Check does. It is quicker for several seeds, since each fight spares the next some work.
func Checker(start fight.Fight) func(seed uint64) (fight.Fight, error) {
	steps := stepcache.NewStepper(start)
	return func(seed uint64) (fight.Fight, error) { return check(start, seed, steps) }
}

func check(start fight.Fight, seed uint64, steps *stepcache.Stepper) (fight.Fight, error) {
	played := start
	random := newRandomSource(seed, start.Roster())
	pauses := pauser{start: start, steps: steps}
	bounds := newBoundsChecker(start.Roster())
	// A fault in pausing waits for the end, since a plainer fault would explain it.
	var pauseErr error
	for !played.Done() {
		before := played
		wentWell, err := pauses.play(&played, random)
		if err != nil {
			return played, err
		}
		if !wentWell {
			// Running the step straight through shows whether a fault is its own, or comes of pausing.
			if err := steps.Step(&played, random, random.beginStep()); err != nil {
				return played, err
			}
			if pauseErr == nil {
				pauseErr = pauses.checkStep(before, random.given, &played)
			}
		}
		if played.Round() != before.Round() {
			if err := checkStatus(&played); err != nil {
				return played, err
			}
		}
		if err := bounds.check(&played); err != nil {
			return played, err
		}
	}
	if err := checkStatus(&played); err != nil {
		return played, err
	}
	if err := checkReplay(start, &played); err != nil {
		return played, err
	}
	return played, pauseErr
}

func checkStatus(f *fight.Fight) error {
	for _, unit := range f.Units() {
		if _, err := f.Status(unit); err != nil {
			return err
		}
	}
	return nil
}

// checkReplay has no cache and no pauses, so each step runs once with nothing remembered.
func checkReplay(start fight.Fight, played *fight.Fight) error {
	replayed, err := fight.Replay(start, played.Journal())
	if err != nil {
		return fmt.Errorf("replaying the journal: %w", err)
	}
	if same(played, &replayed, 0) {
		return nil
	}
	if again, err := fight.Replay(start, played.Journal()); err == nil && same(&replayed, &again, 0) {
		return errNotRepeatable
	}
	return errors.New("replaying the journal gave another fight; a rule depends on something outside it")
}

// same compares the states of two fights, and their logs from a position on.
func same(a, b *fight.Fight, firstEvent int) bool {
	return sameState(a, b) && reflect.DeepEqual(a.Events(firstEvent), b.Events(firstEvent))
}

// sameState is a quicker way to compare Keys.
func sameState(a, b *fight.Fight) bool {
	one, other := a.Pack(), b.Pack()
	return slices.Equal(one.Slots, other.Slots) && slices.EqualFunc(one.Agenda, other.Agenda, sameStep)
}

// sameStep is for steps that are not paused.
func sameStep(a, b fight.Step) bool {
	return a.Name == b.Name && slices.EqualFunc(a.Args, b.Args, sameArg)
}

func sameArg(a, b fight.Arg) bool { return a.Name == b.Name && reflect.DeepEqual(a.Value, b.Value) }

// boundsChecker checks the fields of one fight, step after step. It passes over those that have not changed.
type boundsChecker struct {
	refs      []fight.Ref
	positions []int
	// passed holds their words as they last passed, or is nil.
	passed []int32
}

func newBoundsChecker(roster *fight.Roster) *boundsChecker {
	c := &boundsChecker{refs: roster.Refs()}
	for _, ref := range c.refs {
		c.positions = append(c.positions, roster.Position(ref))
	}
	return c
}

func (c *boundsChecker) check(f *fight.Fight) error {
	view, isFirst := f.View(), c.passed == nil
	if isFirst {
		c.passed = make([]int32, len(c.positions))
	}
	for i, at := range c.positions {
		if !isFirst && c.passed[i] == view.Word(at) {
			continue
		}
		ref := c.refs[i]
		if err := f.Roster().Slot(ref).Check(f.Get(ref)); err != nil {
			return fmt.Errorf("%s %w", f.Roster().Path(ref), err)
		}
		c.passed[i] = view.Word(at)
	}
	return nil
}
