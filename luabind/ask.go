package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// ask is ask(id, unit, { options or max, refusal, hint, about }).
func (r *Rules) ask(L *lua.LState) int {
	r.running(L)
	q, unit := r.findQuestion(L, L.CheckString(1)), r.checkUnit(L, 2)
	if q.offers {
		r.vm.Raisef(L, "%q offers actions; write offer(%[1]q, unit)", q.id)
	}
	details := L.OptTable(3, L.CreateTable(0, 0))
	for _, key := range vm.Keys(details) {
		if keys := []string{"about", "hint", "max", "options", "refusal"}; !slices.Contains(keys, key) {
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
	asked := &fight.Question{Chooser: unit, Candidates: options}
	about := details.RawGetString("about")
	if refusal := r.optionFunction(L, details, "refusal"); refusal != nil {
		asked.Explains = true
		asked.Vet = r.vetOptions(refusal, unit, about)
	}
	if hint := r.optionFunction(L, details, "hint"); hint != nil {
		asked.Hint = func(option fight.Value) (shown fight.Value, err error) {
			err = r.vm.Do(func(L *lua.LState) {
				shown = r.eventValue(L, about, "hint", vm.Invoke(L, hint, r.handles.ToLua(option)))
			})
			return shown, err
		}
	}
	if asked.Default() == nil {
		r.vm.Raisef(L, "there is nothing to choose from; ask only when there is an option")
	}
	return r.handles.Return(L, r.decide(L, q, asked, about))
}

// optionFunction reads a detail of ask that is a function of an option. It is nil if left out.
func (r *Rules) optionFunction(L *lua.LState, details *lua.LTable, key string) *lua.LFunction {
	value := details.RawGetString(key)
	fn, ok := value.(*lua.LFunction)
	if value != lua.LNil && (!ok || fn.Proto == nil) {
		r.vm.Raisef(L, "the %s of ask is %s; write %[1]s = function(option) ... end", key, vm.Describe(value))
	}
	return fn
}

// vetOptions makes a Vet out of the refusal of ask.
func (r *Rules) vetOptions(fn *lua.LFunction, unit fight.UnitID, about lua.LValue) func(fight.Value) (fight.Reason, error) {
	return r.newVet(func(L *lua.LState, option fight.Value, _ bool) *phrase {
		answer := vm.Invoke(L, fn, r.handles.ToLua(option))
		if answer == lua.LNil {
			return nil
		}
		if !isPhrase(answer) {
			r.vm.Raise(L, vm.PlaceOf(fn).Errorf("this refusal gave %s; return %s", vm.Describe(answer), resultKinds["reason"].Wanted))
		}
		reason := r.readPhrase(L, answer, about, vm.PlaceOf(fn))
		reason.context = append(reason.context, fight.Arg{Name: "unit", Value: unit})
		return reason
	})
}

func (r *Rules) readOptions(L *lua.LState, q *question, list *lua.LTable) []fight.Value {
	options := make([]fight.Value, list.Len())
	for i := range options {
		options[i] = r.readOption(L, q, list.RawGetInt(i+1))
	}
	return options
}

func (r *Rules) readOption(L *lua.LState, q *question, value lua.LValue) fight.Value {
	option, err := r.tx.Roster().Parse(q.answerType(r.tx.Roster()), 0, r.handles.Value(L, value, "an option"))
	if err != nil {
		r.vm.Raise(L, r.questions.places[q.id].Errorf(
			`an option does not fit the question %q: %w; mend the options, or the question's kind, as in kind = "unit"`, q.id, err))
	}
	return option
}

// everyOption lists all that a question's type allows.
func (r *Rules) everyOption(L *lua.LState, q *question, unit fight.UnitID) []fight.Value {
	var options []fight.Value
	switch q.Kind {
	case fight.Boolean:
		return []fight.Value{false, true}
	case fight.Enum:
		options = make([]fight.Value, 0, len(q.Values))
		for _, value := range q.answerType(r.tx.Roster()).Values {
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
	asked.ID, asked.Type = q.id, q.answerType(r.tx.Roster())
	asked.Preferred = q.fallback
	asked.About = r.plainArgs(L, about)
	asked.Tactics = func() (answer fight.Value, err error) {
		err = r.vm.Do(func(L *lua.LState) { answer = r.consultTactics(L, asked, 0) })
		return answer, err
	}
	answer, err := r.tx.Ask(asked)
	r.vm.Must(L, err)
	return answer
}
