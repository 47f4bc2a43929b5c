package luabind

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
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
}

// refusal is a reason, with the arguments that its text may name.
type refusal struct {
	text   fight.Text
	fields fight.Args
	place  problem.Place
}

func (r *Rules) newAttempt(L *lua.LState, a *action, actor fight.UnitID) attempt {
	return attempt{r, L, a, actor, r.tableOf(fight.Args{{Name: "action", Value: a.Name}, {Name: "actor", Value: actor}})}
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

func (t attempt) consult(rule *rule) *refusal {
	var answer lua.LValue
	t.r.tx.Look(func() { answer = t.r.call(t.L, rule, t.act) })
	if text, refused := readText(answer); refused {
		return &refusal{text, t.r.plainArgs(t.L, t.act), rule.body.place}
	}
	return nil
}

// refusal returns nil if some choice of the missing arguments makes the action legal.
func (t attempt) refusal() *refusal {
	if refused := t.consult(t.action.refusal); refused != nil {
		return refused
	}
	return t.refusalFrom(0)
}

func (t attempt) refusalFrom(position int) *refusal {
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
	var first *refusal
	for _, candidate := range t.candidates(p) {
		refused := t.refusalWith(position, candidate)
		if refused == nil {
			return nil
		}
		if first == nil {
			first = refused
		}
	}
	if first == nil {
		first = &refusal{fight.Text{
			"en": "{actor} has no {what} to choose for {action}; take another action",
			"ja": "{actor}には{action}で選べる{what}がありません",
		}, append(t.r.plainArgs(t.L, t.act), fight.Arg{Name: "what", Value: p.question.id}), problem.Place{}}
	}
	return first
}

func (t attempt) refusalWith(position int, candidate fight.Value) *refusal {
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

// options lists the candidates for an argument with which the action can be completed.
func (t attempt) options(position int) []fight.Value {
	var options []fight.Value
	for _, candidate := range t.candidates(t.action.params[position]) {
		if t.refusalWith(position, candidate) == nil {
			options = append(options, candidate)
		}
	}
	return options
}

func (r *Rules) runAction(L *lua.LState, args fight.Args) {
	t := attempt{r, L, r.actions.entries[args.Get("action").(string)], args.Get("actor").(fight.UnitID), r.tableOf(args)}
	// Something may have come between the command and this step.
	if t.refusal() != nil {
		return
	}
	for position, p := range t.action.params {
		if !t.bound(p) && t.needs(p) {
			t.bind(p, r.decide(L, p.question, t.actor, t.options(position), t.act))
		}
	}
	r.vm.Must(L, r.tx.Queue(fight.Step{Name: t.action.step.name, Args: r.argsOf(L, t.act, r.stepValue)}))
}

// Begin implements fight.Rules.
func (r *Rules) Begin(tx *fight.Tx, command fight.Command) (step fight.Step, err error) {
	a, err := r.actions.find("action", command.Action)
	if err != nil {
		return step, err
	}
	var fault error
	err = r.within(tx, func(L *lua.LState) {
		t := r.newAttempt(L, a, command.Actor)
		if fault = t.bindAll(command.Args); fault != nil {
			return
		}
		if refused := t.refusal(); refused != nil {
			fault = r.worded(refused)
			return
		}
		t.fillOptional()
		step = t.step()
	})
	if err != nil {
		return step, err
	}
	return step, fault
}

func (t attempt) bindAll(written []fight.Value) error {
	roster := t.r.tx.Roster()
	for _, p := range t.action.params {
		if len(written) == 0 || !t.needs(p) {
			continue
		}
		value, err := roster.Parse(p.question.Type, t.actor, written[0])
		if unit, ok := value.(fight.UnitID); ok && err == nil && !t.r.tx.Present(unit) {
			err = fmt.Errorf("%s has left the fight; name another", roster.Unit(unit).Name)
		}
		if err != nil {
			return fmt.Errorf("the %s of %s: %w", p.question.id, t.action.Name, err)
		}
		t.bind(p, value)
		written = written[1:]
	}
	if len(written) > 0 {
		return fmt.Errorf("%s takes no further argument; remove \"%v\"", t.action.Name, roster.Plain(written[0]))
	}
	return nil
}

// fillOptional gives optional arguments their pinned answer or first option, up to one that must be asked.
func (t attempt) fillOptional() {
	roster := t.r.tx.Roster()
	for position, p := range t.action.params {
		if t.bound(p) || !t.needs(p) {
			continue
		}
		if !p.optional {
			return
		}
		q := &fight.Question{Chooser: t.actor, Type: p.question.Type, Options: t.options(position)}
		value := roster.Pin(q, roster.Unit(t.actor).Pins[p.question.id])
		if value == nil {
			value = q.Options[0]
		}
		t.bind(p, value)
	}
}

// worded returns the fight.Refusal, or else the fault in its text.
func (r *Rules) worded(refused *refusal) error {
	var known []string
	for _, field := range refused.fields {
		known = append(known, field.Name)
	}
	for _, name := range narrate.Placeholders(refused.text["en"] + refused.text["ja"]) {
		if !slices.Contains(known, name) {
			return refused.place.Errorf("the refusal names {%s}, which the action does not have yet; %s", name, problem.Suggest(name, known))
		}
	}
	reason := fight.Text{}
	for lang, template := range refused.text {
		reason[lang] = narrate.Narrator{Catalog: r.catalog, Roster: r.tx.Roster(), Lang: lang}.Fill(template, refused.fields)
	}
	return fight.Refusal{Reason: reason}
}
