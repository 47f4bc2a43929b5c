package dice

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"sunaba/core/problem"
)

func (n Notation) odds(t testing.TB, text string, seed uint64) (Odds, error) {
	t.Helper()
	command, err := n.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return command.Odds(seed, nil)
}

func (n Notation) exactOdds(t testing.TB, text string) Odds {
	t.Helper()
	odds, err := n.odds(t, text, 0)
	if err != nil || odds.Trials != 0 {
		t.Fatalf("%s: got %d trials and %v", text, odds.Trials, err)
	}
	return odds
}

// checkWhole demands ascending totals whose chances add up to 1 with a tiny cut-off, which it returns.
func checkWhole(t *testing.T, text string, odds Odds) *big.Rat {
	t.Helper()
	cut := new(big.Rat)
	if odds.CutOff != nil {
		if cut = odds.CutOff; cut.Sign() <= 0 || cut.Cmp(big.NewRat(1, 1e18)) > 0 {
			t.Errorf("%s: the cut-off is %s", text, cut.FloatString(25))
		}
	}
	sum := new(big.Rat).Set(cut)
	for i, each := range odds.Distribution {
		if sum.Add(sum, each.P); each.P.Sign() <= 0 || i > 0 && each.Total <= odds.Distribution[i-1].Total {
			t.Errorf("%s: entry %d is %v", text, i, each)
		}
	}
	if sum.Cmp(big.NewRat(1, 1)) != 0 {
		t.Errorf("%s: the chances add up to %s", text, sum.FloatString(25))
	}
	return cut
}

func chanceOfTotal(odds Odds, total int) *big.Rat {
	for _, each := range odds.Distribution {
		if each.Total == total {
			return each.P
		}
	}
	return new(big.Rat)
}

func meanOf(odds Odds) *big.Rat {
	mean := new(big.Rat)
	for _, each := range odds.Distribution {
		mean.Add(mean, new(big.Rat).Mul(each.P, big.NewRat(int64(each.Total), 1)))
	}
	return mean
}

func listed(outcomes []OutcomeChance) string {
	var entries []string
	for _, each := range outcomes {
		entries = append(entries, fmt.Sprintf("%s %s %s", each.ID, each.Text.In("en"), each.P.RatString()))
	}
	return strings.Join(entries, "; ")
}

func TestOddsOfLargeRollsMatchKnownAnswers(t *testing.T) {
	near(t, Notation{}.exactOdds(t, "100d6>=350").Success, 0.511661303)
	for text, mean := range map[string]float64{"20d10kh5": 45.190597411, "100d20kh50": 772.108085809, "100d20dl50": 772.108085809} {
		odds := Notation{}.exactOdds(t, text)
		if near(t, meanOf(odds), mean); checkWhole(t, text, odds).Sign() != 0 {
			t.Errorf("%s was cut off", text)
		}
	}
}

// A d6 that explodes on 6 is 6/5 dice on average, so it is worth 4.2, and 2/5 of a hit on 5 or more.
func TestEndlessDiceHaveTheirMeansToFloatPrecision(t *testing.T) {
	for text, want := range map[string]float64{
		"10d6!": 42, "10d6!!": 42, "10u6[6]+1": 43, "x10 1d6!": 42, "100d6!": 420, "50-10d6!": 8, "10d6!kh999": 42, "10d6kh10!": 42,
		"10d6!!dl0": 42, "10d6!cs>=5": 4, "10r6[6]>=5": 4, "10r6>=5": 5, "1d6!*1d6!": 17.64,
		// A first die that is rerolled on 1 has a mean of 47/12, and shows 6 in 7 of 36 rolls.
		"3d6ro1!dl0": 3 * (47.0/12 + 7.0/36*4.2),
	} {
		odds := Notation{}.exactOdds(t, text)
		if mean, _ := meanOf(odds).Float64(); math.Abs(mean-want) > 4e-16*want || checkWhole(t, text, odds).Sign() == 0 {
			t.Errorf("%s: got the mean %v and the cut-off %v, want %v", text, mean, odds.CutOff, want)
		}
	}
}

// The dice that a filter keeps and those that it drops make up the whole roll.
func TestKeptAndDroppedDiceAddUp(t *testing.T) {
	for _, dice := range []string{"6d6!", "4d6!!", "4d6ro1!>=5", "3d8!rr1", "2d6!1!6", "4df!", "5d66a"} {
		sum := new(big.Rat).Add(meanOf(Notation{}.exactOdds(t, dice+"kh3")), meanOf(Notation{}.exactOdds(t, dice+"dh3")))
		if gap, _ := sum.Sub(sum, meanOf(Notation{}.exactOdds(t, dice))).Float64(); math.Abs(gap) > 1e-15 {
			t.Errorf("%s: the means differ by %v", dice, gap)
		}
	}
}

func TestOnlyTheEndlessSideIsCutOff(t *testing.T) {
	allOnes := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(6), big.NewInt(40), nil))
	for text, total := range map[string]int{"40d6!": 40, "-40d6!": -40} {
		if got := chanceOfTotal(Notation{}.exactOdds(t, text), total); got.Cmp(allOnes) != 0 {
			t.Errorf("%s: got %v", text, got)
		}
	}
	for _, text := range []string{"3d6rr<3", "5d6!cs<3", "2r6[6]", "2u6[7]"} {
		if odds := (Notation{}).exactOdds(t, text); odds.CutOff != nil {
			t.Errorf("%s was cut off", text)
		}
	}
}

func TestOddsOfTablesAndChoices(t *testing.T) {
	notation := testNotation(t)
	notation.Tables[1].Rolled = func(int) { t.Error("odds counted as a roll of the table") }
	for text, want := range map[string]string{
		// The lower die is 3 or more in 4×4 of 36 rolls.
		"x2 strange events": "11-26 calm 5/9; 33-66 wild 4/9",
		"choice[b,a,b]":     "b b 2/3; a a 1/3",
		"choice2[a,b,a,c]":  "a a 5/6; b b 1/2; c c 1/2",
		"choice2[a,b]":      "a a 1; b b 1",
	} {
		odds := notation.exactOdds(t, text)
		if got := listed(odds.Outcomes); got != want || odds.Success != nil || (odds.Distribution == nil) != strings.HasPrefix(text, "choice") {
			t.Errorf("%s: got %s in %v", text, got, odds)
		}
	}
}

func TestOddsGiveTheErrorsOfARoll(t *testing.T) {
	for text, want := range map[string]error{
		"6/(100d6-600)": errDivideByZero, "100d6*15372286728091294": errTooLarge,
		"10000d6+1d6": errTooManyDice, "x100 101d6": errTooManyDice, "9900d6!": errTooManyDice, "x100 60 vs 60": errTooManyDice,
	} {
		if _, err := testNotation(t).odds(t, text, 0); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
}

func TestWhatIsTooLargeIsSampledFromTheSeed(t *testing.T) {
	// The total is symmetric about 2,500,002.5.
	const text = "5d1000000>2500002"
	odds, err := Notation{}.odds(t, text, 1)
	if p, _ := odds.Success.Float64(); err != nil || odds.Trials != 100_000 || odds.CutOff != nil || math.Abs(p-0.5) > 0.007 {
		t.Fatalf("got %v of %d trials, and %v", p, odds.Trials, err)
	}
	again, _ := Notation{}.odds(t, text, 1)
	other, _ := Notation{}.odds(t, text, 2)
	if checkWhole(t, text, odds); !reflect.DeepEqual(odds, again) || reflect.DeepEqual(odds, other) {
		t.Error("one seed should give the same sample, and another seed another")
	}
}

func TestOddsCanBeInterrupted(t *testing.T) {
	for _, text := range []string{"100d6", "20d10kh5", "4d6ro1!kh3!!", "x3 4u6[6]", "5000d1000", "10 vs 10"} {
		command, _ := testNotation(t).Parse(text)
		for patience := range 40 {
			asked := 0
			if _, err := command.Odds(0, func() bool { asked++; return asked > patience*patience/4 }); !errors.Is(err, problem.ErrInterrupted) {
				t.Errorf("%s: got %v after asking %d times", text, err, asked)
			}
		}
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, text := range []string{"100d6", "20d10kh5", "100d20kh50", "1000d6"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				Notation{}.exactOdds(b, text)
			}
		})
	}
}
