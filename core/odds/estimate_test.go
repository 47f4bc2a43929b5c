package odds

import (
	"math"
	"testing"
)

// The chance that the interval holds the true difference is summed over every count of gains and losses.
func TestTheIntervalOfADifferenceHoldsWhenFewTrialsDiffer(t *testing.T) {
	const trials, mostOfEach = 200, 60
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	for _, p := range [][2]float64{{0.005, 0.0001}, {0.01, 0.001}, {0.02, 0.001}, {0.01, 0.01}, {0.1, 0.05}} {
		held := 0.0
		for gains := range mostOfEach {
			for losses := range mostOfEach {
				if e := (moments{sum: int64(gains - losses), count: gains + losses}).shift(trials); e.Low <= p[0]-p[1] && p[0]-p[1] <= e.High {
					same := trials - gains - losses
					held += math.Exp(logFactorial(trials) - logFactorial(gains) - logFactorial(losses) - logFactorial(same) +
						float64(gains)*math.Log(p[0]) + float64(losses)*math.Log(p[1]) + float64(same)*math.Log(1-p[0]-p[1]))
				}
			}
		}
		if held < 0.945 {
			t.Errorf("with gains and losses at %v, the interval holds %.3f of the time", p, held)
		}
	}
}
