package stepcache

import (
	"sync/atomic"

	"sunaba/core/fight"
)

// Pool lets fights that differ only in some constants share a store. The trees test each of those constants as
// they would a slot, so that only the paths which use one are kept apart. The zero value is ready.
type Pool struct {
	Numbering
	// families holds a family for each frame.
	families map[string]*family
	// values numbers the values of constants.
	values map[string]int32
}

// family is the fights that share a store. When that is full, it starts again.
type family struct {
	// first holds the constants of the first fight. slots has a slot for each in which another differs.
	first   map[fight.Ref]string
	slots   map[fight.Ref]int32
	bytes   int
	current atomic.Pointer[store]
}

// retire replaces a store that is full, unless another player has.
func (f *family) retire(full *store) { f.current.CompareAndSwap(full, newStore(f.bytes)) }

// Cache serves all the players of one fight.
type Cache struct {
	opening fight.Packed
	// settles says that play stops when the fight is Settled, and not at its end.
	settles   bool
	numbering *Numbering
	family    *family
	// values holds the fight's own values of the constants that its family has slots for.
	values []int32
	// shortcutBytes is the room that each player has for its shortcuts.
	shortcutBytes int
}

// Expect notes a fight that is to come. Without that, a fight that differs in a new way empties its family's store.
func (p *Pool) Expect(f *fight.Fight) { p.join(f) }

// join returns a fight's family, and its constants.
func (p *Pool) join(f *fight.Fight) (*family, map[fight.Ref]string) {
	frame, constants := f.Constants()
	kin := p.families[frame]
	if kin == nil {
		kin = &family{first: constants, slots: map[fight.Ref]int32{}}
		if p.families == nil {
			p.families = map[string]*family{}
		}
		if frame != "" {
			p.families[frame] = kin
		}
	}
	// The constants come after the fight's own slots, the spare one and the stances.
	firstSlot := len(f.Pack().Slots) + 1 + f.Roster().Len()
	for _, refs := range []map[fight.Ref]string{constants, kin.first} {
		for ref := range refs {
			if _, known := kin.slots[ref]; !known && constants[ref] != kin.first[ref] {
				kin.slots[ref] = int32(firstSlot + len(kin.slots))
				kin.current.Store(nil)
			}
		}
	}
	return kin, constants
}

// Caches returns a cache for playing each of some fights to its end, with so many players for each. Their stores hold about so
// many bytes in all, and with 0 every step runs in the rules. The caches that the pool gave before may not be used again.
func (p *Pool) Caches(fights []fight.Fight, players, bytes int) []*Cache {
	shortcutBytes := min(max(allShortcutBytes/(len(fights)*players), leastShortcutBytes), mostShortcutBytes)
	caches := make([]*Cache, len(fights))
	constants := make([]map[fight.Ref]string, len(fights))
	used := map[*family]bool{}
	for i := range fights {
		caches[i] = &Cache{opening: fights[i].Pack(), numbering: &p.Numbering, shortcutBytes: shortcutBytes}
		caches[i].family, constants[i] = p.join(&fights[i])
		used[caches[i].family] = true
	}
	for _, kin := range p.families {
		if !used[kin] {
			kin.current.Store(nil)
		}
	}
	for i, c := range caches {
		if share := bytes / len(used); c.family.current.Load() == nil || c.family.bytes != share {
			c.family.bytes = share
			c.family.current.Store(newStore(share))
		}
		c.values = make([]int32, len(c.family.slots))
		for ref, slot := range c.family.slots {
			c.values[int(slot)-len(c.opening.Slots)-1-fights[i].Roster().Len()] = intern(&p.values, constants[i][ref])
		}
	}
	return caches
}

// Settling returns a cache for playing a fight until it is Settled.
func (p *Pool) Settling(f fight.Fight, bytes int) *Cache {
	c := p.Caches([]fight.Fight{f}, 1, bytes)[0]
	c.settles = true
	c.opening.Agenda = c.opening.Agenda[:c.opening.Unsettled]
	return c
}
