package play

import (
	"maps"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// Everyone names all the sides at once.
var Everyone = []string{"all", "全員"}

// IsAuto reports whether tactics play a unit.
func (t *Table) IsAuto(id fight.UnitID) bool {
	unit := t.Roster().Unit(id)
	if auto, ok := t.auto.Units[unit.Name]; ok {
		return auto
	}
	return t.auto.Sides[unit.Side]
}

// SetAuto hands a unit, a side or everyone to tactics, or takes them back. A side's newcomers follow it.
func (t *Table) SetAuto(name string, auto bool) error {
	if len(t.setup.units) == 0 {
		return t.NeedFight()
	}
	next := savefile.Auto{Sides: map[string]bool{}, Units: map[string]bool{}}
	maps.Copy(next.Sides, t.auto.Sides)
	maps.Copy(next.Units, t.auto.Units)
	var sides []string
	if id, err := t.Roster().FindUnit(name); err == nil {
		next.Units[t.Roster().Unit(id).Name] = auto
	} else if side := t.Word(name, t.Sides()); slices.Contains(t.Sides(), side) {
		sides = []string{side}
	} else if slices.Contains(Everyone, strings.ToLower(name)) {
		sides = t.Sides()
	} else {
		return problem.Unknown("unit or side", name, slices.Concat(t.UnitNames(), t.Sides(), Everyone[:1]))
	}
	for _, side := range sides {
		next.Sides[side] = auto
	}
	maps.DeleteFunc(next.Units, func(name string, _ bool) bool {
		id, err := t.Roster().FindUnit(name)
		return err != nil || slices.Contains(sides, t.Roster().Unit(id).Side)
	})
	t.auto, t.changed = next, true
	if !auto {
		t.delegated = nil
	}
	return nil
}
