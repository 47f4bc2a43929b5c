package odds

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/internal/toy"
	"sunaba/core/policy"
)

func solveBest(start Start, side string) Solved {
	return must(Solve(must(start()), SolveConfig{Best: side}))
}

func TestTheBestPlayOfToyGames(t *testing.T) {
	for title, c := range map[string]struct {
		start Start
		side  string
		want  float64
	}{
		"it cannot see the next die":         {alone(guessFirst), "red", 1.0 / 2},
		"it sees the die that has fallen":    {alone(secondChance), "red", 4.25 / 6},
		"a pin binds":                        {pinned(alone(guessFirst), "guess", 2), "red", 1.0 / 3},
		"it waits for a 6":                   {alone(patience(1, 0)), "red", 6.0 / 7},
		"it does not wait for ever":          {alone(patience(0, 1)), "red", 6.0 / 7},
		"bold stakes":                        {gambler(8, 1), "red", 5.0 / 27},
		"bold stakes among many states":      {gambler(64, 1), "red", 5.0 / 27},
		"small stakes":                       {gambler(16, 2), "red", (1 - math.Pow(0.5, 6)) / (1 - math.Pow(0.5, 16))},
		"two answers that are good together": {alone(twoKeys), "red", 0.9},
		"blue keeps to its tactics":          {alone(bothSides), "red", 7.0 / 8},
		"red keeps to its tactics":           {alone(bothSides), "blue", 6.0 / 8},
		// Red bets on a hit, so one hit wins, as one does for blue: x = 1/2 + x/4.
		"a choice after a roll in one step": {pokes(toy.Game{}, 1, 2), "red", 2.0 / 3},
	} {
		outcomes := solveBest(c.start, c.side).Outcomes
		wantChance(t, title, outcomes[slices.IndexFunc(outcomes, func(o Outcome) bool { return o.ID == c.side })].P.Value, c.want)
		wantChance(t, title+", unfinished", outcomes[3].P.Value, 0)
	}
}

func TestTheBestPlayHasItsOwnLength(t *testing.T) {
	if got := solveBest(alone(patience(1, 0)), "red").Rounds; math.Abs(got-6) > 1e-9 {
		t.Errorf("a 6 took %v rounds, want 6", got)
	}
}

func TestTheBestPlayAvoidsARoundWithoutEnd(t *testing.T) {
	dithering := alone(func(b board) error {
		if b.ask(unitA, "dither", 0, 1) == 1 {
			return b.Queue(fight.Step{Name: "again"})
		}
		return b.redWinsIf(b.roll(4) == 1)
	})
	wantChance(t, "red", solveBest(dithering, "red").Outcomes[0].P.Value, 0.25)
}

func TestADepartureSaysWhereAndAtWhatCost(t *testing.T) {
	departures := solveBest(alone(secondChance), "red").Departures
	if len(departures) != 1 {
		t.Fatalf("got %+v, want one", departures)
	}
	d := departures[0]
	want := []policy.Condition{{Subject: policy.UsualAnswer, Value: 0}, {Subject: policy.Field, Field: fight.Ref{Field: "x"}, Test: policy.AtMost, Value: 3}}
	if d.Unit != unitA || d.Question != "again" || d.Answer != 1 || !slices.Equal(d.When, want) {
		t.Errorf("got %+v, want to roll again on 3 or less", d.Rule)
	}
	wantChance(t, "cost", d.Cost, 0.75/6)
	wantChance(t, "share", d.Share, 0.5)
	wantChance(t, "fit", d.Fit, 1)
}

func TestDeparturesComeByCostAndAddUpToTheGap(t *testing.T) {
	const timid = 63.0 / 65535
	total, last := 0.0, 1.0
	for _, d := range solveBest(gambler(16, 1), "red").Departures {
		if d.Cost > last {
			t.Errorf("a cost of %v follows one of %v", d.Cost, last)
		}
		total, last = total+d.Cost, d.Cost
	}
	wantChance(t, "all the costs", total, 5.0/27-timid)
	if got := solveBest(gambler(16, 2), "red").Departures; len(got) > 0 {
		t.Errorf("the usual play is the best, but got %+v", got)
	}
}

func TestTheBestSideMustExist(t *testing.T) {
	_, solveErr := Solve(must(alone(guessFirst)()), SolveConfig{Best: "rde"})
	_, searchErr := Search([]Start{alone(guessFirst)}, SearchConfig{Side: "rde"})
	for _, err := range []error{solveErr, searchErr} {
		if err == nil || !strings.Contains(err.Error(), "blue, red") {
			t.Errorf("got %v, want the sides listed", err)
		}
	}
}
