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
)

// This file reads the items that a sheet gives a unit.

// readItem gives unit the item that node names or describes, as a value of one of the sheet's keys.
func (r *Rules) readItem(L *lua.LState, key *declaredKey, node *ruleset.Node, unit *fight.Unit) handle.ItemIndex {
	return r.readPartialItem(L, key, node, unit, nil)
}

// readPartialItem is readItem, but tells lacking of each key that the item needs and leaves out. lacking may be nil.
func (r *Rules) readPartialItem(L *lua.LState, key *declaredKey, node *ruleset.Node, unit *fight.Unit, lacking func(string, any)) handle.ItemIndex {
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
	o := keyOwner{Place: node.Place, title: problem.Say("the %s %q", "%s「%s」", problem.Term(kind.name), problem.Term(base)), written: written, values: values, lacking: lacking}
	if kind.defined.entries[base] != nil && written["base"] == nil {
		o.otherMend = problem.Say("write base = %q, to start from the ruleset's", "ルールセットのものを元にするなら ベース = %q と書いてください", problem.Term(base))
	}
	effects := r.readEffects(L, definition, o)
	r.remarkOnLostEffects(extrasOf(unit), definition, o)
	for _, key := range kind.keys {
		if lua.LVAsBool(r.evaluate(L, key.skills, values)) {
			r.vm.Must(L, extrasOf(unit).lendSkill(written, key.name, r.skillNamesOf(kind, base, written)))
		}
		r.readKey(L, key, o)
	}
	if !slices.Contains(kind.keyNames(), "notes") {
		notes, err := readLines(written["notes"], "notes")
		r.vm.Must(L, err)
		values["notes"] = notes
	}
	constants := r.constantsToLua(values)
	for _, key := range kind.keys {
		r.checkKey(L, key, o, constants)
	}
	r.checkKey(L, &declaredKey{name: "effects", check: kind.check}, o, constants)
	if definition.written == nil && !slices.ContainsFunc(effects, r.hasHooks) {
		r.remarkOnIdleItem(extrasOf(unit), kind, node, base)
	}
	sheet := unit.Sheet.(*handle.Sheet)
	unit.Items = append(unit.Items, item)
	sheet.Items = append(sheet.Items, handle.Item{Constants: values, Effects: effects})
	unit.Slots = append(unit.Slots, r.slotsOf(L, kind.name, len(unit.Items), values, written)...)
	return handle.ItemIndex(len(unit.Items))
}

// readEffects lists the effects of an item, and gives it their amounts under "effects".
func (r *Rules) readEffects(L *lua.LState, definition *itemDefinition, o keyOwner) []string {
	given, err := r.effectsOf(o.written["effects"])
	r.vm.Must(L, err)
	amounts := map[string]any{}
	var names []string
	for _, effect := range given {
		amounts[effect.name] = effect.amount
		names = append(append(names, effect.name), r.effects.entries[effect.name].brings...)
	}
	o.values["effects"] = amounts
	if definition.ownEffect != "" {
		names = append(names, definition.ownEffect)
	}
	// An effect that is listed or brought twice still runs once.
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// remarkOnLostEffects is for an item that adds a bonus to its base, and so replaces all of the base's own effects.
func (r *Rules) remarkOnLostEffects(e *extras, base *itemDefinition, o keyOwner) {
	// The base's effects were checked as the rules loaded.
	inBase, _ := r.effectsOf(base.written["effects"])
	amounts := o.values["effects"].(map[string]any)
	hasBonus := slices.ContainsFunc(slices.Collect(maps.Values(amounts)), func(amount any) bool { return amount != true })
	keepsSome := slices.ContainsFunc(inBase, func(effect givenEffect) bool { return amounts[effect.name] != nil })
	if len(inBase) == 0 || !hasBonus || keepsSome {
		return
	}
	name, lost := o.values["name"].(string), fight.Text{}
	for lang, separator := range map[string]string{"en": ", ", "ja": "、"} {
		words := converted(inBase, func(effect givenEffect) string { return r.wordedEffect(effect.name, effect.amount).In(lang) })
		lost[lang] = strings.Join(words, separator)
	}
	e.remarks = append(e.remarks, o.written["effects"].Say("the effects of %[1]s replace those of its base; add %[3]q to keep them",
		"「%[2]s」に 効果 を書くと、ベースの効果はなくなります。残すには 効果 に「%[3]s」も書いてください", name, cmp.Or(r.itemLabel(name), name), lost))
}

func (r *Rules) hasHooks(effect string) bool { return r.effects.entries[effect].hasHooks }

// remarkOnIdleItem is for an item that no rule defines and no effect works for. A house rule may still look for its name.
func (r *Rules) remarkOnIdleItem(e *extras, kind *itemKind, node *ruleset.Node, name string) {
	if !kind.isOpen && kind.idle == nil {
		return
	}
	for file, source := range r.Sources() {
		_, isRulesets := r.ownSources[file]
		isNamed := strings.Contains(source, `"`+name+`"`) || strings.Contains(source, "'"+name+"'")
		if isNamed && !isRulesets {
			return
		}
	}
	e.unused = append(e.unused, name)
	if id := r.itemNamed(kind, name); kind.defined.entries[id] != nil {
		e.remarks = append(e.remarks, node.Say("%q has only the name of the ruleset's, and no effect; write base = %[1]q in place of name",
			"「%s」は名前が同じだけで、効果がありません。名前 の代わりに ベース = %[1]q と書いてください", name))
	} else if kind.idle != nil {
		e.remarks = append(e.remarks, node.Say("%s: %s", "「%s」：%s", name, kind.idle))
	} else {
		e.remarkOnNearMiss(node.Place, name, r.itemSpellings(kind))
	}
}

func (r *Rules) itemSpellings(kind *itemKind) (all []string) {
	for _, id := range kind.defined.names {
		label := kind.defined.entries[id].label
		all = slices.Concat(all, []string{cmp.Or(label["en"], id), cmp.Or(label["ja"], id)}, r.catalog.Also[id])
	}
	return all
}

// resolveItem reads a defined item's name, or a table that may build on one with "base".
func (r *Rules) resolveItem(L *lua.LState, kind *itemKind, node *ruleset.Node, listed bool, owner string) (fight.Item, *itemDefinition, ruleset.Table) {
	written, isTable := node.Value.(ruleset.Table)
	if name, isName := node.Value.(string); isName && kind.isOpen && kind.defined.entries[r.itemNamed(kind, name)] == nil {
		written = ruleset.Table{"name": node}
	} else if isName {
		written = ruleset.Table{"base": node}
	} else if !isTable {
		r.vm.Raise(L, node.Say(`%s is %v; make it a name in quotes, or a table such as { name = "...", ... }`,
			`%sが%vになっています。引用符で囲んだ名前か、{ 名前 = "…", … } のようなテーブルにしてください`, kind.one(), node.Plain()))
	}
	r.vm.Must(L, written.Only(kind.one(), kind.keyNames(itemKeys...)...))
	item, definition := fight.Item{Kind: kind.name}, &itemDefinition{}
	var err error
	if base := written["base"]; base != nil {
		item.Name, err = base.Text("base")
		if err == nil {
			item.Name = r.itemNamed(kind, item.Name)
			definition, err = kind.defined.find(kind.name, item.Name)
		}
		r.vm.Must(L, base.Wrap(err))
		item.Label = definition.label
	}
	switch name := written["name"]; {
	case name != nil:
		item.Name, err = name.Label("name")
		r.vm.Must(L, err)
		item.Label = r.catalog.Words["item."+item.Name]
	case item.Name == "" && listed:
		r.vm.Raise(L, node.Say(`a new %[1]s of %[2]s has no name; add name = "...", or base = "..." to start from one of the ruleset's`,
			`%[2]sの新しい%[1]sに名前がありません。名前 = "…" を足すか、ベース = "…" でルールセットのものを元にしてください`, problem.Term(kind.name), owner))
	case item.Name == "":
		item.Name, item.Label = kind.name, kind.label
	}
	return item, definition, written.Over(definition.written)
}
