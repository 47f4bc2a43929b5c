package play

import (
	"sunaba/core/fight"
	"sunaba/luabind"
)

// Sheet is all that a front end shows of one unit.
type Sheet struct {
	// View holds only this unit. Before the fight begins, it has no bars, conditions or place from the rules.
	View    View
	Entries []luabind.SheetEntry
	luabind.Character
	// Unused names the skills and items that have no effect in a fight.
	Unused []string
}

// SheetOf describes a unit. It fails if the rule for its status does.
func (s *State) SheetOf(id fight.UnitID) (sheet Sheet, err error) {
	roster := s.Roster()
	unit := Unit{ID: id, Name: roster.Unit(id).Name, Side: roster.Unit(id).Side}
	if s.isPresent(id) && s.begun {
		unit.Modifier = s.fight.View().OneOff(id)
		unit.Status, err = s.fight.Status(id)
	}
	return Sheet{
		View:    View{Units: []Unit{s.withEvening(unit)}, Wait: Wait{Narrator: s.Narrator("")}},
		Entries: s.rules.SheetEntries(roster, id), Character: luabind.CharacterOf(roster, id), Unused: s.rules.Unused(roster, id),
	}, err
}

func (s *State) isPresent(unit fight.UnitID) bool { return s.fight.View().Present(unit) }
