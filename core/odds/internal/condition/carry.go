package condition

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/policy"
)

// Carrier takes what was found in one fight to another, by name. Each method fails if the other lacks something.
type Carrier struct{ From, To *fight.Roster }

// Unit leaves 0 as it is.
func (c Carrier) Unit(unit fight.UnitID) (carried fight.UnitID, ok bool) {
	if unit == 0 {
		return 0, true
	}
	carried, err := c.To.FindUnit(c.From.Unit(unit).Name)
	return carried, err == nil
}

// Value gives an item as a stepcache.Choice does.
func (c Carrier) Value(value fight.Value) (carried fight.Value, ok bool) {
	switch v := value.(type) {
	case fight.UnitID:
		return c.Unit(v)
	case fight.ItemID:
		return stepcache.FirstItem(c.To, c.From.Item(v).Name)
	}
	return value, true
}

// Condition also fails for a field of another type.
func (c Carrier) Condition(plain policy.Condition) (carried Condition, ok bool) {
	if plain.Value, ok = c.Value(plain.Value); !ok || plain.Subject != policy.Field && plain.Subject != policy.OwnField {
		return Condition{Condition: plain}, ok
	}
	from := c.From.Slot(plain.Field)
	if plain.Field.Unit, ok = c.Unit(plain.Field.Unit); !ok {
		return carried, false
	}
	if carried, ok = fieldCondition(c.To, plain.Subject, plain.Field); !ok || c.To.Slot(plain.Field).Kind != from.Kind {
		return carried, false
	}
	carried.Condition = plain
	carried.word, ok = wordOf(c.To.Slot(plain.Field), plain.Value)
	return carried, ok
}

// wordOf gives a value as a slot would hold it.
func wordOf(slot *fight.Slot, value fight.Value) (word int32, ok bool) {
	switch v := value.(type) {
	case int:
		return int32(v), true
	case fight.UnitID:
		return int32(v), true
	case string:
		place := slices.Index(slot.Values, v)
		return int32(place), place >= 0
	}
	if value == true {
		return 1, true
	}
	return 0, true
}
