package ruleset

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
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
	// Imports tells of each file of another program that a unit named as its sheet.
	Imports []*Import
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

	// layers are the tables that Values was made from, lowest first, and edits the later calls of Set.
	// Respelled makes Values again from them. Both are nil if Values came from neither.
	layers []Table
	edits  []edit
}

var errTooManyUnits = problem.Limit(problem.Say("an encounter is limited to %d units; use fewer, or lower the count",
	"ユニットは%d体までです。ユニットか 数 を減らしてください", fight.MaxUnits))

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
		return nil, root.Say("the encounter has no units; add a [[unit]] section for each",
			"ユニットがいません。1体ごとに [[ユニット]] の見出しを足してください")
	}
	if !e.hasTwoSides() {
		return nil, e.Sheets[len(e.Sheets)-1].Say("every unit is on the side %q; put some on another",
			"全員が陣営「%s」です。何体かを別の陣営にしてください", e.Sheets[0].Side)
	}
	return e, nil
}

// Draft is like Encounter, but the encounter may still lack units, or a second side.
func (l Library) Draft(root *Node, overrides Overrides) (*Encounter, error) {
	table, err := topTable(root, problem.Say("the encounter", "戦闘ファイル"), append([]string{"options", "unit"}, leadingKeys...)...)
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
	if err := e.readUnits(table["unit"], l.importerFor(e)); err != nil {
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
	if !slices.Contains(leadingKeys, EngineKey(key, leadingKeys...)) {
		return nil
	}
	return t[key].Say("%s belongs at the top of the encounter file, above every [heading]; move it there",
		"%s は戦闘ファイルの先頭に書く項目です。どの [見出し] よりも上に移してください", term(key))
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
		return root.Say(`the encounter names no ruleset; begin it with ruleset = "NAME" (%s)`,
			`ルールセットの指定がありません。先頭に ルールセット = "名前" と書いてください（%s）`, problem.Suggest("", l.IDs()))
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

func (e *Encounter) readUnits(list *Node, importer Importer) error {
	nodes, err := list.List("unit")
	if err != nil {
		return list.Wrong("unit", problem.Say("a list, by heading each unit with [[unit]]", "各ユニットの見出しが [[ユニット]] のリスト"))
	}
	for _, node := range nodes {
		sheets, imported, err := importer.Sheets(node)
		if err != nil {
			return err
		}
		if imported != nil {
			e.Imports = append(e.Imports, imported)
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
		return sheet.Wrap(errTooManyUnits)
	}
	name, side := text.Name(sheet.Name), text.Name(sheet.Side)
	for _, other := range e.Sheets {
		if text.Name(other.Name) == name {
			return sheet.Say("two units are named %q (the other is at %s); rename one, or use count",
				"「%s」という名前のユニットが2体います（もう1体は %s）。名前を変えるか、数 を使ってください", sheet.Name, other.Place)
		}
		if other.Side != sheet.Side && text.Name(other.Side) == side {
			return sheet.Say("the side %q is spelt %q at %s; spell the two alike",
				"陣営「%s」が「%s」とも書かれています（%s）。表記を揃えてください", sheet.Side, other.Side, other.Place)
		}
	}
	e.Sheets = append(slices.Clip(e.Sheets), sheet)
	return nil
}

// Sheets reads one unit's table. It follows "sheet" to its TOML file, and "count" makes numbered copies.
func Sheets(node *Node) ([]Sheet, error) {
	sheets, _, err := Importer(nil).Sheets(node)
	return sheets, err
}

// copiesOf lays tables over one another, lowest first, and makes as many units of them as their count says.
func copiesOf(place problem.Place, layers ...Table) (_ []Sheet, err error) {
	sheet := Sheet{Place: place, layers: layers}
	for _, layer := range sheet.layers {
		sheet.Values = layer.Over(sheet.Values)
	}
	if sheet.Name, err = sheet.takeLabel("name", problem.Say(`name = "Aster"`, `名前 = "アカネ"`)); err != nil {
		return nil, err
	}
	if sheet.Side, err = sheet.takeLabel("side", problem.Say(`side = "red"`, `陣営 = "味方"`)); err != nil {
		return nil, err
	}
	count := 1
	if node := sheet.take("count"); node != nil {
		if n, ok := node.Value.(int); ok && n > fight.MaxUnits {
			return nil, node.Wrap(errTooManyUnits)
		}
		if count, err = wholeNumber("count", node, 1, fight.MaxUnits); err != nil {
			return nil, err
		}
	}
	sheets := slices.Repeat([]Sheet{sheet}, count)
	for i := range sheets {
		sheets[i].Name = memberName(sheet.Name, i, count)
	}
	return sheets, nil
}

// take removes a key, and returns its node or nil.
func (s Sheet) take(key string) *Node {
	node := s.Values[key]
	delete(s.Values, key)
	for _, layer := range s.layers {
		delete(layer, key)
	}
	return node
}

func (s Sheet) takeLabel(key string, example problem.Wording) (string, error) {
	node := s.take(key)
	if node == nil {
		if near, ok := problem.Nearest(key, s.Values.Keys()); ok {
			return "", s.Say("this unit has no %s; add a line such as %s, or mend %q at %s if that was meant",
				"このユニットには %s がありません。%s のような行を足すか、書き間違いなら「%s」（%s）を直してください", term(key), example, near, s.Values[near].Place)
		}
		return "", s.Say("this unit has no %s; add a line such as %s",
			"このユニットには %s がありません。%s のような行を足してください", term(key), example)
	}
	return label(key, node)
}

func label(key string, node *Node) (string, error) {
	name, err := node.Label(key)
	if key == "side" && slices.Contains([]string{fight.Draw, fight.Unfinished, "引き分け", "未決着"}, text.Name(name)) {
		return "", node.Say("%q is an outcome, so it cannot name a side; choose another name",
			"「%s」は戦闘の結果を表す語なので、陣営の名前にできません。別の名前にしてください", name)
	}
	return name, err
}
