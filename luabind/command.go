package luabind

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// Begin implements fight.Rules.
func (r *Rules) Begin(tx *fight.Tx, command fight.Command) (step fight.Step, err error) {
	a, err := r.actions.find("action", command.Action)
	if err != nil {
		return step, err
	}
	var fault error
	err = r.within(tx, func(L *lua.LState) {
		t := r.newAttempt(L, a, command.Actor)
		if fault = t.checkSpelling(command.Args); fault == nil {
			fault = t.explain(t.consult(a.refusal))
		}
		if fault == nil {
			fault = t.settle(0, command.Args)
		}
		step = t.step()
	})
	if err != nil {
		return step, err
	}
	return step, fault
}

func (t attempt) explain(reason *phrase) error {
	if reason == nil {
		return nil
	}
	return t.r.refusalOf(reason, t.r.tx.Roster())
}

func (t attempt) parse(p *param, written fight.Value) (fight.Value, error) {
	roster := t.r.tx.Roster()
	value, err := roster.Parse(p.question.Type, t.actor, written)
	if unit, ok := value.(fight.UnitID); ok && err == nil && !t.r.tx.Present(unit) {
		err = problem.Say("%s has left the fight; name another", "%sは戦場を去っています", roster.Unit(unit).Name)
	}
	if err != nil {
		return nil, problem.Say("the %s of %s: %w", "%[3]s", p.question.id, t.action.Name, err)
	}
	return value, nil
}

// checkSpelling reports a word that fits no argument from its place on. It comes before the rules'
// refusals, which would otherwise be about the defaults that a misspelt word left in force.
func (t attempt) checkSpelling(written []fight.Value) error {
	params := t.action.params
	for _, word := range written {
		var tried []*param
		for {
			if len(params) == 0 {
				return t.misfit(word, tried)
			}
			p := params[0]
			params, tried = params[1:], append(tried, p)
			if _, err := t.parse(p, word); err == nil {
				break
			} else if !p.optional && p.needed == nil {
				return t.misfit(word, tried)
			}
		}
	}
	return nil
}

// misfit explains a word that none of params takes.
func (t attempt) misfit(word fight.Value, params []*param) error {
	roster := t.r.tx.Roster()
	text := fmt.Sprint(roster.Plain(word))
	if len(params) == 0 {
		return problem.Say("%s takes no further argument here; remove %q, or move it to its place in: %s",
			"%s にはこれ以上指定できません。「%s」を消すか、次の順に書いてください：%s", t.action.Name, text, t.action.Usage())
	}
	if len(params) == 1 {
		_, err := t.parse(params[0], word)
		return err
	}
	var ids, spellings []string
	for _, p := range params {
		ids = append(ids, p.question.id)
		if p.question.Kind != fight.Integer {
			for _, option := range t.r.everyOption(t.L, p.question, t.actor) {
				spellings = append(spellings, fmt.Sprint(roster.Plain(option)))
			}
		}
	}
	var mend problem.Wording = problem.Say("write %s", "次の形で書いてください：%s", t.action.Usage())
	if near, ok := problem.Nearest(text, spellings); ok && near != text {
		mend = problem.Suggest(text, spellings)
	}
	return problem.Say("%q is no %s of %s's %s; %s", "「%[1]s」は%[3]sの %[4]s には指定できません。%[5]s",
		text, strings.Join(ids, " or "), roster.Unit(t.actor).Name, t.action.Name, mend)
}

// settle binds the arguments from position on. Each takes the next word if that fits it. An optional
// one is otherwise filled in, and from the first that is not optional, the rest are left to be asked.
func (t attempt) settle(position int, written []fight.Value) error {
	if position == len(t.action.params) {
		if len(written) > 0 {
			return t.misfit(written[0], nil)
		}
		return nil
	}
	p := t.action.params[position]
	if !t.needs(p) {
		return t.settle(position+1, written)
	}
	if len(written) > 0 {
		if value, err := t.parse(p, written[0]); err == nil {
			return t.settleWith(position, value, written[1:])
		} else if !p.optional {
			return err
		}
	}
	var first error
	for _, value := range t.fillings(position) {
		err := t.settleWith(position, value, written)
		if err == nil {
			return nil
		} else if first == nil {
			first = err
		}
	}
	if first == nil {
		first = t.explain(t.refusalFrom(position))
	}
	return first
}

func (t attempt) settleWith(position int, value fight.Value, written []fight.Value) error {
	p := t.action.params[position]
	t.bind(p, value)
	err := t.explain(t.consult(p.refusal))
	if err == nil {
		err = t.settle(position+1, written)
	}
	if err != nil {
		t.bind(p, nil)
	}
	return err
}

// fillings lists what to try for an argument that a command leaves out: its default, or else its
// pin and then its candidates. One that is not optional has none.
func (t attempt) fillings(position int) []fight.Value {
	p, roster := t.action.params[position], t.r.tx.Roster()
	if !p.optional {
		return nil
	}
	fallback := p.fallback
	if fallback.Type() == lua.LTFunction {
		fallback = vm.Invoke(t.L, fallback, t.act)
	}
	if fallback != lua.LNil {
		return t.r.readOptions(t.L, p.question, t.r.vm.List([]lua.LValue{fallback}))
	}
	q := t.question(position)
	pinned := roster.Pin(q, roster.Unit(t.actor).Pins[p.question.id])
	if t.r.vm.Must(t.L, q.Err()); pinned != nil {
		return slices.Insert(q.Candidates, 0, pinned)
	}
	return q.Candidates
}

// attemptFromRule reads the arguments (action, act), where act names the actor and any arguments.
func (r *Rules) attemptFromRule(L *lua.LState) attempt {
	r.running(L)
	a, err := r.actions.find("action", L.CheckString(1))
	r.vm.Must(L, err)
	given := r.argsOf(L, L.CheckTable(2), r.stepValue)
	actor, ok := given.Get("actor").(fight.UnitID)
	if !ok {
		r.vm.Raisef(L, "the action has no actor; write { actor = unit, ... }")
	}
	t := attempt{r: r, L: L, action: a, actor: actor, act: r.tableOf(given)}
	t.act.RawSetString("action", lua.LString(a.Name))
	for _, p := range a.params {
		if written := given.Get(p.question.id); written != nil {
			value, err := t.parse(p, written)
			r.vm.Must(L, err)
			t.bind(p, value)
		}
	}
	return t
}

// takeAction is take_action(name, act).
func (r *Rules) takeAction(L *lua.LState) int {
	step := r.attemptFromRule(L).step()
	r.vm.Must(L, r.tx.Queue(step))
	return 0
}

// canTakeAction is can_take_action(name, act).
func (r *Rules) canTakeAction(L *lua.LState) int {
	return vm.Return(L, lua.LBool(r.attemptFromRule(L).refusal() == nil))
}
