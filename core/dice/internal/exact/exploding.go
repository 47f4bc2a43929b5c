package exact

import (
	"math"
	"math/big"
)

// Tails says on which sides a total has no bound.
type Tails struct {
	Low, High bool
}

// Chain is the sum of a die that is drawn again for as long as it falls in again, and ends when it falls in last.
// again and last are the two parts of the die's distribution. Chains so long as to be Negligible are cut off.
func (c *Calculator) Chain(again, last Dist) Dist {
	// Draws that add nothing need no cutting off: they only scale the others up.
	if idle := again.Between(0, 0); !idle.Empty() {
		scale := Dist{monomial(0, idle.outOf), new(big.Int).Sub(idle.outOf, idle.sum())}
		_, again = c.Split(again, func(total int) bool { return total == 0 })
		again, last = c.reduced(c.Add(again, scale)), c.reduced(c.Add(last, scale))
	}
	if again.Empty() {
		return last
	}
	goesOn := ratio(again.sum(), again.outOf)
	if goesOn >= 1 {
		c.Fail(ErrTooLarge)
		return nothing
	}
	draws := math.Ceil(math.Log(c.Negligible) / math.Log(goesOn))
	words := draws * float64(again.outOf.BitLen()) / 64
	// Where the draws are endless themselves, their tails would multiply unless trimmed at each step.
	var tails Tails
	if c.Mix(again, last).cutOff() {
		tails = Tails{Low: again.totals[0] < 0, High: again.totals[len(again.totals)-1] > 0}
	} else if !c.affords(draws * draws * again.size() * multiplyWork(words, 1)) {
		return nothing
	}
	sum := last
	memory := c.Memory
	steps := draws
	for ; draws > 1 && c.Err() == nil; draws-- {
		sum = c.Trim(c.Mix(last, c.Add(again, sum)), tails, c.Negligible/steps)
		c.retain(memory, sum.poly)
	}
	return sum
}

func (d Dist) cutOff() bool { return d.sum().Cmp(d.outOf) < 0 }

// Restore gives back to a chance the part of it that was cut off, where that can be told. The true chance
// lies between p and p + cut. That range is far too narrow to hold a simple fraction by accident, so
// if it holds one between 0 and 1, that is the result. Otherwise p is.
func Restore(p, cut *big.Rat) *big.Rat {
	const greatestDenominator = 1_000_000
	highest := new(big.Rat).Add(p, cut)
	// The convergents of a continued fraction include every fraction that is so simple and so near.
	top, bottom := big.NewInt(1), big.NewInt(0)
	earlierTop, earlierBottom := big.NewInt(0), big.NewInt(1)
	dividend, divisor := p.Num(), p.Denom()
	for divisor.Sign() != 0 {
		quotient, rest := new(big.Int).QuoRem(dividend, divisor, new(big.Int))
		dividend, divisor = divisor, rest
		top, earlierTop = earlierTop.Add(earlierTop, new(big.Int).Mul(quotient, top)), top
		bottom, earlierBottom = earlierBottom.Add(earlierBottom, new(big.Int).Mul(quotient, bottom)), bottom
		if bottom.Cmp(big.NewInt(greatestDenominator)) > 0 {
			break
		}
		if simple := new(big.Rat).SetFrac(top, bottom); !simple.IsInt() && simple.Cmp(p) >= 0 && simple.Cmp(highest) <= 0 {
			return simple
		}
	}
	return p
}

// share is the greatest number of ways that has a probability of at most p.
func (d Dist) share(p float64) *big.Int {
	ways, _ := new(big.Float).Mul(new(big.Float).SetInt(d.outOf), big.NewFloat(p)).Int(nil)
	return ways
}

// Trim cuts at most this much probability from each of the tails, if d was cut off already.
func (c *Calculator) Trim(d Dist, tails Tails, most float64) Dist {
	if tails == (Tails{}) || !d.cutOff() || !c.spend(2*d.size()*addWork(wordsOf(d.outOf)), 0) {
		return d
	}
	from, to := 0, len(d.ways)
	for left := d.share(most); tails.High && from < to && left.Sub(left, d.ways[to-1]).Sign() >= 0; {
		to--
	}
	for left := d.share(most); tails.Low && from < to && left.Sub(left, d.ways[from]).Sign() >= 0; {
		from++
	}
	return c.reduced(Dist{d.slice(from, to), d.outOf})
}
