package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

var effectKeys = []string{"role", string(rulebook.Before), string(rulebook.Replace), string(rulebook.Adjust), string(rulebook.After)}

// anyRole is the role of hooks that run for each item in the fight that carries them, whatever the subject.
const anyRole = "*"

type effect struct {
	// amount is nil for an effect that takes none.
	amount *ruleset.Spec
	// units holds what may follow a whole amount without changing it, such as "d6" for a number of dice.
	units []string
	// leads holds what may come just before the amount, such as "for" for a duration.
	leads    []string
	hasHooks bool
	// brings names the effects whose hooks an item gets with this one. Such an effect isBrought, and is not suggested to sheets.
	brings    []string
	isBrought bool
}

// declareEffect is effect(name, { en, ja, also, amount, brings, role, before, replace, adjust, after }).
func (r *Rules) declareEffect(L *lua.LState) int {
	d := r.declare(L, "effect", slices.Concat(effectKeys, []string{"en", "ja", "also", "amount", "brings"})...)
	e := &effect{hasHooks: slices.ContainsFunc(effectKeys[1:], d.has)}
	if d.has("amount") {
		amount := r.readDescription(L, "amount of", d.name, d.get("amount"), "kind", "min", "max", "units", "leads")
		amount.choice("kind", "integer", "number", "dice")
		e.amount, e.units = new(amount.spec()), converted(amount.words("units"), foldEffect)
		e.leads = converted(amount.words("leads"), foldEffect)
	}
	e.brings = d.words("brings")
	for _, name := range e.brings {
		brought, err := r.effects.find("effect", name)
		d.must(d.wrap(err))
		brought.isBrought = true
	}
	r.effects.register(d, e)
	d.declareWord()
	r.attachEffect(d, &rulebook.Effect{Name: d.name, Role: d.text("role")}, effectKeys)
	return 0
}

// attachEffect adds an effect's hooks to their rules. It reads only the verbs that are among keys.
func (r *Rules) attachEffect(d declaration, e *rulebook.Effect, keys []string) {
	if d.text("role") != "" && e.Role != anyRole {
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
	carried := r.itemsWith(h.Effect)
	if len(carried) == 0 && r.observer.surveyor == nil {
		return nil
	}
	if h.Effect.Role == anyRole {
		return converted(carried, func(id fight.ItemID) lua.LValue { return r.handles.Whole(id.Owner, id.Index) })
	}
	var found []lua.LValue
	visit := func(hasRole bool, value lua.LValue) {
		unit, item := handle.Numbers(value)
		for _, id := range carried {
			if id.Owner == unit && (id.Index == item || (item == 0 && hasRole)) {
				if carrier := lua.LValue(r.handles.Whole(unit, id.Index)); !slices.Contains(found, carrier) {
					found = append(found, carrier)
				}
			}
		}
	}
	if table, ok := subject.(*lua.LTable); ok {
		for key, value := range vm.Entries(table) {
			if value.Type() == lua.LTUserData {
				r.vm.NoteRead(table, key)
				visit(key.String() == h.Effect.Role, value)
			}
		}
	} else {
		visit(h.Effect.Role == "unit", subject)
	}
	return found
}

// carriedEffects holds the items of one roster by the effects that they carry.
type carriedEffects struct {
	roster *fight.Roster
	items  map[string][]fight.ItemID
}

// itemsWith lists the items in the running fight that carry an effect, in the order of the roster.
func (r *Rules) itemsWith(effect *rulebook.Effect) []fight.ItemID {
	if roster := r.tx.Roster(); r.carried.roster != roster {
		r.carried = carriedEffects{roster, map[string][]fight.ItemID{}}
		for unit := fight.UnitID(1); int(unit) <= roster.Len(); unit++ {
			for i, item := range handle.SheetOf(roster, unit).Items {
				for _, name := range item.Effects {
					r.carried.items[name] = append(r.carried.items[name], fight.ItemID{Owner: unit, Index: i + 1})
				}
			}
		}
	}
	return r.carried.items[effect.Name]
}
