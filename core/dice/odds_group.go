package dice

import (
	"slices"

	"sunaba/core/dice/internal/exact"
)

func (c calculator) group(g *diceGroup) exact.Dist {
	if g.count == 0 {
		return exact.Certain(0)
	}
	dice := &groupOdds{c, g.modifiers, c.die(g.die), map[int]exact.Dist{}}
	tails := tailsOf(g.bounds())
	if at := slices.IndexFunc(g.modifiers, modifier.filters); at >= 0 {
		return c.Trim(dice.filtered(g.count, at), tails, c.Negligible)
	}
	return c.Repeat(dice.worth(dice.fresh, 0), g.count, tails)
}

func (c calculator) die(d die) exact.Dist {
	if !d.paired() {
		return c.Uniform(d.span())
	}
	counts := map[int]int{}
	for _, value := range d.pairs() {
		counts[value]++
	}
	return exact.Counted(counts)
}

// pairs lists the value of each of the 36 rolls of a D66.
func (d die) pairs() (values []int) {
	for roll := range 36 {
		values = append(values, d.pair(roll/6+1, roll%6+1))
	}
	return values
}

// groupOdds follows one die through the modifiers of its group.
type groupOdds struct {
	calculator
	modifiers []modifier
	fresh     exact.Dist
	// extras holds what extra returned, by the index of the modifier.
	extras map[int]exact.Dist
}

// worth is what a die, with any dice that it brings, adds to the total. It applies the modifiers from
// the index at onward, none of which may be a filter.
func (g *groupOdds) worth(die exact.Dist, at int) exact.Dist {
	if at == len(g.modifiers) || die.Empty() || g.Err() != nil {
		return die
	}
	switch m := g.modifiers[at]; m.name {
	case countHits:
		return g.netHits(die, at)
	case explode:
		met, rest := g.Split(die, m.when.holds)
		return g.Mix(g.worth(rest, at+1), g.Add(g.worth(met, at+1), g.extra(at)))
	}
	return g.worth(g.changed(die, at), at+1)
}

// netHits is what a die adds to the count that the modifier at this index makes.
func (g *groupOdds) netHits(die exact.Dist, at int) exact.Dist {
	hit := g.modifiers[at].when
	if at == len(g.modifiers)-1 {
		return g.hits(die, hit.holds)
	}
	cancels, rest := g.Split(die, g.modifiers[at+1].when.holds)
	return g.Mix(g.hits(rest, hit.holds), g.Add(g.hits(cancels, hit.holds), exact.Certain(-1)))
}

// changed is the value of a die after the modifier at this index, which rerolls or compounds.
func (g *groupOdds) changed(die exact.Dist, at int) exact.Dist {
	met, rest := g.Split(die, g.modifiers[at].when.holds)
	if met.Empty() {
		return rest
	}
	if g.modifiers[at].name != compound {
		met = met.At(0)
	}
	return g.Mix(rest, g.Add(met, g.extra(at)))
}

// extra is what comes of the dice that the modifier at this index draws for one die that meets it.
func (g *groupOdds) extra(at int) exact.Dist {
	extra, known := g.extras[at]
	if known {
		return extra
	}
	m := g.modifiers[at]
	met, rest := g.Split(g.fresh, m.when.holds)
	switch m.name {
	case rerollOnce:
		extra = g.fresh
	case reroll:
		extra = g.Given(rest)
	case compound:
		extra = g.Chain(met, rest)
	default:
		extra = g.Chain(g.worth(met, at+1), g.worth(rest, at+1))
	}
	g.extras[at] = extra
	return extra
}

// filtered is the total of a group whose keep or drop is at this index.
func (g *groupOdds) filtered(count, filterAt int) exact.Dist {
	pool := exact.NewPool(g.fresh, count)
	for at, m := range g.modifiers[:filterAt] {
		if m.name == explode {
			pool = g.Explode(pool, g.fresh, m.when.holds)
		} else {
			pool = pool.Change(func(die exact.Dist) exact.Dist { return g.changed(die, at) })
		}
	}
	m := g.modifiers[filterAt]
	return g.Keep(pool, exact.Filter{
		Highest: m.namesHighest() != m.drops(),
		Kept: func(dice int) int {
			if m.drops() {
				return max(0, dice-m.count)
			}
			return min(dice, m.count)
		},
		Worth: func(value int) exact.Dist { return g.worth(exact.Certain(value), filterAt+1) },
	})
}

// hits is 1 where the die meets the condition, and otherwise 0.
func (c calculator) hits(die exact.Dist, meets func(int) bool) exact.Dist {
	return c.Scope(func() exact.Dist {
		met, rest := c.Split(die, meets)
		return c.Mix(rest.At(0), met.At(1))
	})
}
