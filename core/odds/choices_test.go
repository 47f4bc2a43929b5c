package odds

import (
	"math"
	"testing"

	"sunaba/core/fight"
)

// This file holds toy games whose best play is known. In each, red's usual answer is the first on offer.

const unitA, unitB fight.UnitID = 1, 2

func (b board) ask(unit fight.UnitID, id string, answers ...int) int {
	q := &fight.Question{ID: id, Chooser: unit, Type: fight.Type{Kind: fight.Integer}}
	for _, answer := range answers {
		q.Candidates = append(q.Candidates, answer)
	}
	return orHalt(b.Ask(q)).(int)
}

func (b board) redWinsIf(won bool) error {
	if won {
		return b.Finish("red")
	}
	return b.Finish("blue")
}

// guessFirst is won by a guess of 1, 2 or 3 on that many faces of a die. A side that saw the die would always win.
func guessFirst(b board) error {
	guess := b.ask(unitA, "guess", 1, 2, 3)
	face := b.roll(6)
	return b.redWinsIf([]int{1, 2, 2, 3, 3, 3}[face-1] == guess)
}

// secondChance is won as often in six as the face of a die, which may be rolled again once.
// That is worth it below 4, and raises the mean face from 3.5 to 4.25.
func secondChance(b board) error {
	b.set("x", b.roll(6))
	if b.ask(unitA, "again", 0, 1) == 1 {
		b.set("x", b.roll(6))
	}
	return b.redWinsIf(b.roll(6) <= b.get("x"))
}

// patience rolls a die each round, until red strikes and wins as often in seven as the face. Waiting for ever wins nothing.
func patience(usual, other int) func(board) error {
	return func(b board) error {
		b.set("x", b.roll(6))
		if b.ask(unitA, "strike", usual, other) == 0 {
			return nil
		}
		return b.redWinsIf(b.roll(7) <= b.get("x"))
	}
}

// gambler stakes coins on a die of three sides, from 3/8 of the goal. With one winning face, the boldest stakes are
// best, and win 1/3 × (1/3 + 2/3 × 1/3) = 5/27 (Dubins and Savage). With two, the smallest are.
func gambler(goal, winningFaces int) Start {
	return alone(func(b board) error {
		coins := b.get("x") + goal*3/8
		var stakes []int
		for stake := range min(coins, goal-coins) {
			stakes = append(stakes, stake+1)
		}
		stake := b.ask(unitA, "stake", stakes...)
		if b.roll(3) > winningFaces {
			stake = -stake
		}
		if b.set("x", b.get("x")+stake); coins+stake == 0 || coins+stake == goal {
			return b.redWinsIf(coins+stake == goal)
		}
		return nil
	})
}

// twoKeys is won 5 times in 10 with neither key, 3 times with one, and 9 times with both.
func twoKeys(b board) error {
	keys := b.ask(unitA, "left", 0, 1) + b.ask(unitA, "right", 0, 1)
	return b.redWinsIf(b.roll(10) <= []int{5, 3, 9}[keys])
}

// bothSides is won by red 2 times in 8, 2 more if red presses, and 3 more unless blue guards.
func bothSides(b board) error {
	eighths := 2 + 2*b.ask(unitA, "press", 0, 1) + 3*(1-b.ask(unitB, "guard", 0, 1))
	return b.redWinsIf(b.roll(8) <= eighths)
}

func pinned(start Start, question string, answer fight.Value) Start {
	return func() (fight.Fight, error) {
		f := must(start())
		f.Roster().Unit(unitA).Pins = map[string]fight.Value{question: answer}
		return f, nil
	}
}

func wantChance(t *testing.T, title string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-10 {
		t.Errorf("%s: the chance is %v, want %v", title, got, want)
	}
}

// wantNear allows twice the margin of a 95% interval.
func wantNear(t *testing.T, title string, got Estimate, want float64) {
	t.Helper()
	if math.Abs(got.Value-want) > 2*got.Margin()+1e-10 {
		t.Errorf("%s: got %+v, want about %v", title, got, want)
	}
}
