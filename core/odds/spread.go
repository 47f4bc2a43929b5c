package odds

import (
	"math"
	"math/big"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// Spread sums up the distribution of a number.
type Spread struct {
	// Values rise. P is parallel to them, and so are AtLeast and AtMost, the chances of that value or a greater or lesser one.
	Values             []int
	P, AtLeast, AtMost []float64
	Mean, SD           float64

	exact []*big.Rat
}

// SpreadOf sums up a distribution whose totals are in ascending order.
func SpreadOf(chances []dice.TotalChance) Spread {
	s := Spread{AtLeast: make([]float64, len(chances))}
	// A wide float keeps the mean of a million values right to the last digit.
	const precision = 128
	mean, whole := new(big.Float).SetPrec(precision), new(big.Float).SetPrec(precision)
	for _, chance := range chances {
		wide := new(big.Float).SetPrec(precision).SetRat(chance.P)
		p, _ := wide.Float64()
		s.Values = append(s.Values, chance.Total)
		s.P = append(s.P, p)
		s.exact = append(s.exact, chance.P)
		whole.Add(whole, wide)
		mean.Add(mean, wide.Mul(wide, new(big.Float).SetInt64(int64(chance.Total))))
	}
	if len(chances) > 0 {
		s.Mean, _ = mean.Quo(mean, whole).Float64()
	}
	var above, below, variance float64
	for _, p := range s.P {
		below += p
		s.AtMost = append(s.AtMost, min(1, below))
	}
	for i, p := range slices.Backward(s.P) {
		above += p
		s.AtLeast[i] = min(1, above)
		variance += p * math.Pow(float64(s.Values[i])-s.Mean, 2)
	}
	s.SD = math.Sqrt(variance)
	return s
}

// Exact returns the chance of the value at an index.
func (s Spread) Exact(i int) *big.Rat { return s.exact[i] }

// Shift returns how far an integer or a boolean moves. For any other kind it is empty.
func (c Change) Shift() Spread {
	number := func(value fight.Value) int {
		if value == true {
			return 1
		}
		n, _ := value.(int)
		return n
	}
	var shifts []dice.TotalChance
	for _, after := range c.After {
		if c.Kind == fight.Integer || c.Kind == fight.Boolean {
			shifts = append(shifts, dice.TotalChance{Total: number(after.Value) - number(c.Before), P: after.P})
		}
	}
	return SpreadOf(shifts)
}

// Chance gives a probability that is exact, or else a count over trials, as an Estimate.
func Chance(p *big.Rat, trials int) Estimate {
	value, _ := p.Float64()
	if trials == 0 {
		return exactly(value)
	}
	return share(int(math.Round(value*float64(trials))), trials)
}
