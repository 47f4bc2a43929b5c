package exact

import (
	"cmp"
	"math/big"
	"slices"
)

// threshold moves through the values of a pool, from the best to the worst.
type threshold struct {
	*Calculator
	kinds []Dist
	// For each kind, level and worse are the ways in which one die can show the value, or lose to it.
	level, worse []*big.Int
	// better is the worth of one die of each kind that beats the value.
	better []poly
	// levelWorth is the worth of no level dice, of one, and so on as far as has been needed.
	levelWorth []poly
}

// term counts the rolls in which better says how many dice of each kind beat the value, and level how many kept dice equal it.
type term struct {
	better hand
	level  int
	ways   *big.Int
}

func newThreshold(c *Calculator, kinds []Dist) *threshold {
	t := &threshold{Calculator: c, kinds: kinds, level: make([]*big.Int, len(kinds)), better: make([]poly, len(kinds))}
	for _, kind := range kinds {
		t.worse = append(t.worse, kind.sum())
	}
	return t
}

func (t *threshold) moveTo(value int, worth poly) {
	t.levelWorth = []poly{monomial(0, one), worth}
	for i, kind := range t.kinds {
		t.level[i] = kind.Between(value, value).sum()
		t.worse[i].Sub(t.worse[i], t.level[i])
	}
}

// pass counts the value as better from now on.
func (t *threshold) pass() {
	for i, ways := range t.level {
		t.better[i] = t.plus(t.better[i], t.scaled(t.levelWorth[1], ways))
	}
}

// total is the worth of the kept dice, in the rolls where the worst of them shows the value.
func (t *threshold) total(hands []weighedHand) poly {
	var terms []term
	place := map[term]int{}
	for _, h := range hands {
		t.eachTerm(h.hand, 0, term{level: h.kept, ways: h.weight}, func(found term) {
			key := term{better: found.better, level: found.level}
			if at, known := place[key]; known {
				terms[at].ways = new(big.Int).Add(terms[at].ways, found.ways)
			} else if t.spend(1000, 300+bytesOf(1, wordsOf(found.ways))) {
				place[key] = len(terms)
				terms = append(terms, found)
			}
		})
	}
	for _, each := range terms {
		for len(t.levelWorth) <= each.level {
			t.levelWorth = append(t.levelWorth, t.times(t.levelWorth[len(t.levelWorth)-1], t.levelWorth[1]))
		}
	}
	slices.SortFunc(terms, func(a, b term) int {
		return cmp.Or(slices.Compare(b.better[:], a.better[:]), a.level-b.level)
	})
	return t.horner(terms, 0)
}

// eachTerm chooses which dice are better, for this kind and those after it. rest is the other dice.
func (t *threshold) eachTerm(rest hand, kind int, partial term, yield func(term)) {
	if partial.level <= 0 || t.Err() != nil {
		return
	}
	if kind == len(t.kinds) {
		partial.ways = t.multiplied(partial.ways, t.enoughLevel(rest, partial.level))
		if partial.ways.Sign() != 0 {
			yield(partial)
		}
		return
	}
	if t.level[kind].Sign() == 0 && t.worse[kind].Sign() == 0 {
		partial.better[kind] = rest[kind]
		partial.level -= rest[kind]
		rest[kind] = 0
	}
	t.eachTerm(rest, kind+1, partial, yield)
	for !t.better[kind].Empty() && rest[kind] > 0 && partial.level > 1 && t.spend(4*multiplyWork(wordsOf(partial.ways), 1), 0) {
		partial.better[kind]++
		partial.ways = new(big.Int).Mul(partial.ways, big.NewInt(int64(rest[kind])))
		partial.ways.Quo(partial.ways, big.NewInt(int64(partial.better[kind])))
		partial.level--
		rest[kind]--
		t.eachTerm(rest, kind+1, partial, yield)
	}
}

// enoughLevel counts the ways in which no die is better and at least this many are level.
// It adds up whichever side of that bound is shorter.
func (t *threshold) enoughLevel(dice hand, least int) *big.Int {
	defer t.retain(t.Memory)
	if spare := dice.size() - least; spare < least {
		return t.atMost(spare, dice, t.worse, t.level)
	}
	all := one
	for kind := range t.kinds {
		all = t.multiplied(all, t.raised(new(big.Int).Add(t.level[kind], t.worse[kind]), dice[kind]))
	}
	return new(big.Int).Sub(all, t.atMost(least-1, dice, t.level, t.worse))
}

// atMost counts the ways in which each die hits or misses, with no more than this many hits.
func (t *threshold) atMost(hits int, dice hand, hit, miss []*big.Int) *big.Int {
	byHits := Certain(0)
	for kind := range t.kinds {
		if dice[kind] > 0 {
			byHits.poly = t.times(byHits.poly, t.binomialTerms(hits, dice[kind], hit[kind], miss[kind]))
			byHits = byHits.Between(0, hits)
		}
	}
	return byHits.sum()
}

// binomialTerms expands (hit·x + miss)^dice as far as x^most.
func (c *Calculator) binomialTerms(most, dice int, hit, miss *big.Int) poly {
	if miss.Sign() == 0 {
		return monomial(dice, c.raised(hit, dice))
	}
	ways, count := c.raised(miss, dice), min(most, dice)
	if hit.Sign() == 0 {
		return monomial(0, ways)
	}
	words := float64(dice*max(hit.BitLen(), miss.BitLen())+dice) / 64
	if !c.spend(float64(count)*(80+3*multiplyWork(words, wordsOf(miss))), bytesOf(float64(count), words)) {
		return poly{}
	}
	terms := withRoom(count + 1)
	terms.push(0, ways)
	var factor, product, rest big.Int
	for hits := 1; hits <= count; hits++ {
		product.Mul(ways, factor.Mul(hit, big.NewInt(int64(dice-hits+1))))
		ways, _ = new(big.Int).QuoRem(&product, factor.Mul(miss, big.NewInt(int64(hits))), &rest)
		terms.push(hits, ways)
	}
	return terms
}

// horner adds up terms, which agree on the kinds before this one and are in descending order.
func (t *threshold) horner(terms []term, kind int) (sum poly) {
	memory := t.Memory
	if kind == len(t.kinds) {
		for _, each := range terms {
			sum = t.plus(sum, t.scaled(t.levelWorth[each.level], each.ways))
			t.retain(memory, sum)
		}
		return sum
	}
	if len(terms) == 0 {
		return sum
	}
	for count := terms[0].better[kind]; count >= 0 && t.Err() == nil; count-- {
		alike := 0
		for alike < len(terms) && terms[alike].better[kind] == count {
			alike++
		}
		sum = t.times(sum, t.better[kind])
		if alike > 0 {
			sum = t.plus(sum, t.horner(terms[:alike], kind+1))
			terms = terms[alike:]
		}
		t.retain(memory, sum)
	}
	return sum
}
