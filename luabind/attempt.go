package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// actionStep asks for the arguments that an action still lacks, and then queues the action's own
// step. Choosing stays apart from doing, so that each step reads little.
const actionStep = "@action"

// attempt is an action with its actor and the arguments settled so far, as the table act.
type attempt struct {
	r      *Rules
	L      *lua.LState
	action *action
	actor  fight.UnitID
	act    *lua.LTable
	// hopeful takes the action to be legal when a search among its arguments grows too long, as it
	// can in a great crowd. That is for offers: the action is checked again when it is chosen.
	hopeful bool
}

func (r *Rules) newAttempt(L *lua.LState, a *action, actor fight.UnitID) attempt {
	return attempt{r: r, L: L, action: a, actor: actor, act: r.tableOf(fight.Args{{Name: "action", Value: a.Name}, {Name: "actor", Value: actor}})}
}

func (t attempt) step() fight.Step {
	return fight.Step{Name: actionStep, Args: t.r.argsOf(t.L, t.act, t.r.stepValue)}
}

func (t attempt) bind(p *param, value fight.Value) {
	t.act.RawSetString(p.question.id, t.r.handles.ToLua(value))
}

func (t attempt) bound(p *param) bool { return t.act.RawGetString(p.question.id) != lua.LNil }

func (t attempt) needs(p *param) bool {
	return p.needed == nil || lua.LVAsBool(vm.Invoke(t.L, p.needed, t.act))
}

func (t attempt) consult(rule *rule) *phrase {
	var answer lua.LValue
	t.r.tx.Look(func() { answer = t.r.call(t.L, rule, t.act) })
	if answer == lua.LNil {
		return nil
	}
	return t.r.readPhrase(t.L, answer, t.act, rule.body.place)
}

// refusal returns nil if some choice of the missing arguments makes the action legal.
func (t attempt) refusal() *phrase {
	if refused := t.consult(t.action.refusal); refused != nil {
		return refused
	}
	return t.refusalFrom(0)
}

func (t attempt) refusalFrom(position int) *phrase {
	if position == len(t.action.params) {
		return nil
	}
	p := t.action.params[position]
	if !t.needs(p) {
		return t.refusalFrom(position + 1)
	}
	if t.bound(p) {
		if refused := t.consult(p.refusal); refused != nil {
			return refused
		}
		return t.refusalFrom(position + 1)
	}
	var first *phrase
	for _, candidate := range t.candidates(p) {
		refused := t.refusalWith(position, candidate)
		if refused == nil || t.hopeful && t.r.vm.HalfSpent() {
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
		}, context: append(t.r.plainArgs(t.L, t.act), fight.Arg{Name: "what", Value: p.question.id})}
	}
	return first
}

func (t attempt) refusalWith(position int, candidate fight.Value) *phrase {
	p := t.action.params[position]
	t.bind(p, candidate)
	defer t.bind(p, nil)
	return t.refusalFrom(position)
}

func (t attempt) candidates(p *param) (candidates []fight.Value) {
	t.r.tx.Look(func() {
		candidates = t.r.readOptions(t.L, p.question, t.r.call(t.L, p.options, t.act).(*lua.LTable))
	})
	return candidates
}

// question offers the candidates for an argument with which the action can be completed.
func (t attempt) question(position int) *fight.Question {
	p := t.action.params[position]
	return &fight.Question{
		Chooser: t.actor, Type: p.question.Type, Candidates: t.candidates(p),
		Vet: t.r.vetter(func(L *lua.LState, candidate fight.Value) *phrase {
			vetting := t
			vetting.L = L
			return vetting.refusalWith(position, candidate)
		}),
	}
}

func (r *Rules) runAction(L *lua.LState, args fight.Args) {
	t := attempt{r: r, L: L, action: r.actions.entries[args.Get("action").(string)], actor: args.Get("actor").(fight.UnitID), act: r.tableOf(args)}
	// Something may have come between the command and this step.
	if t.refusal() != nil {
		return
	}
	for position, p := range t.action.params {
		if !t.bound(p) && t.needs(p) {
			asked := t.question(position)
			if len(asked.Candidates) == 1 {
				asked.Vet = nil
			}
			t.bind(p, r.decide(L, p.question, asked, t.act))
		}
	}
	r.vm.Must(L, r.tx.Queue(fight.Step{Name: t.action.step.name, Args: r.argsOf(L, t.act, r.stepValue)}))
}
