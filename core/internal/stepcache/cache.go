package stepcache

import (
	"slices"
	"sync/atomic"

	"sunaba/core/fight"
)

// Cache serves all the players of one fight. When it is full, it starts again.
type Cache struct {
	opening fight.Packed
	// settles says that play stops when the fight is Settled, and not at its end.
	settles   bool
	numbering *Numbering
	bytes     int
	current   atomic.Pointer[store]
}

// New returns a cache for playing f to its end or, if settles is set, until it is Settled. With 0
// bytes it keeps nothing, and every step runs in the rules.
func New(f *fight.Fight, settles bool, numbering *Numbering, bytes int) *Cache {
	c := &Cache{opening: f.Pack(), settles: settles, numbering: numbering, bytes: bytes}
	if settles {
		c.opening.Agenda = c.opening.Agenda[:c.opening.Unsettled]
	}
	varies := make([]bool, len(c.opening.Slots))
	// The last slot is the stage. It varies although no leaf writes it, because players set it themselves.
	varies[len(varies)-1] = true
	c.current.Store(c.emptyStore(varies))
	return c
}

func (c *Cache) emptyStore(varies []bool) *store {
	return newStore(c.opening.Slots, c.opening.Agenda, varies, c.numbering, c.bytes)
}

// retire replaces a store that is full, unless another player has.
func (c *Cache) retire(full *store) {
	full.mutex.Lock()
	defer full.mutex.Unlock()
	if c.current.Load() == full {
		c.current.Store(c.emptyStore(slices.Clone(full.varies)))
	}
}
