package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// declaredKey is a key that the rules let a sheet or an item have. Its value is a constant of the fight.
type declaredKey struct {
	name string
	doc  fight.Text
	spec ruleset.Spec
	// itemKind is the kind of item that the key lists, in which case spec says only whether it is a list.
	itemKind string
	// fallback and required are each a value or a function of the keys declared before.
	fallback, required lua.LValue
	// skills, for a key of an item, is a value or such a function too. It lets the owner's skills give the value.
	skills lua.LValue
	check  *lua.LFunction
	place  problem.Place
}

// keySettings are what the declaration of a key may say.
var keySettings = []string{"kind", "values", "min", "max", "index", "list", "default", "required", "check"}

func (d declaration) spec() ruleset.Spec {
	bound := func(key string) *float64 {
		if n, ok := d.typed(key, lua.LTNumber).(lua.LNumber); ok {
			return new(float64(n))
		}
		return nil
	}
	return ruleset.Spec{
		Kind:   ruleset.Kind(d.kind("integer", "number", "boolean", "text", "enum", "dice")),
		Values: d.words("values"), Index: d.words("index"), List: d.flag("list"), Min: bound("min"), Max: bound("max"),
	}
}

func (d declaration) declaredKey() *declaredKey {
	key := &declaredKey{
		name: d.name, doc: d.docs(), spec: d.spec(), itemKind: d.text("of"), check: d.function("check"), place: d.place,
		required: d.typed("required", lua.LTBool, lua.LTFunction),
		fallback: d.typed("default", lua.LTNumber, lua.LTString, lua.LTBool, lua.LTTable, lua.LTFunction),
	}
	d.r.roots = append(d.r.roots, key.fallback)
	if key.fallback.Type() != lua.LTFunction && key.itemKind == "" {
		d.r.fallbackOf(d.L, key, nil)
	}
	return key
}

// evaluate calls a function with the constants. It returns any other value as it is.
func (r *Rules) evaluate(L *lua.LState, value lua.LValue, constants handle.Constants) lua.LValue {
	if value.Type() != lua.LTFunction {
		return value
	}
	return vm.Invoke(L, value, r.constantsToLua(constants))
}

// constantsToLua is for use before there is a fight, so an item shows as just its position.
func (r *Rules) constantsToLua(constants handle.Constants) lua.LValue {
	position := func(item any) lua.LValue { return lua.LNumber(item.(handle.ItemIndex)) }
	return r.vm.Data(map[string]any(constants), position, r.vm.Constant)
}

// fallbackOf returns the default of key, or of one entry if it is indexed. Nil means none.
func (r *Rules) fallbackOf(L *lua.LState, key *declaredKey, earlier handle.Constants) any {
	value := r.evaluate(L, key.fallback, earlier)
	if value == lua.LNil {
		if key.spec.List {
			return []any{}
		}
		return nil
	}
	node := r.vm.Node(L, value)
	node.Place = key.place
	spec := key.spec
	spec.Index = nil
	checked, err := spec.Check("the default of "+key.name, node)
	r.vm.Must(L, err)
	return checked
}

// keyOwner is the sheet or item whose constants are being read.
type keyOwner struct {
	problem.Place
	// title is a string or a problem.Wording.
	title   any
	written ruleset.Table
	values  handle.Constants
	// otherMend, if not nil, ends the message about a missing key.
	otherMend problem.Wording
	// lacking is as in ruleset.Sheet.
	lacking func(key string, value any)
}

// readKey gives the owner a key's value: what was written, once that is checked, or else the default.
func (r *Rules) readKey(L *lua.LState, key *declaredKey, o keyOwner) {
	node := o.written[key.name]
	missing := node == nil && lua.LVAsBool(r.evaluate(L, key.required, o.values))
	fallback := func() any {
		if value := r.fallbackOf(L, key, o.values); value != nil || !missing {
			return value
		}
		return key.spec.Least()
	}
	if missing && o.lacking != nil {
		o.lacking(key.name, fallback())
	} else if missing {
		mend := problem.Say("add %s = ..., %s", "%s = …（%s）を足してください", problem.Term(key.name), key.spec)
		if key.spec.Index != nil {
			mend = problem.Say("add %s = { %s = ... }", "%s = { %s = … } を足してください", problem.Term(key.name), problem.Term(key.spec.Index[0]))
		}
		if o.otherMend != nil {
			mend = problem.Say("%s; or %s", "%s。または、%s", mend, o.otherMend)
		}
		r.vm.Raise(L, o.Say("%s has no %s; %s", "%sに %s がありません。%s", o.title, problem.Term(key.name), mend))
	}
	var value any
	if node != nil {
		var err error
		value, err = key.spec.Check(key.name, node)
		r.vm.Must(L, err)
	}
	if key.spec.Index != nil {
		given, _ := value.(map[string]any)
		entries := map[string]any{}
		for _, index := range key.spec.Index {
			entries[index] = given[index]
			if given[index] == nil {
				entries[index] = fallback()
			}
		}
		value = entries
	} else if node == nil {
		value = fallback()
	}
	o.values[key.name] = value
}

// checkKey runs a key's own check, if it has one, and raises any fault at the line of the value.
func (r *Rules) checkKey(L *lua.LState, key *declaredKey, o keyOwner, subject lua.LValue) {
	if key.check == nil {
		return
	}
	if fault, ok := readText(vm.Invoke(L, key.check, subject)); ok {
		if o.lacking != nil && o.written[key.name] == nil {
			o.lacking(key.name, nil)
			return
		}
		place := o.Place
		if node := o.written[key.name]; node != nil {
			place = node.Place
		}
		if o.title == nil {
			r.vm.Raise(L, place.Say("%s", "%s", fault))
		}
		// Lua has only the id of an item, so its Japanese is led by the item's name.
		r.vm.Raise(L, place.Say("%[2]s", "%[1]s：%[2]s", o.title, fault))
	}
}

// checkFreeName refuses a name that handles or sheets already give a meaning.
func (d declaration) checkFreeName(taken ...string) {
	if slices.Contains(taken, d.name) {
		d.failf("the engine uses that name; choose another")
	}
}
