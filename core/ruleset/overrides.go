package ruleset

import (
	"slices"
	"strconv"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Overrides holds changes to an encounter from flags or a script.
type Overrides struct {
	// Ruleset, if set, replaces the encounter's. Houses load after its own.
	Ruleset *Node
	Houses  []*Node
	// Settings are applied in order, so the last wins.
	Settings []Setting
}

// WithoutUnits returns o without the settings that are about a unit.
func (o Overrides) WithoutUnits() Overrides {
	o.Settings = slices.DeleteFunc(slices.Clone(o.Settings), func(s Setting) bool { return strings.Contains(s.Key, ".") })
	return o
}

// Setting gives a value to an option ("critical"), to "max_rounds" or to a key of a sheet
// ("Aster.hp", "Aster.attack.body", "Aster.weapons.1.damage"). In place of a unit's name it takes any that
// Encounter.Members does, and "Husk.count" changes the size of a group.
type Setting struct {
	Key   string
	Value *Node
	// Written is the value as it was typed, if it came from ParseSetting.
	Written string
}

// ParseSetting reads KEY=VALUE. The value is TOML, or else plain text.
func ParseSetting(setting string, place problem.Place) (Setting, error) {
	// A name may hold ＝ or 。, as ジャン＝ジャック does. So a plain = is looked for first, and 。 is no dot.
	key, written, ok := strings.Cut(setting, "=")
	if !ok {
		key, written, ok = text.Cut(setting, '=')
	}
	key, written = strings.ReplaceAll(strings.TrimSpace(key), "．", "."), strings.TrimSpace(written)
	if !ok || key == "" || written == "" {
		return Setting{}, place.Say("expected KEY=VALUE; write an option or Unit.key, then = and its value",
			"「項目=値」の形になっていません。オプションか ユニット.項目 の後に、= と値を書いてください")
	}
	node := &Node{Place: place, Dir: OnDisk("."), Value: written}
	if root, fault := parseTOML("v="+written, *node, false); fault == nil && len(root.Value.(Table)) == 1 {
		node = root.Value.(Table)["v"]
	}
	return Setting{key, node, written}, nil
}

// Apply makes a setting. It changes nothing that a copy of e shares.
func (e *Encounter) Apply(setting Setting) error {
	if EngineKey(setting.Key, "max_rounds") == "max_rounds" {
		return e.setMaxRounds(setting.Value)
	}
	if !strings.Contains(setting.Key, ".") {
		latest := *setting.Value
		for _, other := range e.Options {
			latest.precedence = max(latest.precedence, other.precedence+1)
		}
		e.Options = Table{setting.Key: &latest}.Over(e.Options)
		return nil
	}
	name, rest, err := e.SplitKey(setting.Key)
	if err != nil {
		return setting.Value.Wrap(err)
	}
	if IsCount(rest) {
		return e.recount(name, setting.Value)
	}
	members, sheets := e.Members(name), slices.Clone(e.Sheets)
	for at := range sheets {
		if !slices.Contains(members, sheets[at].Name) {
			continue
		}
		if err := sheets[at].Set(strings.Split(rest, "."), setting.Value); err != nil {
			return err
		}
	}
	e.Sheets = sheets
	return nil
}

// edit is one call of Set.
type edit struct {
	path  []string
	value *Node
}

// Set gives a value to the key at a path, such as "weapons", "1", "damage".
func (s *Sheet) Set(path []string, value *Node) (err error) {
	path = append([]string{EngineKey(path[0], unitKeys...)}, path[1:]...)
	if len(path) == 1 && path[0] == "side" {
		s.Side, err = label("side", value)
		return err
	}
	changed, err := s.Values.with(path, value)
	if err != nil {
		return err
	}
	if s.layers == nil {
		s.layers = []Table{s.Values}
	}
	s.Values = changed
	s.edits = append(slices.Clip(s.edits), edit{path, value})
	return nil
}

// with returns a copy of t with value at path.
func (t Table) with(path []string, value *Node) (Table, error) {
	changed, err := withValue(value.holding(t), path, value)
	if err != nil {
		return nil, err
	}
	return changed.Value.(Table), nil
}

// withValue returns a copy of node, which may be nil, with value at path.
func withValue(node *Node, path []string, value *Node) (*Node, error) {
	if len(path) == 0 {
		return value, nil
	}
	if node == nil {
		node = value.holding(Table{})
		if text.Formula(path[0]) == "1" {
			node.Value = []*Node{}
		}
	}
	switch held := node.Value.(type) {
	case string:
		// It may name an item. Respelled refuses any other text.
		return withValue(node.holding(Table{"base": node}), path, value)
	case Table:
		child, err := withValue(held[path[0]], path[1:], value)
		table := held.Over(nil)
		table[path[0]] = child
		return node.holding(table), err
	case []*Node:
		at, err := strconv.Atoi(text.Formula(path[0]))
		if err != nil || at < 1 || at > len(held)+1 {
			return nil, value.Say("%q is not a place in the list; give a number from 1 to %d, the last to add an entry",
				"「%s」はリストの位置ではありません。1から%dの番号を指定してください（最後の番号は追加です）", path[0], len(held)+1)
		}
		list := append(slices.Clone(held), nil)
		list[at-1], err = withValue(list[at-1], path[1:], value)
		return node.holding(list[:max(at, len(held))]), err
	}
	return nil, errNoPart(node, path[0], value)
}

func errNoPart(node *Node, part string, value *Node) error {
	return value.Say("%s has no part %q; set the whole value instead",
		"%sに「%s」という部分はありません。値全体を指定してください", node.describe(), part)
}
