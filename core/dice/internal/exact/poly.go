package exact

import (
	"maps"
	"math/big"
	"slices"
)

// poly is a sparse polynomial: the ways to reach each total, ascending and with no zeros.
// Its slices and numbers are shared, and never changed.
type poly struct {
	totals []int
	ways   []*big.Int
}

var one = big.NewInt(1)

func monomial(total int, ways *big.Int) poly {
	if ways.Sign() == 0 {
		return poly{}
	}
	return poly{[]int{total}, []*big.Int{ways}}
}

// Empty reports that no total is possible.
func (p poly) Empty() bool { return len(p.totals) == 0 }

// Totals lists the possible totals in ascending order. The caller must not change it.
func (p poly) Totals() []int { return p.totals }

func (p poly) size() float64 { return float64(len(p.totals)) }

// width is the distance from the lowest total to the highest, which may not fit an int.
func (p poly) width() float64 {
	if p.Empty() {
		return 0
	}
	return float64(uint(p.totals[len(p.totals)-1] - p.totals[0]))
}

func wordsOf(n *big.Int) float64 { return float64(len(n.Bits())) }

// words is the length of the longest number.
func (p poly) words() float64 {
	most := 0
	for _, ways := range p.ways {
		most = max(most, len(ways.Bits()))
	}
	return float64(most)
}

func (p poly) sum() *big.Int {
	sum := new(big.Int)
	for _, ways := range p.ways {
		sum.Add(sum, ways)
	}
	return sum
}

func (p poly) slice(from, to int) poly { return poly{p.totals[from:to], p.ways[from:to]} }

func (p *poly) push(total int, ways *big.Int) {
	if ways.Sign() != 0 {
		p.totals, p.ways = append(p.totals, total), append(p.ways, ways)
	}
}

func withRoom(entries int) poly { return poly{make([]int, 0, entries), make([]*big.Int, 0, entries)} }

// zeros returns numbers that can grow to this many words with no further allocation.
func zeros(count int, words float64) []big.Int {
	each := int(words) + 1
	numbers, slab := make([]big.Int, count), make([]big.Word, count*each)
	for i := range numbers {
		numbers[i].SetBits(slab[i*each : i*each : (i+1)*each])
	}
	return numbers
}

// waysByTotal adds up ways whose totals come in any order.
type waysByTotal map[int]*big.Int

func (t waysByTotal) add(total int, ways *big.Int) {
	if sum := t[total]; sum != nil {
		sum.Add(sum, ways)
	} else {
		t[total] = new(big.Int).Set(ways)
	}
}

// record adds to t, and pays for any new entry, as the number of entries is not known in advance.
func (c *Calculator) record(t waysByTotal, total int, ways *big.Int) {
	const mapBytes, insertAndSortWork = 80, 900
	if t[total] != nil || c.spend(insertAndSortWork, mapBytes+bytesOf(1, wordsOf(ways))) {
		t.add(total, ways)
	}
}

func (c *Calculator) recordAll(t waysByTotal, p poly) {
	if c.spend(p.size()*(lookupWork+addWork(p.words())), 0) {
		for i, total := range p.totals {
			c.record(t, total, p.ways[i])
		}
	}
}

func (t waysByTotal) poly() poly {
	p := withRoom(len(t))
	for _, total := range slices.Sorted(maps.Keys(t)) {
		p.push(total, t[total])
	}
	return p
}

func (c *Calculator) plus(a, b poly) poly {
	entries := a.size() + b.size()
	if !c.spend(8*entries, entries*entryBytes+bytesOf(min(a.size(), b.size()), max(a.words(), b.words()))) {
		return poly{}
	}
	sum, i := withRoom(int(entries)), 0
	for j, total := range b.totals {
		for ; i < len(a.totals) && a.totals[i] < total; i++ {
			sum.push(a.totals[i], a.ways[i])
		}
		if i < len(a.totals) && a.totals[i] == total {
			sum.push(total, new(big.Int).Add(a.ways[i], b.ways[j]))
			i++
		} else {
			sum.push(total, b.ways[j])
		}
	}
	return poly{append(sum.totals, a.totals[i:]...), append(sum.ways, a.ways[i:]...)}
}

func (c *Calculator) scaled(p poly, factor *big.Int) poly {
	if factor.Cmp(one) == 0 {
		return p
	}
	words := p.words()
	if factor.Sign() == 0 || !c.spend(p.size()*multiplyWork(words, wordsOf(factor)), bytesOf(p.size(), words+wordsOf(factor))) {
		return poly{}
	}
	products := zeros(len(p.ways), words+wordsOf(factor))
	result := poly{p.totals, make([]*big.Int, len(p.ways))}
	for i, ways := range p.ways {
		result.ways[i] = products[i].Mul(ways, factor)
	}
	return result
}

func (c *Calculator) shifted(p poly, by int) poly {
	if by == 0 {
		return p
	}
	if !c.spend(4*p.size(), 8*p.size()) {
		return poly{}
	}
	totals := make([]int, len(p.totals))
	for i, total := range p.totals {
		totals[i] = total + by
	}
	return poly{totals, p.ways}
}

// raised is base to the power of exponent.
func (c *Calculator) raised(base *big.Int, exponent int) *big.Int {
	words := float64(base.BitLen()) * float64(exponent) / 64
	if !c.spend(300+multiplyWork(words, words)/3, 0) {
		return one
	}
	return new(big.Int).Exp(base, big.NewInt(int64(exponent)), nil)
}

// commonMultiple is the least number that a and b both divide.
func (c *Calculator) commonMultiple(a, b *big.Int) *big.Int {
	if a.Cmp(b) == 0 || !c.spend(gcdWork(min(wordsOf(a), wordsOf(b)))+3*multiplyWork(wordsOf(a), wordsOf(b)), 0) {
		return a
	}
	multiple := new(big.Int).GCD(nil, nil, a, b)
	return multiple.Mul(a, multiple.Quo(b, multiple))
}
