package luabind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

func (r *Rules) addRule(L *lua.LState, name string, doc fight.Text, returns rulebook.ResultKind, body lua.LValue) *rulebook.Rule {
	original := r.newHook(L, rulebook.Define, name, body)
	added := &rulebook.Rule{Name: name, Returns: returns, Body: original, Original: original, Hooks: map[rulebook.Verb][]*rulebook.Hook{}}
	r.vm.Must(L, r.rules.add("rule", name, r.vm.Where(), added))
	r.listEntry(ruleKind, name, doc)
	return added
}

// newHook takes a function, or for a body it may take a dice table.
func (r *Rules) newHook(L *lua.LState, verb rulebook.Verb, name string, given lua.LValue) *rulebook.Hook {
	h := &rulebook.Hook{Rule: name, Verb: verb, Place: r.vm.Where(), Statement: r.vm.Statement(), Layer: r.layer}
	h.Function, _ = given.(*lua.LFunction)
	if data, ok := given.(*lua.LUserData); ok && h.IsBody() {
		h.Rolled, _ = data.Value.(*rulebook.RolledBody)
	}
	if h.Function == nil && h.Rolled == nil {
		mend := "function(...) ... end"
		givesResult := h.IsBody() || verb == rulebook.Adjust
		if value, plain := vm.Scalar(given); plain && value != nil && givesResult {
			mend = "function() return " + vm.Describe(given) + " end"
		}
		r.vm.Say(L, "expected a function here, not %s; write %s", "ここには関数が必要ですが、%s が渡されています。%s と書いてください", vm.Describe(given), mend)
	}
	if h.InLua() {
		h.Place = vm.PlaceOf(h.Function)
	}
	r.roots = append(r.roots, given)
	return h
}

// defineRule is rule.define(name, doc or { doc, returns }, body).
func (r *Rules) defineRule(L *lua.LState) int {
	r.beginDeclaration(L, "rule")
	name, about := r.ruleName(L), L.Get(2)
	if about.Type() == lua.LTString {
		about = r.vm.Table(map[string]lua.LValue{"doc": about})
	} else if about.Type() != lua.LTTable {
		r.vm.Say(L, `a rule needs a line that says what it does; write rule.define(%q, "What it does.", ...)`,
			`ルールには1行の説明が必要です。rule.define(%q, "説明", ...) と書いてください`, name)
	}
	d := r.readDescription(L, "rule", name, about, "returns")
	r.addRule(L, name, d.docs(), d.result(), L.Get(3))
	return 0
}

// replaceRule is rule.replace(name, body [, { overrides = true }]).
func (r *Rules) replaceRule(L *lua.LState) int {
	r.beginDeclaration(L, "replacement")
	h := r.newHook(L, rulebook.Replace, r.ruleName(L), L.Get(2))
	h.Overrides = r.overrides(L, h.Rule, 3)
	r.attach(h)
	return 0
}

func (r *Rules) ruleName(L *lua.LState) string { return r.checkName(L, "rule", L.Get(1)) }

// settleReplacements picks each rule's body from the replacements of the last layer that has any:
// the only one, or the only one that overrides.
func (r *Rules) settleReplacements() error {
	for _, target := range r.rules.all() {
		rivals := slices.DeleteFunc(slices.Clone(target.Replacements), func(h *rulebook.Hook) bool {
			return h.Layer < target.Replacements[len(target.Replacements)-1].Layer
		})
		overriding := slices.DeleteFunc(slices.Clone(rivals), func(h *rulebook.Hook) bool { return !h.Overrides })
		if len(overriding) > 0 {
			rivals = overriding
		}
		if len(rivals) > 1 {
			return rivals[1].Place.Say("the rule %q is also replaced at %s, and it can have only one body; drop one, change one to "+
				"rule.adjust, or give only the one that should win a last argument of { overrides = true }",
				"ルール「%s」は %s でも置き換えられています。本体は1つしか持てないので、片方を外すか、rule.adjust に変えるか、"+
					"優先したい方だけ最後の引数に { overrides = true } を付けてください", target.Name, rivals[0].Place)
		}
		if len(rivals) == 1 {
			target.Body = rivals[0]
		}
	}
	return nil
}

// hookRule makes rule.before, rule.adjust and rule.after, which each take (name, function).
func (r *Rules) hookRule(verb rulebook.Verb) lua.LGFunction {
	return func(L *lua.LState) int {
		r.beginDeclaration(L, "hook")
		r.attach(r.newHook(L, verb, r.ruleName(L), L.Get(2)))
		return 0
	}
}

// attach adds a hook to its rule, once every file has loaded.
func (r *Rules) attach(h *rulebook.Hook) {
	given := r.vm.Where()
	r.onceLoaded(func() error {
		target, err := r.rules.find("rule", h.Rule)
		switch id, isTactic := strings.CutPrefix(h.Rule, tacticsPrefix); {
		case err != nil && isTactic && r.questions.entries[id] != nil:
			return r.vm.LinesOf(h.Rule, given)[0].Say(`the question %q has no tactics yet; give it some with rule.define(%q, "What they do.", function(q) ... end)`,
				`質問「%s」にはまだ戦術がありません。rule.define(%q, "説明", function(q) ... end) で作ってください`, id, h.Rule)
		case err != nil:
			return r.vm.LinesOf(h.Rule, given)[0].Wrap(err)
		case h.Verb == rulebook.Replace && h.Effect == nil:
			target.Replacements = append(target.Replacements, h)
		default:
			target.Hooks[h.Verb] = append(target.Hooks[h.Verb], h)
		}
		return nil
	})
}

func (r *Rules) findRule(L *lua.LState, name string) *rulebook.Rule {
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

// callAfresh runs a rule: the hooks that come before it, its body, every adjustment, and then the hooks that come after it.
func (r *Rules) callAfresh(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) lua.LValue {
	r.observer.ruleBegins(rule, subject)
	r.runHooks(L, rule, rulebook.Before, subject, lua.LNil)
	// The body is chosen only now, since those hooks may have put other items in the subject.
	body, carriers := r.activeBody(L, rule, subject)
	result := r.runHook(L, rule, body, subject, lua.LNil, carriers)
	r.checkResult(L, rule, body, result)
	result = r.runHooks(L, rule, rulebook.Adjust, subject, result)
	r.observer.resultSettled(rule, subject)
	r.runHooks(L, rule, rulebook.After, subject, result)
	r.observer.ruleEnds(result)
	return result
}

// runHooks runs each hook with that verb, once for each of its carriers. It returns the result, which only adjustments change.
func (r *Rules) runHooks(L *lua.LState, rule *rulebook.Rule, verb rulebook.Verb, subject, result lua.LValue) lua.LValue {
	for _, h := range rule.Hooks[verb] {
		for carriers := r.carriers(h, subject); len(carriers) > 0; carriers = carriers[1:] {
			returned := r.runHook(L, rule, h, subject, result, carriers)
			if verb == rulebook.Adjust {
				result = r.checkAdjustment(L, rule, h, result, returned)
			}
		}
	}
	return result
}

// checkAdjustment returns the rule's new result. adjusted is a Go nil if the hook returned nothing at all.
func (r *Rules) checkAdjustment(L *lua.LState, rule *rulebook.Rule, h *rulebook.Hook, result, adjusted lua.LValue) lua.LValue {
	givesReason := rule.Returns.Name == "reason"
	if adjusted == nil && result != lua.LNil && givesReason {
		r.vm.Raise(L, h.Place.Say("this adjustment of %q was given a reason to refuse, and returned nothing; "+
			"end it by returning that reason, or write return nil to allow what the game refuses",
			"「%s」の adjust が、不許可の理由を受け取ったのに何も返していません。最後にその理由を return してください。"+
				"本来できない行動を許可するなら return nil と書きます", rule.Name))
	} else if adjusted == nil {
		adjusted = lua.LNil
	}
	if adjusted == lua.LNil && result != lua.LNil && !givesReason {
		r.vm.Raise(L, h.Place.Say("this adjustment of %q returned nothing; return the result on every path, changed or not",
			"「%s」の adjust が何も返していません。変更しない場合も、受け取った結果を return してください", rule.Name))
	}
	r.checkResult(L, rule, h, adjusted)
	return adjusted
}

// runHook calls one function of a rule for the first of some carriers, with the arguments that its verb takes.
// An adjustment that returns nothing gives a Go nil.
func (r *Rules) runHook(L *lua.LState, rule *rulebook.Rule, h *rulebook.Hook, subject, result lua.LValue, carriers []lua.LValue) (returned lua.LValue) {
	depth, carrier := len(r.frames), carriers[0]
	r.frames = append(r.frames, rulebook.Frame{Hook: h, Subject: subject, Result: result, Carriers: carriers})
	r.observer.hookBegins(h, result)
	switch {
	case h.Rolled != nil:
		returned = r.rollTable(L, h, subject)
	case h.Verb == rulebook.Adjust:
		returned = vm.InvokeOptional(L, h.Function, result, subject, carrier)
	case h.Verb == rulebook.After:
		returned = vm.Invoke(L, h.Function, subject, result, carrier)
	default:
		returned = vm.Invoke(L, h.Function, subject, carrier)
	}
	r.observer.hookEnds(rule, h, returned)
	r.frames = r.frames[:depth]
	return returned
}

// activeBody returns an effect's replacement with the item that carries it, or else the rule's usual body and noCarrier.
func (r *Rules) activeBody(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) (*rulebook.Hook, []lua.LValue) {
	body, carrier := rule.Body, noCarrier
	for _, h := range rule.Hooks[rulebook.Replace] {
		if carriers := r.carriers(h, subject); len(carriers) > 0 {
			if body.Effect != nil {
				r.vm.Raise(L, h.Place.Say("the effects %q and %q (at %s) both replace %q here; make one adjust it instead",
					"効果「%s」と「%s」（%s）が、同時に「%s」を置き換えています。片方を adjust にしてください",
					h.Effect.Name, body.Effect.Name, body.Place, rule.Name))
			}
			body, carrier = h, carriers[:1]
		}
	}
	return body, carrier
}
