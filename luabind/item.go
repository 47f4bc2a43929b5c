package luabind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// itemKeys are the keys of an item that mean the same in every game.
var itemKeys = []string{"name", "base", "effects"}

// itemKind is a kind of thing that units carry, with the items of that kind that the rules define by name.
type itemKind struct {
	name string
	// label is shown for an item that has no name.
	label fight.Text
	// role is given to the hooks of an item whose definition names no role.
	role    string
	keys    []*declaredKey
	defined registry[*itemDefinition]
}

type itemDefinition struct {
	label   fight.Text
	written ruleset.Table
	// ownEffect names the hooks that were given with the item, or is "".
	ownEffect string
}

// keyNames lists others, and then the kind's own keys.
func (k *itemKind) keyNames(others ...string) []string {
	for _, key := range k.keys {
		others = append(others, key.name)
	}
	return others
}

// named returns the defined item that has this id or this name in narration, or else what was written.
// Of several items that share a name in narration, the first is meant.
func (k *itemKind) named(written string) string {
	written = ruleset.EngineKey(written, k.defined.names...)
	if k.defined.entries[written] != nil {
		return written
	}
	labels := func(id string) []string { return slices.Collect(maps.Values(k.defined.entries[id].label)) }
	for _, id := range k.defined.names {
		if text.Match(written, []string{id}, labels) == id {
			return id
		}
	}
	return written
}

// summary stands in for the doc of a defined item: its values, after any Japanese name.
func (k *itemKind) summary(name string) fight.Text {
	definition := k.defined.entries[name]
	var values []string
	for _, key := range append(k.keyNames(), "effects") {
		if node := definition.written[key]; node != nil {
			values = append(values, fmt.Sprint(key, " ", node.Plain()))
		}
	}
	listed := strings.Join(values, ", ")
	return fight.Text{"en": listed, "ja": strings.TrimPrefix(definition.label["ja"]+"："+listed, "：")}
}

// declareItemKind is item_kind(name, { keys, role, en, ja }). It provides a global of that name to define items with.
func (r *Rules) declareItemKind(L *lua.LState) int {
	d := r.declare(L, "item kind", "keys", "role", "en", "ja")
	d.checkFreeName(unitScope, fightScope, "sheet_key", "house")
	kind := &itemKind{name: d.name, label: d.wording(), role: d.text("role")}
	kind.defined.mend = overrideMend
	keys := d.subtable("keys")
	for _, name := range vm.Keys(keys) {
		key := r.readDescription(L, d.name+" key", name, keys.RawGetString(name), keySettings...)
		// "before" is left free, because stored rulesets may have a key of that name.
		key.checkFreeName("name", "base", "effects", "list", "owner", "sheet", "en", "ja", "doc", "role", "replace", "adjust", "after")
		kind.keys = append(kind.keys, key.declaredKey())
	}
	r.itemKinds.register(d, kind)
	if r.vm.Defined(d.name) && !r.vm.IsLent(d.name) {
		d.failf("a global has that name; choose another")
	}
	r.vm.ProvideFunctions(vm.Functions{d.name: func(L *lua.LState) int { return r.defineItem(L, kind) }})
	return 0
}

// defineItem is weapon(name, { ... }) and its like.
func (r *Rules) defineItem(L *lua.LState, kind *itemKind) int {
	// A key that the kind declares, such as "before", is not read as hooks.
	hookKeys := slices.DeleteFunc(slices.Clone(effectKeys), func(key string) bool { return slices.Contains(kind.keyNames(), key) })
	keys := slices.Concat([]string{"en", "ja", "effects"}, hookKeys, kind.keyNames())
	d, definition, changes := redeclare(r, L, &kind.defined, kind.name, keys...)
	if !changes {
		definition = &itemDefinition{label: fight.Text{}, written: ruleset.Table{}}
		kind.defined.register(d, definition)
	}
	maps.Copy(definition.label, d.wording())
	for _, key := range kind.keyNames("effects") {
		if value := d.get(key); value != lua.LNil {
			definition.written[key] = r.vm.Node(L, value)
		}
	}
	if slices.ContainsFunc(hookKeys, d.has) {
		definition.ownEffect = kind.name + " " + d.name
		r.attachEffect(d, &rulebook.Effect{Name: definition.ownEffect, Role: cmp.Or(d.text("role"), kind.role), Kind: kind.name}, hookKeys)
	}
	r.onceLoaded(func() error {
		// A trial reading finds a wrong value or effect even if no unit carries the item.
		_, err := r.effectsOf(definition.written["effects"])
		for _, key := range kind.keys {
			if node := definition.written[key.name]; node != nil && err == nil {
				_, err = key.spec.Check(key.name, node)
			}
		}
		return err
	})
	return 0
}

func (r *Rules) effectsOf(list *ruleset.Node) ([]string, error) {
	nodes, err := list.List("effects")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, node := range nodes {
		name, err := node.Text("an entry of effects")
		if err == nil {
			_, err = r.effects.find("effect", name)
		}
		if err != nil {
			return nil, node.Wrap(err)
		}
		names = append(names, name)
	}
	return names, nil
}

// readItem gives unit the item that node names or describes, as a value of one of the sheet's keys.
func (r *Rules) readItem(L *lua.LState, key *declaredKey, node *ruleset.Node, unit *fight.Unit) handle.ItemIndex {
	kind := r.itemKinds.entries[key.itemKind]
	item, definition, written := r.resolveItem(L, kind, node, key.spec.List, unit.Name)
	// Two of a kind are told apart by a number.
	base := item.Name
	hasSameName := func(other fight.Item) bool { return text.Name(other.Name) == text.Name(item.Name) }
	for n := 2; slices.ContainsFunc(unit.Items, hasSameName); n++ {
		item.Name = fmt.Sprintf("%s %d", base, n)
		r.vm.Charge(L, 100*len(unit.Items))
	}
	values := handle.Constants{"name": item.Name, "list": key.name}
	o := keyOwner{Place: node.Place, title: problem.Say("the %s %q", "%s「%s」", kind.name, base), written: written, values: values}
	if kind.defined.entries[base] != nil && written["base"] == nil {
		o.otherMend = problem.Say("write base = %q, to start from the ruleset's", "ルールセットのものを元にするなら base = %q と書いてください", base)
	}
	for _, key := range kind.keys {
		r.readKey(L, key, o)
	}
	constants := r.constantsToLua(values)
	for _, key := range kind.keys {
		r.checkKey(L, key, o, constants)
	}
	effects, err := r.effectsOf(written["effects"])
	r.vm.Must(L, err)
	if definition.ownEffect != "" {
		effects = append(effects, definition.ownEffect)
	}
	sheet := unit.Sheet.(*handle.Sheet)
	unit.Items = append(unit.Items, item)
	sheet.Items = append(sheet.Items, handle.Item{Constants: values, Effects: effects})
	unit.Slots = append(unit.Slots, r.slotsOf(L, kind.name, len(unit.Items), values, written)...)
	return handle.ItemIndex(len(unit.Items))
}

// resolveItem reads a defined item's name, or a table that may build on one with "base".
func (r *Rules) resolveItem(L *lua.LState, kind *itemKind, node *ruleset.Node, listed bool, owner string) (fight.Item, *itemDefinition, ruleset.Table) {
	written, isTable := node.Value.(ruleset.Table)
	if _, isName := node.Value.(string); isName {
		written = ruleset.Table{"base": node}
	} else if !isTable {
		r.vm.Raise(L, node.Wrong("a "+kind.name, problem.Say(`a name in quotes, or a table such as { name = "...", ... }`,
			`引用符で囲んだ名前か、{ name = "…", … } のようなテーブル`)))
	}
	r.vm.Must(L, r.checkKeys(written, problem.Say("a %s", "%s", kind.name), kind.keyNames(itemKeys...)))
	item, definition := fight.Item{Kind: kind.name}, &itemDefinition{}
	var err error
	if base := written["base"]; base != nil {
		item.Name, err = base.Text("base")
		if err == nil {
			item.Name = kind.named(item.Name)
			definition, err = kind.defined.find(kind.name, item.Name)
		}
		r.vm.Must(L, base.Wrap(err))
		item.Label = definition.label
	}
	switch name := written["name"]; {
	case name != nil:
		item.Name, err = name.Label("name")
		r.vm.Must(L, err)
		item.Label = nil
	case item.Name == "" && listed:
		r.vm.Raise(L, node.Say(`a new %[1]s of %[2]s has no name; add name = "...", or base = "..." to start from one of the ruleset's`,
			`%[2]sの新しい %[1]s に名前がありません。name = "…" を足すか、base = "…" でルールセットのものを元にしてください`, kind.name, owner))
	case item.Name == "":
		item.Name, item.Label = kind.name, kind.label
	}
	return item, definition, written.Over(definition.written)
}
