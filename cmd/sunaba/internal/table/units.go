package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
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
	t.renumber(sheets)
	return sheets, err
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

// japaneseKeys translates the keys that every unit has.
var japaneseKeys = map[string]string{"名前": "name", "陣営": "side", "数": "count"}

// keyList gives keys of a sheet as they can be typed in each language, each followed by after.
func (t *Table) keyList(keys []string, after string) fight.Text {
	return bilingual(func(lang string) string {
		var list string
		for _, key := range keys {
			if word := t.rules.Catalog().Words[key][lang]; lang == "ja" && word != "" {
				key = word
			}
			list += key + after
		}
		return strings.TrimRight(list, ", ")
	})
}

// sheetSetting reads a key of a sheet and its value as a GM types them: in either language, and a
// list as words with commas.
func (t *Table) sheetSetting(key, value string) (ruleset.Setting, error) {
	keys, path := t.rules.SheetKeys(), strings.Split(key, ".")
	keys["side"] = ruleset.Spec{Values: t.Sides()}
	known := slices.AppendSeq([]string{"name", "count", "sheet"}, maps.Keys(keys))
	slices.Sort(known)
	if english, ok := japaneseKeys[path[0]]; ok {
		path[0] = english
	}
	if path[0] = t.Word(path[0], known); !slices.Contains(known, path[0]) {
		if _, near := problem.Nearest(path[0], known); near {
			return ruleset.Setting{}, problem.Unknown("key", path[0], known)
		}
		return ruleset.Setting{}, problem.Say("unknown key %q; choose from %s", "項目「%s」はありません。次から選んでください：%s", path[0], t.keyList(known, ", "))
	}
	spec := keys[path[0]]
	if len(path) > 1 {
		path[1] = t.Word(path[1], spec.Index)
	}
	key = strings.Join(path, ".")
	if !spec.List || len(path) > 1 || strings.HasPrefix(value, "[") {
		return t.setting(key, value, spec)
	}
	words := []string{value}
	if !strings.HasPrefix(value, "{") {
		words = strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",、，", r) })
	}
	var list []*ruleset.Node
	for _, word := range words {
		entry, err := t.setting(key, word, spec)
		if err != nil {
			return entry, err
		}
		list = append(list, entry.Value)
	}
	return ruleset.Setting{Key: key, Value: &ruleset.Node{Dir: here, Value: list}}, nil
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
