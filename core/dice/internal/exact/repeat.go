package exact

import (
	"maps"
	"math"
	"math/big"
	"slices"
)

// Repeat is the sum of count independent totals, which must not overflow. If d was cut off, so is
// what is Negligible of the tails of the sum.
func (c *Calculator) Repeat(d Dist, count int, tails Tails) Dist {
	switch {
	case count == 0:
		return Certain(0)
	case count == 1 || d.Empty():
		return d
	}
	return c.Scope(func() Dist {
		d = c.reduced(d)
		if c.Err() != nil {
			return nothing
		}
		const sparsest = 20
		stride := d.stride()
		if d.width()/float64(stride) > sparsest*d.size() {
			return c.Trim(c.addInTurn(d, count), tails, c.Negligible)
		}
		steps := Dist{poly{make([]int, len(d.totals)), d.ways}, d.outOf}
		for i, total := range d.totals {
			steps.totals[i] = int(uint(total-d.totals[0]) / stride)
		}
		sum := c.power(steps, count, tails.High && d.cutOff())
		for i, step := range sum.totals {
			sum.totals[i] = count*d.totals[0] + step*int(stride)
		}
		return c.Trim(sum, tails, c.Negligible)
	})
}

// stride is the greatest step that leads from the first total to all the others.
func (p poly) stride() uint {
	var stride uint64
	for _, total := range p.totals {
		stride = gcd(uint64(total-p.totals[0]), stride)
	}
	return uint(max(1, stride))
}

func (c *Calculator) addInTurn(d Dist, count int) Dist {
	sum, memory := d, c.Memory
	for ; count > 1 && c.Err() == nil; count-- {
		sum = c.Add(sum, d)
		c.retain(memory, sum.poly)
	}
	return sum
}

// recurrenceTerm is one term of the recurrence for a power Q, in which k·P[0]·Q[k] is the sum of (fixed - k·slope)·Q[k-back].
type recurrenceTerm struct {
	back         int
	fixed, slope *big.Int
}

// recurrence gives J.C.P. Miller's recurrence for Q = P^n, which comes of P·xQ' = n·xP'·Q. Both sides may be
// multiplied by (1-x)², which leaves three terms for a fair die of any size.
func (c *Calculator) recurrence(p poly, n int) []recurrenceTerm {
	if !c.spend(p.size()*(200+4*addWork(p.words())), bytesOf(p.size(), p.words()+5)) {
		return nil
	}
	derivative := withRoom(len(p.totals))
	for i, total := range p.totals {
		derivative.push(total, new(big.Int).Mul(p.ways[i], big.NewInt(int64(n*total))))
	}
	if 2*p.edges() < p.size() {
		p, derivative = p.difference().difference(), derivative.difference().difference()
	}
	if !c.spend(600*p.size(), 4*bytesOf(p.size(), p.words()+5)) {
		return nil
	}
	fixed, slopes := waysByTotal{}, waysByTotal{}
	for i, back := range p.totals {
		fixed[back], slopes[back] = new(big.Int).Mul(p.ways[i], big.NewInt(int64(back))), p.ways[i]
	}
	for i, back := range derivative.totals {
		fixed.add(back, derivative.ways[i])
		if slopes[back] == nil {
			slopes[back] = new(big.Int)
		}
	}
	var recurrence []recurrenceTerm
	for _, back := range slices.Sorted(maps.Keys(fixed))[1:] {
		recurrence = append(recurrence, recurrenceTerm{back, fixed[back], slopes[back]})
	}
	return recurrence
}

// power raises d, whose first total is 0. With trim, it stops where the rest is Negligible.
func (c *Calculator) power(d Dist, n int, trim bool) Dist {
	last := n * int(d.width())
	places := float64(last + 1)
	words := float64(n*d.outOf.BitLen())/64 + 1
	short := wordsOf(d.outOf)
	if trim {
		places = min(places, d.reach(n))
	}
	if !c.spend(0, bytesOf(places, words+4)) {
		return nothing
	}
	recurrence := c.recurrence(d.poly, n)
	each := float64(len(recurrence))*(multiplyWork(short, 1)+multiplyWork(words, short)) + 4*multiplyWork(words, short)
	if !c.spend(places*each, 0) {
		return nothing
	}
	result := Dist{withRoom(int(places)), c.raised(d.outOf, n)}
	ways := append(make([]*big.Int, 0, int(places)), c.raised(d.ways[0], n))
	left, negligible := new(big.Int).Set(c.raised(d.sum(), n)), result.share(c.Negligible)
	var at, sum, factor, product, rest big.Int
	for k := 1; k <= last && c.Err() == nil; k++ {
		if trim && left.Sub(left, ways[k-1]).Cmp(negligible) <= 0 {
			break
		}
		at.SetInt64(int64(k))
		sum.SetInt64(0)
		for _, l := range recurrence {
			if l.back > k {
				break
			}
			factor.Sub(l.fixed, factor.Mul(&at, l.slope))
			sum.Add(&sum, product.Mul(&factor, ways[k-l.back]))
		}
		product.QuoRem(&sum, factor.Mul(&at, d.ways[0]), &rest)
		ways = append(ways, new(big.Int).Set(&product))
	}
	for total, each := range ways {
		result.push(total, each)
	}
	return result
}

// reach estimates the sum of n totals past which little probability is left.
func (d Dist) reach(n int) float64 {
	const deviations = 10
	var mean, square float64
	for i, total := range d.totals {
		weighted := ratio(d.ways[i], d.outOf) * float64(total)
		mean += weighted
		square += weighted * float64(total)
	}
	return float64(n)*mean + deviations*math.Sqrt(float64(n)*max(0, square-mean*mean)) + d.width()
}
