package fight

import "slices"

// Memo holds the results of one computation that only looks at a fight, by the slots that it read. It
// serves one roster and one goroutine. The zero value is empty. It works only within Trace; simulations offer a CallCache.
type Memo struct {
	result any
	// A Memo with no result tests slot: values holds the values seen there, and next the Memo for each value.
	slot   int
	values []int32
	next   []*Memo
}

// Memoizes reports whether tx is read-only within a Trace, where work need not be done twice.
func (tx *Tx) Memoizes() bool {
	_, traced := tx.recorder.(*tracer)
	return traced && tx.readOnly
}

// Recall returns the result for the fight as it is, or nil. tx.Memoizes must be true.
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
// tx.Memoizes must be true.
func (m *Memo) Learn(tx *Tx, compute func() any) (gained int) {
	t := tx.recorder.(*tracer)
	t.learning++
	defer func() { t.learning-- }()
	first := len(t.loads)
	result := compute()
	if result == nil {
		return 0
	}
	t.memosLearned++
	for _, slot := range t.loads[first:] {
		if t.lastUsedBy[slot] == t.memosLearned {
			continue
		}
		at := slices.Index(m.values, tx.next.slots[slot])
		if at < 0 {
			m.slot = slot
			m.values = append(m.values, tx.next.slots[slot])
			m.next = append(m.next, &Memo{})
			at = len(m.next) - 1
			gained++
		}
		m = m.next[at]
		t.lastUsedBy[slot] = t.memosLearned
	}
	m.result = result
	return gained
}
