package play

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// UnitNames lists the units that are present.
func (s *State) UnitNames() (names []string) {
	if s.rules != nil {
		for _, unit := range s.fight.Units() {
			names = append(names, s.Roster().Unit(unit).Name)
		}
	}
	return names
}

// Add brings a unit into the fight, or gathers it for one that has not begun.
type Add struct {
	// Name is the unit's name, or a file: a sheet in TOML, or one that the rules import.
	Name string
	// Text, if not empty, is what to import, and Name says where it came from.
	Text string
	// Like, if not empty, names a unit whose sheet is copied.
	Like string
	// Settings holds pairs of a key and its value, as they were typed.
	Settings [][2]string
	// Rename, if not empty, is the name for a lone character from a file.
	Rename string
}

// NameTaken refuses a lone character from a file, whose name a unit has already. Add.Rename gives it another.
type NameTaken struct {
	*problem.Phrase
	Name string
}

func (c Add) apply(e *Evening) error {
	if e.rules == nil {
		return ErrNoRuleset
	}
	if e.fight.Outcome() != "" {
		return errOver
	}
	sheets, imported, err := e.sheetsOf(c)
	if err != nil {
		return err
	}
	if len(sheets) == 1 && e.hasUnit(sheets[0].Name) && e.namesLoneCharacter(c) {
		return nameTaken(sheets[0].Name)
	}
	e.tellOfImports(imported)
	grown, err := e.setup.placedByPath(anything)
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		if err := e.join(sheet); err != nil {
			return err
		}
		if err := grown.AddSheet(sheet); err != nil {
			return err
		}
	}
	e.setup.Encounter = *grown
	if e.begun {
		return nil
	}
	for _, sheet := range sheets {
		e.ruled("join", sheet.Name, nil, problem.Say("%s is ready.", "%sの準備ができました。", sheet.Name))
	}
	return e.vary(e.setup, e.asBefore())
}

func (s *State) isFromFile(c Add) bool { return c.Text != "" || s.namesFile(c.Name) }

// namesLoneCharacter reports whether a file holds just one. Among several, the setting "name" picks one instead of renaming it.
func (s *State) namesLoneCharacter(c Add) bool {
	if !s.isFromFile(c) {
		return false
	}
	sheets, _, err := s.sheetsOf(Add{Name: c.Name, Text: c.Text, Settings: [][2]string{{"side", "any"}}})
	return err == nil && len(sheets) == 1
}

func (s *State) hasUnit(name string) bool {
	_, err := s.Roster().FindUnit(name)
	return err == nil
}

func nameTaken(name string) NameTaken {
	return NameTaken{Name: name, Phrase: problem.Say("a unit is named %q already, counting any that has left; add name=… to give the new one another name",
		"「%s」という名前は（外したユニットも含めて）すでに使われています。後ろに 名前=… を足して、別の名前にしてください", name)}
}

// join adds a unit to the fight, and names at once all the keys that its sheet lacks.
func (s *State) join(sheet ruleset.Sheet) error {
	var lacking []string
	sheet.Lacking = func(key string, _ any) { lacking = append(lacking, key) }
	err := s.rules.Add(&s.fight, sheet)
	if lacking != nil {
		return problem.Say("%s needs more values; add %s, or copy a unit with like NAME",
			"%sの値が足りません。%s を足すか、「コピー 名前」でほかのユニットを写してください", sheet.Name, s.keyList(lacking, "=… "))
	}
	return err
}

func (s *State) sheetsOf(n Add) ([]ruleset.Sheet, *ruleset.Import, error) {
	values := ruleset.Table{}
	if n.Like != "" {
		id, err := s.FindUnit(n.Like)
		if err != nil {
			return nil, nil, err
		}
		usable, err := s.setup.placedByPath(func(path string) bool { return s.leftOut[path] == nil })
		if err != nil {
			return nil, nil, err
		}
		values = usable.Sheets[id-1].Values
		values["side"] = &ruleset.Node{Value: usable.Sheets[id-1].Side}
	}
	if node := (&ruleset.Node{Dir: here, Value: n.Name}); s.isFromFile(n) {
		values["sheet"] = node
		delete(values, "name")
	} else {
		values["name"] = node
	}
	var later []ruleset.Setting
	for _, pair := range n.Settings {
		setting, err := s.sheetSetting(pair[0], pair[1])
		if err != nil {
			return nil, nil, err
		}
		if slices.Contains([]string{"name", "side", "count", "sheet"}, setting.Key) {
			values[setting.Key] = setting.Value
		} else {
			later = append(later, setting)
		}
	}
	if n.Rename != "" {
		values["name"] = &ruleset.Node{Value: n.Rename}
	}
	if values["side"] == nil && values["sheet"] == nil {
		return nil, nil, problem.Say("%s has no side; add side=…", "%sの陣営がありません。陣営=… を足してください", n.Name)
	}
	sheets, imported, err := s.importerOf(n, later).Sheets(&ruleset.Node{Value: values})
	for i := range sheets {
		for _, setting := range later {
			if err == nil {
				err = sheets[i].Set(strings.Split(setting.Key, "."), setting.Value)
			}
		}
	}
	if err != nil {
		return nil, nil, err
	}
	s.renumber(sheets)
	e, err := s.rules.Respelled(&ruleset.Encounter{Sheets: sheets})
	if err != nil {
		return nil, nil, err
	}
	return e.Sheets, imported, nil
}

// renumber makes numbered copies go on from those that are already there.
func (s *State) renumber(sheets []ruleset.Sheet) {
	// Copies of one unit are neighbors, and begin at the same place.
	areCopies := func(a, b int) bool {
		return a >= 0 && b < len(sheets) && sheets[a].Place == sheets[b].Place && fight.GroupOf(sheets[a].Name) != ""
	}
	number := 0
	for i := range sheets {
		if !areCopies(i-1, i) {
			number = 0
			if !areCopies(i, i+1) {
				continue
			}
		}
		for isTaken := true; isTaken; {
			number++
			sheets[i].Name = fmt.Sprintf("%s %d", fight.GroupOf(sheets[i].Name), number)
			isTaken = s.hasUnit(sheets[i].Name)
		}
	}
}

// Remove takes a unit out of the fight, or out of those gathered for one.
type Remove struct{ Name string }

func (c Remove) apply(e *Evening) error {
	if len(e.setup.Sheets) == 0 {
		return e.NeedFight()
	}
	id, err := e.FindUnit(c.Name)
	if err != nil {
		return err
	}
	if e.begun {
		return e.fight.Remove(id)
	}
	next := e.setup
	next.Sheets = slices.Concat(next.Sheets[:id-1], next.Sheets[id:])
	name := e.Roster().Unit(id).Name
	e.ruled("leave", name, nil, problem.Say("%s is taken out.", "%sを外しました。", name))
	return e.vary(next, e.asBefore())
}
