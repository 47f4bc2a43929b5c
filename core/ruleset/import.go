package ruleset

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Importer reads a file that another program wrote. given holds the keys that are written beside its name,
// which the file therefore need not have.
type Importer func(file File, given Table) (*Import, error)

// Import is what was read from a file of another program. As a problem.Wording, it is the report for the user.
type Import struct {
	File   string
	Format problem.Wording
	Units  []ImportedUnit
	// Skipped tells of what belongs to no unit, such as a row of totals.
	Skipped []problem.Wording
}

// ImportedUnit is one character of an Import.
type ImportedUnit struct {
	problem.Place
	Name string
	// Values has the keys of a unit in an encounter.
	Values                 Table
	Took, Skipped, Missing []problem.Wording
}

// In implements problem.Wording.
func (i *Import) In(lang string) string {
	lines := []string{problem.Say("Read %s (%s).", "%s（%s）を読み込みました。", i.File, i.Format).In(lang)}
	say := func(en, ja string, args ...any) { lines = append(lines, problem.Say(en, ja, args...).In(lang)) }
	for _, skipped := range i.Skipped {
		say("  left out: %s", "  省略：%s", skipped)
	}
	for _, unit := range i.Units {
		var took []string
		for _, part := range unit.Took {
			took = append(took, part.In(lang))
		}
		say("  %s: took %s", "  %s：%sを取り込みました", unit.Name, strings.Join(took, problem.Say(", ", "、").In(lang)))
		for _, skipped := range unit.Skipped {
			say("    left out: %s", "    省略：%s", skipped)
		}
		for _, missing := range unit.Missing {
			say("    missing: %s", "    不足：%s", missing)
		}
	}
	return strings.Join(lines, "\n")
}

// WithImporter returns a library whose encounters may name files of other programs as sheets. importerOf is
// called at most once for an encounter, when that has its ruleset, house rules and options.
func (l Library) WithImporter(importerOf func(*Encounter) (Importer, error)) Library {
	l.importerOf = importerOf
	return l
}

func (l Library) importerFor(e *Encounter) Importer {
	if l.importerOf == nil {
		return nil
	}
	open := sync.OnceValues(func() (Importer, error) { return l.importerOf(e) })
	return func(file File, given Table) (*Import, error) {
		importer, err := open()
		if err != nil {
			return nil, err
		}
		return importer(file, given)
	}
}

// Sheets reads one unit's table, as the function Sheets does, and gives a sheet file that is not TOML to the importer.
// Of a file with several characters it takes the one that the table names, or else all. imported is nil for TOML.
func (importer Importer) Sheets(node *Node) (sheets []Sheet, imported *Import, err error) {
	table, err := unitTable(node)
	if err != nil {
		return nil, nil, err
	}
	path := table["sheet"]
	if path == nil {
		sheets, err = copiesOf(node.Place, table)
		return sheets, nil, err
	}
	delete(table, "sheet")
	name, err := path.Text("sheet")
	if err != nil {
		return nil, nil, err
	}
	var units []ImportedUnit
	if file := path.Dir.Join(name); importer == nil || HasSuffix(name, ".toml") {
		units, err = readSheetFile(file)
	} else if imported, err = importer(file, table); err == nil {
		units = imported.Units
	}
	if err == nil {
		units, err = named(units, table["name"])
	}
	if err != nil {
		return nil, nil, path.Wrap(err)
	}
	if imported != nil {
		imported.Units = units
	}
	for _, unit := range units {
		place := node.Place
		if len(units) > 1 {
			place = unit.Place
		}
		copies, err := copiesOf(place, maps.Clone(unit.Values), maps.Clone(table))
		if err != nil {
			return nil, nil, err
		}
		sheets = append(sheets, copies...)
	}
	return sheets, imported, nil
}

// unitTable returns a copy of a unit's table, with the keys of every game in English.
func unitTable(node *Node) (Table, error) {
	table, err := node.Table("a unit")
	if err != nil {
		return nil, err
	}
	return table.withEngineKeys(unitKeys...)
}

// named picks one of several units by a name, which may be nil. A unit that stands alone is only renamed by it.
func named(units []ImportedUnit, node *Node) ([]ImportedUnit, error) {
	if node == nil || len(units) == 1 {
		return units, nil
	}
	name, err := node.Label("name")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, unit := range units {
		if text.Name(unit.Name) == text.Name(name) {
			return []ImportedUnit{unit}, nil
		}
		names = append(names, unit.Name)
	}
	return nil, node.Say("%s holds several characters, and none is named %q; %s", "%s には複数のキャラクターがいますが、「%s」はいません。%s",
		units[0].File, name, problem.Suggest(name, names))
}

// readSheetFile reads TOML that holds one unit's keys, or nothing but [[unit]] sections.
func readSheetFile(file File) ([]ImportedUnit, error) {
	root, err := readTOML(file)
	if err != nil {
		return nil, err
	}
	nodes := []*Node{root}
	if top := root.Value.(Table); len(top) == 1 {
		key := slices.Collect(maps.Keys(top))[0]
		if list, _ := top[key].Value.([]*Node); EngineKey(key, "unit") == "unit" {
			if nodes = list; len(list) == 0 {
				return nil, top[key].Say("a sheet file holds one unit's keys with no heading, or [[unit]] sections; remove this line",
					"シートのファイルには、1体分の項目を見出しなしで書くか、[[ユニット]] の見出しで書きます。この行を消してください")
			}
		}
	}
	units := make([]ImportedUnit, len(nodes))
	for i, node := range nodes {
		table, err := unitTable(node)
		if err != nil {
			return nil, err
		}
		if nested := table["sheet"]; nested != nil {
			return nil, nested.Say("a sheet file cannot name another sheet; put the values in this one",
				"シートのファイルから別のシートは指定できません。値をこのファイルに書いてください")
		}
		units[i] = ImportedUnit{Place: node.Place, Values: table}
		if name := table["name"]; name != nil {
			units[i].Name, _ = name.Value.(string)
		}
	}
	return units, nil
}
