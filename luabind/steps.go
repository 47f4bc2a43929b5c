package luabind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// queue is queue(rule name, subject). The subject is copied, so that the agenda holds plain values.
func (r *Rules) queue(L *lua.LState) int {
	step := fight.Step{Name: r.findRule(L, L.CheckString(1)).Name}
	if table, ok := L.Get(2).(*lua.LTable); ok {
		r.observer.surveyor.StepQueued(step.Name, table)
		// A survey follows the copy instead.
		if r.observer.surveyor == nil {
			r.vm.NoteRead(table, lua.LNil)
		}
		step.Args = r.copyEntries(L, table, r.stepValue)
	} else if L.Get(2) != lua.LNil {
		step.Args = fight.Args{{Name: fight.UnitArg, Value: r.checkUnit(L, 2)}}
	}
	r.queueStep(L, step)
	return 0
}

func (r *Rules) queueStep(L *lua.LState, step fight.Step) { r.vm.Must(L, r.running(L).Queue(step)) }

func (r *Rules) stepValue(L *lua.LState, key string, value lua.LValue) fight.Value {
	return r.handles.Value(L, value, "a queued step's "+key)
}

// converter turns the value of an entry into a plain one, or into nil to leave the entry out.
type converter func(L *lua.LState, key string, value lua.LValue) fight.Value

// argsOf is copyEntries, but a survey counts it as reading every entry.
func (r *Rules) argsOf(L *lua.LState, table *lua.LTable, convert converter) fight.Args {
	r.vm.NoteRead(table, lua.LNil)
	return r.copyEntries(L, table, convert)
}

// copyEntries converts a table's entries, sorted by name so that equal steps look equal.
func (r *Rules) copyEntries(L *lua.LState, table *lua.LTable, convert converter) fight.Args {
	if table.Len() > 0 {
		r.vm.Raisef(L, "%s has no key; write { key = value, ... }", vm.Describe(table.RawGetInt(1)))
	}
	var args fight.Args
	for key, entry := range vm.Named(table) {
		if value := convert(L, key, entry); value != nil {
			if args == nil {
				args = make(fight.Args, 0, vm.KeySlots(table))
			}
			args = append(args, fight.Arg{Name: key, Value: value})
		}
	}
	slices.SortFunc(args, func(a, b fight.Arg) int { return strings.Compare(a.Name, b.Name) })
	return args
}

// plainArgs converts the entries that a message can name, and passes over the rest.
func (r *Rules) plainArgs(L *lua.LState, subject lua.LValue) fight.Args {
	table, ok := subject.(*lua.LTable)
	if !ok {
		return nil
	}
	return r.argsOf(L, table, func(_ *lua.LState, _ string, value lua.LValue) fight.Value { return r.plainOrNil(value) })
}

func (r *Rules) subjectOf(args fight.Args) lua.LValue {
	if unit := args.Get(fight.UnitArg); unit != nil {
		return r.handles.ToLua(unit)
	}
	return r.tableOf(args)
}

func (r *Rules) tableOf(args fight.Args) *lua.LTable {
	table := r.vm.NewTable()
	for _, arg := range args {
		r.vm.Set(table, arg.Name, r.handles.ToLua(arg.Value))
	}
	return table
}

func (r *Rules) checkUnit(L *lua.LState, position int) fight.UnitID {
	unit, ok := handle.ID(L.Get(position)).(fight.UnitID)
	if !ok {
		r.vm.Raisef(L, "argument %d is %s; give a unit", position, vm.Describe(L.Get(position)))
	}
	return unit
}

// openFight provides the global "fight": its functions, and the fields whose scope is the fight.
func (r *Rules) openFight() {
	functions := vm.Functions{
		"units": func(L *lua.LState) int { return vm.Return(L, r.handles.Units(r.running(L).Units())) },
		"order": func(L *lua.LState) int { return vm.Return(L, r.handles.Units(r.running(L).Order())) },
		"actor": func(L *lua.LState) int {
			if actor := r.running(L).Actor(); actor != 0 {
				return r.handles.Return(L, actor)
			}
			return vm.Return(L, lua.LNil)
		},
		"finish": func(L *lua.LState) int {
			r.vm.Must(L, r.running(L).Finish(L.OptString(1, fight.Draw)))
			return 0
		},
	}
	metatable := r.vm.Library(vm.Functions{"__index": r.vm.Index(functions, r.fightField), "__newindex": r.handles.SetFightField})
	r.vm.Provide("fight", &lua.LUserData{Metatable: metatable})
}

func (r *Rules) fightField(L *lua.LState, key string, functions []string) lua.LValue {
	if key == "round" && r.fields.entries["round"] == nil {
		r.vm.Say(L, "rules cannot read the number of the round; declare a field, and count in that",
			"ルールからラウンド数は読めません。field を宣言して、そこで数えてください")
	}
	return r.handles.FightField(L, key, functions)
}
