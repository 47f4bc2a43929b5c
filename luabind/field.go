package luabind

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

const (
	unitScope  = "unit"
	fightScope = "fight"
)

type field struct {
	fight.Field
	// scopes holds unitScope, fightScope or kinds of item.
	scopes []string
	index  []string
	// Each of these is a value, or a function of the owner's constants. A bound may also be the name of a constant.
	start, min, max lua.LValue
	place           problem.Place
	// only, if not nil, says from an owner's constants whether it has the field.
	only *lua.LFunction
}

// declareField is field(name, { kind, values, scope, index, default, min, max, reset, on_min, bookkeeping, only }).
func (r *Rules) declareField(L *lua.LState) int {
	d := r.declare(L, "field", "kind", "values", "scope", "index", "default", "min", "max", "reset", "on_min", "bookkeeping", "only")
	d.checkFreeName("name", "side", "sheet", "owner", "list", "units", "order", "actor", "finish")
	f := &field{
		Field: fight.Field{
			Name:  d.name,
			Type:  fight.Type{Kind: fight.Kind(d.kind("integer", "boolean", "enum", "unit", "item")), Values: d.words("values")},
			Reset: fight.Reset(d.choice("reset", "fight", "turn", "round", "session", "never")),
			OnMin: d.text("on_min"), Bookkeeping: d.flag("bookkeeping"),
		},
		scopes: d.words("scope"), index: d.words("index"), place: d.place, only: d.function("only"),
		start: d.typed("default", lua.LTNumber, lua.LTBool, lua.LTString, lua.LTFunction),
		min:   d.typed("min", lua.LTNumber, lua.LTString, lua.LTFunction),
		max:   d.typed("max", lua.LTNumber, lua.LTString, lua.LTFunction),
	}
	if f.scopes == nil {
		f.scopes = []string{unitScope}
	}
	switch {
	case f.Kind != fight.Integer && (f.min != lua.LNil || f.max != lua.LNil || f.OnMin != ""):
		d.failf("only an integer has min, max or on_min; remove them, or change its kind")
	case !slices.Equal(f.scopes, []string{unitScope}) && f.OnMin != "":
		d.failf("only a unit's field has on_min; remove it")
	case slices.Contains(f.scopes, fightScope) && f.Reset == fight.EachTurn:
		d.failf(`the fight has no turn of its own; use reset = "round"`)
	}
	d.needRule(f.OnMin)
	r.onceLoaded(func() error {
		known := append([]string{unitScope, fightScope}, r.itemKinds.names...)
		for _, scope := range f.scopes {
			if !slices.Contains(known, scope) {
				return d.wrap(problem.Unknown("scope", scope, known))
			}
		}
		return nil
	})
	r.fields.register(d, f)
	return 0
}

// slotsOf makes the slots of one owner in a scope. written is where its constants came from, if anywhere.
func (r *Rules) slotsOf(L *lua.LState, scope string, item int, constants handle.Constants, written ruleset.Table) []fight.Slot {
	var slots []fight.Slot
	for _, f := range r.fields.all() {
		if !slices.Contains(f.scopes, scope) {
			continue
		}
		if f.only != nil && !lua.LVAsBool(r.evaluate(L, f.only, constants)) {
			continue
		}
		slot := fight.Slot{
			Field: &f.Field, Item: item, Min: r.evaluateBound(L, f, f.min, constants, 0), Max: r.evaluateBound(L, f, f.max, constants, math.MaxInt32),
		}
		keys := f.index
		if keys == nil {
			keys = []string{""}
		}
		for _, key := range keys {
			slot.Key = key
			slot.Start = r.startOf(L, f, slot, constants)
			if err := slot.Check(slot.Start); err != nil {
				place := f.place
				if node := written[f.Name]; node != nil && f.start == lua.LNil {
					place = node.Place
				}
				r.vm.Raise(L, place.Say("the starting value of the field %q (at %s) is wrong: it %w",
					"フィールド「%s」（%s）の初期値が正しくありません：%w", f.Name, f.place, err))
			}
			slots = append(slots, slot)
		}
	}
	return slots
}

func (r *Rules) evaluateBound(L *lua.LState, f *field, declared lua.LValue, constants handle.Constants, fallback int) int {
	if declared == lua.LNil {
		return fallback
	}
	value, _ := vm.Scalar(r.evaluate(L, declared, constants))
	if key, ok := value.(string); ok {
		value = constants[key]
	}
	n, ok := value.(int)
	if !ok {
		r.vm.Raise(L, f.place.Errorf("field %q: a bound is %s, which gives no whole number; "+
			"make it a number, the name of a sheet's key, or a function of the sheet", f.Name, vm.Describe(declared)))
	}
	return n
}

// startOf gives a slot's first value: its default, or else the constant of the same name, or else a zero.
func (r *Rules) startOf(L *lua.LState, f *field, slot fight.Slot, constants handle.Constants) fight.Value {
	if f.start != lua.LNil {
		value, _ := vm.Scalar(r.evaluate(L, f.start, constants))
		return value
	}
	value := constants[f.Name]
	if entries, indexed := value.(map[string]any); indexed {
		value = entries[slot.Key]
	}
	switch {
	case f.Kind == fight.UnitKind || f.Kind == fight.ItemKind:
		return nil
	case value != nil:
		return value
	case f.Kind == fight.Boolean:
		return false
	case f.Kind == fight.Enum:
		return f.Values[0]
	}
	return min(max(0, slot.Min), slot.Max)
}
