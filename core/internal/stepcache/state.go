package stepcache

import (
	"iter"
	"math/bits"
	"slices"

	"sunaba/core/fight"
)

// state is the slots of a fight, as in fight.Packed, and then a spare one, each unit's stance and any constants.
// It knows when each last changed.
//
// Most slots keep their opening value in every fight. The others are said to vary, and each has a bit in a slotSet.
type state struct {
	slots []int32
	// spare is the slot that holds the value of the latest roll.
	spare int32
	// bitOf is 0 for a slot that has never changed. Bit 0 stands for all of those.
	bitOf   []int32
	varying []varyingSlot
	// now counts the changes.
	now int
}

type varyingSlot struct {
	changedAt int
	// value is the slot's as of the last change that the state knows of. least and most bound the values that it has had.
	slot, value, least, most int32
}

// slotSet has a bit for each slot that varies.
type slotSet []uint64

func (s slotSet) add(bit int32) { s[bit>>6] |= 1 << (bit & 63) }

func (s slotSet) addAll(other slotSet) {
	for i, word := range other {
		s[i] |= word
	}
}

func newState(opening []int32, units int, constants []int32) state {
	slots := slices.Concat(opening, make([]int32, 1+units), constants)
	return state{slots: slots, spare: int32(len(opening)), bitOf: make([]int32, len(slots)), varying: make([]varyingSlot, 1)}
}

func (s *state) stanceSlot(unit fight.UnitID) int32 { return s.spare + int32(unit) }

// setStances must come before any walk.
func (s *state) setStances(stances []int32) { copy(s.slots[s.stanceSlot(1):], stances) }

// setWords is the length of a slotSet.
func (s *state) setWords() int { return (len(s.varying) + 63) / 64 }

func (s *state) varies(slot int32) bool { return s.bitOf[slot] != 0 }

func (s *state) letVary(slot int32) {
	if !s.varies(slot) {
		value := s.slots[slot]
		s.bitOf[slot] = int32(len(s.varying))
		s.varying = append(s.varying, varyingSlot{slot: slot, value: value, least: value, most: value})
		// What has read any slot that did not vary may have read this one.
		s.now++
		s.varying[0].changedAt = s.now
	}
}

func (s *state) set(slot, value int32) {
	if s.slots[slot] != value {
		s.letVary(slot)
		s.slots[slot] = value
		s.noteChange(&s.varying[s.bitOf[slot]], value)
	}
}

func (s *state) noteChange(v *varyingSlot, value int32) {
	s.now++
	v.changedAt, v.value = s.now, value
	v.least, v.most = min(v.least, value), max(v.most, value)
}

// catchUp notes the changes that were made without set. They may be only to slots that vary.
func (s *state) catchUp() {
	for bit := 1; bit < len(s.varying); bit++ {
		if v := &s.varying[bit]; s.slots[v.slot] != v.value {
			s.noteChange(v, s.slots[v.slot])
		}
	}
}

// unchangedSince reports whether no slot of a set has changed since a time.
func (s *state) unchangedSince(set slotSet, time int) bool {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			if s.varying[i<<6+bits.TrailingZeros64(word)].changedAt > time {
				return false
			}
		}
	}
	return true
}

// slotsOf visits the slots of a set that vary.
func (s *state) slotsOf(set slotSet) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range set {
			for ; word != 0; word &= word - 1 {
				if bit := i<<6 + bits.TrailingZeros64(word); bit != 0 && !yield(s.varying[bit].slot) {
					return
				}
			}
		}
	}
}

// span is the distance between the least and the greatest value that a slot which varies has had.
func (s *state) span(slot int32) int {
	v := &s.varying[s.bitOf[slot]]
	return int(v.most) - int(v.least)
}
