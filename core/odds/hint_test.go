package odds

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

// unsolvable plays a game after rolling a die until it shows 2, which only sampling can follow.
func unsolvable(answers []int, wins func(answer, face int) bool) Start {
	return alone(func(b board) error {
		answer := b.ask(unitA, "guess", answers...)
		must(0, rerolls(b))
		return b.redWinsIf(wins(answer, b.roll(10)))
	})
}

func TestASmallFightGetsAnExactHint(t *testing.T) {
	hinted := must(Hint(alone(guessFirst), HintConfig{}))
	if hinted.Trials != 0 || hinted.Unit != unitA || hinted.Question != "guess" || len(hinted.Moves) != 3 {
		t.Fatalf("got %+v", hinted)
	}
	for i, move := range hinted.Moves {
		guess := 3 - i
		wantChance(t, "a guess", move.Win.Value, float64(guess)/6)
		if move.Answers[0].Value != guess || move.Usual != (guess == 1) || move.Close != (guess == 3) {
			t.Errorf("move %d is %+v", i, move)
		}
	}
}

func TestAnExactHintCountsOnTheBestPlayAfterIt(t *testing.T) {
	hinted := must(Hint(alone(twoKeys), HintConfig{}))
	if !hinted.BestAfter || hinted.Moves[0].Answers[0].Value != 1 {
		t.Fatalf("got %+v, want the first key taken", hinted)
	}
	wantChance(t, "with the first key", hinted.Moves[0].Win.Value, 0.9)
	wantChance(t, "without", hinted.Moves[1].Win.Value, 0.5)
}

func TestAHintIsForTheSideThatIsAsked(t *testing.T) {
	hinted := must(Hint(alone(bothSides), HintConfig{Unit: unitB}))
	wantChance(t, "blue guards", hinted.Moves[0].Win.Value, 6.0/8)
	wantChance(t, "blue does not", hinted.Moves[1].Win.Value, 3.0/8)
}

func TestALargeFightGetsAHintByRollouts(t *testing.T) {
	// The answers 7 and -7 win equally often, on opposite ends of the die.
	start := unsolvable([]int{2, 7, -7}, func(answer, face int) bool { return face <= answer || face > 10+answer })
	hinted := must(Hint(start, HintConfig{Workers: 1}))
	if hinted.Trials != DefaultHintTrials {
		t.Fatalf("got %+v", hinted)
	}
	for i, want := range []float64{0.7, 0.7, 0.2} {
		wantNear(t, "a move", hinted.Moves[i].Win, want)
		if hinted.Moves[i].Close != (want == 0.7) {
			t.Errorf("move %d is %+v", i, hinted.Moves[i])
		}
	}
	if again := must(Hint(start, HintConfig{Workers: 3})); !reflect.DeepEqual(again, hinted) {
		t.Errorf("three workers gave %+v, and one %+v", again, hinted)
	}
}

func TestAHintPastItsDeadlineStillPlaysEveryMove(t *testing.T) {
	start := unsolvable([]int{0, 10}, func(answer, face int) bool { return face <= answer })
	hinted := must(Hint(start, HintConfig{Trials: 1e9, Deadline: time.Now()}))
	if hinted.Trials == 0 || hinted.Interrupted || hinted.Moves[0].Win.Value != 1 || hinted.Moves[1].Win.Value != 0 {
		t.Errorf("got %+v", hinted)
	}
}

func TestAHintRollsNoDiceToReachAChoice(t *testing.T) {
	if _, err := Hint(alone(secondChance), HintConfig{}); err == nil || !strings.Contains(err.Error(), "before the next dice") {
		t.Errorf("got %v", err)
	}
}
