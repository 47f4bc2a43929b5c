package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// actionStep asks for the arguments that an action still lacks, and then queues the action's own
// step. Choosing stays apart from doing, so that each step reads little.
const actionStep = "@action"

// pendingAction is an action with its actor and the arguments settled so far, as the table act.
type pendingAction struct {
	r      *Rules
	L      *lua.LState
	action *action
	actor  fight.UnitID
	act    *lua.LTable
	// forOffer takes the action to be legal when a search among its arguments grows too long, as it
	// can in a great crowd. That is for offers: the action is checked again when it is chosen.
	forOffer bool
}

func (r *Rules) newPendingAction(L *lua.LState, a *action, actor fight.UnitID) pendingAction {
	return pendingAction{r: r, L: L, action: a, actor: actor, act: r.tableOf(fight.Args{{Name: "action", Value: a.Name}, {Name: "actor", Value: actor}})}
}

func (pending pendingAction) step() fight.Step {
	return fight.Step{Name: actionStep, Args: pending.r.argsOf(pending.L, pending.act, pending.r.stepValue)}
}

func (pending pendingAction) bind(p *param, value fight.Value) {
	pending.act.RawSetString(p.question.id, pending.r.handles.ToLua(value))
}

func (pending pendingAction) bound(p *param) bool {
	return pending.act.RawGetString(p.question.id) != lua.LNil
}

func (pending pendingAction) needs(p *param) bool {
	return p.needed == nil || lua.LVAsBool(vm.Invoke(pending.L, p.needed, pending.act))
}

func (pending pendingAction) askRefusal(rule *rulebook.Rule) *phrase {
	var answer lua.LValue
	pending.r.tx.Look(func() { answer = pending.r.call(pending.L, rule, pending.act) })
	if answer == lua.LNil {
		return nil
	}
	return pending.r.readPhrase(pending.L, answer, pending.act, rule.Body.Place)
}

// refusal returns nil if some choice of the missing arguments makes the action legal.
func (pending pendingAction) refusal() *phrase {
	if refused := pending.askRefusal(pending.action.refusal); refused != nil {
		return refused
	}
	return pending.refusalFrom(0)
}

func (pending pendingAction) refusalFrom(position int) *phrase {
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
		if refused == nil || pending.forOffer && pending.r.vm.HalfSpent() {
			return nil
		}
		if first == nil {
			first = refused
		}
	}
	if first == nil {
		first = &phrase{text: fight.Text{
			"en": "{actor} has no {what} to choose for {action}; take another action",
			"ja": "{actor}には{action}で選べる{what}がありません",
		}, context: append(pending.r.plainArgs(pending.L, pending.act), fight.Arg{Name: "what", Value: p.question.id})}
	}
	return first
}

func (pending pendingAction) refusalWith(position int, candidate fight.Value) *phrase {
	p := pending.action.params[position]
	pending.bind(p, candidate)
	defer pending.bind(p, nil)
	return pending.refusalFrom(position)
}

func (pending pendingAction) candidates(p *param) (candidates []fight.Value) {
	pending.r.tx.Look(func() {
		candidates = pending.r.readOptions(pending.L, p.question, pending.r.call(pending.L, p.options, pending.act).(*lua.LTable))
	})
	return candidates
}

// question offers the candidates for an argument with which the action can be completed.
func (pending pendingAction) question(position int) *fight.Question {
	p := pending.action.params[position]
	return &fight.Question{
		Chooser: pending.actor, Type: p.question.Type, Candidates: pending.candidates(p),
		Vet: pending.r.newVet(func(L *lua.LState, candidate fight.Value) *phrase {
			vetting := pending
			vetting.L = L
			return vetting.refusalWith(position, candidate)
		}),
	}
}

func (r *Rules) runAction(L *lua.LState, args fight.Args) {
	pending := pendingAction{r: r, L: L, action: r.actions.entries[args.Get("action").(string)], actor: args.Get("actor").(fight.UnitID), act: r.tableOf(args)}
	// Something may have come between the command and this step.
	if pending.refusal() != nil {
		return
	}
	for position, p := range pending.action.params {
		if !pending.bound(p) && pending.needs(p) {
			asked := pending.question(position)
			if len(asked.Candidates) == 1 {
				asked.Vet = nil
			}
			pending.bind(p, r.decide(L, p.question, asked, pending.act))
		}
	}
	r.vm.Must(L, r.tx.Queue(fight.Step{Name: pending.action.step.Name, Args: r.argsOf(L, pending.act, r.stepValue)}))
}
