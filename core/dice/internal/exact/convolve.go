package exact

import (
	"math"
	"math/big"
)

// times is the product of two polynomials, whose totals must add up without overflow.
func (c *Calculator) times(a, b poly) poly {
	if a.size() < b.size() {
		a, b = b, a
	}
	switch {
	case b.Empty():
		return poly{}
	case b.size() == 1:
		return c.shifted(c.scaled(a, b.ways[0]), b.totals[0])
	case a.width()+b.width() > 2*a.size()*b.size():
		return c.pairwise(a, b, 0, func(x, y int) (int, error) { return x + y, nil })
	}
	// Most of a die's totals have equal ways, so its difference has few terms. Multiplying by the difference
	// and then taking a running sum gives the same product, and may be less work.
	direct, byA, byB := a.size()*b.size(), a.edges()*b.size(), a.size()*b.edges()
	if byA < byB {
		a, b = b, a
	}
	if min(byA, byB)+a.width()+b.width() < direct && b.totals[len(b.totals)-1] < math.MaxInt {
		return c.convolve(a, b.difference(), true)
	}
	return c.convolve(a, b, false)
}

// convolve multiplies in an array with a place for every total. With running, it also divides by 1-x.
func (c *Calculator) convolve(a, b poly, running bool) poly {
	places, aWords, bWords := a.width()+b.width()+1, a.words(), b.words()
	words := aWords + bWords
	if !c.spend(a.size()*b.size()*multiplyWork(aWords, bWords)+places*addWork(words), bytesOf(places, words)) {
		return poly{}
	}
	sums, product := zeros(int(places), words), new(big.Int)
	for j, factor := range b.ways {
		if c.Err() != nil {
			return poly{}
		}
		row, unit := sums[b.totals[j]-b.totals[0]:], factor.CmpAbs(one) == 0
		for i, ways := range a.ways {
			switch sum := &row[a.totals[i]-a.totals[0]]; {
			case !unit:
				sum.Add(sum, product.Mul(ways, factor))
			case factor.Sign() > 0:
				sum.Add(sum, ways)
			default:
				sum.Sub(sum, ways)
			}
		}
	}
	result := withRoom(len(sums))
	for i := range sums {
		if running && i > 0 {
			sums[i].Add(&sums[i], &sums[i-1])
		}
		result.push(a.totals[0]+b.totals[0]+i, &sums[i])
	}
	return result
}

// pairwise applies an operator, which takes this much work, to each pair of totals.
func (c *Calculator) pairwise(a, b poly, work float64, apply func(x, y int) (int, error)) poly {
	if !c.spend(a.size()*b.size()*(work+lookupWork+multiplyWork(a.words(), b.words())), 0) {
		return poly{}
	}
	results, product := waysByTotal{}, new(big.Int)
	for i, x := range a.totals {
		if c.Err() != nil {
			return poly{}
		}
		for j, y := range b.totals {
			total, err := apply(x, y)
			if err != nil {
				c.Fail(err)
				return poly{}
			}
			c.record(results, total, product.Mul(a.ways[i], b.ways[j]))
		}
	}
	return results.poly()
}

// follows reports that the total at i is one more than the total before it.
func (p poly) follows(i int) bool {
	return i > 0 && i < len(p.totals) && p.totals[i-1]+1 == p.totals[i]
}

// edges is the number of terms that difference would give.
func (p poly) edges() (count float64) {
	for i, ways := range p.ways {
		if !p.follows(i) {
			count += 2
		} else if ways.Cmp(p.ways[i-1]) != 0 {
			count++
		}
	}
	return count
}

// difference is p times 1-x.
func (p poly) difference() (steps poly) {
	for i, ways := range p.ways {
		if !p.follows(i) {
			steps.push(p.totals[i], ways)
		} else if ways.Cmp(p.ways[i-1]) != 0 {
			steps.push(p.totals[i], new(big.Int).Sub(ways, p.ways[i-1]))
		}
		if !p.follows(i + 1) {
			steps.push(p.totals[i]+1, new(big.Int).Neg(ways))
		}
	}
	return steps
}
