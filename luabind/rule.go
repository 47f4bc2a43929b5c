package luabind

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

type verb string

const (
	replaceVerb verb = "replace"
	adjustVerb  verb = "adjust"
	afterVerb   verb = "after"
)

// rule is one named ruling, with everything that house rules and effects have hung on it.
type rule struct {
	name, doc string
	// returns is a key of resultKinds, or "" for a rule whose result is not checked.
	returns string
	body    hook
	// defined is the place of the first body, which a replacement may have ousted.
	defined problem.Place
	// replacements holds what files put in place of the body. Those of effects are in hooks.
	replacements []hook
	hooks        map[verb][]hook
}

// hook is a function, or for a body a dice table, and where it was given.
type hook struct {
	fn        lua.LValue
	place     problem.Place
	effect    *effect
	overrides bool
}

func (r *Rules) addRule(L *lua.LState, name, doc, returns string, body lua.LValue) {
	added := &rule{name: name, doc: doc, returns: returns, body: r.newHook(L, body, true), hooks: map[verb][]hook{}}
	added.defined = added.body.place
	r.vm.Must(L, r.rules.add("rule", name, r.vm.Where(), added))
}

func (r *Rules) newHook(L *lua.LState, fn lua.LValue, isBody bool) hook {
	h := hook{fn: fn, place: r.vm.Where()}
	if function, ok := fn.(*lua.LFunction); ok && !function.IsG {
		h.place = vm.PlaceOf(function)
	} else if !ok && (!isBody || diceTableOf(fn) == nil) {
		r.vm.Raisef(L, "expected a function here, not %s; write function(...) ... end", vm.Describe(fn))
	}
	r.roots = append(r.roots, fn)
	return h
}

// defineRule is rule.define(name, doc or { doc, returns }, body).
func (r *Rules) defineRule(L *lua.LState) int {
	r.beginDeclaration(L, "rule")
	name, about := r.checkName(L, "rule", L.Get(1)), L.Get(2)
	if about.Type() == lua.LTString {
		about = r.vm.Table(map[string]lua.LValue{"doc": about})
	} else if about.Type() != lua.LTTable {
		r.vm.Raisef(L, `a rule needs a line that says what it does; write rule.define(%q, "What it does.", ...)`, name)
	}
	d := r.describe(L, "rule", name, about, "returns")
	returns := ""
	if d.text("returns") != "" {
		returns = d.choice("returns", slices.Sorted(maps.Keys(resultKinds))...)
	}
	r.addRule(L, name, d.text("doc"), returns, L.Get(3))
	return 0
}

// replaceRule is rule.replace(name, body [, { overrides = true }]).
func (r *Rules) replaceRule(L *lua.LState) int {
	place := r.beginDeclaration(L, "replacement")
	name, h := L.CheckString(1), r.newHook(L, L.Get(2), true)
	if L.Get(3) != lua.LNil {
		h.overrides = r.describe(L, "replacement of", name, L.Get(3), "overrides").flag("overrides")
	}
	r.links = append(r.links, func() error {
		target, err := r.rules.find("rule", name)
		if err != nil {
			return place.Wrap(err)
		}
		target.replacements = append(target.replacements, h)
		return nil
	})
	return 0
}

// settleReplacements picks each rule's body: its only replacement, or the only one that overrides.
func (r *Rules) settleReplacements() error {
	for _, name := range r.rules.names {
		target := r.rules.entries[name]
		rivals := target.replacements
		if overriding := slices.DeleteFunc(slices.Clone(rivals), func(h hook) bool { return !h.overrides }); len(overriding) > 0 {
			rivals = overriding
		}
		if len(rivals) > 1 {
			return rivals[1].place.Errorf("the rule %q is also replaced at %s; drop one, or give only the one that "+
				"should win a last argument of { overrides = true }", name, rivals[0].place)
		}
		if len(rivals) == 1 {
			target.body = rivals[0]
		}
	}
	return nil
}

// hookRule makes rule.adjust(name, fn) and rule.after(name, fn).
func (r *Rules) hookRule(v verb) lua.LGFunction {
	return func(L *lua.LState) int {
		r.beginDeclaration(L, "hook")
		r.attach(v, L.CheckString(1), r.newHook(L, L.Get(2), false))
		return 0
	}
}

func (r *Rules) attach(v verb, name string, h hook) {
	r.links = append(r.links, func() error {
		target, err := r.rules.find("rule", name)
		if err == nil {
			target.hooks[v] = append(target.hooks[v], h)
		}
		return h.place.Wrap(err)
	})
}

func (r *Rules) findRule(L *lua.LState, name string) *rule {
	found, err := r.rules.find("rule", name)
	r.vm.Must(L, err)
	return found
}

// callRule is rule.call(name, subject).
func (r *Rules) callRule(L *lua.LState) int {
	r.running(L)
	if L.GetTop() > 2 {
		r.vm.Raisef(L, "a rule takes one subject; put several values in a table, as in { unit = unit, amount = 3 }")
	}
	return vm.Return(L, r.call(L, r.findRule(L, L.CheckString(1)), L.Get(2)))
}

// call runs a rule: its body, then every adjustment, then every reaction.
func (r *Rules) call(L *lua.LState, called *rule, subject lua.LValue) lua.LValue {
	body, carrier := r.activeBody(L, called, subject)
	r.enter(called, body, subject)
	var result lua.LValue
	if table := diceTableOf(body.fn); table != nil {
		result = r.rollTable(L, called.name, table, subject)
	} else {
		result = vm.Invoke(L, body.fn, subject, carrier)
	}
	r.checkResult(L, called, body, result)
	for _, h := range called.hooks[adjustVerb] {
		for _, carrier := range r.carriers(h, subject) {
			var before fight.Value
			if r.recording {
				before = r.plainResult(result)
			}
			adjusted := vm.Invoke(L, h.fn, result, subject, carrier)
			r.noteHook(adjustVerb, h, before, adjusted)
			if adjusted == lua.LNil && result != lua.LNil && called.returns != "reason" {
				r.vm.Raise(L, h.place.Errorf("this adjustment of %q returned nothing; return the result on every path, "+
					"changed or not", called.name))
			}
			result = adjusted
			r.checkResult(L, called, h, result)
		}
	}
	for _, h := range called.hooks[afterVerb] {
		for _, carrier := range r.carriers(h, subject) {
			r.noteHook(afterVerb, h, nil, lua.LNil)
			vm.Invoke(L, h.fn, subject, result, carrier)
		}
	}
	r.leave(result)
	return result
}

func (r *Rules) activeBody(L *lua.LState, called *rule, subject lua.LValue) (hook, lua.LValue) {
	body, carrier := called.body, lua.LNil
	for _, h := range called.hooks[replaceVerb] {
		if carriers := r.carriers(h, subject); len(carriers) > 0 {
			if body.effect != nil {
				r.vm.Raise(L, h.place.Errorf("the effects %q and %q (at %s) both replace %q here; make one adjust it instead",
					h.effect.name, body.effect.name, body.place, called.name))
			}
			body, carrier = h, carriers[0]
		}
	}
	return body, carrier
}

type resultKind struct {
	wanted string
	fits   func(*Rules, lua.LValue) bool
}

func ofType(t lua.LValueType) func(*Rules, lua.LValue) bool {
	return func(_ *Rules, value lua.LValue) bool { return value.Type() == t }
}

var resultKinds = map[string]resultKind{
	"number":  {"a number", ofType(lua.LTNumber)},
	"boolean": {"true or false", ofType(lua.LTBool)},
	"text":    {"text", ofType(lua.LTString)},
	"table":   {"a table", ofType(lua.LTTable)},
	"unit": {"a unit", func(r *Rules, value lua.LValue) bool {
		plain, _ := r.handles.Plain(value)
		_, ok := plain.(fight.UnitID)
		return ok
	}},
	"modifiers": {`modifiers, as from pool:add("name", 1)`, func(_ *Rules, value lua.LValue) bool {
		_, ok := sumOf(value)
		return ok
	}},
	"reason": {"nothing to allow it, or the reason as text to refuse it", func(_ *Rules, value lua.LValue) bool {
		return value == lua.LNil || isPhrase(value)
	}},
}

func (r *Rules) checkResult(L *lua.LState, called *rule, from hook, result lua.LValue) {
	if kind, checked := resultKinds[called.returns]; checked && !kind.fits(r, result) {
		r.vm.Raise(L, from.place.Errorf("the rule %q got %s from this function; return %s",
			called.name, vm.Describe(result), kind.wanted))
	}
}
