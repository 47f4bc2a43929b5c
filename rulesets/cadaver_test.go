package rulesets

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

func plainDuel(t testing.TB, settings ...string) fight.Fight {
	t.Helper()
	return started(t, "cadaver/tests/plain_duel.toml", setting(settings...))
}

func TestOneAttackOfFiveDiceAgainstFourEnumeratesExactly(t *testing.T) {
	f := plainDuel(t)
	if err := f.Act(fight.Command{Action: "attack", Actor: 1, Args: []fight.Value{"Blue"}}); err != nil {
		t.Fatal(err)
	}
	branches := must(odds.Enumerate(f, fight.Settled))
	// Of the 3^9 equally likely ways for nine dice to succeed one time in three.
	const ways = 19683
	for event, wanted := range map[string]int64{
		"critical_hit": 1192, "hit": 7689, "tie": 5322, "counter": 5112, "critical_counter": 368,
	} {
		p := expectation(branches, func(branch odds.Branch) int { return count(slices.Contains(branch.Events, event)) })
		if want := big.NewRat(wanted, ways); p.Cmp(want) != 0 {
			t.Errorf("%s has the chance %s, want %s", event, p, want)
		}
	}
	// A hit takes 2d6 and a critical 4d6, since attack and defense cancel.
	mean := expectation(branches, func(branch odds.Branch) int { return 30 - branch.Fight.Get(fight.Ref{Unit: 2, Field: "hp"}).(int) })
	if want := big.NewRat(7*7689+14*1192, ways); mean.Cmp(want) != 0 {
		t.Errorf("Blue loses %s HP on average, want %s", mean, want)
	}
}

// solve returns the chance that red wins and the mean number of rounds. It enumerates one turn from
// each state that can arise, and iterates over those transitions until they settle.
func solve(first fight.Fight) (redWins, rounds float64) {
	type transition struct {
		to        int
		p, rounds float64
	}
	states, index := []fight.Fight{first}, map[string]int{first.Key(): 0}
	var transitions [][]transition
	var winsNow []float64
	for i := 0; i < len(states); i++ {
		from := states[i]
		turnOver := from.AfterTurn()
		transitions, winsNow = append(transitions, nil), append(winsNow, 0)
		for _, branch := range must(odds.Enumerate(from, func(f *fight.Fight) bool { return f.Outcome() != "" || turnOver(f) })) {
			p, _ := branch.P.Float64()
			switch to := branch.Fight; to.Outcome() {
			case "red":
				winsNow[i] += p
			case "":
				if _, seen := index[to.Key()]; !seen {
					index[to.Key()], states = len(states), append(states, to)
				}
				transitions[i] = append(transitions[i], transition{index[to.Key()], p, float64(to.Round() - from.Round())})
			}
		}
	}
	wins, more := make([]float64, len(states)), make([]float64, len(states))
	for range 200 {
		for i := range states {
			win, extra := winsNow[i], 0.0
			for _, next := range transitions[i] {
				win, extra = win+next.p*wins[next.to], extra+next.p*(next.rounds+more[next.to])
			}
			wins[i], more[i] = win, extra
		}
	}
	return wins[0], 1 + more[0]
}

func TestWholeDuelsMatchIndependentlyComputedOdds(t *testing.T) {
	for _, c := range []struct {
		hp           int
		critical     string
		wins, rounds float64
		slow         bool
	}{
		{5, "bonus", 0.622273157, 1.156080, false},
		{5, "table", 0.621100015, 1.162061, false},
		{15, "bonus", 0.692708832, 2.330206, true},
		{30, "bonus", 0.759958365, 4.439759, true},
	} {
		t.Run(fmt.Sprint(c.hp, " HP, ", c.critical), func(t *testing.T) {
			if c.slow && !*slow {
				t.Skip("this takes up to a minute; pass -slow to run it")
			}
			if c.critical == "table" && testing.Short() {
				t.Skip("this takes several seconds")
			}
			t.Parallel()
			wins, rounds := solve(plainDuel(t, fmt.Sprint("Red.hp=", c.hp), fmt.Sprint("Blue.hp=", c.hp), "critical="+c.critical))
			if math.Abs(wins-c.wins) > 1e-9 || math.Abs(rounds-c.rounds) > 1e-6 {
				t.Errorf("red wins %.9f in %.6f rounds, want %.9f in %.6f", wins, rounds, c.wins, c.rounds)
			}
		})
	}
}

func BenchmarkDuel(b *testing.B) { playOut(b, plainDuel(b)) }
