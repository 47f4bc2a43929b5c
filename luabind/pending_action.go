package luabind

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// actionStep asks for the arguments that an action still lacks, and then queues the action's own
// step. Choosing stays apart from doing, so that each step reads little.
const actionStep = "@action"

// pendingAction is an action whose arguments are being chosen or checked.
type pendingAction struct {
	*Rules
	L      *lua.LState
	action *action
	actor  fight.UnitID
	// act is the subject of the action's rules. It holds the actor, and the arguments that are bound so far.
	act *lua.LTable
	// forOffer takes the action to be legal when a search among its arguments grows too long, as it
	// can in a great crowd. An offer can afford that, since the action is checked again when it is chosen.
	forOffer bool
	// remembered says that the search is being made for a memo.
	remembered bool
	// untold says that all that matters is whether the act is refused, and not why.
	untold bool
	// knownRefused says that a memo has refused the act, so that only the reason is sought.
	knownRefused bool
	// legal, if not nil, has by position the arguments with which the latest search to succeed completed the act.
	// Tactics usually choose just those, and then they need not be searched for again.
	legal []fight.Value
}

func (r *Rules) newPendingAction(L *lua.LState, a *action, actor fight.UnitID) pendingAction {
	return r.resumeAction(L, a, fight.Args{{Name: "action", Value: a.Name}, {Name: "actor", Value: actor}})
}

// resumeAction takes arguments that include the actor.
func (r *Rules) resumeAction(L *lua.LState, a *action, args fight.Args) pendingAction {
	return pendingAction{Rules: r, L: L, action: a, actor: args.Get("actor").(fight.UnitID), act: r.tableOf(args)}
}

func (pending pendingAction) step() fight.Step {
	return fight.Step{Name: actionStep, Args: pending.argsOf(pending.L, pending.act, pending.stepValue)}
}

// bind gives an argument a value, or with nil takes that back.
func (pending pendingAction) bind(p *param, value fight.Value) {
	if value == nil {
		pending.vm.Unset(pending.act, p.question.id)
		return
	}
	pending.vm.Set(pending.act, p.question.id, pending.handles.ToLua(value))
}

func (pending pendingAction) bound(p *param) bool {
	return pending.act.RawGetString(p.question.id) != lua.LNil
}

func (pending pendingAction) needs(p *param) bool {
	return p.needed == nil || lua.LVAsBool(vm.Invoke(pending.L, p.needed, pending.act))
}

// consult calls one of the action's rules, which may only look. In a remembered search, a memo of the
// rule would be for the same act as the search's own, and would seldom be used.
func (pending pendingAction) consult(rule *rulebook.Rule) (result lua.LValue) {
	pending.tx.Look(func() {
		if pending.remembered {
			result = pending.callAfresh(pending.L, rule, pending.act)
		} else {
			result = pending.call(pending.L, rule, pending.act)
		}
	})
	return result
}

// askRefusal calls a rule that gives a reason to refuse the act, or nil.
func (pending pendingAction) askRefusal(rule *rulebook.Rule) *phrase {
	answer := pending.consult(rule)
	if answer == lua.LNil {
		return nil
	}
	if pending.untold {
		pending.checkPhrase(pending.L, answer, pending.act)
		return untoldReason
	}
	return pending.readPhrase(pending.L, answer, pending.act, rule.Body.Place)
}

// wholeAction is the position before an action's first argument.
const wholeAction = -1

// untoldReason stands for a reason that is not wanted, and for any reason while calls are remembered. A Vet works the reason out if it is asked
// for during the step. Elsewhere a reason is only ever part of a fault, and a step with a fault is run again without them.
var untoldReason = &phrase{text: fight.Text{"en": "the rules refuse it"}}

// refusal returns nil if some choice of the missing arguments makes the action legal.
func (pending pendingAction) refusal() *phrase { return pending.recallRefusal(wholeAction) }

// isLegal reports whether refusal would return nil.
func (pending pendingAction) isLegal() bool {
	pending.untold = true
	return pending.refusal() == nil
}

// recallRefusal is refusalFrom, by way of a memo if it can be.
func (pending pendingAction) recallRefusal(position int) *phrase {
	if pending.knownRefused || !pending.memos.On() || !pending.memos.Takes(pending.action.searches[position-wholeAction]) {
		return pending.refusalFrom(position)
	}
	if pending.recall(pending.L, pending.action.searches[position-wholeAction], pending.act) == lua.LTrue {
		return untoldReason
	}
	return nil
}

// searchFunction makes the function that recallRefusal remembers. It takes an act, and says whether that is refused.
func (r *Rules) searchFunction(a *action, position int) lua.LGFunction {
	return func(L *lua.LState) int {
		pending := pendingAction{Rules: r, L: L, action: a, act: L.CheckTable(1), remembered: true, untold: true}
		return vm.Return(L, lua.LBool(pending.refusalFrom(position) != nil))
	}
}

// refusalFrom is refusal for the arguments from position on. Of several reasons it gives the first.
func (pending pendingAction) refusalFrom(position int) *phrase {
	if position == wholeAction {
		if refused := pending.askRefusal(pending.action.refusal); refused != nil {
			return refused
		}
		position = 0
	}
	if position == len(pending.action.params) {
		return nil
	}
	p := pending.action.params[position]
	if !pending.needs(p) {
		return pending.refusalFrom(position + 1)
	}
	if pending.bound(p) {
		if refused := pending.askRefusal(p.refusal); refused != nil {
			return refused
		}
		return pending.refusalFrom(position + 1)
	}
	var first *phrase
	for _, candidate := range pending.candidates(p) {
		refused := pending.refusalWith(position, candidate)
		if refused == nil || pending.searchedEnough() {
			return nil
		}
		if pending.knownRefused {
			// A memo has shown that the other candidates are refused too.
			return refused
		}
		first = cmp.Or(first, refused)
		pending.untold = true
	}
	if first == nil {
		first = &phrase{text: fight.Text{
			"en": "{actor} has no {what} to choose for {action}; take another action",
			"ja": "{actor}には{action}で選べる{what}がありません",
		}, context: append(pending.plainArgs(pending.L, pending.act), fight.Arg{Name: "what", Value: p.question.id})}
	}
	return first
}

func (pending pendingAction) searchedEnough() bool {
	if !pending.vm.HalfSpent() {
		return false
	}
	if pending.memos.On() {
		// A memo must not depend on the budget. The error has the step run again without them.
		pending.vm.Raisef(pending.L, "the search is too long to remember")
	}
	return pending.forOffer
}

func (pending pendingAction) refusalWith(position int, candidate fight.Value) *phrase {
	p := pending.action.params[position]
	pending.bind(p, candidate)
	defer pending.bind(p, nil)
	refused := pending.recallRefusal(position)
	if refused == nil && pending.legal != nil {
		pending.legal[position] = candidate
	}
	return refused
}

// candidates lists the options of an argument. Their order has no bearing on whether the act is refused.
func (pending pendingAction) candidates(p *param) []fight.Value {
	options := pending.readOptions(pending.L, p.question, pending.consult(p.options).(*lua.LTable))
	if p.first == nil || pending.untold || len(options) < 2 {
		return options
	}
	var named lua.LValue
	pending.tx.Look(func() { named = vm.Invoke(pending.L, p.first, pending.act) })
	if named == lua.LNil {
		return options
	}
	first := pending.readOption(pending.L, p.question, named)
	if at := slices.Index(options, first); at > 0 {
		copy(options[1:], options[:at])
		options[0] = first
	}
	return options
}

// question offers the candidates for an argument with which the action can be completed.
func (pending pendingAction) question(position int) *fight.Question {
	p := pending.action.params[position]
	return &fight.Question{
		Chooser: pending.actor, Type: p.question.Type, Candidates: pending.candidates(p),
		Vet: pending.newVet(func(L *lua.LState, candidate fight.Value, knownRefused bool) *phrase {
			if pending.legal != nil && pending.legal[position] == candidate && !pending.vm.Changed(pending.act) {
				return nil
			}
			vetting := pending
			vetting.L, vetting.knownRefused = L, knownRefused
			return vetting.refusalWith(position, candidate)
		}),
	}
}

func (r *Rules) runAction(L *lua.LState, args fight.Args) {
	pending := r.resumeAction(L, r.actions.entries[args.Get("action").(string)], args)
	// A remembered search does not say which arguments it found.
	if !r.memos.On() {
		pending.legal = make([]fight.Value, len(pending.action.params))
	}
	r.vm.Unchanged([]lua.LValue{pending.act}, func() {
		// Something may have come between the command and this step.
		if pending.isLegal() {
			pending.chooseArguments()
			r.queueStep(L, fight.Step{Name: pending.action.step.Name, Args: r.argsOf(L, pending.act, r.stepValue)})
		}
	})
}

func (pending pendingAction) chooseArguments() {
	for position, p := range pending.action.params {
		if pending.bound(p) || !pending.needs(p) {
			continue
		}
		asked := pending.question(position)
		if len(asked.Candidates) == 1 {
			asked.Vet = nil
		}
		answer := pending.decide(pending.L, p.question, asked, pending.act)
		pending.bind(p, answer)
		if pending.legal != nil && pending.legal[position] != answer {
			clear(pending.legal)
		}
	}
}
