package fight

import "maps"

// Session carries fields that reset EachSession or Never from one fight to the next, by their
// folded paths. It is ready for JSON.
type Session map[string]Carried

// Carried is a field's value, with units and items by name.
type Carried struct {
	Value Value `json:"value"`
	Reset Reset `json:"reset"`
}

// Record notes the lasting fields that changed during f. A fight that leaves a field alone, or
// that a unit sits out, does not disturb what is carried.
func (s Session) Record(f *Fight) {
	for at, slot := range f.roster.slots {
		opening := slot.start
		if at < len(f.opening) {
			opening = f.opening[at]
		}
		if slot.Lasts() && f.slots[at] != opening {
			s.Carry(f.roster, slot.ref, f.slots[at])
		}
	}
}

// Lasts reports whether a field is carried from one fight to the next.
func (f *Field) Lasts() bool { return f.Reset == EachSession || f.Reset == Never }

// Carry notes the value of one lasting field, as a word of Packed.Slots.
func (s Session) Carry(roster *Roster, ref Ref, word int32) {
	s[FoldName(roster.Path(ref))] = Carried{roster.Plain(roster.Unpack(ref, word)), roster.Slot(ref).Reset}
}

// Opening returns the word of Packed.Slots that a field opens with.
func (s Session) Opening(roster *Roster, ref Ref) int32 {
	return s.start(roster, roster.slots[roster.index[ref]])
}

// Reset ends the session: only the fields that Never reset are still carried.
func (s Session) Reset() {
	maps.DeleteFunc(s, func(_ string, value Carried) bool { return value.Reset != Never })
}

// start returns the value that a slot opens with. A carried number is brought within the new
// sheet's bounds; a carried name that the new roster lacks gives way to the usual start.
func (s Session) start(roster *Roster, slot placedSlot) int32 {
	if !slot.Lasts() {
		return slot.start
	}
	carried, ok := s[FoldName(roster.Path(slot.ref))]
	if !ok {
		return slot.start
	}
	value, _ := roster.unnamed(carried.Value)
	if value != nil {
		var err error
		if value, err = roster.Parse(slot.Type, slot.ref.Unit, value); err != nil {
			return slot.start
		}
	}
	if n, ok := value.(int); ok {
		value = min(max(n, slot.Min), slot.Max)
	}
	if stored, err := slot.encode(value); err == nil {
		return stored
	}
	return slot.start
}
