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
		if (slot.Reset == EachSession || slot.Reset == Never) && f.slots[at] != opening {
			s[FoldName(f.roster.Path(slot.ref))] = Carried{f.roster.Plain(slot.decode(f.slots[at])), slot.Reset}
		}
	}
}

// Reset ends the session: only the fields that Never reset are still carried.
func (s Session) Reset() {
	maps.DeleteFunc(s, func(_ string, value Carried) bool { return value.Reset != Never })
}

// start returns the value that a slot opens with. A carried number is brought within the new
// sheet's bounds; a carried name that the new roster lacks gives way to the usual start.
func (s Session) start(roster *Roster, slot placedSlot) int32 {
	if slot.Reset != EachSession && slot.Reset != Never {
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
