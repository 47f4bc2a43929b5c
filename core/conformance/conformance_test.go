package conformance

import (
	"errors"
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
)

func TestCheckTellsSoundRulesFromFaultyOnes(t *testing.T) {
	calls := 0
	onPoke := func(do func(*fight.Tx) error) toy.Game {
		return toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
			if step.Name != "poke" {
				return nil
			}
			calls++
			return do(tx)
		}}
	}
	for name, c := range map[string]struct {
		game toy.Game
		want string
	}{
		"sound":         {toy.Game{}, ""},
		"failing":       {onPoke(func(*fight.Tx) error { return errors.New("broken") }), "broken"},
		"out of bounds": {onPoke(func(tx *fight.Tx) error { return tx.Set(toy.Life(1), -1) }), "cannot be -1"},
		"hidden state": {
			onPoke(func(tx *fight.Tx) error { return tx.Emit("count", fight.Args{{Name: "n", Value: calls}}) }), "another fight",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Check(threeUnits(c.game), 1)
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func threeUnits(game toy.Game) fight.Fight {
	return game.New(fight.Config{MaxRounds: 50}, toy.Unit("A", "red", 3, 2), toy.Unit("B", "blue", 3, 1), toy.Unit("C", "green", 3, 1))
}

func TestAFaultInVettingIsFoundEvenIfNothingWouldChooseTheCandidate(t *testing.T) {
	// So many are on offer that the random source does not come upon the last.
	candidates := make([]fight.Value, 1000)
	for i := range candidates {
		candidates[i] = i
	}
	question := fight.Question{ID: "depth", Chooser: 1, Type: fight.Type{Kind: fight.Integer}, Candidates: candidates}
	question.Vet = func(candidate fight.Value) (fight.Reason, error) {
		if candidate == len(candidates)-1 {
			return nil, errors.New("broken")
		}
		return nil, nil
	}
	game := toy.Game{Before: func(tx *fight.Tx, step fight.Step) (err error) {
		if step.Name == "bow" {
			_, err = tx.Ask(new(question))
		}
		return err
	}}
	if _, err := Check(threeUnits(game), 1); err == nil || err.Error() != "pausing at every roll and question: broken" {
		t.Errorf("got %v", err)
	}
}

func TestAStepThatOnlyAPauseUpsetsIsFound(t *testing.T) {
	paused := false
	game := toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		if step.Name != "move" {
			return nil
		}
		wasPaused := paused
		_, err := tx.Roll(dice.Request{Label: "extra", Count: 1, Sides: 6})
		paused = err != nil
		if err == nil && wasPaused {
			return tx.Emit("resumed", nil)
		}
		return err
	}}
	if _, err := Check(threeUnits(game), 1); !errors.Is(err, errNotRepeatable) {
		t.Errorf("got %v", err)
	}
}

func TestEachStepRunsNoMoreOftenThanItsChecksNeed(t *testing.T) {
	runs := map[string]int{}
	played, err := Check(threeUnits(toy.Game{Before: func(_ *fight.Tx, step fight.Step) error {
		runs[step.Name]++
		return nil
	}}), 1)
	if err != nil {
		t.Fatal(err)
	}
	logged := map[string]int{}
	for _, event := range played.Events(0) {
		logged[event.ID]++
	}
	// A move has no inputs, so it is played and replayed.
	if logged["move"] == 0 || runs["move"] != 2*logged["move"] {
		t.Errorf("%d moves ran %d times", logged["move"], runs["move"])
	}
	// A poke also runs as far as its roll, and as far as its question. Some pauses are restored from a snapshot.
	snapshots := len(played.Journal().Entries) / snapshotEvery
	if least := 4 * logged["poke"]; runs["poke"] < least || runs["poke"] > least+snapshots {
		t.Errorf("%d pokes ran %d times", logged["poke"], runs["poke"])
	}
}
