package luabind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

type verb string

const (
	defineVerb  verb = "define"
	beforeVerb  verb = "before"
	replaceVerb verb = "replace"
	adjustVerb  verb = "adjust"
	afterVerb   verb = "after"
)

// rule is one named ruling, with everything that house rules and effects have hung on it.
type rule struct {
	name    string
	returns resultKind
	// body is original, unless a replacement has ousted that.
	body, original *hook
	// replacements holds what files put in place of the body. Those of effects are in hooks.
	replacements []*hook
	hooks        map[verb][]*hook
}

// hook is a function, or for a body a dice table, and where it was given.
type hook struct {
	rule string
	verb verb
	fn   lua.LValue
	// place is where the function begins, and statement the top-level line that was running.
	place, statement problem.Place
	effect           *effect
	// layer is that of the file that gave it. See Rules.layer.
	layer     int
	overrides bool
}

func (h *hook) isBody() bool { return h.verb == defineVerb || h.verb == replaceVerb }

// subjectPosition is the place of the subject among the function's arguments, from 1.
func (h *hook) subjectPosition() int {
	if h.verb == adjustVerb {
		return 2
	}
	return 1
}

// parts lists the rule's own body, and then all that changes the rule, in the order that it would run.
func (called *rule) parts() []*hook {
	return slices.Concat([]*hook{called.original}, called.hooks[beforeVerb], called.replacements,
		called.hooks[replaceVerb], called.hooks[adjustVerb], called.hooks[afterVerb])
}

func (r *Rules) addRule(L *lua.LState, name, doc string, returns resultKind, body lua.LValue) {
	original := r.newHook(L, defineVerb, name, body)
	added := &rule{name: name, returns: returns, body: original, original: original, hooks: map[verb][]*hook{}}
	r.vm.Must(L, r.rules.add("rule", name, r.vm.Where(), added))
	r.listEntry(ruleKind, name, fight.Text{"en": doc})
}

func (r *Rules) newHook(L *lua.LState, v verb, name string, fn lua.LValue) *hook {
	h := &hook{rule: name, verb: v, fn: fn, place: r.vm.Where(), statement: r.vm.Statement(), layer: r.layer}
	if function, ok := fn.(*lua.LFunction); ok && !function.IsG {
		h.place = vm.PlaceOf(function)
	} else if !ok && (!h.isBody() || diceTableOf(fn) == nil) {
		mend := "function(...) ... end"
		if value, plain := vm.Scalar(fn); plain && value != nil && v != beforeVerb && v != afterVerb {
			mend = "function() return " + vm.Describe(fn) + " end"
		}
		r.vm.Say(L, "expected a function here, not %s; write %s", "ここには関数が必要ですが、%s が渡されています。%s と書いてください", vm.Describe(fn), mend)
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
		r.vm.Say(L, `a rule needs a line that says what it does; write rule.define(%q, "What it does.", ...)`,
			`ルールには1行の説明が必要です。rule.define(%q, "説明", ...) と書いてください`, name)
	}
	d := r.readDescription(L, "rule", name, about, "returns")
	r.addRule(L, name, d.text("doc"), d.result(), L.Get(3))
	return 0
}

// replaceRule is rule.replace(name, body [, { overrides = true }]).
func (r *Rules) replaceRule(L *lua.LState) int {
	r.beginDeclaration(L, "replacement")
	h := r.newHook(L, replaceVerb, r.ruleName(L), L.Get(2))
	h.overrides = r.overrides(L, h.rule, 3)
	r.attach(h)
	return 0
}

func (r *Rules) ruleName(L *lua.LState) string { return r.checkName(L, "rule", L.Get(1)) }

// settleReplacements picks each rule's body from the replacements of the last layer that has any:
// the only one, or the only one that overrides.
func (r *Rules) settleReplacements() error {
	for _, name := range r.rules.names {
		target := r.rules.entries[name]
		rivals := slices.DeleteFunc(slices.Clone(target.replacements), func(h *hook) bool {
			return h.layer < target.replacements[len(target.replacements)-1].layer
		})
		if overriding := slices.DeleteFunc(slices.Clone(rivals), func(h *hook) bool { return !h.overrides }); len(overriding) > 0 {
			rivals = overriding
		}
		if len(rivals) > 1 {
			return rivals[1].place.Say("the rule %q is also replaced at %s, and it can have only one body; drop one, change one to "+
				"rule.adjust, or give only the one that should win a last argument of { overrides = true }",
				"ルール「%s」は %s でも置き換えられています。本体は1つしか持てないので、片方を外すか、rule.adjust に変えるか、"+
					"優先したい方だけ最後の引数に { overrides = true } を付けてください", name, rivals[0].place)
		}
		if len(rivals) == 1 {
			target.body = rivals[0]
		}
	}
	return nil
}

// hookRule makes rule.before, rule.adjust and rule.after, which each take (name, function).
func (r *Rules) hookRule(v verb) lua.LGFunction {
	return func(L *lua.LState) int {
		r.beginDeclaration(L, "hook")
		r.attach(r.newHook(L, v, r.ruleName(L), L.Get(2)))
		return 0
	}
}

func (r *Rules) attach(h *hook) {
	given := r.vm.Where()
	r.afterLoading = append(r.afterLoading, func() error {
		target, err := r.rules.find("rule", h.rule)
		switch id, isTactic := strings.CutPrefix(h.rule, tacticsPrefix); {
		case err != nil && isTactic && r.questions.entries[id] != nil:
			return r.linesOf(h.rule, given)[0].Say(`the question %q has no tactics yet; give it some with rule.define(%q, "What they do.", function(q) ... end)`,
				`質問「%s」にはまだ戦術がありません。rule.define(%q, "説明", function(q) ... end) で作ってください`, id, h.rule)
		case err != nil:
			return r.linesOf(h.rule, given)[0].Wrap(err)
		case h.verb == replaceVerb && h.effect == nil:
			target.replacements = append(target.replacements, h)
		default:
			target.hooks[h.verb] = append(target.hooks[h.verb], h)
		}
		return nil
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
		r.vm.Say(L, "a rule takes one subject; put several values in a table, as in { unit = unit, amount = 3 }",
			"ルールに渡せる対象は1つです。{ unit = unit, amount = 3 } のようにテーブルにまとめてください")
	}
	return vm.Return(L, r.call(L, r.findRule(L, L.CheckString(1)), L.Get(2)))
}

// callAfresh runs a rule: the hooks that come before it, its body, every adjustment, and then every reaction.
func (r *Rules) callAfresh(L *lua.LState, called *rule, subject lua.LValue) lua.LValue {
	r.enter(called, subject)
	r.survey.meet(r, called.name, subject, false)
	for _, h := range called.hooks[beforeVerb] {
		for _, carrier := range r.carriers(h, subject) {
			r.noteHook(h, nil, lua.LNil)
			if r.runHook(L, h, subject, lua.LNil, carrier) != lua.LNil {
				r.survey.discard(h)
			}
		}
	}
	// The body is chosen only now, since those hooks may have put other items in the subject.
	body, carrier := r.activeBody(L, called, subject)
	if body != called.original {
		r.noteHook(body, nil, lua.LNil)
	}
	result := r.runHook(L, body, subject, lua.LNil, carrier)
	r.checkResult(L, called, body, result)
	for _, h := range called.hooks[adjustVerb] {
		for _, carrier := range r.carriers(h, subject) {
			result = r.adjust(L, called, h, subject, result, carrier)
		}
	}
	r.survey.meet(r, called.name, subject, true)
	for _, h := range called.hooks[afterVerb] {
		for _, carrier := range r.carriers(h, subject) {
			r.noteHook(h, nil, lua.LNil)
			if r.runHook(L, h, subject, result, carrier) != lua.LNil && called.returns.fits != nil {
				r.survey.discard(h)
			}
		}
	}
	r.leave(result)
	return result
}

func (r *Rules) adjust(L *lua.LState, called *rule, h *hook, subject, result, carrier lua.LValue) lua.LValue {
	var before fight.Value
	if r.recording {
		before = r.plainResult(result)
	}
	adjusted := r.runHook(L, h, subject, result, carrier)
	if adjusted == nil && result != lua.LNil && called.returns.name == "reason" {
		r.vm.Raise(L, h.place.Say("this adjustment of %q was given a reason to refuse, and returned nothing; "+
			"end it by returning that reason, or write return nil to allow what the game refuses",
			"「%s」の adjust が、不許可の理由を受け取ったのに何も返していません。最後にその理由を return してください。"+
				"本来できない行動を許可するなら return nil と書きます", called.name))
	} else if adjusted == nil {
		adjusted = lua.LNil
	}
	r.noteHook(h, before, adjusted)
	if adjusted == lua.LNil && result != lua.LNil && called.returns.name != "reason" {
		r.vm.Raise(L, h.place.Say("this adjustment of %q returned nothing; return the result on every path, changed or not",
			"「%s」の adjust が何も返していません。変更しない場合も、受け取った結果を return してください", called.name))
	}
	r.checkResult(L, called, h, adjusted)
	return adjusted
}

// runHook calls one function of a rule with the arguments that its verb takes. An adjustment that returns
// nothing gives a Go nil.
func (r *Rules) runHook(L *lua.LState, h *hook, subject, result, carrier lua.LValue) lua.LValue {
	depth := len(r.frames)
	r.frames = append(r.frames, frame{h, subject, result})
	r.survey.reach(h, 0)
	switch table := diceTableOf(h.fn); {
	case table != nil:
		result = r.rollTable(L, h, table, subject)
	case h.verb == adjustVerb:
		result = vm.InvokeOptional(L, h.fn, result, subject, carrier)
	case h.verb == afterVerb:
		result = vm.Invoke(L, h.fn, subject, result, carrier)
	default:
		result = vm.Invoke(L, h.fn, subject, carrier)
	}
	r.frames = r.frames[:depth]
	return result
}

func (r *Rules) activeBody(L *lua.LState, called *rule, subject lua.LValue) (*hook, lua.LValue) {
	body, carrier := called.body, lua.LNil
	for _, h := range called.hooks[replaceVerb] {
		if carriers := r.carriers(h, subject); len(carriers) > 0 {
			if body.effect != nil {
				r.vm.Raise(L, h.place.Say("the effects %q and %q (at %s) both replace %q here; make one adjust it instead",
					"効果「%s」と「%s」（%s）が、同時に「%s」を置き換えています。片方を adjust にしてください",
					h.effect.name, body.effect.name, body.place, called.name))
			}
			body, carrier = h, carriers[0]
		}
	}
	return body, carrier
}
