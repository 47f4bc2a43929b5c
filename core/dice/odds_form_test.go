package dice

import (
	"errors"
	"math"
	"math/big"
	"testing"

	"sunaba/core/problem"
)

// formNamed is a notation whose one Form is "try {n}".
func formNamed(roll func(n int, roller Roller) (Verdict, error)) Notation {
	return Notation{Forms: []Form{{
		Pattern: "try {n}",
		Roll:    func(numbers map[string]int, roller Roller) (Verdict, error) { return roll(numbers["n"], roller) },
		Label:   func(word string) problem.Wording { return anyLanguage("<" + word + ">") },
	}}}
}

func verdictOf(total int, outcome string, success *bool) Verdict {
	return Verdict{Total: total, Success: success, Text: anyLanguage("one roll's text"), Details: map[string]any{"outcome": outcome}}
}

func TestALargeContestIsExact(t *testing.T) {
	wins := new(big.Rat)
	for _, each := range testNotation(t).exactOdds(t, "100 vs 100").Distribution {
		if each.Total > 0 {
			wins.Add(wins, each.P)
		}
	}
	near(t, wins, 0.470107307)
}

func TestAFormsOutcomesAreThoseOfOneRun(t *testing.T) {
	// A double on 2d4 earns a d3, on which only a 3 succeeds. Anything else has no verdict.
	notation := formNamed(func(_ int, roller Roller) (Verdict, error) {
		pair, err := roller.Roll(Request{Count: 2, Sides: 4, Read: Faces})
		if err != nil || pair.Faces[0] != pair.Faces[1] {
			return verdictOf(5, "mixed", nil), err
		}
		extra, err := roller.Roll(Request{Count: 1, Sides: 3, Read: Sum})
		if extra.Score == 3 {
			return verdictOf(9, "best", new(true)), err
		}
		return verdictOf(extra.Score, "poor", new(false)), err
	})
	for text, highest := range map[string]TotalChance{"try 0": {9, big.NewRat(1, 12)}, "x2 try 0": {18, big.NewRat(1, 144)}} {
		odds := notation.exactOdds(t, text)
		checkWhole(t, text, odds)
		if got := listed(odds.Outcomes); got != "poor <poor> 1/6; mixed <mixed> 3/4; best <best> 1/12" ||
			odds.Success.RatString() != "1/12" || chanceOfTotal(odds, highest.Total).Cmp(highest.P) != 0 {
			t.Errorf("%s: got %s in %v", text, got, odds)
		}
	}
}

func TestAFormThatRerollsWithoutEndIsSampled(t *testing.T) {
	notation := formNamed(func(again int, roller Roller) (Verdict, error) {
		for rolls := 1; ; rolls++ {
			if result, err := roller.Roll(Request{Count: 1, Sides: 4, Read: Sum}); err != nil || result.Score != again {
				return verdictOf(rolls, "done", new(rolls == 1)), err
			}
		}
	})
	for _, text := range []string{"try 1", "try 4"} {
		odds, err := notation.odds(t, text, 1)
		if err != nil || odds.Trials < 10_000 {
			t.Fatalf("%s: got %d trials and %v", text, odds.Trials, err)
		}
		if p, _ := odds.Success.Float64(); math.Abs(p-0.75) > 0.02 || listed(odds.Outcomes) != "done <done> 1" {
			t.Errorf("%s: got %v", text, odds)
		}
	}
}

func TestTooManyPathsAreNoticedWithoutWalkingThem(t *testing.T) {
	runs := 0
	notation := formNamed(func(sides int, roller Roller) (Verdict, error) {
		runs++
		_, first := roller.Roll(Request{Count: 1, Sides: sides, Read: Sum})
		_, second := roller.Roll(Request{Count: 1, Sides: sides, Read: Sum})
		return Verdict{}, errors.Join(first, second)
	})
	if odds, err := notation.odds(t, "try 200", 0); err != nil || odds.Trials == 0 || runs > odds.Trials+100 || odds.Outcomes != nil || odds.Success != nil {
		t.Errorf("got %v and %v, after %d runs", odds, err, runs)
	}
}

func TestAFormsErrorOnAnyPathIsReturned(t *testing.T) {
	broken := errors.New("broken")
	notation := formNamed(func(worst int, roller Roller) (Verdict, error) {
		result, err := roller.Roll(Request{Count: worst, Sides: 6, Read: Hits, HitOn: 6})
		if result.Score == worst {
			err = broken
		}
		return Verdict{}, err
	})
	if _, err := notation.odds(t, "try 500", 0); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
