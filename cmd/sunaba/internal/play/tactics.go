package play

import (
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
)

// Everyone names all the sides at once.
var Everyone = []string{"all", "全員"}

// IsAuto reports whether tactics play a unit.
func (s *State) IsAuto(id fight.UnitID) bool {
	unit := s.Roster().Unit(id)
	if auto, ok := s.auto.Units[unit.Name]; ok {
		return auto
	}
	return s.auto.Sides[unit.Side]
}

// Hand gives a unit, a side or everyone to tactics, or takes them back. A side's newcomers follow it.
type Hand struct {
	Name string
	Auto bool
	// Place is where the name was given, for errors. It may be left out.
	Place problem.Place
}

func (c Hand) apply(e *Evening) error { return c.Place.Wrap(e.hand(c.Name, c.Auto)) }

func (e *Evening) hand(name string, auto bool) error {
	if len(e.setup.Sheets) == 0 {
		return e.NeedFight()
	}
	next := Auto{Sides: map[string]bool{}, Units: map[string]bool{}}
	maps.Copy(next.Sides, e.auto.Sides)
	maps.Copy(next.Units, e.auto.Units)
	var sides []string
	if id, err := e.Roster().FindUnit(name); err == nil {
		next.Units[e.Roster().Unit(id).Name] = auto
	} else if side := e.Word(name, e.Sides()); slices.Contains(e.Sides(), side) {
		sides = []string{side}
	} else if slices.Contains(Everyone, strings.ToLower(name)) {
		sides = e.Sides()
	} else if part, err := Whole(name, e.UnitNames()); err != nil {
		return err
	} else if part != "" {
		next.Units[part] = auto
	} else {
		return problem.Unknown("unit or side", name, slices.Concat(e.UnitNames(), e.Sides(), Everyone[:1]))
	}
	for _, side := range sides {
		next.Sides[side] = auto
	}
	maps.DeleteFunc(next.Units, func(name string, _ bool) bool {
		id, err := e.Roster().FindUnit(name)
		return err != nil || slices.Contains(sides, e.Roster().Unit(id).Side)
	})
	e.auto = next
	e.changed = true
	if !auto {
		e.delegated = nil
	}
	return nil
}
