package play

import (
	"cmp"
	"strings"
	"unicode"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// Whole returns the one of names that has part in it, or "" if none has. It fails if several have.
// A part needs a letter, so that a number is never one.
func Whole(part string, names []string) (string, error) {
	folded := text.Name(part)
	if !strings.ContainsFunc(folded, unicode.IsLetter) {
		return "", nil
	}
	var found []string
	for _, name := range names {
		if text.Name(name) == folded {
			return name, nil
		} else if strings.Contains(text.Name(name), folded) {
			found = with(found, name)
		}
	}
	if len(found) > 1 {
		return "", problem.Say("%[1]q could be %[2]s; type more of the name", "「%[1]s」に当たる名前が複数あります（%[3]s）。もう少し長く入力してください",
			part, strings.Join(found, " or "), strings.Join(found, "、"))
	}
	return strings.Join(found, ""), nil
}

// wholeName gives the name of the unit or the group that a part stands for. Any other word stays as it is.
func (s *State) wholeName(part string) (string, error) {
	if s.rules == nil {
		return part, nil
	}
	if s.hasUnit(part) || s.setup.Members(part) != nil {
		return part, nil
	}
	var groups []string
	for _, name := range s.UnitNames() {
		groups = append(groups, cmp.Or(fight.GroupOf(name), name))
	}
	name, err := Whole(part, groups)
	if name == "" && err == nil {
		name, err = Whole(part, s.UnitNames())
	}
	return cmp.Or(name, part), err
}

// wholeKey is wholeName for what a key such as "Aster.hp" begins with.
func (s *State) wholeKey(key string) (string, error) {
	key = text.Unify(key, ".")
	part, rest, hasDot := strings.Cut(key, ".")
	_, _, unknown := s.setup.SplitKey(key)
	if _, isField := s.findField(key); isField || !hasDot || unknown == nil || part == "fight" {
		return key, nil
	}
	name, err := s.wholeName(part)
	return name + "." + rest, err
}

// FindUnit looks one unit up by its name, or by a part of it.
func (s *State) FindUnit(name string) (fight.UnitID, error) {
	if len(s.setup.Sheets) == 0 {
		return 0, s.NeedFight()
	}
	unit, unknown := s.Roster().FindUnit(name)
	if unknown == nil {
		return unit, nil
	}
	whole, err := Whole(name, s.UnitNames())
	if whole == "" {
		return 0, cmp.Or(err, unknown)
	}
	return s.Roster().FindUnit(whole)
}
