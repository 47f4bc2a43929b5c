package exact

import (
	"math/big"
	"slices"
)

// Extreme is the greater of two independent totals, or else the lesser.
func (c *Calculator) Extreme(a, b Dist, greater bool) Dist {
	entries, words := a.size()+b.size(), wordsOf(a.outOf)+wordsOf(b.outOf)
	if !c.spend(entries*(4*lookupWork+multiplyWork(wordsOf(a.outOf), wordsOf(b.outOf))), 2*bytesOf(entries, words)) {
		return nothing
	}
	totals := slices.Concat(a.totals, b.totals)
	slices.Sort(totals)
	totals = slices.Compact(totals)
	if !greater {
		slices.Reverse(totals)
	}
	// The result goes no further than a total exactly when neither operand does.
	found := waysByTotal{}
	withinA, withinB, before := new(big.Int), new(big.Int), new(big.Int)
	for _, total := range totals {
		withinA.Add(withinA, a.Between(total, total).sum())
		withinB.Add(withinB, b.Between(total, total).sum())
		within := new(big.Int).Mul(withinA, withinB)
		if within.Cmp(before) > 0 {
			found[total] = new(big.Int).Sub(within, before)
		}
		before = within
	}
	return c.joint(found.poly(), a, b)
}
