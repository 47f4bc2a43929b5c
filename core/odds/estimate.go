package odds

import (
	"math"
	"math/big"
	"math/bits"
)

// z95 is the number of standard errors on each side of a 95% interval.
const z95 = 1.959963984540054

// Estimate is a sampled value and its 95% interval.
type Estimate struct {
	Value, Low, High float64
}

// exactly is the Estimate of a value that is known for certain.
func exactly(value float64) Estimate { return Estimate{value, value, value} }

// Margin returns half the interval's width.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

// ExcludesZero reports whether the interval leaves out 0.
func (e Estimate) ExcludesZero() bool { return e.Low > 0 || e.High < 0 }

// share estimates a probability from a count, with Wilson's interval.
func share(count, trials int) Estimate {
	if trials == 0 {
		return Estimate{High: 1}
	}
	n, p := float64(trials), float64(count)/float64(trials)
	center, margin := p+z95*z95/(2*n), z95*math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))
	e := Estimate{p, (center - margin) / (1 + z95*z95/n), (center + margin) / (1 + z95*z95/n)}
	if count == 0 {
		e.Low = 0
	}
	if count == trials {
		e.High = 1
	}
	return e
}

// moments sums up a number over trials. It holds whole numbers only, so that how the trials were shared
// out cannot show in the result.
type moments struct {
	sum int64
	// squares is 128 bits wide, the low word first.
	squares [2]uint64
	// count is the number of trials in which the number was not 0, and first is the earliest such trial.
	count, first int
}

// add counts one trial. Trials must come in order, and value must not be 0. It does not call merge, because it runs for
// every measure of every trial.
func (m *moments) add(trial int, value int64) {
	low, carry := bits.Add64(m.squares[0], uint64(value*value), 0)
	m.squares[0] = low
	m.squares[1] += carry
	m.sum += value
	if m.count == 0 {
		m.first = trial
	}
	m.count++
}

// merge adds the moments of later trials.
func (m *moments) merge(later moments) {
	low, carry := bits.Add64(m.squares[0], later.squares[0], 0)
	m.squares[0], m.squares[1] = low, m.squares[1]+later.squares[1]+carry
	m.sum += later.sum
	if m.count == 0 {
		m.first = later.first
	}
	m.count += later.count
}

// mean estimates the mean, with the normal interval. For a single trial the interval has no width, and for none the mean is 0.
func (m moments) mean(trials int) Estimate {
	if trials == 0 {
		return Estimate{}
	}
	n := float64(trials)
	squares := new(big.Int).SetUint64(m.squares[1])
	squares.Lsh(squares, 64).Add(squares, new(big.Int).SetUint64(m.squares[0]))
	// scatter is trials × squares − sum², worked out in whole numbers so that no digits are lost.
	sum := big.NewInt(m.sum)
	squares.Mul(squares, big.NewInt(int64(trials)))
	scatter, _ := squares.Sub(squares, sum.Mul(sum, sum)).Float64()
	mean, margin := float64(m.sum)/n, z95*math.Sqrt(scatter/max(1, n-1))/n
	return Estimate{mean, mean - margin, mean + margin}
}

// shift estimates the change in a probability from differences of -1, 0 and 1, with Bonett and Price's interval.
// Unlike the normal one, it holds when only a few trials differ.
func (m moments) shift(trials int) Estimate {
	n, net := float64(trials+2), float64(m.sum)
	margin := z95 * math.Sqrt(float64(m.count+2)-net*net/n)
	return Estimate{net / float64(trials), max(-1, (net-margin)/n), min(1, (net+margin)/n)}
}
