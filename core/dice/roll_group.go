package dice

import (
	"cmp"
	"slices"
)

// rolledDie is one die on the table.
type rolledDie struct {
	value int
	// parts holds the faces that a compounded value adds up. earlier holds the values that rerolls replaced.
	parts, earlier []int
	// drawn holds the places in evaluation.dice of the faces that make up the value.
	drawn []int
	mark  Mark
}

func (v *evaluation) rollGroup(g *diceGroup, working *line) (int, error) {
	if request, ok := g.request(v.label); ok {
		result, err := v.Roll(request)
		working.roll(request, result)
		return result.Score, err
	}
	dice, err := v.throw(g.die, g.count)
	for _, m := range g.modifiers {
		if err == nil {
			dice, err = v.modify(g.die, dice, m)
		}
	}
	total := g.total(dice)
	if slices.ContainsFunc(g.modifiers, modifier.filters) {
		slices.SortStableFunc(dice, byValue)
	}
	working.number(total, Plain)
	working.add("[")
	working.dice(dice)
	working.add("]")
	return total, err
}

// total adds up the dice that were kept, or counts their successes.
func (g *diceGroup) total(dice []*rolledDie) (total int) {
	if hit := g.when(countHits); hit != nil {
		return len(matching(dice, hit)) - len(matching(dice, g.when(cancelHits)))
	}
	for _, d := range dice {
		if d.mark != Dropped {
			total += d.value
		}
	}
	return total
}

// request gives the group as one roll that is read for its sum or its hits, if it is as simple as
// that. Exact odds then need not walk over its faces.
func (g *diceGroup) request(label string) (Request, bool) {
	request := Request{Label: label, Count: g.count, Sides: g.sides, Read: Sum}
	if hit := g.when(countHits); hit != nil && hit[0].op == ">=" && len(g.modifiers) == 1 && g.numbered() {
		request.Read, request.HitOn = Hits, max(1, min(hit[0].target, g.sides+1))
		return request, true
	}
	return request, g.plain()
}

func byValue(a, b *rolledDie) int { return cmp.Compare(a.value, b.value) }

// throw rolls count more dice of a kind.
func (v *evaluation) throw(kind die, count int) ([]*rolledDie, error) {
	facesPerDie, sides, first := 1, kind.sides, len(v.dice)
	if kind.paired() {
		facesPerDie, sides = 2, 6
	}
	faces, err := v.faces(facesPerDie*count, sides)
	var dice []*rolledDie
	for at := 0; at < len(faces); at += facesPerDie {
		d := &rolledDie{value: faces[at], drawn: []int{first + at}}
		if kind.fudge {
			d.value -= 2
		} else if kind.paired() {
			d.value = kind.pair(faces[at], faces[at+1])
			d.drawn = append(d.drawn, first+at+1)
		}
		dice = append(dice, d)
	}
	return dice, err
}

func (v *evaluation) modify(kind die, dice []*rolledDie, m modifier) ([]*rolledDie, error) {
	if m.filters() {
		v.filter(dice, m)
		return dice, nil
	}
	chosen := matching(dice, m.when)
	switch m.name {
	case countHits:
		for _, d := range chosen {
			d.mark = Hit
		}
	case cancelHits:
		for _, d := range chosen {
			d.mark = Miss
		}
	case explode:
		for len(chosen) > 0 {
			wave, err := v.throw(kind, len(chosen))
			if err != nil {
				return nil, err
			}
			dice = append(dice, wave...)
			chosen = matching(wave, m.when)
		}
	case compound:
		for _, d := range chosen {
			if err := v.compound(kind, d, m.when); err != nil {
				return nil, err
			}
		}
	default:
		return dice, v.reroll(kind, chosen, m)
	}
	return dice, nil
}

func matching(dice []*rolledDie, when conditions) []*rolledDie {
	return slices.DeleteFunc(slices.Clone(dice), func(d *rolledDie) bool { return d.mark == Dropped || !when.holds(d.value) })
}

func (v *evaluation) filter(dice []*rolledDie, m modifier) {
	ranked := slices.SortedStableFunc(slices.Values(dice), byValue)
	if m.namesHighest() {
		slices.Reverse(ranked)
	}
	for rank, d := range ranked {
		if named := rank < m.count; named == m.drops() {
			d.mark = Dropped
			v.discard(d)
		}
	}
}

func (v *evaluation) discard(d *rolledDie) {
	for _, at := range d.drawn {
		v.dice[at].Dropped = true
	}
}

// compound adds one die after another to d, until one does not meet when.
func (v *evaluation) compound(kind die, d *rolledDie, when conditions) error {
	for last := d.value; when.holds(last); {
		extra, err := v.throw(kind, 1)
		if err != nil {
			return err
		}
		last = extra[0].value
		if d.parts == nil {
			d.parts = []int{d.value}
		}
		d.value += last
		d.parts = append(d.parts, last)
		d.drawn = append(d.drawn, extra[0].drawn...)
	}
	return nil
}

func (v *evaluation) reroll(kind die, chosen []*rolledDie, m modifier) error {
	for len(chosen) > 0 {
		wave, err := v.throw(kind, len(chosen))
		if err != nil {
			return err
		}
		for i, d := range chosen {
			v.discard(d)
			*d = rolledDie{value: wave[i].value, drawn: wave[i].drawn, earlier: append(d.earlier, d.value)}
		}
		if m.name == rerollOnce {
			break
		}
		chosen = matching(chosen, m.when)
	}
	return nil
}
