package exact

import (
	"math/big"
	"slices"
)

const maxKinds = 8

// hand is how many dice there are of each kind.
type hand [maxKinds]int

func (h hand) size() (dice int) {
	for _, count := range h {
		dice += count
	}
	return dice
}

// Pool is dice on the table, whose number may vary. Within one hand, they are independent.
type Pool struct {
	// kinds holds the distribution of each kind of die.
	kinds []Dist
	hands []deal
}

// deal is a hand with its chance. While dice explode, chains counts the runs of explosions still to roll.
type deal struct {
	hand   hand
	chains int
	chance *big.Rat
}

// NewPool is count dice of one kind.
func NewPool(die Dist, count int) Pool {
	return Pool{[]Dist{die}, []deal{{hand: hand{count}, chance: big.NewRat(1, 1)}}}
}

// Change does the same to every die.
func (p Pool) Change(change func(die Dist) Dist) Pool {
	kinds := make([]Dist, len(p.kinds))
	for i, kind := range p.kinds {
		kinds[i] = change(kind)
	}
	return Pool{kinds, p.hands}
}

// diePart is the faces of a die that explode, or those that do not, as a kind of its own.
type diePart struct {
	kind   int
	chance *big.Rat
}

// Explode gives each die that meets the condition a fresh one, and so on for those.
func (c *Calculator) Explode(p Pool, fresh Dist, meets func(int) bool) Pool {
	var next Pool
	sidesOf := func(die Dist) (met, rest diePart) {
		a, b := c.Split(die, meets)
		return c.addKind(&next, a), c.addKind(&next, b)
	}
	again, last := sidesOf(fresh)
	var begun deals
	var met, rest [maxKinds]diePart
	for i, kind := range p.kinds {
		met[i], rest[i] = sidesOf(kind)
	}
	var divide func(old hand, kind int, d deal)
	divide = func(old hand, kind int, d deal) {
		if kind == len(p.kinds) {
			c.addDeal(&begun, d)
			return
		}
		count := old[kind]
		if p.kinds[kind].equals(fresh) {
			// A fresh die is itself the start of a chain.
			divide(old, kind+1, deal{d.hand, d.chains + count, d.chance})
			return
		}
		for hits := 0; hits <= count && c.spend(p.kinds[kind].size(), 0); hits++ {
			parted := deal{d.hand, d.chains + hits, c.product(d.chance, c.binomial(met[kind].chance, hits, rest[kind].chance, count-hits))}
			parted.hand[met[kind].kind] += hits
			parted.hand[rest[kind].kind] += count - hits
			if parted.chance.Sign() > 0 {
				divide(old, kind+1, parted)
			}
		}
	}
	for _, d := range p.hands {
		divide(d.hand, 0, deal{chance: d.chance})
	}
	next.hands = c.rollChains(begun.list, again, last)
	return next
}

// rollChains ends each chain with one die. The number of dice that explode before then is negative binomial.
func (c *Calculator) rollChains(begun []deal, again, last diePart) []deal {
	var ended deals
	goesOn, _ := again.chance.Float64()
	for _, d := range begun {
		h, chance := d.hand, c.product(d.chance, c.ratPower(last.chance, d.chains))
		h[last.kind] += d.chains
		for extra := 0; c.Err() == nil; extra++ {
			c.addDeal(&ended, deal{hand: h, chance: chance})
			growth := big.NewRat(int64(d.chains+extra), int64(extra+1))
			// The ratio of each chance to the last only falls, so a geometric series bounds the rest.
			r := goesOn * float64(d.chains+extra) / float64(extra+1)
			if r < 1 && ratio(chance.Num(), chance.Denom())*r/(1-r) <= c.Negligible/float64(len(begun)) {
				break
			}
			chance = c.product(chance, growth.Mul(growth, again.chance))
			h[again.kind]++
		}
	}
	return ended.list
}

// addKind finds the kind of die that shows only this part, and adds it to p if it is new.
func (c *Calculator) addKind(p *Pool, part Dist) diePart {
	kind := c.Given(part)
	at := slices.IndexFunc(p.kinds, kind.equals)
	switch {
	case kind.Empty():
		return diePart{0, new(big.Rat)}
	case at < 0 && len(p.kinds) == maxKinds:
		c.Fail(ErrTooLarge)
		return diePart{0, new(big.Rat)}
	case at < 0:
		at = len(p.kinds)
		p.kinds = append(p.kinds, kind)
	}
	return diePart{at, c.Chance(part)}
}

// deals adds up the chances of like deals, and keeps them in the order first met.
type deals struct {
	list  []deal
	place map[deal]int
}

func (c *Calculator) addDeal(ds *deals, d deal) {
	const dealBytes = 500
	key, words := deal{hand: d.hand, chains: d.chains}, wordsOf(d.chance.Denom())
	if at, found := ds.place[key]; found {
		if sum := ds.list[at].chance; c.spend(gcdWork(words+wordsOf(sum.Denom())), 0) {
			ds.list[at].chance = new(big.Rat).Add(sum, d.chance)
		}
	} else if c.spend(0, dealBytes+16*words) {
		if ds.place == nil {
			ds.place = map[deal]int{}
		}
		ds.place[key] = len(ds.list)
		ds.list = append(ds.list, d)
	}
}

// binomial is the chance of just so many hits and misses, in any order.
func (c *Calculator) binomial(hit *big.Rat, hits int, miss *big.Rat, misses int) *big.Rat {
	dice := hits + misses
	if !c.spend(float64(dice)*3*multiplyWork(float64(dice)/64, 1), 0) {
		return new(big.Rat)
	}
	orders := new(big.Rat).SetInt(new(big.Int).Binomial(int64(dice), int64(hits)))
	return c.product(orders, c.product(c.ratPower(hit, hits), c.ratPower(miss, misses)))
}

func (c *Calculator) ratPower(base *big.Rat, exponent int) *big.Rat {
	// A power of a fraction in lowest terms is in lowest terms.
	power := new(big.Rat).SetInt(c.raised(base.Num(), exponent))
	power.Denom().Set(c.raised(base.Denom(), exponent))
	return power
}

func (c *Calculator) product(a, b *big.Rat) *big.Rat {
	if !c.spend(gcdWork(wordsOf(a.Denom())+wordsOf(b.Denom())), 0) {
		return new(big.Rat)
	}
	return new(big.Rat).Mul(a, b)
}
