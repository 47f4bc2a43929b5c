package dice

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"sunaba/core/problem"
)

func outcomes(t *testing.T, request Request) []Outcome {
	t.Helper()
	all, err := request.Outcomes()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func near(t *testing.T, got *big.Rat, want float64) {
	t.Helper()
	if p, _ := got.Float64(); math.Abs(p-want) > 5e-10 {
		t.Errorf("got %.9f, want %.9f", p, want)
	}
}

func TestOutcomesAgreeWithCountingEveryFace(t *testing.T) {
	for _, request := range []Request{
		{Count: 3, Sides: 6, Read: Sum}, {Count: 0, Sides: 6, Read: Sum}, {Count: 4, Sides: 1, Read: Sum},
		{Count: 4, Sides: 6, Read: Hits, HitOn: 5}, {Count: 2, Sides: 6, Read: Hits, HitOn: 7}, {Count: 2, Sides: 4, Read: Hits, HitOn: -1},
	} {
		counted := map[int]*big.Rat{}
		for _, roll := range outcomes(t, Request{Count: request.Count, Sides: request.Sides, Read: Faces}) {
			result, _ := request.Resolve(roll.Faces)
			if counted[result.Score] == nil {
				counted[result.Score] = new(big.Rat)
			}
			counted[result.Score].Add(counted[result.Score], roll.P)
		}
		all := outcomes(t, request)
		if len(all) != len(counted) || slices.ContainsFunc(all, func(o Outcome) bool { return o.P.Cmp(counted[o.Score]) != 0 }) {
			t.Errorf("%+v: got %v, want %v", request, all, counted)
		}
	}
}

func TestLargeRollsMatchKnownOdds(t *testing.T) {
	atLeast := new(big.Rat)
	for _, o := range outcomes(t, Request{Count: 100, Sides: 6, Read: Sum}) {
		if o.Score >= 350 {
			atLeast.Add(atLeast, o.P)
		}
	}
	near(t, atLeast, 0.511661303)

	wins, below := new(big.Rat), new(big.Rat)
	for _, o := range outcomes(t, Request{Count: 100, Sides: 6, Read: Hits, HitOn: 5}) {
		wins.Add(wins, new(big.Rat).Mul(o.P, below))
		below.Add(below, o.P)
	}
	near(t, wins, 0.470107307)

	if _, err := (Request{Count: 10, Sides: 6, Read: Faces}).Outcomes(); !errors.Is(err, problem.ErrLimit) {
		t.Errorf("listing 6^10 rolls gave %v", err)
	}
}

func TestGeneratorIsFairAndACopyRollsAlike(t *testing.T) {
	request := Request{Count: 6000, Sides: 6}
	generator := NewGenerator(7)
	copied := *generator
	first, _ := generator.Roll(request)
	again, _ := copied.Roll(request)
	other, _ := NewGenerator(8).Roll(request)
	if !slices.Equal(first.Faces, again.Faces) || slices.Equal(first.Faces, other.Faces) {
		t.Error("a copy should roll the same faces, and another seed others")
	}
	// Neighbouring seeds must not share their first roll's bias either.
	var opening []int
	for seed := range uint64(6000) {
		result, _ := NewGenerator(seed).Roll(Request{Count: 1, Sides: 6})
		opening = append(opening, result.Score)
	}
	for _, faces := range [][]int{first.Faces, opening} {
		counts, chiSquare := map[int]float64{}, 0.0
		for _, face := range faces {
			counts[face]++
		}
		for face := 1; face <= 6; face++ {
			chiSquare += (counts[face] - 1000) * (counts[face] - 1000) / 1000
		}
		// With 5 degrees of freedom, a fair die passes 20.5 once in a thousand seeds.
		if chiSquare > 20.5 {
			t.Errorf("the faces came up %v times", counts)
		}
	}
}

func TestForcedFacesMustFitExactly(t *testing.T) {
	hit := Request{Label: "hit", Count: 2, Sides: 6, Read: Hits, HitOn: 5}
	check := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	var forced Forced
	forced.Force("hit", 5, 4, 6)
	snapshot := forced
	if result, err := forced.Roll(hit); err != nil || result.Score != 1 {
		t.Errorf("got %v, %v", result, err)
	}
	check(forced.Unused(), "no roll took hit [6]")
	check(snapshot.Unused(), "hit [5 4 6]")
	forced.Seed(1)
	_, err := forced.Roll(hit)
	check(err, "needs 2 and has 1")
	forced.Force("hit", 7)
	_, err = forced.Roll(hit)
	check(err, "cannot show a 7")
	if _, err = forced.Roll(Request{Label: "other", Count: 1, Sides: 6}); err != nil {
		t.Errorf("a seed should roll what is not forced: %v", err)
	}
}
