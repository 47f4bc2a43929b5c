// Package form turns an encounter into plain values that a form can edit, and those back into its file.
package form

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Draft is an encounter that is being edited.
type Draft struct {
	// File is "" until it has a name. Base is the text that it was read from, or "".
	File    string
	Base    string
	Ruleset string
	Houses  []string
	Units   []Unit
}

// Unit is one [[unit]]. Its keys and words are spelled as the rules declare them, and any others as they were written.
type Unit struct {
	// From is its place among the units of Base, from 1, or 0 for a new one.
	From   int
	Values map[string]any
}

// Editor works on the encounters of the working folder, and writes new keys in Lang.
type Editor struct {
	Library ruleset.Library
	Lang    string
}

var here = ruleset.OnDisk(".")

const mostBytes = 1 << 20

// Index loads a draft's ruleset and house rules. It leaves out any that cannot be loaded, so that the form can switch them off. Text tells of their faults.
func (e Editor) Index(d Draft) (lookup.Index, error) {
	index, err := e.load(d.Ruleset, d.Houses)
	if err == nil {
		return index, nil
	}
	index, err = e.load(d.Ruleset, nil)
	var usable []string
	for _, house := range d.Houses {
		more := append(slices.Clip(usable), house)
		if withHouse, fault := e.load(d.Ruleset, more); fault == nil {
			index, usable = withHouse, more
		}
	}
	return index, err
}

func (e Editor) load(game string, houses []string) (lookup.Index, error) {
	library, err := e.Library.Around(here.Join("new.toml"))
	if err != nil {
		return lookup.Index{}, err
	}
	encounter, err := setup.Flags{Ruleset: game, Houses: houses}.Draft(library)
	if err != nil {
		return lookup.Index{}, err
	}
	return lookup.Load(library, encounter)
}

// Open reads a file of the working folder. Its values need not be right, since the form can mend them.
func (e Editor) Open(name string) (Draft, error) {
	file := here.Join(name)
	if file.Dir() != here {
		return Draft{}, problem.Say("%s is in another folder; start sunaba there to edit it", "%s は別のフォルダにあります。編集するには、そのフォルダで起動してください", file)
	}
	if err := file.CheckSuffix(".toml"); err != nil {
		return Draft{}, err
	}
	d, err := e.read(file)
	d.File = name
	return d, err
}

// Copy gives a new draft with the units of an encounter that a ruleset ships, which is named as RULESET/NAME.
func (e Editor) Copy(name string) (Draft, error) {
	id, stem := path.Split(name)
	d := Draft{Ruleset: strings.TrimSuffix(id, "/")}
	index, err := e.Index(d)
	if err != nil {
		return d, err
	}
	set := index.Ruleset
	file, exists := set.Find("encounters/" + cmp.Or(stem, set.SampleEncounter()) + ".toml")
	if !exists {
		return d, nil
	}
	sample, err := e.read(file)
	if err != nil {
		return d, err
	}
	// It has been parsed once already.
	written, _ := ruleset.ParseEncounterText(file, sample.Base)
	d.Base = e.settingsOf(written.Top, d.Ruleset)
	for _, unit := range sample.Units {
		if side, isWord := unit.Values["side"].(string); isWord {
			unit.Values["side"] = cmp.Or(index.Rules.Catalog().Words[side][e.Lang], side)
		}
		e.nameItems(unit.Values, index.Rules)
		for _, key := range []string{"sheet", "tactics"} {
			if name, isText := unit.Values[key].(string); isText {
				unit.Values[key] = seenFromHere(name, file)
			}
		}
		d.Units = append(d.Units, Unit{Values: unit.Values})
	}
	for _, house := range sample.Houses {
		d.Houses = append(d.Houses, seenFromHere(house, file))
	}
	return d, nil
}

// nameItems gives a unit's own items the names that the ruleset has for them in the editor's language.
func (e Editor) nameItems(values map[string]any, rules *luabind.Rules) {
	for _, value := range values {
		items, _ := value.([]any)
		for _, entry := range items {
			item, _ := entry.(map[string]any)
			if name, isNamed := item["name"].(string); isNamed {
				item["name"] = cmp.Or(rules.Catalog().Words["item."+name][e.Lang], name)
			}
		}
	}
}

// seenFromHere gives the path from the working folder to a file that an encounter names. Any other name stays as it is.
func seenFromHere(name string, encounter ruleset.File) string {
	if named := encounter.Dir().Join(name); named.IsFile() && !named.BuiltIn() {
		return filepath.ToSlash(named.String())
	}
	return name
}

// settingsOf writes the top of an encounter, such as its options, for a copy under a ruleset's name.
func (e Editor) settingsOf(top ruleset.Table, game string) string {
	settings := ruleset.Table{e.engineKey("ruleset"): {Value: game}}
	for key, node := range top {
		table, isTable := node.Value.(ruleset.Table)
		if isEmpty := isTable && len(table) == 0; !isEmpty && key != writtenKey(top, "ruleset") {
			settings[key] = node
		}
	}
	return settings.TOML()
}

func (e Editor) read(file ruleset.File) (d Draft, err error) {
	if d.Base, err = file.Read(mostBytes); err != nil {
		return d, err
	}
	text, err := ruleset.ParseEncounterText(file, d.Base)
	if err != nil {
		return d, err
	}
	node := text.Top[writtenKey(text.Top, "ruleset")]
	if node == nil {
		return d, problem.Say("%s names no ruleset, so it is no encounter; choose another file", "%s にはルールセットの指定がなく、戦闘のファイルではありません。別のファイルを選んでください", file)
	}
	if d.Ruleset, err = node.Text("ruleset"); err != nil {
		return d, err
	}
	houses, err := text.Top[writtenKey(text.Top, "house")].List("house")
	if err != nil {
		return d, err
	}
	for _, house := range houses {
		d.Houses = append(d.Houses, fmt.Sprint(house.Value))
	}
	if !file.BuiltIn() && file.Dir() != here {
		// Its ruleset is the one around it, whatever that is called.
		d.Ruleset = file.Dir().Dir().String() + "/"
	}
	index, err := e.Index(d)
	if err != nil {
		// Read as a whole, the file gives the same fault with its line.
		_, placed := e.Library.ReadEncounter(file.String(), here, ruleset.Overrides{})
		return d, cmp.Or(placed, err)
	}
	for i := 0; i < len(text.Units) && err == nil; i++ {
		var values ruleset.Table
		values, err = respelled(index.Rules, text.Units[i].Value.(ruleset.Table))
		d.Units = append(d.Units, Unit{From: i + 1, Values: plain(values)})
	}
	return d, err
}

// writtenKey gives the spelling that a table has for a key of every game, or "".
func writtenKey(table ruleset.Table, key string) string {
	for written := range table {
		if ruleset.EngineKey(written, key) == key {
			return written
		}
	}
	return ""
}

func respelled(rules *luabind.Rules, unit ruleset.Table) (ruleset.Table, error) {
	e, err := rules.Respelled(&ruleset.Encounter{Sheets: []ruleset.Sheet{{Values: unit}}})
	return e.Sheets[0].Values, err
}

func plain(table ruleset.Table) map[string]any {
	return (&ruleset.Node{Value: table}).Plain().(map[string]any)
}

// Import reads the characters in a text, which name says the kind of. Its report is for the user.
func (e Editor) Import(d Draft, name, text string) (units []Unit, report string, err error) {
	index, err := e.Index(d)
	if err != nil {
		return nil, "", err
	}
	// The form gives each a side.
	imported, err := index.Rules.ImportText(ruleset.OnDisk(name), text, ruleset.Table{"side": {}})
	if err != nil {
		return nil, "", err
	}
	for _, unit := range imported.Units {
		units = append(units, Unit{Values: plain(unit.Values)})
	}
	return units, imported.In(e.Lang), nil
}
