package fight

import "slices"

// Memo holds the results of one computation that only looks at a fight, by the slots that it read. It
// serves one roster and one goroutine. The zero value is empty.
type Memo struct {
	result any
	// Unless it has a result, next is parallel to the values that have been seen at slot.
	slot   int
	values []int32
	next   []*Memo
}

// Memoizes reports whether tx is read-only within a Trace, where work need not be done twice.
func (tx *Tx) Memoizes() bool { return tx.tracer != nil && tx.readOnly }

// Recall returns the result for the fight as it is, or nil. tx must Memoize.
func (m *Memo) Recall(tx *Tx) any {
	for m.result == nil && m.next != nil {
		at := slices.Index(m.values, tx.load(m.slot))
		if at < 0 {
			return nil
		}
		m = m.next[at]
	}
	return m.result
}

// Learn runs compute, and keeps its result unless that is nil. It returns how many entries m has gained.
// tx must Memoize.
func (m *Memo) Learn(tx *Tx, compute func() any) (gained int) {
	t := tx.tracer
	t.learning++
	defer func() { t.learning-- }()
	first := len(t.loads)
	result := compute()
	if result == nil {
		return 0
	}
	t.lessons++
	for _, slot := range t.loads[first:] {
		if t.lastLesson[slot] == t.lessons {
			continue
		}
		at := slices.Index(m.values, tx.next.slots[slot])
		if at < 0 {
			m.slot, m.values, m.next = slot, append(m.values, tx.next.slots[slot]), append(m.next, &Memo{})
			at, gained = len(m.next)-1, gained+1
		}
		m, t.lastLesson[slot] = m.next[at], t.lessons
	}
	m.result = result
	return gained
}
