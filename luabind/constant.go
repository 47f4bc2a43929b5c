package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// constant declares a key of a sheet or of an item.
type constant struct {
	name, doc string
	spec      ruleset.Spec
	// carries is the kind of item that the key lists, in which case spec says only whether it is a list.
	carries string
	// fallback and required are each a value or a function of the keys declared before.
	fallback, required lua.LValue
	check              *lua.LFunction
	place              problem.Place
}

var constantKeys = []string{"kind", "values", "min", "max", "index", "list", "default", "required", "check"}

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

func (d declaration) constant() *constant {
	c := &constant{
		name: d.name, doc: d.text("doc"), spec: d.spec(), carries: d.text("of"), check: d.function("check"), place: d.place,
		required: d.typed("required", lua.LTBool, lua.LTFunction),
		fallback: d.typed("default", lua.LTNumber, lua.LTString, lua.LTBool, lua.LTTable, lua.LTFunction),
	}
	d.r.roots = append(d.r.roots, c.fallback)
	if c.fallback.Type() != lua.LTFunction && c.carries == "" {
		d.r.fallbackOf(d.L, c, nil)
	}
	return c
}

// evaluate returns value, or if it is a function, what that gives for these constants.
func (r *Rules) evaluate(L *lua.LState, value lua.LValue, constants handle.Constants) lua.LValue {
	if value.Type() != lua.LTFunction {
		return value
	}
	return vm.Invoke(L, value, r.constantsToLua(constants))
}

// constantsToLua is for use before there is a fight, so an item shows as just its position.
func (r *Rules) constantsToLua(constants handle.Constants) lua.LValue {
	return r.vm.Data(map[string]any(constants), func(index any) lua.LValue { return lua.LNumber(index.(handle.ItemIndex)) }, r.vm.Constant)
}

// fallbackOf returns the default of c, or of one entry if it is indexed. Nil means none.
func (r *Rules) fallbackOf(L *lua.LState, c *constant, earlier handle.Constants) any {
	value := r.evaluate(L, c.fallback, earlier)
	if value == lua.LNil {
		if c.spec.List {
			return []any{}
		}
		return nil
	}
	node, spec := r.vm.Node(L, value), c.spec
	node.Place, spec.Index = c.place, nil
	checked, err := spec.Check("the default of "+c.name, node)
	r.vm.Must(L, err)
	return checked
}

// owner is the sheet or item whose constants are being read.
type owner struct {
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

// readConstant checks what o says for c, or else supplies its default.
func (r *Rules) readConstant(L *lua.LState, c *constant, o owner) {
	node := o.written[c.name]
	missing := node == nil && lua.LVAsBool(r.evaluate(L, c.required, o.values))
	fallback := func() any {
		if value := r.fallbackOf(L, c, o.values); value != nil || !missing {
			return value
		}
		return c.spec.Least()
	}
	if missing && o.lacking != nil {
		o.lacking(c.name, fallback())
	} else if missing {
		mend := problem.Say("add %s = ..., %s", "%s = …（%s）を足してください", c.name, c.spec)
		if c.spec.Index != nil {
			mend = problem.Say("add %s = { %s = ... }", "%s = { %s = … } を足してください", c.name, c.spec.Index[0])
		}
		if o.otherMend != nil {
			mend = problem.Say("%s; or %s", "%s。または、%s", mend, o.otherMend)
		}
		r.vm.Raise(L, o.Say("%s has no %s; %s", "%s に %s がありません。%s", o.title, c.name, mend))
	}
	var value any
	if node != nil {
		var err error
		value, err = c.spec.Check(c.name, node)
		r.vm.Must(L, err)
	}
	if c.spec.Index != nil {
		given, _ := value.(map[string]any)
		entries := map[string]any{}
		for _, key := range c.spec.Index {
			if entries[key] = given[key]; given[key] == nil {
				entries[key] = fallback()
			}
		}
		value = entries
	} else if node == nil {
		value = fallback()
	}
	o.values[c.name] = value
}

// checkConstant runs the check of c, if it has one, and raises what that finds at the line of the value.
func (r *Rules) checkConstant(L *lua.LState, c *constant, o owner, subject lua.LValue) {
	if c.check == nil {
		return
	}
	if fault, ok := readText(vm.Invoke(L, c.check, subject)); ok {
		place := o.Place
		if node := o.written[c.name]; node != nil {
			place = node.Place
		}
		r.vm.Raise(L, place.Say("%s", "%s", fault))
	}
}

// checkFreeName refuses a name that handles or sheets already give a meaning.
func (d declaration) checkFreeName(taken ...string) {
	if slices.Contains(taken, d.name) {
		d.failf("the engine uses that name; choose another")
	}
}
