package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/memo"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// action is a command. Each of its functions is a named rule, so that a house rule can change it:
// action.NAME, action.NAME.refusal, and for each argument action.NAME.ARG.options and .refusal.
type action struct {
	fight.Action
	step, refusal *rulebook.Rule
	params        []*param
	// instead, if set, gives the name of the action that a typed command stands for, or nil.
	instead *lua.LFunction
	// searches has the memo of the search for a refusal from each position, wholeAction first.
	searches []*memo.Function
}

type param struct {
	question         *question
	options, refusal *rulebook.Rule
	// needed, if set, says whether the argument applies at all.
	needed *lua.LFunction
	// first, if set, gives the option to put before the others, or nil.
	first *lua.LFunction
	// optional fills the argument in, without asking, when a command leaves it out.
	optional bool
	// fallback, if not nil, is what an optional argument is filled with: a value, or a function of the act.
	fallback lua.LValue
}

// Actions implements fight.Rules.
func (r *Rules) Actions() []fight.Action {
	return converted(r.actions.all(), func(a *action) fight.Action { return a.Action })
}

// declareAction is action(name, { timing, refusal, args, step, instead, doc_ja }).
func (r *Rules) declareAction(L *lua.LState) int {
	d := r.declare(L, "action", "timing", "refusal", "args", "step", "instead")
	d.checkFreeName(pass)
	if d.function("step") == nil {
		d.failf("it does nothing; add step = function(act) ... end")
	}
	a := &action{Action: fight.Action{Name: d.name, Doc: d.docs(), Timings: d.words("timing")}}
	a.instead = d.function("instead")
	r.actions.register(d, a)
	name := "action." + d.name
	a.step = d.ruleFrom("step", name, d.docs(), "", nil)
	why := fight.Text{"en": "Why the actor cannot " + d.name + " now.", "ja": "この行動が今できない理由。"}
	a.refusal = d.ruleFrom("refusal", name+".refusal", why, "reason", allowAll)
	for _, entry := range vm.Elements(d.subtable("args")) {
		r.declareParam(d, a, entry)
	}
	d.needTiming(a.Timings...)
	r.onceLoaded(func() error {
		r.addToTimings(a)
		return nil
	})
	return 0
}

// Meant returns the command that a person means by one that they typed. That is the same, unless its action's instead names another.
func (r *Rules) Meant(tx *fight.Tx, command fight.Command) (fight.Command, error) {
	a := r.actions.entries[command.Action]
	if a == nil || a.instead == nil || command.Actor == 0 {
		return command, nil
	}
	err := r.within(tx, func(L *lua.LState) {
		pending := r.newPendingAction(L, a, command.Actor)
		for i, p := range a.params[:min(len(a.params), len(command.Args))] {
			if value, err := pending.parse(p, command.Args[i]); err == nil {
				pending.bind(p, value)
			}
		}
		if name := vm.Invoke(L, a.instead, pending.act); lua.LVAsBool(name) {
			_, err := r.actions.find("action", name.String())
			r.vm.Must(L, vm.PlaceOf(a.instead).Wrap(err))
			command.Action = name.String()
		}
	})
	return command, err
}

// addToTimings makes an action an answer to its own timings, and to each timing that includes one of them.
func (r *Rules) addToTimings(a *action) {
	own := slices.Clone(a.Timings)
	isOwn := func(timing string) bool { return slices.Contains(own, timing) }
	for _, q := range r.questions.all() {
		if !isOwn(q.id) && slices.ContainsFunc(q.includes, isOwn) {
			a.Timings = append(a.Timings, q.id)
		}
		if slices.Contains(a.Timings, q.id) {
			q.Values = append(q.Values, a.Name)
			a.WholeTurn = a.WholeTurn || q.wholeTurn
		}
	}
}

// needTiming checks, once all files have loaded, that each name belongs to a timing.
func (d declaration) needTiming(names ...string) {
	d.r.onceLoaded(func() error {
		for _, name := range names {
			q, err := d.r.questions.find("timing", name)
			if err != nil {
				return d.wrap(err)
			}
			if !q.offers {
				return d.errorf(`the question %q is no timing; name one with kind = "action"`, name)
			}
		}
		return nil
	})
}

func allowAll(*lua.LState) int { return 0 }

// ruleFrom defines a rule whose body is the function at key, or else fallback.
func (d declaration) ruleFrom(key, name string, doc fight.Text, returns string, fallback lua.LGFunction) *rulebook.Rule {
	body := d.function(key)
	if body == nil {
		body = d.L.NewFunction(fallback)
	}
	return d.r.addRule(d.L, name, doc, resultNamed(returns), body)
}

// declareParam reads a question's id, or { question = id, options, first, refusal, needed, optional, default }.
func (r *Rules) declareParam(of declaration, a *action, entry lua.LValue) {
	if entry.Type() == lua.LTString {
		entry = r.vm.Table(map[string]lua.LValue{"question": entry})
	}
	d := r.readDescription(of.L, "an argument of", a.Name, entry, "question", "options", "first", "refusal", "needed", "optional", "default")
	id := d.text("question")
	if id == "" || id == "actor" || id == "action" {
		d.failf(`it needs the id of the question that asks for it, other than "actor" or "action"; add question = "..."`)
	}
	p := &param{needed: d.function("needed"), first: d.function("first")}
	p.fallback = d.typed("default", lua.LTString, lua.LTNumber, lua.LTBool, lua.LTFunction)
	p.optional = d.flag("optional") || p.fallback != lua.LNil
	name := "action." + a.Name + "." + id
	why := fight.Text{"en": "Why this " + id + " is not allowed for " + a.Name + ".", "ja": "この行動で、その答えを選べない理由。"}
	p.refusal = d.ruleFrom("refusal", name+".refusal", why, "reason", allowAll)
	offered := fight.Text{"en": "The choices of " + id + " that " + a.Name + " offers.", "ja": "この行動で、質問に並ぶ選択肢。"}
	p.options = d.ruleFrom("options", name+".options", offered, "table",
		func(L *lua.LState) int {
			L.Push(L.CheckTable(1).RawGetString("actor"))
			return r.handles.Return(L, r.everyOption(L, p.question, r.checkUnit(L, L.GetTop())))
		})
	a.params = append(a.params, p)
	r.onceLoaded(func() (err error) {
		if p.question, err = r.questions.find("question", id); err != nil {
			return d.wrap(err)
		}
		a.Params = append(a.Params, fight.Param{Name: id, Type: p.question.Type, Signed: p.question.min < 0})
		return nil
	})
}

// offer is offer(timing, unit): it queues the unit's choice of one action.
func (r *Rules) offer(L *lua.LState) int {
	q := r.findQuestion(L, L.CheckString(1))
	if !q.offers {
		r.vm.Raisef(L, `the question %q is no timing; use ask, or declare it with kind = "action"`, q.id)
	}
	r.queueStep(L, fight.Offer(q.id, r.checkUnit(L, 2)))
	return 0
}

func (r *Rules) runOffer(L *lua.LState, timing string, unit fight.UnitID) {
	q := r.findQuestion(L, timing)
	asked := &fight.Question{Chooser: unit, Candidates: r.everyOption(L, q, unit)}
	asked.Vet = r.newVet(func(L *lua.LState, name fight.Value, knownRefused bool) *phrase {
		if name == pass {
			return nil
		}
		pending := r.newPendingAction(L, r.actions.entries[name.(string)], unit)
		pending.forOffer, pending.knownRefused = true, knownRefused
		return pending.refusal()
	})
	// The default is tried first, because it is usually allowed, and then no other action need be vetted.
	possible := asked.Allows(q.fallback) ||
		slices.ContainsFunc(asked.Candidates, func(name fight.Value) bool { return name != pass && asked.Allows(name) })
	r.vm.Must(L, asked.Err())
	if !possible {
		return
	}
	chosen := r.decide(L, q, asked, lua.LNil)
	if chosen == pass {
		return
	}
	r.queueStep(L, r.newPendingAction(L, r.actions.entries[chosen.(string)], unit).step())
	if after := r.schedule.AfterAction; after != "" {
		r.queueStep(L, fight.Step{Name: after, Args: fight.Args{{Name: fight.UnitArg, Value: unit}}})
	}
}
