package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

var effectKeys = []string{"role", string(rulebook.Before), string(rulebook.Replace), string(rulebook.Adjust), string(rulebook.After)}

// declareEffect is effect(name, { role, before, replace, adjust, after }).
func (r *Rules) declareEffect(L *lua.LState) int {
	d := r.declare(L, "effect", effectKeys...)
	r.effects.register(d, struct{}{})
	r.attachEffect(d, &rulebook.Effect{Name: d.name, Role: d.text("role")}, effectKeys)
	return 0
}

// attachEffect adds an effect's hooks to their rules. It reads only the verbs that are among keys.
func (r *Rules) attachEffect(d declaration, e *rulebook.Effect, keys []string) {
	if d.text("role") != "" {
		e.Place = d.place
		r.effectsWithRoles = append(r.effectsWithRoles, e)
	}
	for _, verb := range keys {
		if verb == "role" {
			continue
		}
		hooks := d.subtable(verb)
		if hooks.Len() > 0 {
			d.failf(`%s needs the name of a rule for each function; write %[1]s = { ["rule.name"] = function ... }`, verb)
		}
		for _, ruleName := range vm.Keys(hooks) {
			h := r.newHook(d.L, rulebook.Verb(verb), ruleName, hooks.RawGetString(ruleName))
			h.Effect = e
			r.attach(h)
		}
	}
}

var noCarrier = []lua.LValue{lua.LNil}

// carriers lists the items for which h runs on this subject. A plain hook runs once, for nil.
func (r *Rules) carriers(h *rulebook.Hook, subject lua.LValue) []lua.LValue {
	if h.Effect == nil {
		return noCarrier
	}
	var found []lua.LValue
	roster := r.tx.Roster()
	consider := func(item fight.ItemID) {
		if slices.Contains(handle.SheetOf(roster, item.Owner).Items[item.Index-1].Effects, h.Effect.Name) {
			if carrier := r.handles.ToLua(item); !slices.Contains(found, carrier) {
				found = append(found, carrier)
			}
		}
	}
	visit := func(role string, value lua.LValue) {
		switch id := handle.ID(value).(type) {
		case fight.ItemID:
			consider(id)
		case fight.UnitID:
			if role != h.Effect.Role {
				return
			}
			for i := range roster.Unit(id).Items {
				consider(fight.ItemID{Owner: id, Index: i + 1})
			}
		}
	}
	if table, ok := subject.(*lua.LTable); ok {
		for key, value := range vm.Entries(table) {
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
