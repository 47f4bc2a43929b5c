package fight

import (
	"fmt"
	"math"
	"slices"

	"sunaba/core/problem"
)

// Reset says when a field returns to its starting value.
type Reset string

// The times at which a field resets. A field of the last two kinds is carried from one fight to the next.
const (
	EachTurn    Reset = "turn"
	EachRound   Reset = "round"
	EachFight   Reset = "fight"
	EachSession Reset = "session"
	Never       Reset = "never"
)

// Field declares a piece of state.
type Field struct {
	Name string
	Type
	Reset Reset
	// OnMin names a step that is queued for a unit when a write takes its integer down to the minimum.
	OnMin string
	// Bookkeeping marks a field that means nothing to a reader, so that reports leave it out.
	Bookkeeping bool
}

// Slot is one stored value of a field. A field indexed by an enum has a slot for each key.
type Slot struct {
	*Field
	// Item is the index of the carried item that owns the slot, or 0.
	Item int
	Key  string
	// Start is the first value, and the one that a reset restores.
	Start Value
	// Min and Max bound an Integer.
	Min, Max int
}

// Ref addresses a slot. Unit is 0 for a field of the fight.
type Ref struct {
	Unit  UnitID
	Item  int
	Field string
	Key   string
}

// itemBits is the room for an item's index when an ItemID is packed into a slot.
const itemBits = 12

// Check reports why the slot cannot hold value, or nil if it can.
func (s *Slot) Check(value Value) error {
	_, err := s.encode(value)
	return err
}

func (s *Slot) encode(value Value) (int32, error) {
	switch v := value.(type) {
	case nil:
		if s.Kind == UnitKind || s.Kind == ItemKind {
			return 0, nil
		}
	case int:
		if s.Kind == Integer {
			return int32(v), s.checkBounds(v)
		}
	case float64:
		if s.Kind == Integer && v != math.Trunc(v) {
			return 0, problem.Say("takes a whole number, not %v; round it with math.floor or math.ceil", "は整数ですが、%v が設定されました。math.floor か math.ceil で丸めてください", v)
		}
	case bool:
		if s.Kind != Boolean {
			break
		}
		if v {
			return 1, nil
		}
		return 0, nil
	case string:
		if index := slices.Index(s.Values, v); index >= 0 {
			return int32(index), nil
		}
	case UnitID:
		if s.Kind == UnitKind {
			return int32(v), nil
		}
	case ItemID:
		if s.Kind == ItemKind {
			return int32(v.Owner)<<itemBits | int32(v.Index), nil
		}
	}
	return 0, fmt.Errorf("takes %s, not %s", s.Type, show(value))
}

func (s *Slot) checkBounds(n int) error {
	low, high := max(s.Min, math.MinInt32), min(s.Max, math.MaxInt32)
	switch {
	case n < low:
		return problem.Say("cannot be %d: its least is %d; keep it to that, in a rule with math.max(%[2]d, ...)",
			"は %d にできません。最小は %d です（ルールでは math.max(%[2]d, ...) で収めます）", n, low)
	case n > high:
		return problem.Say("cannot be %d: its most is %d; keep it to that, in a rule with math.min(%[2]d, ...)",
			"は %d にできません。最大は %d です（ルールでは math.min(%[2]d, ...) で収めます）", n, high)
	}
	return nil
}

func (s *Slot) decode(stored int32) Value {
	switch {
	case s.Kind == Integer:
		return int(stored)
	case s.Kind == Boolean:
		return stored != 0
	case s.Kind == Enum:
		return s.Values[stored]
	case stored == 0:
		return nil
	case s.Kind == UnitKind:
		return UnitID(stored)
	}
	return ItemID{UnitID(stored >> itemBits), int(stored & (1<<itemBits - 1))}
}
