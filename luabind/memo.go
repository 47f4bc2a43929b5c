package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/memo"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// prepare comes before Lua runs. A step remembers its calls if it has a cache for them, and nothing needs to see each one.
func (r *Rules) prepare() {
	// A survey knows tables by their identity.
	r.vm.Recycle(r.tx != nil && r.observer.surveyor == nil)
	var calls fight.CallCache
	if r.tx != nil && !r.observer.recordsCauses {
		calls = r.tx.Calls()
	}
	if calls != nil && r.memos == nil {
		r.memos = r.newMemos()
	}
	r.memos.Use(calls)
}

// showSurveyEveryRead has a step run again with no cache if a survey has followed one of its writes, since a
// memo may have stood in for the read. No other call shows a survey anything new when it is repeated.
func (r *Rules) showSurveyEveryRead(tx *fight.Tx) {
	if r.memos.On() && r.observer.surveyor.FollowsWrites() {
		tx.Calls().Spend(fight.Cost{Work: stepInstructions})
	}
}

// forgetMemos comes before more Lua is loaded.
func (r *Rules) forgetMemos() {
	r.memos.Use(nil)
	r.memos, r.merger = nil, nil
}

func (r *Rules) newMemos() *memo.Memos {
	var functions []*memo.Function
	add := func(name string, body lua.LGFunction) *memo.Function {
		functions = append(functions, &memo.Function{Name: name, Body: r.vm.L.NewFunction(body)})
		return functions[len(functions)-1]
	}
	// A rule is remembered as a whole, so its hooks need not be.
	hooks := map[*lua.LFunction]bool{}
	for _, rule := range r.rules.all() {
		rule.Memo = add(rule.Name, func(L *lua.LState) int { return vm.Return(L, r.callAfresh(L, rule, L.Get(1))) })
		for _, h := range rule.AllHooks() {
			hooks[h.Function] = true
		}
	}
	for _, a := range r.actions.all() {
		a.searches = nil
		for position := wholeAction; position < len(a.params); position++ {
			search := add(a.refusal.Name, r.searchFunction(a, position))
			search.IsSearch = true
			a.searches = append(a.searches, search)
		}
	}
	return memo.New(r.vm, objects{r}, functions, hooks)
}

// recall gives the one result of a function that r.memos takes.
func (r *Rules) recall(L *lua.LState, f *memo.Function, args ...lua.LValue) lua.LValue {
	r.memos.Call(L, f, args...)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// call is the way in which every rule is run.
func (r *Rules) call(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) lua.LValue {
	if m := r.merging(); m != nil {
		return m.Call(L, r.tx, rule, subject, func() lua.LValue { return r.callOrRecall(L, rule, subject) })
	}
	return r.callOrRecall(L, rule, subject)
}

// callOrRecall runs a rule, or gives what it gave before.
func (r *Rules) callOrRecall(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) lua.LValue {
	if r.memos.Takes(rule.Memo) {
		return r.recall(L, rule.Memo, subject)
	}
	return r.callAfresh(L, rule, subject)
}

// objects implements vm.Objects for units, items and modifiers.
type objects struct{ *Rules }

// itemsPerUnit is more than a unit may carry.
const itemsPerUnit = 1 << 12

func (o objects) Number(data *lua.LUserData) int32 {
	unit, item := handle.Numbers(data)
	return int32(int(unit)*itemsPerUnit + item)
}

func (o objects) Numbered(number int32) lua.LValue {
	return o.handles.Whole(fight.UnitID(number/itemsPerUnit), int(number%itemsPerUnit))
}

func (o objects) Unpack(data *lua.LUserData) (values []lua.LValue) {
	sum, _ := sumOf(data)
	for _, part := range sum {
		values = append(values, lua.LString(part.Name), vm.Number(part.Value))
	}
	return values
}

func (o objects) Pack(values []lua.LValue) lua.LValue {
	list := make(modifierList, len(values)/2)
	for i := range list {
		list[i] = fight.Modifier{Name: values[2*i].String(), Value: int(values[2*i+1].(lua.LNumber))}
	}
	return &lua.LUserData{Value: &list, Metatable: o.modifiersMetatable}
}
