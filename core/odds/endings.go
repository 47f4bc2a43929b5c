package odds

import (
	"maps"
	"math/big"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// chances holds a probability for each number that has one.
type chances map[int32]*big.Rat

func (c chances) add(number int32, p *big.Rat) {
	if c[number] == nil {
		c[number] = new(big.Rat)
	}
	c[number].Add(c[number], p)
}

// endings sums up the branches that have ended.
type endings struct {
	opening []int32
	// slots holds, for each slot, the values other than its opening one.
	slots  []chances
	events chances
	// all is the sum of their chances.
	all *big.Rat
}

func newEndings(opening []int32) *endings {
	return &endings{opening, make([]chances, len(opening)), chances{}, new(big.Rat)}
}

func (e *endings) add(b branch) {
	e.all.Add(e.all, b.p)
	for at, value := range b.slots {
		if value == e.opening[at] {
			continue
		}
		if e.slots[at] == nil {
			e.slots[at] = chances{}
		}
		e.slots[at].add(value, b.p)
	}
	for _, kind := range b.events {
		e.events.add(kind, b.p)
	}
}

// consequences gives the result. trials is 0 for exact odds. Otherwise each trial was added with a probability of 1.
func (e *endings) consequences(f *fight.Fight, numbering *stepcache.Numbering, trials int) Consequences {
	result := Consequences{Trials: trials}
	roster := f.Roster()
	whole := big.NewRat(int64(max(1, trials)), 1)
	if cutOff := new(big.Rat).Sub(whole, e.all); cutOff.Sign() > 0 {
		result.CutOff = cutOff
	}
	chance := func(p *big.Rat) *big.Rat { return new(big.Rat).Quo(p, whole) }
	numbers, kinds := listKinds(numbering.Kinds(), func(number int) bool { return e.events[int32(number)] != nil })
	for i, number := range numbers {
		result.Events = append(result.Events, EventChance{kinds[i], chance(e.events[int32(number)])})
	}
	outcomes := e.slots[len(e.slots)-2]
	for _, number := range slices.Sorted(maps.Keys(outcomes)) {
		result.Outcomes = append(result.Outcomes, ValueChance{roster.Outcomes()[number-1], chance(outcomes[number])})
	}
	for _, ref := range roster.Refs() {
		at := roster.Position(ref)
		if e.slots[at] == nil {
			continue
		}
		change := Change{Field: fieldOf(roster, ref), Before: roster.Plain(f.Get(ref))}
		unchanged := new(big.Rat).Set(e.all)
		for _, p := range e.slots[at] {
			unchanged.Sub(unchanged, p)
		}
		if unchanged.Sign() > 0 {
			e.slots[at][e.opening[at]] = unchanged
		}
		for _, stored := range slices.Sorted(maps.Keys(e.slots[at])) {
			change.After = append(change.After, ValueChance{roster.Plain(roster.Unpack(ref, stored)), chance(e.slots[at][stored])})
		}
		result.Changes = append(result.Changes, change)
	}
	return result
}
