package conformance

import (
	"errors"
	"strings"
	"testing"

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
			f := c.game.New(fight.Config{MaxRounds: 50}, toy.Unit("A", "red", 3, 2), toy.Unit("B", "blue", 3, 1), toy.Unit("C", "green", 3, 1))
			_, err := Check(f, 1)
			if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}
