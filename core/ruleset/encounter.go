package ruleset

import (
	"fmt"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
)

const (
	defaultMaxRounds = 100
	greatestRounds   = 10_000
)

// leadingKeys must come before an encounter's first heading, or TOML puts them in that section.
var leadingKeys = []string{"ruleset", "house", "max_rounds"}

// Encounter is a fight's setup. Its options and sheets are still to be checked against the rules.
type Encounter struct {
	Ruleset   *Ruleset
	Houses    []File
	Options   Table
	MaxRounds int
	Sheets    []Sheet
}

// Sheet describes one unit.
type Sheet struct {
	// Place is where the unit begins.
	problem.Place
	Name, Side string
	// Values holds every other key, "answers" and "tactics" among them.
	Values Table
	// Lacking, if set, is told of each required key that Values lacks. That is then no error: the key
	// takes its default, or else its least value.
	Lacking func(key string, value any)
}

// ReadEncounter reads an encounter by its path relative to from, or as RULESET/NAME, where RULESET is an
// id or a folder.
func (l Library) ReadEncounter(name string, from File, overrides Overrides) (*Encounter, error) {
	file, heir, err := l.findEncounter(name, from)
	if err != nil {
		return nil, err
	}
	if heir != nil && overrides.Ruleset == nil {
		overrides.Ruleset = &Node{Dir: *heir, Value: "."}
	}
	root, err := readTOML(file)
	if err != nil {
		return nil, err
	}
	if l, err = l.Around(file); err != nil {
		return nil, err
	}
	return l.Encounter(root, overrides)
}

// Encounter makes an encounter from a table with the keys of an encounter file.
func (l Library) Encounter(root *Node, overrides Overrides) (*Encounter, error) {
	e, err := l.Draft(root, overrides)
	if err != nil {
		return nil, err
	}
	if len(e.Sheets) == 0 {
		return nil, root.Errorf("the encounter has no units; add a [[unit]] section for each")
	}
	if !slices.ContainsFunc(e.Sheets, func(s Sheet) bool { return s.Side != e.Sheets[0].Side }) {
		return nil, e.Sheets[len(e.Sheets)-1].Errorf("every unit is on the side %q; put some on another", e.Sheets[0].Side)
	}
	return e, nil
}

// Draft is Encounter for one that may still lack units, or a second side.
func (l Library) Draft(root *Node, overrides Overrides) (*Encounter, error) {
	table, err := topTable(root, "the encounter", append([]string{"options", "unit"}, leadingKeys...)...)
	if err != nil {
		return nil, err
	}
	e := &Encounter{MaxRounds: defaultMaxRounds}
	if err := e.findRules(l, root, table, overrides); err != nil {
		return nil, err
	}
	if node := table["max_rounds"]; node != nil {
		if err := e.setMaxRounds(node); err != nil {
			return nil, err
		}
	}
	if e.Options, err = table["options"].Table("options"); err != nil {
		return nil, err
	}
	if err := e.readUnits(table["unit"]); err != nil {
		return nil, err
	}
	for _, setting := range overrides.Settings {
		if err := e.Apply(setting); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Misplaced explains a key that a section does not know, if it belongs at the top of an encounter.
func (t Table) Misplaced(key string) error {
	if !slices.Contains(leadingKeys, key) {
		return nil
	}
	return t[key].Errorf("%s belongs at the top of the encounter file, above every [heading]; move it there", key)
}

func (e *Encounter) setMaxRounds(node *Node) (err error) {
	e.MaxRounds, err = wholeNumber("max_rounds", node, 1, greatestRounds)
	return err
}

func (e *Encounter) findRules(l Library, root *Node, table Table, overrides Overrides) error {
	node := table["ruleset"]
	if overrides.Ruleset != nil {
		node = overrides.Ruleset
	}
	if node == nil {
		return root.Errorf(`the encounter names no ruleset; begin it with ruleset = "NAME" (%s)`, problem.Suggest("", l.IDs()))
	}
	name, err := node.Text("ruleset")
	if err != nil {
		return err
	}
	if e.Ruleset, err = l.Ruleset(name, node.Dir); err != nil {
		return node.Wrap(err)
	}
	houses, err := table["house"].List("house")
	if err != nil {
		return err
	}
	for _, node := range slices.Concat(houses, overrides.Houses) {
		name, err := node.Text("an entry of house")
		if err != nil {
			return err
		}
		file, err := e.Ruleset.House(name, node.Dir)
		if err != nil {
			return node.Wrap(err)
		}
		if !slices.Contains(e.Houses, file) {
			e.Houses = append(e.Houses, file)
		}
	}
	return nil
}

func (e *Encounter) readUnits(list *Node) error {
	nodes, err := list.List("unit")
	if err != nil {
		return list.Wrong("unit", "a list, by heading each unit with [[unit]]")
	}
	for _, node := range nodes {
		sheets, err := Sheets(node)
		if err != nil {
			return err
		}
		for _, sheet := range sheets {
			if err := e.AddSheet(sheet); err != nil {
				return err
			}
		}
	}
	return nil
}

// AddSheet adds a unit, unless its name is taken or its side is another spelling of one.
func (e *Encounter) AddSheet(sheet Sheet) error {
	if len(e.Sheets) == fight.MaxUnits {
		return sheet.Wrap(problem.Limitf("an encounter is limited to %d units; use fewer", fight.MaxUnits))
	}
	name, side := fight.FoldName(sheet.Name), fight.FoldName(sheet.Side)
	for _, other := range e.Sheets {
		if fight.FoldName(other.Name) == name {
			return sheet.Errorf("two units are named %q (the other is at %s); rename one, or use count", sheet.Name, other.Place)
		}
		if other.Side != sheet.Side && fight.FoldName(other.Side) == side {
			return sheet.Errorf("the side %q is spelt %q at %s; spell the two alike", sheet.Side, other.Side, other.Place)
		}
	}
	e.Sheets = append(slices.Clip(e.Sheets), sheet)
	return nil
}

// Sheets reads one unit's table. It follows "sheet" to its file, and "count" makes numbered copies.
func Sheets(node *Node) ([]Sheet, error) {
	table, err := node.Table("a unit")
	if err != nil {
		return nil, err
	}
	if table, err = withSheetFile(table); err != nil {
		return nil, err
	}
	sheet := Sheet{Place: node.Place, Values: table}
	if sheet.Name, err = sheet.takeLabel("name", `name = "Aster"`); err != nil {
		return nil, err
	}
	if sheet.Side, err = sheet.takeLabel("side", `side = "red"`); err != nil {
		return nil, err
	}
	count := 1
	if node := table["count"]; node != nil {
		if n, ok := node.Value.(int); ok && n > fight.MaxUnits {
			return nil, node.Wrap(problem.Limitf("an encounter is limited to %d units; lower the count", fight.MaxUnits))
		}
		if count, err = wholeNumber("count", node, 1, fight.MaxUnits); err != nil {
			return nil, err
		}
		delete(table, "count")
	}
	sheets := slices.Repeat([]Sheet{sheet}, count)
	for i := 0; count > 1 && i < count; i++ {
		sheets[i].Name = fmt.Sprintf("%s %d", sheet.Name, i+1)
	}
	return sheets, nil
}

// withSheetFile returns a copy of a unit's table, laid over the file that it names.
func withSheetFile(table Table) (Table, error) {
	node := table["sheet"]
	if node == nil {
		return table.Over(nil), nil
	}
	name, err := node.Text("sheet")
	if err != nil {
		return nil, err
	}
	root, err := readTOML(node.Dir.Join(name))
	if err != nil {
		return nil, node.Wrap(err)
	}
	base := root.Value.(Table)
	if nested := base["sheet"]; nested != nil {
		return nil, nested.Errorf("a sheet file cannot name another sheet; put the values in this one")
	}
	table = table.Over(base)
	delete(table, "sheet")
	return table, nil
}

func (s Sheet) takeLabel(key, example string) (string, error) {
	node := s.Values[key]
	if node == nil {
		return "", s.Errorf("this unit has no %s; add a line such as %s", key, example)
	}
	delete(s.Values, key)
	return label(key, node)
}

func label(key string, node *Node) (string, error) {
	text, err := node.Label(key)
	if key == "side" && (text == fight.Draw || text == fight.Unfinished) {
		return "", node.Errorf("%q is an outcome, so it cannot name a side; choose another name", text)
	}
	return text, err
}
