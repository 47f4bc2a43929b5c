package exact

import (
	"math/big"
	"slices"
)

// Filter picks the dice of a pool that count.
type Filter struct {
	Highest bool
	// Kept is how many are kept of so many dice.
	Kept func(dice int) int
	// Worth is what a kept die adds to the total.
	Worth func(value int) Dist
}

// Keep is the total worth of the kept dice.
//
// It adds up one case for each threshold, which is the value of the worst die kept. In a case, some kept dice
// beat the threshold and the other kept dice equal it. So only the dice that beat it need a polynomial.
func (c *Calculator) Keep(p Pool, f Filter) Dist {
	return c.Scope(func() Dist {
		values := c.valuesOf(p)
		if f.Highest {
			slices.Reverse(values)
		}
		worths, worthOutOf := c.worthsOf(values, f)
		hands, outOf := c.weighHands(p, f, worthOutOf)
		if c.Err() != nil || !c.affords(leastKeepWork(hands, worths, wordsOf(outOf))) {
			return nothing
		}
		total, mostKept := waysByTotal{}, 0
		for _, h := range hands {
			mostKept = max(mostKept, h.kept)
			if h.kept == 0 {
				c.record(total, 0, c.anyFaces(p, h))
			}
		}
		t := newThreshold(c, p.kinds)
		for i, value := range values {
			if mostKept == 0 || c.Err() != nil {
				break
			}
			memory := c.Memory
			t.moveTo(value, worths[i])
			part := t.total(hands)
			if mostKept > 1 {
				t.pass()
			}
			c.retain(memory)
			c.recordAll(total, part)
		}
		return Dist{total.poly(), outOf}
	})
}

// valuesOf lists in ascending order what any die can show.
func (c *Calculator) valuesOf(p Pool) []int {
	var values []int
	for _, kind := range p.kinds {
		// Each value will be a threshold, so this pays for the least that one takes.
		const thresholdWork = 4000
		if c.spend(kind.size()*thresholdWork, kind.size()*(8+3*bytesOf(1, 1))) {
			values = append(values, kind.totals...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// worthsOf gives the worth of each value, out of one denominator.
func (c *Calculator) worthsOf(values []int, f Filter) (worths []poly, outOf *big.Int) {
	dists, outOf := make([]Dist, len(values)), one
	for i, value := range values {
		dists[i] = f.Worth(value)
		if c.Err() != nil {
			return nil, one
		}
		outOf = c.commonMultiple(outOf, dists[i].outOf)
	}
	for _, d := range dists {
		worths = append(worths, c.over(d, outOf))
	}
	return worths, outOf
}

// weighedHand has the weight of one way in which its dice can fall and be valued.
type weighedHand struct {
	hand
	kept   int
	weight *big.Int
}

func (c *Calculator) weighHands(p Pool, f Filter, worthOutOf *big.Int) (hands []weighedHand, outOf *big.Int) {
	outOf = one
	weights := make([]Dist, len(p.hands))
	for i, d := range p.hands {
		hands = append(hands, weighedHand{hand: d.hand, kept: f.Kept(d.hand.size())})
		ways := c.raised(worthOutOf, hands[i].kept)
		for kind, die := range p.kinds {
			ways = c.multiplied(ways, c.raised(die.outOf, d.hand[kind]))
		}
		weights[i] = Dist{monomial(0, d.chance.Num()), c.multiplied(ways, d.chance.Denom())}
		outOf = c.commonMultiple(outOf, weights[i].outOf)
		if !c.spend(0, 2*bytesOf(1, wordsOf(outOf))) {
			return nil, one
		}
	}
	for i, weight := range weights {
		hands[i].weight = c.over(weight, outOf).sum()
	}
	return hands, outOf
}

// anyFaces is the weight of a hand however it falls.
func (c *Calculator) anyFaces(p Pool, h weighedHand) *big.Int {
	ways := h.weight
	for kind, die := range p.kinds {
		ways = c.multiplied(ways, c.raised(die.sum(), h.hand[kind]))
	}
	return ways
}

func (c *Calculator) multiplied(a, b *big.Int) *big.Int {
	if !c.spend(multiplyWork(wordsOf(a), wordsOf(b)), 0) {
		return one
	}
	return new(big.Int).Mul(a, b)
}

// leastKeepWork is a low estimate of the polynomials' work, by which a hopeless pool fails at once.
func leastKeepWork(hands []weighedHand, worths []poly, words float64) (work float64) {
	kept, totals := 0.0, map[int]bool{}
	for _, h := range hands {
		kept = max(kept, float64(h.kept))
	}
	for _, worth := range worths {
		work += kept * (kept - 1) / 2 * float64(max(0, len(totals)-1)) * (3*multiplyWork(words, 1) + bytesOf(1, words)/2)
		for _, total := range worth.totals {
			totals[total] = true
		}
	}
	return work
}
