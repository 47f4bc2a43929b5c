package luabind

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/vm"
)

const (
	// pass is the answer that declines an offer of actions.
	pass       = "none"
	maxOptions = 1000
)

type question struct {
	id string
	fight.Type
	// offers marks a timing: its answers are the names of actions, and pass unless it has a fallback.
	offers, wholeTurn bool
	// includes names the timings whose actions it offers too.
	includes []string
	fallback fight.Value
	min      int
}

// declareQuestion is question(id, { kind, values, of, includes, whole_turn, min, default, en, ja }).
func (r *Rules) declareQuestion(L *lua.LState) int {
	d := r.declare(L, "question", "kind", "values", "of", "includes", "whole_turn", "min", "default", "en", "ja")
	q := &question{id: d.name, Type: fight.Type{Values: d.words("values"), Of: d.text("of")}}
	q.Kind = fight.Kind(d.kind("integer", "boolean", "enum", "unit", "item", "action"))
	q.fallback, _ = vm.Scalar(d.typed("default", lua.LTNumber, lua.LTBool, lua.LTString))
	if least := d.typed("min", lua.LTNumber); least != lua.LNil {
		q.min = r.whole(L, least)
	}
	if q.Kind == "action" {
		q.Kind, q.offers = fight.Enum, true
		d.declareTiming(q)
	} else if q.fallback != nil {
		slot := fight.Slot{Field: &fight.Field{Type: q.Type}, Min: q.min, Max: q.min + maxOptions}
		if err := slot.Check(q.fallback); err != nil {
			d.failf("its default %w", err)
		}
	}
	q.includes, q.wholeTurn = d.words("includes"), d.flag("whole_turn")
	if (q.includes != nil || q.wholeTurn) && !q.offers {
		d.failf(`only a timing has includes or whole_turn; add kind = "action"`)
	}
	d.needTiming(q.includes...)
	d.must(r.questions.add("question", d.name, d.place, q))
	r.catalog.Questions[d.name] = d.template()
	return 0
}

// declareTiming lets a timing be passed up, or else checks that its default is one of its actions.
func (d declaration) declareTiming(q *question) {
	if q.fallback == nil || q.fallback == pass {
		q.Values, q.fallback = []string{pass}, nil
		return
	}
	d.r.links = append(d.r.links, func() error {
		a, err := d.r.actions.find("action", fmt.Sprint(q.fallback))
		if err == nil && !slices.Contains(a.Timings, q.id) {
			err = fmt.Errorf("%s is not one of its actions; give that action timing = %q", a.Name, q.id)
		}
		if err != nil {
			return d.errorf("its default: %w", err)
		}
		return nil
	})
}

// CheckAnswer reports a question that does not exist, or an answer that it never takes from this unit.
func (r *Rules) CheckAnswer(roster *fight.Roster, unit fight.UnitID, id string, written fight.Value) error {
	q, err := r.questions.find("question", id)
	if err != nil {
		return err
	}
	switch written.(type) {
	case ruleset.Table, []*ruleset.Node:
		return fmt.Errorf("the answer to %q is one value; make it %s", id, q.Type)
	}
	answer, err := roster.Parse(q.Type, unit, written)
	if n, ok := answer.(int); ok && n < q.min {
		err = fmt.Errorf("%d is too low; make it at least %d", n, q.min)
	}
	if err != nil {
		return fmt.Errorf("the answer to %q: %w", id, err)
	}
	return nil
}

func (r *Rules) findQuestion(L *lua.LState, id string) *question {
	q, err := r.questions.find("question", id)
	r.vm.Must(L, err)
	return q
}

// ask is ask(id, unit, { options or max, refusal, about }).
func (r *Rules) ask(L *lua.LState) int {
	r.running(L)
	q, unit := r.findQuestion(L, L.CheckString(1)), r.checkUnit(L, 2)
	if q.offers {
		r.vm.Raisef(L, "%q offers actions; write offer(%[1]q, unit)", q.id)
	}
	details := L.OptTable(3, L.CreateTable(0, 0))
	for _, key := range vm.Keys(details) {
		if keys := []string{"about", "max", "options", "refusal"}; !slices.Contains(keys, key) {
			r.vm.Raise(L, problem.Unknown("key of ask", key, keys))
		}
	}
	var options []fight.Value
	if list, ok := details.RawGetString("options").(*lua.LTable); ok {
		options = r.readOptions(L, q, list)
	} else if most := details.RawGetString("max"); most != lua.LNil && q.Kind == fight.Integer {
		for n := q.min; n <= r.whole(L, most) && len(options) <= maxOptions; n++ {
			options = append(options, n)
		}
	} else {
		options = r.everyOption(L, q, unit)
	}
	asked, about := &fight.Question{Chooser: unit, Candidates: options}, details.RawGetString("about")
	if refusal := details.RawGetString("refusal"); refusal != lua.LNil {
		asked.Explains, asked.Vet = true, r.vetOptions(L, refusal, unit, about)
	}
	if asked.Default() == nil {
		r.vm.Raise(L, errors.New("there is nothing to choose from; ask only when there is an option"))
	}
	return vm.Return(L, r.handles.ToLua(r.decide(L, q, asked, about)))
}

// vetOptions makes a Vet out of the refusal of ask.
func (r *Rules) vetOptions(L *lua.LState, refusal lua.LValue, unit fight.UnitID, about lua.LValue) func(fight.Value) (fight.Reason, error) {
	fn, ok := refusal.(*lua.LFunction)
	if !ok || fn.IsG {
		r.vm.Raisef(L, "the refusal of ask is %s; write refusal = function(option) ... end", vm.Describe(refusal))
	}
	return r.vetter(func(L *lua.LState, option fight.Value) *phrase {
		answer := vm.Invoke(L, fn, r.handles.ToLua(option))
		if answer == lua.LNil {
			return nil
		}
		if !isPhrase(answer) {
			r.vm.Raise(L, vm.PlaceOf(fn).Errorf("this refusal gave %s; return %s", vm.Describe(answer), resultKinds["reason"].wanted))
		}
		reason := r.readPhrase(L, answer, about, vm.PlaceOf(fn))
		reason.context = append(reason.context, fight.Arg{Name: "unit", Value: unit})
		return reason
	})
}

func (r *Rules) readOptions(L *lua.LState, q *question, list *lua.LTable) []fight.Value {
	var options []fight.Value
	for _, element := range vm.Elements(list) {
		option, err := r.tx.Roster().Parse(q.Type, 0, r.handles.Value(L, element, "an option"))
		if err != nil {
			r.vm.Raise(L, r.questions.places[q.id].Errorf(
				`an option does not fit the question %q: %w; mend the options, or the question's kind, as in kind = "unit"`, q.id, err))
		}
		options = append(options, option)
	}
	return options
}

// everyOption lists all that a question's type allows.
func (r *Rules) everyOption(L *lua.LState, q *question, unit fight.UnitID) []fight.Value {
	var options []fight.Value
	switch q.Kind {
	case fight.Boolean:
		return []fight.Value{false, true}
	case fight.Enum:
		for _, value := range q.Values {
			options = append(options, value)
		}
	case fight.UnitKind:
		for _, other := range r.tx.Units() {
			options = append(options, other)
		}
	case fight.ItemKind:
		for i, item := range r.tx.Roster().Unit(unit).Items {
			if q.Of == "" || q.Of == item.Kind {
				options = append(options, fight.ItemID{Owner: unit, Index: i + 1})
			}
		}
	default:
		r.vm.Raisef(L, "the question %q takes a number, but not which; give it max or options", q.id)
	}
	return options
}

// decide completes asked, which has its chooser and candidates, and puts it to the fight's source.
func (r *Rules) decide(L *lua.LState, q *question, asked *fight.Question, about lua.LValue) fight.Value {
	if len(asked.Candidates) > maxOptions {
		r.vm.Raise(L, problem.Limitf("a question is limited to %d options; offer fewer", maxOptions))
	}
	asked.ID, asked.Type, asked.Preferred, asked.About = q.id, q.Type, q.fallback, r.plainArgs(L, about)
	asked.Tactics = func() (answer fight.Value, err error) {
		err = r.vm.Do(func(L *lua.LState) { answer = r.consultTactics(L, asked) })
		return answer, err
	}
	answer, err := r.tx.Ask(asked)
	r.vm.Must(L, err)
	return answer
}
