package odds

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
	"sunaba/core/problem"
)

func TestEnumerateWeighsAndMergesPaths(t *testing.T) {
	f := toy.Game{}.New(fight.Config{MaxRounds: 2}, toy.Unit("A", "red", 1, 2), toy.Unit("B", "blue", 2, 1))
	branches, err := Enumerate(f, func(*fight.Fight) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	sums := map[string]*big.Rat{}
	for _, branch := range branches {
		key := fmt.Sprint(branch.Fight.Outcome(), " ", branch.Fight.Get(toy.Life(2)))
		if sums[key] == nil {
			sums[key] = new(big.Rat)
		}
		sums[key].Add(sums[key], branch.P)
	}
	// Each poke lands half of the time. A needs two in a row with B's between them missing.
	want := map[string]string{
		"red 0": "1/8", "blue 2": "5/16", "blue 1": "3/8", "unfinished 2": "1/16", "unfinished 1": "1/8",
	}
	got := map[string]string{}
	for key, p := range sums {
		got[key] = p.RatString()
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEndlessRerollsAreRefused(t *testing.T) {
	game := toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		for step.Name == "poke" {
			if roll, err := tx.Roll(dice.Request{Count: 1, Sides: 2, Read: dice.Sum}); err != nil || roll.Score == 2 {
				return err
			}
		}
		return nil
	}}
	f := game.New(fight.Config{}, toy.Unit("A", "red", 1, 2), toy.Unit("B", "blue", 1, 1))
	if _, err := Enumerate(f, f.AfterTurn()); !errors.Is(err, problem.ErrLimit) {
		t.Errorf("got %v, want a limit", err)
	}
}
