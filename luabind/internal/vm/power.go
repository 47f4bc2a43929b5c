package vm

import "math"

// Go's powers and logarithms can be a digit or two out where C's give the nearest number, and math.floor
// turns that into a whole point: the cube root of 8 would round down to 1. So they are worked out here with
// twice the digits, and then rounded. math/big could do the same, but hundreds of times more slowly.

// wide is a number held as the sum of two floats. high is the float that is nearest to it.
type wide struct {
	high, low float64
}

var (
	wideLn2    = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	wideLog10E = wide{0x1.bcb7b1526e50ep-2, math.Log10E - 0x1.bcb7b1526e50ep-2}
)

func widen(n float64) wide { return wide{high: n} }

// exactSum keeps what rounding takes from a + b.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	// The conversion keeps the compiler from fusing this product with a later sum.
	product := float64(a.high * b.high)
	lost := math.FMA(a.high, b.high, -product)
	return exactSum(product, lost+a.high*b.low+a.low*b.high)
}

func (a wide) over(divisor float64) wide {
	quotient := a.high / divisor
	remainder := math.FMA(-quotient, divisor, a.high) + a.low
	return exactSum(quotient, remainder/divisor)
}

// exp returns e to the power of a, as a number near 1 that is still to be doubled so many times.
func (a wide) exp() (nearOne wide, doublings int) {
	const terms = 22
	whole := math.Round(a.high / math.Ln2)
	rest := a.plus(wideLn2.times(widen(-whole)))
	nearOne = widen(1)
	for n := float64(terms); n > 0; n-- {
		nearOne = widen(1).plus(nearOne.times(rest).over(n))
	}
	return nearOne, int(whole)
}

// wideLog improves on Go's logarithm by one step of Newton's method. n is positive and finite.
func wideLog(n float64) wide {
	guess := math.Log(n)
	inverse, doublings := widen(-guess).exp()
	ratio := inverse.times(widen(math.Ldexp(n, doublings)))
	return widen(guess).plus(ratio.plus(widen(-1)))
}

// isOrdinary is false for zero, the infinities, NaN, and numbers too small to have all their digits.
func isOrdinary(n float64) bool {
	const leastWithAllDigits = 0x1p-1022
	return math.Abs(n) >= leastWithAllDigits && !math.IsInf(n, 0)
}

func exp(n float64) float64 {
	if rough := math.Exp(n); !isOrdinary(rough) {
		return rough
	}
	nearOne, doublings := widen(n).exp()
	return math.Ldexp(nearOne.high, doublings)
}

func log(n float64) float64 {
	if n < 0 || !isOrdinary(n) {
		return math.Log(n)
	}
	return wideLog(n).high
}

func log10(n float64) float64 {
	if n < 0 || !isOrdinary(n) {
		return math.Log10(n)
	}
	return wideLog(n).times(wideLog10E).high
}

func power(base, exponent float64) float64 {
	rough := math.Pow(base, exponent)
	// Squares and square roots are the usual powers, and Go rounds them correctly.
	if exponent == 2 || exponent == 0.5 || !isOrdinary(rough) || !isOrdinary(base) || !isOrdinary(exponent) {
		return rough
	}
	nearOne, doublings := wideLog(math.Abs(base)).times(widen(exponent)).exp()
	return math.Copysign(math.Ldexp(nearOne.high, doublings), rough)
}
