package fight

import (
	"fmt"
	"slices"

	"sunaba/core/dice"
)

// Enumerator returns what takes the step down every path of its dice. It is nil unless exact odds are being worked
// out, and while the step still has faces from before a pause.
func (tx *Tx) Enumerator() dice.Enumerator {
	var roller dice.Roller = tx.source
	if auto, ok := tx.source.(Auto); ok {
		roller = auto.Roller
	}
	hasFaces := func(entry Entry) bool { return entry.Roll != nil && len(entry.Roll.Faces) > 0 }
	if giver, ok := roller.(interface{ Enumerator() dice.Enumerator }); ok && !slices.ContainsFunc(tx.unused, hasFaces) {
		return giver.Enumerator()
	}
	return nil
}

// Pick has the Enumerator pick a case, which counts as a roll.
func (tx *Tx) Pick(cases *dice.Cases) (int, error) {
	if err := tx.act(); err != nil {
		return 0, err
	}
	place, err := tx.Enumerator().Pick(cases)
	if err != nil {
		tx.stopped = err
	}
	return place, err
}

// Using runs a part of the step with dice and decisions from another source.
func (tx *Tx) Using(source Source, part func()) {
	defer func(own Source) { tx.source = own }(tx.source)
	tx.source = source
	part()
}

// Rehearsal tries a part of a step many times, on copies that count for nothing.
type Rehearsal struct {
	from     Fight
	readOnly bool
	// isRead tells, for each of the slots and then the outcome, whether any copy has read it.
	isRead []bool
}

// Rehearsal starts from the step as it is now.
func (tx *Tx) Rehearsal() *Rehearsal {
	r := &Rehearsal{from: tx.next, readOnly: tx.readOnly, isRead: make([]bool, len(tx.next.slots)+1)}
	r.from.slots, r.from.log = slices.Clone(r.from.slots), history[Event]{}
	return r
}

// Copy returns a fresh copy of the step.
func (r *Rehearsal) Copy(source Source) *Tx {
	return &Tx{next: r.from, source: source, readOnly: r.readOnly, recorder: &copyRecorder{Roller: source, isRead: r.isRead}}
}

// HoldsFor reports whether the copies so far would have gone just as they did in another step on the same roster.
// If so, that step has now read all that they read.
func (r *Rehearsal) HoldsFor(tx *Tx) bool {
	for slot, value := range r.from.slots {
		if r.isRead[slot] && tx.next.slots[slot] != value {
			return false
		}
	}
	if r.isRead[len(r.from.slots)] && tx.next.outcome != r.from.outcome {
		return false
	}
	for slot, isRead := range r.isRead {
		if isRead {
			tx.noteRead(slot)
		}
	}
	return true
}

// Changes is equal for copies of one Rehearsal that have done the same, as far as exact odds can tell. Those may tell
// which kinds of event have happened, by their words and rows, but not how often or with what numbers.
func (r *Rehearsal) Changes(copied *Tx) []byte {
	key := appendText(nil, copied.next.outcome)
	for _, slot := range copied.recorder.(*copyRecorder).written {
		key = appendNumber(appendNumber(key, 's', slot), '=', int(copied.next.slots[slot]))
	}
	for _, step := range copied.queued {
		key = appendText(append(key, 'q'), step.Key())
	}
	if enumerator := copied.Enumerator(); enumerator != nil && !enumerator.ListsEvents() {
		return key
	}
	var kinds []string
	for _, event := range copied.next.Events(0) {
		kind := appendText(nil, event.ID)
		for _, field := range event.Fields {
			if word, isWord := field.Value.(string); isWord {
				kind = appendText(appendText(kind, field.Name), word)
			}
		}
		if event.ID == TableEvent {
			kind = fmt.Append(kind, event.Fields.Get("row"), event.Fields.Get("result"))
		}
		kinds = append(kinds, string(kind))
	}
	slices.Sort(kinds)
	for _, kind := range slices.Compact(kinds) {
		key = appendText(append(key, 'e'), kind)
	}
	return key
}

// copyRecorder is the Recorder of one copy. written is in ascending order.
type copyRecorder struct {
	dice.Roller
	isRead  []bool
	written []int
}

func (c *copyRecorder) Read(slot int) { c.isRead[slot] = true }

func (c *copyRecorder) Write(slot int, _ int32) {
	if at, found := slices.BinarySearch(c.written, slot); !found {
		c.written = slices.Insert(c.written, at, slot)
	}
}

func (*copyRecorder) ReadConstant(Ref) {}

func (*copyRecorder) Act() {}

func (*copyRecorder) Calls() CallCache { return nil }
