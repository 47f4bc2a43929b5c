package rulesets

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"sunaba/core/odds"
	"sunaba/core/ruleset"
)

func TestTheCacheChangesNoResult(t *testing.T) {
	for _, name := range everyEncounter() {
		isDuel := strings.HasSuffix(name, "/duel")
		for title, overrides := range variations(name) {
			if !isDuel && title != "plain" && title != "every house rule" {
				continue
			}
			t.Run(name+"/"+title, func(t *testing.T) {
				if testing.Short() && (title != "plain" || !isDuel) {
					t.Skip("together these take half a minute")
				}
				t.Parallel()
				config := odds.Config{Seed: uint64(len(title)), Trials: *trials, Workers: 2}
				if isDuel && title == "plain" && !testing.Short() {
					config.Trials *= 10
				}
				cached := must(odds.Sample(starter(name, overrides), config))
				config.NoCache, config.Workers = true, 1
				if plain := must(odds.Sample(starter(name, overrides), config)); !reflect.DeepEqual(cached, plain) {
					t.Errorf("with the cache:\n%+v\nwithout:\n%+v", cached, plain)
				}
			})
		}
	}
}

func TestSamplingAgreesWithSolving(t *testing.T) {
	small := func(house string, settings ...string) (overrides ruleset.Overrides) {
		if overrides = setting(settings...); house != "" {
			overrides.Houses = []*ruleset.Node{{Value: house}}
		}
		return overrides
	}
	weak := []string{"Aster.hp=7", "Bram.hp=9", "Aster.lp=3", "Bram.lp=2"}
	for title, c := range map[string]struct {
		name      string
		overrides ruleset.Overrides
	}{
		"tactics and overdrive": {"cadaver/duel", small("", weak...)},
		"the critical table":    {plainDuel, duelAt(7, "table")},
		"charge":                {"cadaver/duel", small("charge", weak...)},
		"spill-to-lp":           {"cadaver/duel", small("spill-to-lp", weak...)},
		"on foot":               {"cadaver/on_foot", small("")},
		"hahen": {"hahen/tests/plain_duel.toml", small("", "max_rounds=10000", "Blue.hp=4",
			"Red.answers.maneuver=attack", "Red.answers.retreat=false", "Blue.answers.maneuver=do_nothing", "Blue.answers.retreat=false")},
	} {
		t.Run(title, func(t *testing.T) {
			if testing.Short() && title != "on foot" {
				t.Skip("together these take several seconds")
			}
			t.Parallel()
			const trials = 40_000
			_, f := start(c.name, c.overrides)
			solved := must(odds.Solve(f, odds.SolveConfig{}))
			sampled := must(odds.Sample(starter(c.name, c.overrides), odds.Config{Seed: 1, Trials: trials}))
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
