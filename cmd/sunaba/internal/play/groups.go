package play

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Members lists the units in the fight that a name stands for: one unit, the numbered copies of one, or a side.
func (s *State) Members(name string) []string {
	present := s.UnitNames()
	return slices.DeleteFunc(s.setup.Members(name), func(member string) bool { return !slices.Contains(present, member) })
}

// Names lists all that Members has some unit for.
func (s *State) Names() []string {
	return slices.DeleteFunc(s.setup.Names(), func(name string) bool { return len(s.Members(name)) == 0 })
}

// FindUnits is Members, but fails if there are none. It also takes a part of a name, and the whole name of a unit that has left.
func (s *State) FindUnits(name string) (units []fight.UnitID, err error) {
	if name, err = s.wholeName(name); err != nil {
		return nil, err
	}
	if unit, err := s.Roster().FindUnit(name); err == nil {
		return []fight.UnitID{unit}, nil
	}
	for _, member := range s.Members(name) {
		unit, _ := s.Roster().FindUnit(member)
		units = append(units, unit)
	}
	if units == nil {
		return nil, problem.Unknown("unit", name, s.Names())
	}
	return units, nil
}

// keysFor gives a key for each unit that it is about, if it begins with the name of a group or a side. Otherwise it gives the key itself.
func (s *State) keysFor(key string) (keys []string, err error) {
	name, rest, unknown := s.setup.SplitKey(key)
	namesUnits := unknown == nil
	if _, isField := s.findField(key); isField || !namesUnits {
		return []string{key}, nil
	}
	units, err := s.FindUnits(name)
	for _, unit := range units {
		keys = append(keys, s.Roster().Unit(unit).Name+"."+rest)
	}
	return keys, err
}

// namesSeveral reports that a key begins with a side or a group, however many of its units are left.
func (s *State) namesSeveral(key string) bool {
	name, _, unknown := s.setup.SplitKey(key)
	_, noUnit := s.Roster().FindUnit(name)
	return unknown == nil && noUnit != nil
}

// sizeOf counts the units in the fight that have a group's name, with a number or without.
func (s *State) sizeOf(group string) (size int) {
	for _, name := range s.UnitNames() {
		if fight.IsInGroup(name, group) {
			size++
		}
	}
	return size
}

// countedBy returns the name of the group whose count a key is.
func (s *State) countedBy(key string) (group string, found bool) {
	name, rest, err := s.setup.SplitKey(key)
	return name, err == nil && ruleset.IsCount(rest)
}

// recount has the last units of a group leave, or copies of its first join.
func (s *State) recount(group, value string) error {
	if s.fight.Outcome() != "" {
		return errOver
	}
	setting, err := s.setting(group+".count", value, ruleset.Spec{})
	if err != nil {
		return err
	}
	s.ruled("sheet", setting.Key, setting.Value.Plain(), problem.Say("Set by hand: %s = %s", "手動で変更：%s = %s", wordedKey(s.Narrator(""), setting.Key), value))
	return s.makeSetting(s.setup, setting, setting.Key)
}
