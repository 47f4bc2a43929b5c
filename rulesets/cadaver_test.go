package rulesets

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"sunaba/core/odds"
	"sunaba/core/ruleset"
)

const plainDuel = "cadaver/tests/plain_duel.toml"

func duelAt(hp int, critical string) ruleset.Overrides {
	return setting(fmt.Sprint("Red.hp=", hp), fmt.Sprint("Blue.hp=", hp), "critical="+critical)
}

func TestOneAttackOfFiveDiceAgainstFourEnumeratesExactly(t *testing.T) {
	attack := oneAttack(t, started(t, plainDuel, ruleset.Overrides{}))
	// Of the 3^9 equally likely ways for nine dice to succeed one time in three.
	const ways = 19683
	for event, wanted := range map[string]int64{
		"critical_hit": 1192, "hit": 7689, "tie": 5322, "counter": 5112, "critical_counter": 368,
	} {
		if p, want := chanceOf(attack, event), big.NewRat(wanted, ways); p.Cmp(want) != 0 {
			t.Errorf("%s has the chance %s, want %s", event, p, want)
		}
	}
	// A hit takes 2d6 and a critical 4d6, since attack and defense cancel.
	if mean, want := meanLoss(attack, "Blue.hp"), big.NewRat(7*7689+14*1192, ways); mean.Cmp(want) != 0 {
		t.Errorf("Blue loses %s HP on average, want %s", mean, want)
	}
}

// knownDuel holds the odds of a whole duel, which were computed apart from this project.
type knownDuel struct {
	hp                   int
	critical             string
	wins, within, rounds float64
}

func TestWholeDuelsMatchIndependentlyComputedOdds(t *testing.T) {
	solveDuels(t, []knownDuel{
		{5, "bonus", 0.622273157, 1e-9, 1.156080},
		{5, "table", 0.621100015, 1e-9, 1.162061},
		{15, "bonus", 0.692708832, 1e-9, 2.330206},
		{30, "bonus", 0.759958365, 1e-9, 4.439759},
	})
}

func TestExhaustiveWholeDuelsMatchIndependentlyComputedOdds(t *testing.T) {
	needExhaustive(t)
	solveDuels(t, []knownDuel{
		{15, "table", 0.690089363, 1e-9, 2.422330},
		{30, "table", 0.755213, 1e-6, 0},
	})
}

func solveDuels(t *testing.T, duels []knownDuel) {
	t.Parallel()
	for _, c := range duels {
		t.Run(fmt.Sprint(c.hp, " HP, ", c.critical), func(t *testing.T) {
			_, f := start(plainDuel, duelAt(c.hp, c.critical))
			solved := must(odds.Solve(f, odds.SolveConfig{}))
			t.Log(solved)
			if wins := solved.Outcomes[0].P.Value; math.Abs(wins-c.wins) > c.within || c.rounds != 0 && math.Abs(solved.Rounds-c.rounds) > 1e-6 {
				t.Errorf("red wins %.9f in %.6f rounds, want %.9f in %.6f", wins, solved.Rounds, c.wins, c.rounds)
			}
		})
	}
}
