package exact

import (
	"math/big"
	"slices"
	"sort"
)

// Dist gives each total a probability, as its ways out of a common number. It is immutable.
// The probabilities add up to less than 1 in a part of a distribution, and in one that was cut off.
type Dist struct {
	poly
	outOf *big.Int
}

var nothing = Dist{outOf: one}

// Certain is the distribution of a constant.
func Certain(total int) Dist { return Dist{monomial(total, one), one} }

// Counted is the distribution in which each total has a share as large as its count.
func Counted(counts map[int]int) Dist {
	t := waysByTotal{}
	for total, count := range counts {
		t[total] = big.NewInt(int64(count))
	}
	p := t.poly()
	return Dist{p, p.sum()}
}

// Share is the part of a distribution that gives the total 0 so many ways.
func Share(ways, outOf *big.Int) Dist { return Dist{monomial(0, ways), outOf} }

// Ways returns the ways of each of the Totals, and what they are out of. The caller must not change them.
func (d Dist) Ways() (ways []*big.Int, outOf *big.Int) { return d.ways, d.outOf }

// Uniform gives each total from low to high the same chance.
func (c *Calculator) Uniform(low, high int) Dist {
	count := high - low + 1
	if !c.spend(5*float64(count), entryBytes*float64(count)) {
		return nothing
	}
	p := withRoom(count)
	for i := range count {
		p.push(low+i, one)
	}
	return Dist{p, big.NewInt(int64(count))}
}

// Between is the part of d from low to high.
func (d Dist) Between(low, high int) Dist {
	from, _ := slices.BinarySearch(d.totals, low)
	to := sort.Search(len(d.totals), func(i int) bool { return d.totals[i] > high })
	return Dist{d.slice(from, max(from, to)), d.outOf}
}

// At moves all the probability of d to one total.
func (d Dist) At(total int) Dist { return Dist{monomial(total, d.sum()), d.outOf} }

// Split parts d into the totals that meet a condition and the rest.
func (c *Calculator) Split(d Dist, meets func(total int) bool) (met, rest Dist) {
	if !c.spend(d.size()*(60+addWork(wordsOf(d.outOf))), d.size()*entryBytes) {
		return nothing, nothing
	}
	count := 0
	for _, total := range d.totals {
		if meets(total) {
			count++
		}
	}
	met, rest = Dist{withRoom(count), d.outOf}, Dist{withRoom(len(d.totals) - count), d.outOf}
	for i, total := range d.totals {
		if meets(total) {
			met.push(total, d.ways[i])
		} else {
			rest.push(total, d.ways[i])
		}
	}
	return met, rest
}

// Mix joins cases that exclude each other.
func (c *Calculator) Mix(cases ...Dist) Dist {
	switch len(cases) {
	case 0:
		return nothing
	case 1:
		return cases[0]
	}
	return c.Scope(func() Dist {
		a, b := c.Mix(cases[:len(cases)/2]...), c.Mix(cases[len(cases)/2:]...)
		if a.Empty() {
			return b
		} else if b.Empty() {
			return a
		}
		outOf := c.commonMultiple(a.outOf, b.outOf)
		return Dist{c.plus(c.over(a, outOf), c.over(b, outOf)), outOf}
	})
}

// over gives the ways of d out of a multiple of its denominator.
func (c *Calculator) over(d Dist, outOf *big.Int) poly {
	return c.scaled(d.poly, new(big.Int).Quo(outOf, d.outOf))
}

// Add is the sum of two independent totals, which must not overflow.
func (c *Calculator) Add(a, b Dist) Dist { return c.joint(c.times(a.poly, b.poly), a, b) }

// Combine applies an operator to two independent totals. Its first error ends the calculation.
func (c *Calculator) Combine(a, b Dist, apply func(x, y int) (int, error)) Dist {
	const applyWork = 200
	return c.joint(c.pairwise(a.poly, b.poly, applyWork, apply), a, b)
}

func (c *Calculator) joint(ways poly, a, b Dist) Dist {
	if ways.Empty() || !c.spend(multiplyWork(wordsOf(a.outOf), wordsOf(b.outOf)), 0) {
		return nothing
	}
	return Dist{ways, new(big.Int).Mul(a.outOf, b.outOf)}
}

// Map replaces each total.
func (c *Calculator) Map(d Dist, replace func(total int) int) Dist {
	return c.Combine(d, Certain(0), func(total, _ int) (int, error) { return replace(total), nil })
}

// Given scales a part up to a whole distribution, in lowest terms.
func (c *Calculator) Given(part Dist) Dist {
	if part.Empty() {
		return nothing
	}
	return c.reduced(Dist{part.poly, part.sum()})
}

// reduced is d over the least denominator.
func (c *Calculator) reduced(d Dist) Dist {
	words := wordsOf(d.outOf)
	divisor, quotient, rest := new(big.Int).Set(d.outOf), new(big.Int), new(big.Int)
	for _, ways := range slices.Backward(d.ways) {
		if !c.spend(3*multiplyWork(wordsOf(divisor), words-wordsOf(divisor)+1), 0) {
			return nothing
		}
		quotient.QuoRem(ways, divisor, rest)
		if rest.Sign() != 0 && c.spend(gcdWork(wordsOf(divisor)), 0) {
			divisor.GCD(nil, nil, divisor, rest)
		}
		if divisor.Cmp(one) == 0 {
			return d
		}
	}
	left := words - wordsOf(divisor) + 1
	if !c.spend(d.size()*3*multiplyWork(wordsOf(divisor), left), bytesOf(d.size(), left)) {
		return nothing
	}
	result := Dist{poly{d.totals, make([]*big.Int, len(d.ways))}, new(big.Int).Quo(d.outOf, divisor)}
	for i, ways := range d.ways {
		quotient.QuoRem(ways, divisor, rest)
		result.ways[i] = new(big.Int).Set(quotient)
	}
	return result
}

func (d Dist) equals(other Dist) bool {
	return d.outOf.Cmp(other.outOf) == 0 && slices.Equal(d.totals, other.totals) &&
		slices.EqualFunc(d.ways, other.ways, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// Negate changes the sign of each total, none of which may be the least int.
func (c *Calculator) Negate(d Dist) Dist {
	if !c.spend(5*d.size(), entryBytes*d.size()) {
		return nothing
	}
	negated := Dist{withRoom(len(d.totals)), d.outOf}
	for i, total := range slices.Backward(d.totals) {
		negated.push(-total, d.ways[i])
	}
	return negated
}
