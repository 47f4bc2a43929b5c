package fight

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// MaxUnits is the most units that a fight may hold.
const MaxUnits = 200

// Unit is everything about a combatant that never changes during a fight.
type Unit struct {
	Name, Side string
	Items      []Item
	Slots      []Slot
	// Pins holds fixed answers by question id, with units and items given by name.
	Pins map[string]Value
	// Sheet belongs to the Rules, which keep the unit's constants in it.
	Sheet any
}

// Item is something that a unit carries: a weapon, say, or a trait.
type Item struct {
	Name, Kind string
	// Label is the name shown in narration, if that differs from Name.
	Label Text
}

// Roster is the immutable part of a fight: its units, and the layout of their slots.
type Roster struct {
	units []*Unit
	slots []placedSlot
	index map[Ref]int
	// indexed holds the fields that have keys, each without its key.
	indexed map[Ref]bool
	byName  map[string]UnitID
	// resets lists the slots to restore: under 0 each round, and under a unit at its own turn.
	resets map[UnitID][]int
	// firstSlots holds where the slots of the fight begin, and then those of each unit. The engine's own come first.
	firstSlots []int
}

type placedSlot struct {
	Slot
	ref Ref
	// declared names the slot's bounds and starting value among the fight's constants.
	declared Ref
	start    int32
}

// The engine keeps its own state in slots too, so that everything a step can read is a slot.
var (
	actorSlot   = Slot{Field: &Field{Name: "@actor", Type: Type{Kind: UnitKind}, Reset: EachFight}}
	presentSlot = Slot{Field: &Field{Name: "@present", Type: Type{Kind: Boolean}, Reset: EachFight}, Start: true}
	rankSlot    = Slot{Field: &Field{Name: "@rank", Type: Type{Kind: Integer}, Reset: EachFight},
		Start: math.MaxInt32, Max: math.MaxInt32}
	oneOffSlot = Slot{Field: &Field{Name: "@modifier", Type: Type{Kind: Integer}, Reset: EachFight},
		Start: 0, Min: -maxOneOff, Max: maxOneOff}
)

// NewRoster lays out the fight's own slots, then those of each unit.
func NewRoster(fightSlots []Slot, units ...*Unit) (*Roster, error) {
	r := &Roster{index: map[Ref]int{}, indexed: map[Ref]bool{}, byName: map[string]UnitID{}, resets: map[UnitID][]int{}}
	if err := r.place(0, append([]Slot{actorSlot}, fightSlots...)); err != nil {
		return nil, err
	}
	return r.With(units...)
}

// With returns a roster with units appended. The slots of r keep their positions.
func (r *Roster) With(units ...*Unit) (*Roster, error) {
	grown := &Roster{
		slices.Clone(r.units), slices.Clone(r.slots), maps.Clone(r.index), maps.Clone(r.indexed),
		maps.Clone(r.byName), maps.Clone(r.resets), slices.Clone(r.firstSlots),
	}
	for _, unit := range units {
		switch {
		case len(grown.units) == MaxUnits:
			return nil, problem.Limitf("a fight is limited to %d units; use fewer", MaxUnits)
		case len(unit.Items) >= 1<<itemBits:
			return nil, problem.Limitf("a unit is limited to %d items; give %s fewer", 1<<itemBits-1, unit.Name)
		case grown.byName[FoldName(unit.Name)] != 0:
			return nil, problem.Say("two units are named %q, counting any that has left; rename one",
				"「%s」という名前は（外したユニットも含めて）すでに使われています。別の名前にしてください", unit.Name)
		}
		grown.units = append(grown.units, unit)
		id := UnitID(len(grown.units))
		grown.byName[FoldName(unit.Name)] = id
		if err := grown.place(id, append([]Slot{presentSlot, rankSlot, oneOffSlot}, unit.Slots...)); err != nil {
			return nil, err
		}
	}
	return grown, nil
}

func (r *Roster) place(owner UnitID, slots []Slot) error {
	r.firstSlots = append(r.firstSlots, len(r.slots))
	for _, slot := range slots {
		ref := Ref{owner, slot.Item, slot.Name, slot.Key}
		start, err := slot.encode(slot.Start)
		if err != nil {
			return fmt.Errorf("%s %w", r.Path(ref), err)
		}
		switch slot.Reset {
		case EachRound:
			r.resets[0] = append(slices.Clip(r.resets[0]), len(r.slots))
		case EachTurn:
			r.resets[owner] = append(slices.Clip(r.resets[owner]), len(r.slots))
		}
		if slot.Key != "" {
			r.indexed[Ref{owner, slot.Item, slot.Name, ""}] = true
		}
		r.index[ref] = len(r.slots)
		r.slots = append(r.slots, placedSlot{slot, ref, Ref{owner, slot.Item, "@slot " + slot.Name, slot.Key}, start})
	}
	return nil
}

// Len returns the number of units, removed ones included.
func (r *Roster) Len() int { return len(r.units) }

func (r *Roster) has(id UnitID) bool { return id >= 1 && int(id) <= r.Len() }

// Unit returns the unit with this id, which must be in the roster.
func (r *Roster) Unit(id UnitID) *Unit { return r.units[id-1] }

// Item returns the item with this id, which must be in the roster.
func (r *Roster) Item(id ItemID) *Item { return &r.Unit(id.Owner).Items[id.Index-1] }

func (r *Roster) hasSide(side string) bool {
	return slices.ContainsFunc(r.units, func(unit *Unit) bool { return unit.Side == side })
}

// Outcomes lists the sides in the order of their first units, and then Draw and Unfinished.
func (r *Roster) Outcomes() (outcomes []string) {
	for _, unit := range r.units {
		if !slices.Contains(outcomes, unit.Side) {
			outcomes = append(outcomes, unit.Side)
		}
	}
	return append(outcomes, Draw, Unfinished)
}

// Position returns the place in Packed.Slots of a ref, which must be one of Refs. An integer is there
// as itself, a boolean as 0 or 1, and an enum as the index of its word.
func (r *Roster) Position(ref Ref) int { return r.index[ref] }

// Unpack returns the value that a word of Packed.Slots stands for at a ref.
func (r *Roster) Unpack(ref Ref, word int32) Value { return r.Slot(ref).decode(word) }

// Slot returns the slot at ref, or nil if there is none.
func (r *Roster) Slot(ref Ref) *Slot {
	if at, ok := r.index[ref]; ok {
		return &r.slots[at].Slot
	}
	return nil
}

// Indexed reports whether ref, which has no Key, is a field with a slot for each of several keys.
func (r *Roster) Indexed(ref Ref) bool { return r.indexed[ref] }

// Refs lists the slots that the rules declared, in layout order.
func (r *Roster) Refs() []Ref {
	refs := make([]Ref, 0, len(r.slots))
	for _, slot := range r.slots {
		if !strings.HasPrefix(slot.Name, "@") {
			refs = append(refs, slot.ref)
		}
	}
	return refs
}

// Path names a slot as users write it: "Aster.hp", "Aster.defense.body" or "Aster.blade.uses".
func (r *Roster) Path(ref Ref) string {
	parts := []string{"fight"}
	if ref.Unit != 0 {
		parts[0] = r.Unit(ref.Unit).Name
	}
	if ref.Item != 0 {
		parts = append(parts, r.Item(ItemID{ref.Unit, ref.Item}).Name)
	}
	parts = append(parts, ref.Field)
	if ref.Key != "" {
		parts = append(parts, ref.Key)
	}
	return strings.Join(parts, ".")
}
