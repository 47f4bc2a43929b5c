package play

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// UnitNames lists the units that are present.
func (t *Table) UnitNames() (names []string) {
	if t.rules != nil {
		for _, unit := range t.fight.Units() {
			names = append(names, t.Roster().Unit(unit).Name)
		}
	}
	return names
}

// Newcomer describes a unit to add.
type Newcomer struct {
	// Name is the unit's name, or a sheet file that ends in .toml.
	Name string
	// Like, if not empty, names a unit whose sheet is copied.
	Like string
	// Settings holds pairs of a key and its value, as they were typed.
	Settings [][2]string
}

// Add brings a unit into the fight, or gathers it for one that has not begun.
func (t *Table) Add(n Newcomer) error {
	if t.rules == nil {
		return errNoRuleset
	}
	if t.fight.Outcome() != "" {
		return errOver
	}
	sheets, err := t.sheetsOf(n)
	if err != nil {
		return err
	}
	e, err := t.setup.encounter(skipNothing)
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		var lacking []string
		sheet.Lacking = func(key string, _ any) { lacking = append(lacking, key) }
		if err = t.rules.Add(&t.fight, sheet); err == nil {
			err = e.AddSheet(sheet)
		}
		if lacking != nil {
			return problem.Say("%s needs more values; add %s, or copy a unit with like NAME",
				"%sの値が足りません。%s を足すか、like 名前 でほかのユニットを写してください", sheet.Name, t.keyList(lacking, "=… "))
		} else if err != nil {
			return err
		}
	}
	next := t.setup
	if next.addSheets(sheets); t.begun {
		t.setup = next
		return nil
	}
	for _, sheet := range sheets {
		t.ruled("join", sheet.Name, nil, problem.Say("%s is ready.", "%sの準備ができました。", sheet.Name))
	}
	return t.rebuild(next, t.asBefore())
}

func (t *Table) sheetsOf(n Newcomer) ([]ruleset.Sheet, error) {
	values := ruleset.Table{}
	if n.Like != "" {
		id, err := t.Roster().FindUnit(n.Like)
		if err != nil {
			return nil, err
		}
		values = nodeOf(t.setup.units[id-1], t.Roster().Unit(id).Name, t.asBefore()).Value.(ruleset.Table)
	}
	if node := (&ruleset.Node{Dir: here, Value: n.Name}); ruleset.HasSuffix(n.Name, ".toml") {
		values["sheet"] = node
		delete(values, "name")
	} else {
		values["name"] = node
	}
	var later []ruleset.Setting
	for _, pair := range n.Settings {
		setting, err := t.sheetSetting(pair[0], pair[1])
		if err != nil {
			return nil, err
		}
		if slices.Contains([]string{"name", "side", "count", "sheet"}, setting.Key) {
			values[setting.Key] = setting.Value
		} else {
			later = append(later, setting)
		}
	}
	if values["side"] == nil && values["sheet"] == nil {
		return nil, problem.Say("%s has no side; add side=…", "%sの陣営がありません。side=… を足してください", n.Name)
	}
	sheets, err := ruleset.Sheets(&ruleset.Node{Value: values})
	for i := range sheets {
		for _, setting := range later {
			if err == nil {
				err = sheets[i].Set(strings.Split(setting.Key, "."), setting.Value)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	t.renumber(sheets)
	e, err := t.rules.Respelled(&ruleset.Encounter{Sheets: sheets})
	if err != nil {
		return nil, err
	}
	return e.Sheets, nil
}

// renumber makes numbered copies go on from those that are already there.
func (t *Table) renumber(sheets []ruleset.Sheet) {
	for i, number := 0, 1; len(sheets) > 1 && i < len(sheets); number++ {
		name := fmt.Sprintf("%s %d", sheets[i].Name[:strings.LastIndex(sheets[i].Name, " ")], number)
		if _, err := t.Roster().FindUnit(name); err != nil {
			sheets[i].Name = name
			i++
		}
	}
}

// Remove takes a unit out of the fight, or out of those gathered for one.
func (t *Table) Remove(name string) error {
	if len(t.setup.units) == 0 {
		return t.NeedFight()
	}
	id, err := t.Roster().FindUnit(name)
	if err != nil {
		return err
	}
	if t.begun {
		return t.fight.Remove(id)
	}
	next := t.setup
	next.units = slices.Concat(next.units[:id-1], next.units[id:])
	name = t.Roster().Unit(id).Name
	t.ruled("leave", name, nil, problem.Say("%s is taken out.", "%sを外しました。", name))
	return t.rebuild(next, t.asBefore())
}
