package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// modifierList is a number in Lua that remembers its named parts.
type modifierList fight.Sum

func (*modifierList) String() string { return "modifiers" }

func sumOf(value lua.LValue) (fight.Sum, bool) {
	if data, ok := value.(*lua.LUserData); ok {
		if list, ok := data.Value.(*modifierList); ok {
			return slices.Clip(fight.Sum(*list)), true
		}
	}
	return nil, false
}

func (r *Rules) openModifiers() {
	arithmetic := func(L *lua.LState) int {
		return r.vm.Say(L, `these are named modifiers, not a plain number; use :add("name", 1) to change them, or .total`,
			`これは数値ではなく、修正値のリストです。足すには :add("名前", 1)、合計は .total を使ってください`)
	}
	r.modifiersMetatable = r.vm.Library(vm.Functions{
		"__add": arithmetic, "__sub": arithmetic, "__mul": arithmetic, "__div": arithmetic,
		"__index": r.vm.Index(vm.Functions{"add": r.addModifier}, func(L *lua.LState, key string, _ []string) lua.LValue {
			if key != "total" {
				r.vm.Raise(L, problem.Unknown("part of modifiers", key, []string{"add", "total"}))
			}
			return lua.LNumber(r.checkWhole(L, 1))
		}),
	})
}

// modifierHere makes a modifier at the running line.
func (r *Rules) modifierHere(name string, value int) fight.Modifier {
	return fight.Modifier{Name: name, Value: value, Origin: r.observer.runningOrigin()}
}

// newModifiers is modifiers(name, base).
func (r *Rules) newModifiers(L *lua.LState) int {
	list := &modifierList{r.modifierHere(L.CheckString(1), r.checkWhole(L, 2))}
	return vm.Return(L, &lua.LUserData{Value: list, Metatable: r.modifiersMetatable})
}

// addModifier is list:add(name, amount). It leaves out an amount of 0, and returns the list.
func (r *Rules) addModifier(L *lua.LState) int {
	if _, ok := sumOf(L.Get(1)); !ok {
		r.vm.Say(L, `write :add("name", 1), with a colon`, `:add("名前", 1) のように、コロンで書いてください`)
	}
	r.vm.CheckWritable(L, L.Get(1))
	list := L.CheckUserData(1).Value.(*modifierList)
	if name, amount := L.CheckString(2), r.checkWhole(L, 3); amount != 0 {
		*list = append(*list, r.modifierHere(name, amount))
	}
	return vm.Return(L, L.Get(1))
}

// takeModifier is take_modifier(unit).
func (r *Rules) takeModifier(L *lua.LState) int {
	return vm.Return(L, lua.LNumber(r.running(L).TakeOneOff(r.checkUnit(L, 1))))
}
