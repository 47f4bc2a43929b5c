package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// index reads f.outcome, f.round, a unit by name, or a field of the fight.
func (f *scriptFight) index(L *lua.LState, key string, methods []string) lua.LValue {
	f.script.latest = f
	switch {
	case key == "round":
		return lua.LNumber(f.fight.Round())
	case key == "outcome" && f.fight.Outcome() == "":
		return lua.LNil
	case key == "outcome":
		return lua.LString(f.fight.Outcome())
	}
	if unit, err := f.Roster().FindUnit(key); err == nil {
		return f.handles.ToLua(unit)
	}
	known := append([]string{"round", "outcome"}, methods...)
	for _, unit := range f.fight.Units() {
		known = append(known, f.Roster().Unit(unit).Name)
	}
	return f.handles.FightField(L, key, known)
}

func (f *scriptFight) returnData(L *lua.LState, value any) int {
	f.script.latest = f
	return vm.Return(L, f.vm.Data(value, f.handles.ToLua, vm.Writable))
}

// matchingEvents gives the events so far. If there are arguments, it gives only the events with those ids.
func (f *scriptFight) matchingEvents(L *lua.LState) ([]fight.Event, narrate.Narrator) {
	narrator := f.rules.Narrator(&f.fight, f.script.Lang)
	var ids []string
	for position := 1; position <= L.GetTop(); position++ {
		id := L.CheckString(position)
		if _, known := narrator.Catalog.Events[id]; !known {
			f.vm.Raise(L, unknownKey("event", id, narrator.Catalog.Events))
		}
		ids = append(ids, id)
	}
	return slices.DeleteFunc(f.fight.Events(0), func(event fight.Event) bool {
		return ids != nil && !slices.Contains(ids, event.ID)
	}), narrator
}

func (f *scriptFight) events(L *lua.LState) int {
	events, narrator := f.matchingEvents(L)
	list := make([]any, len(events))
	for i, event := range events {
		list[i] = narrator.Data(event)
	}
	return f.returnData(L, list)
}

func (f *scriptFight) last(L *lua.LState) int {
	if events, narrator := f.matchingEvents(L); len(events) > 0 {
		return f.returnData(L, narrator.Data(events[len(events)-1]))
	}
	return f.returnData(L, nil)
}

// asked lists the times that a question was put, as { unit, options, refusals, answer, about }.
func (f *scriptFight) asked(L *lua.LState) int {
	id, roster := L.CheckString(1), f.Roster()
	if questions := f.rules.Catalog().Questions; questions[id] == nil {
		f.vm.Raise(L, unknownKey("question", id, questions))
	}
	asked := []any{}
	for _, q := range f.inputs.asked {
		if q.ID != id {
			continue
		}
		about := map[string]any{}
		for _, arg := range q.About {
			about[arg.Name] = roster.Plain(arg.Value)
		}
		refusals := map[string]any{}
		for _, candidate := range q.Candidates {
			if why := q.Barred(candidate); why != nil {
				refusals[fmt.Sprint(roster.Plain(candidate))] = f.reason(L, why())
			}
		}
		asked = append(asked, map[string]any{
			"unit": roster.Plain(q.Chooser), "options": roster.Plain(q.Options()), "answer": roster.Plain(q.answer),
			"about": about, "refusals": refusals,
		})
	}
	return f.returnData(L, asked)
}

// rule is f:rule(name, subject): the result of a rule that changes nothing.
func (f *scriptFight) rule(L *lua.LState) int {
	step := fight.Step{Name: L.CheckString(1)}
	if table, ok := L.Get(2).(*lua.LTable); ok {
		for _, key := range vm.Keys(table) {
			step.Args = append(step.Args, fight.Arg{Name: key, Value: f.handles.Value(L, table.RawGetString(key), key)})
		}
	} else if L.Get(2) != lua.LNil {
		step.Args = fight.Args{{Name: fight.UnitArg, Value: f.unitAt(L, 2)}}
	}
	result, err := f.fight.Query(step)
	f.vm.Must(L, err)
	return f.returnData(L, result)
}

// defined is f:defined(kind): the names of what the rules declare of a kind, such as "weapon".
func (f *scriptFight) defined(L *lua.LState) int {
	names := map[string][]any{}
	for _, entry := range f.rules.Entries() {
		names[entry.Kind] = append(names[entry.Kind], entry.Name)
	}
	kind := L.CheckString(1)
	if names[kind] == nil {
		f.vm.Raise(L, unknownKey("kind", kind, names))
	}
	return f.returnData(L, names[kind])
}

// status is f:status(unit): what a status table shows, as { bars = { name = value }, conditions, place }.
func (f *scriptFight) status(L *lua.LState) int {
	status, err := f.fight.Status(f.unitAt(L, 1))
	f.vm.Must(L, err)
	narrator := f.rules.Narrator(&f.fight, f.script.Lang)
	bars, conditions := map[string]any{}, []any{}
	for _, bar := range status.Bars {
		bars[bar.Name] = bar.Value
	}
	for _, condition := range status.Conditions {
		if _, isWord := condition.(string); !isWord {
			condition = narrator.Value(condition)
		}
		conditions = append(conditions, condition)
	}
	return f.returnData(L, map[string]any{"bars": bars, "conditions": conditions, "place": f.Roster().Plain(status.Place)})
}

func (f *scriptFight) log(L *lua.LState) int { return f.returnData(L, f.narrate(&f.fight)) }

func (f *scriptFight) narrate(state *fight.Fight) string {
	return strings.Trim(f.rules.Narrator(state, f.script.Lang).Log(state.Events(0)), "\n")
}

func unknownKey[T any](what, key string, known map[string]T) error {
	return problem.Unknown(what, key, slices.Collect(maps.Keys(known)))
}
