package luabind

import (
	"cmp"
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
		return step, r.Translated(err)
	}
	var refused error
	err = r.within(tx, func(L *lua.LState) {
		pending := r.newPendingAction(L, a, command.Actor)
		refused = pending.bindCommand(command.Args)
		step = pending.step()
	})
	return step, cmp.Or(err, r.Translated(refused))
}

// bindCommand binds the arguments that a command gives, or says why the action cannot be taken with them.
func (pending pendingAction) bindCommand(written []fight.Value) error {
	if err := pending.checkSpelling(written); err != nil {
		return err
	}
	if err := pending.refusalError(pending.askRefusal(pending.action.refusal)); err != nil {
		return err
	}
	return pending.bindFrom(0, written)
}

func (pending pendingAction) refusalError(reason *phrase) error {
	if reason == nil {
		return nil
	}
	return pending.refusalOf(reason, pending.tx.Roster())
}

func (pending pendingAction) parse(p *param, written fight.Value) (fight.Value, error) {
	roster := pending.tx.Roster()
	value, err := roster.Parse(p.question.answerType(roster), pending.actor, written)
	if unit, ok := value.(fight.UnitID); ok && err == nil && !pending.tx.Present(unit) {
		err = problem.Say("%s has left the fight; name another", "%sは戦場を去っています", roster.Unit(unit).Name)
	}
	if err != nil {
		return nil, problem.Say("the %s of %s: %w", "%[3]s", p.question.id, pending.action.Name, err)
	}
	return value, nil
}

// checkSpelling reports a word that fits no argument from its place on. It comes before the rules'
// refusals, which would otherwise be about the defaults that a misspelt word left in force.
func (pending pendingAction) checkSpelling(written []fight.Value) error {
	params := pending.action.params
	for _, word := range written {
		var tried []*param
		for {
			if len(params) == 0 {
				return pending.misfitError(word, tried)
			}
			p := params[0]
			params = params[1:]
			tried = append(tried, p)
			if _, err := pending.parse(p, word); err == nil {
				break
			} else if !p.optional && p.needed == nil {
				return pending.misfitError(word, tried)
			}
		}
	}
	return nil
}

func (pending pendingAction) usage() fight.Text {
	return fight.Text{"en": pending.action.Usage(), "ja": pending.catalog.Usage(pending.action.Action, "ja")}
}

// misfitError explains a word that none of params takes.
func (pending pendingAction) misfitError(word fight.Value, params []*param) error {
	roster := pending.tx.Roster()
	text := fmt.Sprint(roster.Plain(word))
	if len(params) == 0 {
		return problem.Say("%s takes no further argument here; remove %q, or move it to its place in: %s",
			"%s にはこれ以上指定できません。「%s」を消すか、次の順に書いてください：%s", problem.Term(pending.action.Name), text, pending.usage())
	}
	if len(params) == 1 {
		_, err := pending.parse(params[0], word)
		return err
	}
	var ids, spellings []string
	for _, p := range params {
		ids = append(ids, p.question.id)
		if p.question.Kind != fight.Integer {
			for _, option := range pending.everyOption(pending.L, p.question, pending.actor) {
				spellings = append(spellings, fmt.Sprint(roster.Plain(option)))
			}
		}
	}
	var mend problem.Wording = problem.Say("write %s", "次の形で書いてください：%s", pending.usage())
	if near, ok := problem.Nearest(text, spellings); ok && near != text {
		mend = problem.Suggest(text, spellings)
	}
	return problem.Say("%q is no %s of %s's %s; %s", "「%[1]s」は%[3]sの %[4]s には指定できません。%[5]s",
		text, strings.Join(ids, " or "), roster.Unit(pending.actor).Name, problem.Term(pending.action.Name), mend)
}

// bindFrom binds the arguments from position on. Each takes the next word, if the word fits. An optional argument
// with no word is filled in. From the first required argument with no word, the rest are left to be asked.
func (pending pendingAction) bindFrom(position int, written []fight.Value) error {
	if position == len(pending.action.params) {
		if len(written) > 0 {
			return pending.misfitError(written[0], nil)
		}
		return nil
	}
	p := pending.action.params[position]
	if !pending.needs(p) {
		return pending.bindFrom(position+1, written)
	}
	if len(written) > 0 {
		if value, err := pending.parse(p, written[0]); err == nil {
			return pending.bindFromWith(position, value, written[1:])
		} else if !p.optional {
			return err
		}
	}
	var first error
	for _, value := range pending.defaultsFor(position) {
		err := pending.bindFromWith(position, value, written)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	if first == nil {
		first = pending.refusalError(pending.refusalFrom(position))
	}
	return first
}

// bindFromWith is bindFrom with this value for the argument at position. If it fails, the argument is left unbound.
func (pending pendingAction) bindFromWith(position int, value fight.Value, written []fight.Value) error {
	p := pending.action.params[position]
	pending.bind(p, value)
	err := pending.refusalError(pending.askRefusal(p.refusal))
	if err == nil {
		err = pending.bindFrom(position+1, written)
	}
	if err != nil {
		pending.bind(p, nil)
	}
	return err
}

// defaultsFor lists what to try for an argument that a command leaves out: its default, or else its
// pin and then its candidates. A required argument has none.
func (pending pendingAction) defaultsFor(position int) []fight.Value {
	p, roster := pending.action.params[position], pending.tx.Roster()
	if !p.optional {
		return nil
	}
	fallback := p.fallback
	if fallback.Type() == lua.LTFunction {
		fallback = vm.Invoke(pending.L, fallback, pending.act)
	}
	if fallback != lua.LNil {
		return []fight.Value{pending.readOption(pending.L, p.question, fallback)}
	}
	q := pending.question(position)
	pinned := roster.Pin(q, roster.Unit(pending.actor).Pins[p.question.id])
	pending.vm.Must(pending.L, q.Err())
	if pinned != nil {
		return slices.Insert(q.Candidates, 0, pinned)
	}
	return q.Candidates
}

// pendingActionFromRule reads the arguments (action, act), where act names the actor and any arguments.
func (r *Rules) pendingActionFromRule(L *lua.LState) pendingAction {
	r.running(L)
	a, err := r.actions.find("action", L.CheckString(1))
	r.vm.Must(L, err)
	given := r.argsOf(L, L.CheckTable(2), r.stepValue)
	if _, ok := given.Get("actor").(fight.UnitID); !ok {
		r.vm.Raisef(L, "the action has no actor; write { actor = unit, ... }")
	}
	pending := r.resumeAction(L, a, given)
	r.vm.Set(pending.act, "action", lua.LString(a.Name))
	for _, p := range a.params {
		if written := given.Get(p.question.id); written != nil {
			value, err := pending.parse(p, written)
			r.vm.Must(L, err)
			pending.bind(p, value)
		}
	}
	return pending
}

// takeAction is take_action(name, act).
func (r *Rules) takeAction(L *lua.LState) int {
	step := r.pendingActionFromRule(L).step()
	r.queueStep(L, step)
	return 0
}

// canTakeAction is can_take_action(name, act).
func (r *Rules) canTakeAction(L *lua.LState) int {
	return vm.Return(L, lua.LBool(r.pendingActionFromRule(L).isLegal()))
}
