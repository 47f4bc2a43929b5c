package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// effect is a bundle of hooks that run only for the items that carry it.
type effect struct {
	name string
	// role, if set, also makes it run whenever the item's owner is that entry of the subject.
	role string
	// kind is that of the item that it belongs to, or "" if any item may take it.
	kind  string
	place problem.Place
}

var effectKeys = []string{"role", string(beforeVerb), string(replaceVerb), string(adjustVerb), string(afterVerb)}

// declareEffect is effect(name, { role, before, replace, adjust, after }).
func (r *Rules) declareEffect(L *lua.LState) int {
	d := r.declare(L, "effect", effectKeys...)
	d.must(r.effects.add("effect", d.name, d.place, struct{}{}))
	r.attachEffect(d, &effect{name: d.name, role: d.text("role")}, effectKeys)
	return 0
}

// attachEffect reads those of effectKeys that are among keys.
func (r *Rules) attachEffect(d declaration, e *effect, keys []string) {
	if role := d.text("role"); role != "" {
		e.place, r.effectsWithRoles = d.place, append(r.effectsWithRoles, e)
	}
	for _, v := range []verb{beforeVerb, replaceVerb, adjustVerb, afterVerb} {
		if !slices.Contains(keys, string(v)) {
			continue
		}
		hooks := d.subtable(string(v))
		if hooks.Len() > 0 {
			d.failf(`%s needs the name of a rule for each function; write %[1]s = { ["rule.name"] = function ... }`, v)
		}
		for _, ruleName := range vm.Keys(hooks) {
			h := r.newHook(d.L, v, ruleName, hooks.RawGetString(ruleName))
			h.effect = e
			r.attach(h)
		}
	}
}

var noCarrier = []lua.LValue{lua.LNil}

// carriers lists the items for which h runs on this subject. A plain hook runs once, for nil.
func (r *Rules) carriers(h *hook, subject lua.LValue) []lua.LValue {
	if h.effect == nil {
		return noCarrier
	}
	var found []lua.LValue
	roster := r.tx.Roster()
	consider := func(item fight.ItemID) {
		if slices.Contains(handle.SheetOf(roster, item.Owner).Items[item.Index-1].Effects, h.effect.name) {
			if carrier := r.handles.ToLua(item); !slices.Contains(found, carrier) {
				found = append(found, carrier)
			}
		}
	}
	visit := func(role string, value lua.LValue) {
		switch plain, _ := r.handles.Plain(value); id := plain.(type) {
		case fight.ItemID:
			consider(id)
		case fight.UnitID:
			for i := 0; role == h.effect.role && i < len(roster.Unit(id).Items); i++ {
				consider(fight.ItemID{Owner: id, Index: i + 1})
			}
		}
	}
	if table, ok := subject.(*lua.LTable); ok {
		for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
			if value.Type() == lua.LTUserData {
				r.vm.NoteRead(table, key)
				visit(key.String(), value)
			}
		}
	} else {
		visit("unit", subject)
	}
	return found
}
