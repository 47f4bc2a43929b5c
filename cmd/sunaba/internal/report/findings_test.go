package report

import (
	"slices"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/policy"
)

func TestFindingsAreListedByGainButNeverAboveOneThatOverrulesThem(t *testing.T) {
	finding := func(gain float64, unit fight.UnitID, question, answer string) odds.Finding {
		return odds.Finding{Gain: odds.Estimate{Value: gain}, Rules: []policy.Rule{{Unit: unit, Question: question, Answer: answer}}}
	}
	var got []float64
	for _, f := range byGain([]odds.Finding{
		finding(9, 0, "move", "run"), finding(5, 1, "aim", "high"), finding(2, 1, "move", "hide"), finding(3, 2, "aim", "low"), finding(1, 1, "bet", "all"),
	}) {
		got = append(got, f.Gain.Value)
	}
	if want := []float64{5, 3, 2, 9, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
