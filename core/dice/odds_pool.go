package dice

import "sunaba/core/dice/internal/exact"

// pools adds up every die of ps, each for the worth that it has.
func (c calculator) pools(ps pools, tails exact.Tails, worth func(die exact.Dist) exact.Dist) exact.Dist {
	if len(ps) == 0 {
		return exact.Certain(0)
	}
	return c.Scope(func() exact.Dist {
		others, last := c.pools(ps[:len(ps)-1], tails, worth), ps[len(ps)-1]
		if last.count == 0 {
			return others
		}
		return c.Add(others, c.Repeat(worth(c.Uniform(1, last.sides)), last.count, tails))
	})
}

func (c calculator) countedPool(b *countedPool) exact.Dist {
	return c.pools(b.pools, exact.Tails{}, func(die exact.Dist) exact.Dist {
		if b.target.op == "" {
			return die
		}
		return c.hits(die, b.target.holds)
	})
}

func (c calculator) rerollPool(r *rerollPool) runOdds {
	tails := exact.Tails{High: true}
	return runOdds{tails: tails, totals: c.pools(r.pools, tails, func(die exact.Dist) exact.Dist {
		again, last := c.Split(die, r.again.holds)
		return c.Chain(c.hits(again, r.target.holds), c.hits(last, r.target.holds))
	})}
}

func (c calculator) upperPool(u *upperPool) runOdds {
	compounded := func(die exact.Dist) exact.Dist { return c.Chain(c.Split(die, u.again.holds)) }
	if u.target.op == "" {
		tails := exact.Tails{High: true}
		return runOdds{tails: tails, totals: c.Add(c.pools(u.pools, tails, compounded), exact.Certain(u.bonus))}
	}
	return runOdds{totals: c.pools(u.pools, exact.Tails{}, func(die exact.Dist) exact.Dist {
		return c.hits(compounded(die), func(value int) bool { return u.target.holds(value + u.bonus) })
	})}
}
