package exact

import (
	"math"
	"math/big"
)

// Chances gives the probability of each of the Totals of d.
func (c *Calculator) Chances(d Dist) []*big.Rat {
	const ratBytes = 88
	words := wordsOf(d.outOf)
	work, memory := gcdWork(words), ratBytes+16*(words+4)
	if d.outOf.IsUint64() {
		work, memory = 200, ratBytes+16
	}
	if !c.spend(d.size()*work, d.size()*memory) {
		return nil
	}
	chances := make([]*big.Rat, len(d.ways))
	for i, ways := range d.ways {
		if c.Err() != nil {
			return nil
		}
		chances[i] = fraction(ways, d.outOf)
	}
	return chances
}

// Chance gives the probability of all of d.
func (c *Calculator) Chance(d Dist) *big.Rat {
	words := wordsOf(d.outOf)
	if !c.spend(gcdWork(words)+d.size()*addWork(words), 2*bytesOf(1, words)) {
		return new(big.Rat)
	}
	return fraction(d.sum(), d.outOf)
}

// fraction reduces small numbers itself, as SetFrac leaves them with several times the memory.
func fraction(ways, outOf *big.Int) *big.Rat {
	if !outOf.IsUint64() {
		return new(big.Rat).SetFrac(ways, outOf)
	}
	divisor := gcd(ways.Uint64(), outOf.Uint64())
	p := new(big.Rat).SetUint64(ways.Uint64() / divisor)
	p.Denom().SetUint64(outOf.Uint64() / divisor)
	return p
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// ratio is roughly a/b, for numbers of any length.
func ratio(a, b *big.Int) float64 {
	leading := func(n *big.Int) (float64, int) {
		shift := max(0, n.BitLen()-64)
		return float64(new(big.Int).Rsh(n, uint(shift)).Uint64()), shift
	}
	x, xShift := leading(a)
	y, yShift := leading(b)
	return math.Ldexp(x/y, xShift-yShift)
}
