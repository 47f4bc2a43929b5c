package rulesets

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"sunaba/core/odds"
	"sunaba/core/ruleset"
)

func TestTheCacheChangesNoResult(t *testing.T) {
	for _, v := range everyVariation() {
		switch {
		case v.isDuel() && v.title == plain && !testing.Short():
			compareWithNoCache(t, v, *trials*10)
		case v.isDuel() && v.title == plain:
			compareWithNoCache(t, v, *trials)
		case isQuickCacheCase(v) && !testing.Short():
			compareWithNoCache(t, v, *trials)
		}
	}
}

func TestExhaustiveTheCacheChangesNoResult(t *testing.T) {
	needExhaustive(t)
	for _, v := range everyVariation() {
		if !isQuickCacheCase(v) && (v.isDuel() || v.title == plain || v.title == everyHouseRule) {
			compareWithNoCache(t, v, *trials)
		}
	}
}

// isQuickCacheCase picks the duels as they are and with every house rule, and one fight between parties.
func isQuickCacheCase(v variation) bool {
	if v.isDuel() {
		return v.title == plain || v.title == everyHouseRule
	}
	return v.encounter == "cadaver/three_on_three" && v.title == plain
}

func compareWithNoCache(t *testing.T, v variation, trials int) {
	t.Run(v.String(), func(t *testing.T) {
		t.Parallel()
		config := odds.Config{Seed: uint64(len(v.title)), Trials: trials, Workers: 2}
		cached := must(odds.Sample(starter(v.encounter, v.overrides), config))
		config.NoCache, config.Workers = true, 1
		if uncached := must(odds.Sample(starter(v.encounter, v.overrides), config)); !reflect.DeepEqual(cached, uncached) {
			t.Errorf("with the cache:\n%+v\nwithout:\n%+v", cached, uncached)
		}
	})
}

func TestSamplingAgreesWithSolving(t *testing.T) {
	sampleAndSolve(t, variation{"cadaver/on_foot", plain, ruleset.Overrides{}})
	if !testing.Short() {
		sampleAndSolve(t, variation{plainDuel, "the critical table", duelAt(7, "table")})
		// The tactics of this house rule read the same fields in different orders.
		sampleAndSolve(t, weakDuelWith("charge"))
	}
}

func TestExhaustiveSamplingAgreesWithSolving(t *testing.T) {
	needExhaustive(t)
	sampleAndSolve(t, variation{"hahen/tests/plain_duel.toml", "one attacker", setting("max_rounds=10000", "Blue.hp=4",
		"Red.answers.maneuver=attack", "Red.answers.retreat=false", "Blue.answers.maneuver=do_nothing", "Blue.answers.retreat=false")})
	sampleAndSolve(t, weakDuelWith())
	sampleAndSolve(t, weakDuelWith("spill-to-lp"))
}

// weakDuelWith is short, but has tactics and overdrive.
func weakDuelWith(houses ...string) variation {
	weak := setting("Aster.hp=7", "Bram.hp=9", "Aster.lp=3", "Bram.lp=2")
	for _, house := range houses {
		weak.Houses = append(weak.Houses, &ruleset.Node{Value: house})
	}
	return variation{"cadaver/duel", fmt.Sprint("weak, with ", houses), weak}
}

func sampleAndSolve(t *testing.T, v variation) {
	t.Run(v.String(), func(t *testing.T) {
		t.Parallel()
		const trials = 40_000
		_, f := start(v.encounter, v.overrides)
		solved := must(odds.Solve(f, odds.SolveConfig{}))
		sampled := must(odds.Sample(starter(v.encounter, v.overrides), odds.Config{Seed: 1, Trials: trials}))
		for i, outcome := range solved.Outcomes {
			if p, got := outcome.P.Value, sampled.Outcomes[i].P.Value; math.Abs(got-p) > 4*math.Sqrt(p*(1-p)/trials) {
				t.Errorf("%s: sampled %v, solved %v", outcome.ID, got, p)
			}
		}
		if math.Abs(sampled.Rounds.Value-solved.Rounds) > 2*sampled.Rounds.Margin() {
			t.Errorf("rounds: sampled %v, solved %v", sampled.Rounds, solved.Rounds)
		}
	})
}

func TestPairedDiceNarrowTheInterval(t *testing.T) {
	base, variants, err := odds.Compare(starter(plainDuel, duelAt(30, "bonus")), []odds.Start{starter(plainDuel, duelAt(30, "table"))},
		odds.Config{Seed: 1, Trials: 100_000})
	if err != nil {
		t.Fatal(err)
	}
	paired := variants[0].Difference.Outcomes[0].P
	ratio := paired.Margin() / math.Hypot(base.Outcomes[0].P.Margin(), variants[0].Outcomes[0].P.Margin())
	if t.Logf("the paired interval is %.3f as wide as that of independent runs", ratio); ratio > 0.55 {
		t.Error("that is more than 0.55")
	}
	if exact := 0.755213 - 0.759958; paired.Low > exact || paired.High < exact {
		t.Errorf("the difference is %v, which leaves out %v", paired, exact)
	}
}
