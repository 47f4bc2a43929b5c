// Package conformance holds the checks that any rules must pass, whatever their game.
package conformance

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"sunaba/core/dice"
	"sunaba/core/fight"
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
func Check(start fight.Fight, seed uint64) (fight.Fight, error) {
	played := start
	if err := playRandomly(&played, seed); err != nil {
		return played, err
	}
	return played, checkRepeatable(start, played)
}

func playRandomly(played *fight.Fight, seed uint64) error {
	source := &randomSource{dice.NewGenerator(seed), rand.New(rand.NewPCG(seed, 1)), played.Roster()}
	for refs := played.Roster().Refs(); !played.Done(); {
		round := played.Round()
		if err := played.Step(source); err != nil {
			return err
		}
		if played.Round() != round {
			if err := checkStatus(played); err != nil {
				return err
			}
		}
		if err := checkBounds(played, refs); err != nil {
			return err
		}
	}
	return checkStatus(played)
}

func checkStatus(f *fight.Fight) error {
	for _, unit := range f.Units() {
		if _, err := f.Status(unit); err != nil {
			return err
		}
	}
	return nil
}

func checkRepeatable(start, played fight.Fight) error {
	replayed, err := fight.Replay(start, played.Journal())
	if err != nil {
		return fmt.Errorf("replaying the journal: %w", err)
	}
	if !same(&played, &replayed) {
		return errors.New("replaying the journal gave another fight; a rule depends on something outside it")
	}
	paused, err := playPausing(start, played.Journal())
	if err != nil {
		return fmt.Errorf("pausing at every roll and question: %w", err)
	}
	if !same(&played, &paused) {
		return errors.New("pausing at every roll and question gave another fight; a step is not repeatable")
	}
	return nil
}

func checkBounds(f *fight.Fight, refs []fight.Ref) error {
	for _, ref := range refs {
		if err := f.Roster().Slot(ref).Check(f.Get(ref)); err != nil {
			return fmt.Errorf("%s %w", f.Roster().Path(ref), err)
		}
	}
	return nil
}

func same(a, b *fight.Fight) bool {
	return a.Key() == b.Key() && reflect.DeepEqual(a.Events(0), b.Events(0))
}

// randomSource answers half of the questions at random and half by tactics. Pure chance would
// seldom bring a fight to its end.
type randomSource struct {
	*dice.Generator
	choices *rand.Rand
	roster  *fight.Roster
}

func (s *randomSource) Decide(q *fight.Question) (fight.Value, error) {
	advice, err := q.Advise()
	if err != nil {
		return nil, err
	}
	if s.choices.IntN(2) == 0 {
		return s.roster.Choose(q, advice)
	}
	for _, at := range s.choices.Perm(len(q.Candidates)) {
		why := q.Barred(q.Candidates[at])
		if why == nil && q.Hint != nil {
			_, err = q.Hint(q.Candidates[at])
		}
		if why == nil {
			return q.Candidates[at], err
		}
		if err := why(); !errors.As(err, new(fight.Refusal)) {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the question %q has nothing on offer", q.ID)
}

type pausingSource struct{}

func (pausingSource) Roll(dice.Request) (dice.Result, error)      { return dice.Result{}, fight.ErrPending }
func (pausingSource) Decide(*fight.Question) (fight.Value, error) { return nil, fight.ErrPending }

func playPausing(f fight.Fight, journal fight.Journal) (fight.Fight, error) {
	// Every pause would take too long in a large fight.
	const snapshotEvery = 16
	start := f
	for i, entry := range journal.Entries {
		err := f.Play(pausingSource{}, nil)
		if errors.Is(err, fight.ErrPending) && i%snapshotEvery == snapshotEvery-1 {
			err = cmp.Or(checkSnapshot(start, &f), err)
		}
		switch {
		case !errors.Is(err, fight.ErrPending):
		case entry.Roll != nil:
			err = f.Supply(entry.Roll.Faces...)
		default:
			err = f.Answer(entry.Answer.Value)
		}
		if err != nil {
			return f, err
		}
	}
	err := f.Play(pausingSource{}, nil)
	return f, err
}

func checkSnapshot(start fight.Fight, paused *fight.Fight) error {
	var saved fight.Snapshot
	text, err := json.Marshal(paused.Snapshot())
	if err == nil {
		err = json.Unmarshal(text, &saved)
	}
	if err != nil {
		return err
	}
	restored, err := fight.Restore(start, saved)
	if err != nil {
		return fmt.Errorf("restoring a snapshot: %w", err)
	}
	if err := restored.Fight.Step(pausingSource{}); !errors.Is(err, fight.ErrPending) || restored.Fight.Key() != paused.Key() {
		return errors.New("a snapshot of the fight came back as another")
	}
	return nil
}
