package luabind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// itemKeys are the keys of an item that mean the same in every game.
var itemKeys = []string{"name", "base", "effects", "notes"}

// itemKind is a kind of thing that units carry, with the items of that kind that the rules define by name.
type itemKind struct {
	name string
	// label is shown for an item that has no name.
	label fight.Text
	// role is given to the hooks of an item whose definition names no role.
	role    string
	keys    []*declaredKey
	defined registry[*itemDefinition]
	// isOpen lets a sheet name an item that is not defined.
	isOpen bool
	// idle, if not nil, is the warning for an item that has no effect.
	idle fight.Text
	// check, if not nil, gets an item's values and says what is wrong with them.
	check *lua.LFunction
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

// one words an item of the kind, as in "an art".
func (k *itemKind) one() problem.Wording {
	if strings.ContainsRune("aeiou", rune(k.name[0])) {
		return problem.Say("an %s", "%s", problem.Term(k.name))
	}
	return problem.Say("a %s", "%s", problem.Term(k.name))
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

// itemNamed is named, with the other spellings that the rules' words give.
func (r *Rules) itemNamed(kind *itemKind, written string) string {
	return text.Match(kind.named(written), kind.defined.names, func(id string) []string { return r.catalog.Also[id] })
}

// summary stands in for the doc of a defined item: its values, after any Japanese name.
func (r *Rules) summary(kind *itemKind, name string) fight.Text {
	definition := kind.defined.entries[name]
	inJapanese := func(id string) string { return cmp.Or(r.wordOnSheet(id), id) }
	var english, japanese []string
	for _, key := range append(kind.keyNames(), "effects") {
		node := definition.written[key]
		if node == nil {
			continue
		}
		values, isList := node.Plain().([]any)
		if !isList {
			values = []any{node.Plain()}
		}
		words := converted(values, func(value any) string { return inJapanese(fmt.Sprint(value)) })
		if truth, ok := node.Value.(bool); ok {
			words[0] = narrate.Narrator{Catalog: r.catalog, Lang: "ja"}.Value(truth)
		}
		english = append(english, fmt.Sprint(key, " ", node.Plain()))
		japanese = append(japanese, inJapanese(key)+" "+strings.Join(words, "・"))
	}
	return fight.Text{"en": strings.Join(english, ", "), "ja": strings.TrimPrefix(definition.label["ja"]+"："+strings.Join(japanese, "、"), "：")}
}

// declareItemKind is item_kind(name, { keys, role, en, ja, open, idle, check, lent }). It provides a global of that name to define items with.
func (r *Rules) declareItemKind(L *lua.LState) int {
	d := r.declare(L, "item kind", "keys", "role", "en", "ja", "open", "idle", "check", "lent")
	d.checkFreeName(unitScope, fightScope, "sheet_key", "house")
	kind := &itemKind{name: d.name, label: d.wording(), role: d.text("role"), isOpen: d.flag("open"), check: d.function("check")}
	if idle, ok := readText(d.typed("idle", lua.LTTable, lua.LTString)); ok {
		kind.idle = idle
	}
	kind.defined.mend = overrideMend
	keys := d.subtable("keys")
	for _, name := range vm.Keys(keys) {
		key := r.readDescription(L, d.name+" key", name, keys.RawGetString(name), append([]string{"skills"}, keySettings...)...)
		// "before" is left free, because stored rulesets may have a key of that name.
		key.checkFreeName("name", "base", "effects", "list", "owner", "sheet", "en", "ja", "doc", "role", "replace", "adjust", "after")
		declared := key.declaredKey()
		declared.skills = key.typed("skills", lua.LTBool, lua.LTFunction)
		r.roots = append(r.roots, declared.skills)
		kind.keys = append(kind.keys, declared)
	}
	r.itemKinds.registerLendable(d, kind)
	if r.vm.Defined(d.name) && !r.vm.IsLent(d.name) {
		d.failf("a global has that name; choose another")
	}
	define := func(L *lua.LState) int { return r.defineItem(L, kind) }
	if d.flag("lent") {
		r.vm.Lend(d.name, define)
	} else {
		r.vm.ProvideFunctions(vm.Functions{d.name: define})
	}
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
		r.nameModifier(d.name, definition.label)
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

// nameModifier lets the log translate a part of a sum that a hook has named after its item.
func (r *Rules) nameModifier(item string, label fight.Text) {
	if word := "modifier." + item; r.catalog.Words[word] == nil && r.catalog.Words[item] == nil {
		r.catalog.Words[word] = label
	}
}
