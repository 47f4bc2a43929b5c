package vm

import lua "github.com/yuin/gopher-lua"

// LazyList is a list whose entries are found only as Lua reads them. Lua may index it, count it and loop over it.
// Anything else that needs a table is an error, so whoever makes one must be ready to try again with a real list.
type LazyList struct {
	// Kind is equal for lists whose entries are found alike.
	Kind string
	// Known has a place for each entry, which is a Go nil until Read fills it.
	Known []lua.LValue
	// Read returns the entry at a place, from 0.
	Read func(L *lua.LState, place int) lua.LValue
}

func (vm *VM) openLazyLists() {
	vm.lazyMetatable = vm.Library(Functions{"__index": func(L *lua.LState) int {
		return Return(L, lazyListOf(L.Get(1)).at(L, L.Get(2)))
	}})
	vm.nextLazy = vm.L.NewFunction(func(L *lua.LState) int {
		index := Number(L.CheckInt(2) + 1)
		if entry := lazyListOf(L.Get(1)).at(L, index); entry != lua.LNil {
			return Return(L, index, entry)
		}
		return 0
	})
}

// Lazy gives a list to Lua.
func (vm *VM) Lazy(list *LazyList) lua.LValue {
	return &lua.LUserData{Value: list, Metatable: vm.lazyMetatable}
}

// lazyListOf is nil for any other value.
func lazyListOf(value lua.LValue) (list *LazyList) {
	if data, ok := value.(*lua.LUserData); ok {
		list, _ = data.Value.(*LazyList)
	}
	return list
}

func (l *LazyList) at(L *lua.LState, key lua.LValue) lua.LValue {
	number, _ := key.(lua.LNumber)
	if index := int(number); lua.LNumber(index) == number && index >= 1 && index <= len(l.Known) {
		return l.Read(L, index-1)
	}
	return lua.LNil
}

// typeName is what Lua's type gives.
func typeName(value lua.LValue) string {
	if lazyListOf(value) != nil {
		return lua.LTTable.String()
	}
	return value.Type().String()
}

// looping makes pairs or ipairs, from the function that gives the next entry of a table and the key to begin after.
func (vm *VM) looping(next *lua.LFunction, start lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		if list := L.Get(1); lazyListOf(list) != nil {
			return Return(L, vm.nextLazy, list, lua.LNumber(0))
		}
		return Return(L, next, L.CheckTable(1), start)
	}
}
