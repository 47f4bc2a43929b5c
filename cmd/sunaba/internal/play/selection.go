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

func (c Selection) has(unit *fight.Unit) bool {
	if isIn, ok := c.Units[unit.Name]; ok {
		return isIn
	}
	return c.Sides[unit.Side]
}

// reselect returns a selection with a unit, a group, a side or everyone put in it, or taken out.
func (s *State) reselect(old Selection, name string, isIn bool) (Selection, error) {
	if len(s.setup.Sheets) == 0 {
		return old, s.NeedFight()
	}
	next := Selection{Sides: map[string]bool{}, Units: map[string]bool{}}
	maps.Copy(next.Sides, old.Sides)
	maps.Copy(next.Units, old.Units)
	var sides []string
	if id, err := s.Roster().FindUnit(name); err == nil {
		next.Units[s.Roster().Unit(id).Name] = isIn
	} else if side := s.Word(name, s.Sides()); slices.Contains(s.Sides(), side) {
		sides = []string{side}
	} else if slices.Contains(Everyone, strings.ToLower(name)) {
		sides = s.Sides()
	} else if members := s.Members(name); len(members) > 0 {
		for _, member := range members {
			next.Units[member] = isIn
		}
	} else if part, err := Whole(name, s.UnitNames()); err != nil {
		return old, err
	} else if part != "" {
		next.Units[part] = isIn
	} else {
		return old, problem.Unknown("unit or side", name, slices.Concat(s.UnitNames(), s.Sides(), Everyone[:1]))
	}
	for _, side := range sides {
		next.Sides[side] = isIn
	}
	maps.DeleteFunc(next.Units, func(name string, _ bool) bool {
		id, err := s.Roster().FindUnit(name)
		return err == nil && slices.Contains(sides, s.Roster().Unit(id).Side)
	})
	return next, nil
}
