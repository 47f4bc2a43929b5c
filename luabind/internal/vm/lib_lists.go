package vm

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// openLists provides the helpers for lists that every ruleset needs and Lua lacks.
func (vm *VM) openLists() {
	vm.ProvideLibrary("lists", Functions{
		"filter": func(L *lua.LState) int {
			elements, test := vm.elements(L), L.CheckFunction(2)
			kept := vm.NewTable()
			for _, element := range elements {
				if lua.LVAsBool(Invoke(L, test, element)) {
					Append(kept, element)
				}
			}
			return Return(L, kept)
		},
		"find": func(L *lua.LState) int {
			elements, test := vm.elements(L), L.CheckFunction(2)
			for _, element := range elements {
				if lua.LVAsBool(Invoke(L, test, element)) {
					return Return(L, element)
				}
			}
			return Return(L, lua.LNil)
		},
		"contains": func(L *lua.LState) int { return Return(L, lua.LBool(slices.Contains(vm.elements(L), L.Get(2)))) },
		"pluck":    vm.listsPluck,
		"best":     vm.listsBest,
	})
}

// elements copies the list that is the first argument, since a function that is called for each element might change it.
func (vm *VM) elements(L *lua.LState) []lua.LValue {
	list, copied := L.CheckTable(1), fieldsOf(vm.NewTable())
	copied.array = append(copied.array, fieldsOf(list).array[:list.Len()]...)
	vm.Charge(L, len(copied.array))
	return copied.array
}

func (vm *VM) listsPluck(L *lua.LState) int {
	elements, key := vm.elements(L), L.CheckAny(2)
	for i, element := range elements {
		if table, ok := element.(*lua.LTable); ok {
			vm.NoteRead(table, key)
		}
		elements[i] = L.GetTable(element, key)
	}
	return Return(L, vm.List(slices.Clone(elements)))
}

func (vm *VM) listsBest(L *lua.LState) int {
	elements, score := vm.elements(L), L.CheckFunction(2)
	best, top := lua.LNil, lua.LNumber(math.Inf(-1))
	for _, element := range elements {
		result := Invoke(L, score, element)
		value, ok := result.(lua.LNumber)
		if !ok {
			vm.Raisef(L, "lists.best got %s as a score; return a number for every entry", Describe(result))
		}
		if value > top {
			best, top = element, value
		}
	}
	return Return(L, best, top)
}
