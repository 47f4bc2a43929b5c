package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps the keys from 1 to lua.MaxArrayIndex in an array. It fills every gap in that with
// nils, never shortens it, and searches it from the end for each #.

// farIndex is the least key that may open a gap so large that memory should be checked.
const farIndex = 1024

func arrayIndex(key lua.LValue) (int, bool) {
	n, ok := key.(lua.LNumber)
	return int(n), ok && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && n == lua.LNumber(int(n))
}

// store is a raw write that pays for the gap that it opens, and leaves no nils at the array's end.
func (vm *VM) store(L *lua.LState, table *lua.LTable, key, value lua.LValue) {
	index, inArray := arrayIndex(key)
	if !inArray {
		vm.setAny(L, table, key, value)
		return
	}
	length := table.Len()
	if value == lua.LNil && index > length {
		return
	}
	if index > length+1 {
		vm.Charge(L, index-length)
	}
	if fields := fieldsOf(table); fields.array == nil {
		// gopher-lua would make room for 32, and most lists are short.
		fields.array = make([]lua.LValue, 0, 4)
	}
	table.RawSetInt(index, value)
	if value == lua.LNil && index == length {
		for range length - table.Len() {
			// Position 0 means the array's last slot.
			table.Remove(0)
		}
	}
}

// constructorKey passes on the key of { [key] = value }, which gopher-lua stores by itself.
func (vm *VM) constructorKey(L *lua.LState) int {
	if index, inArray := arrayIndex(L.Get(1)); inArray && index >= farIndex {
		vm.budget.check()
	}
	return 1
}

// nextEntry mends Table.Next, which skips an entry if the array has shrunk past the key that it is given.
func nextEntry(table *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	if name, isText := key.(lua.LString); isText {
		if s := shapeOf(fieldsOf(table)); s != nil {
			if place := slices.Index(s.names, string(name)); place >= 0 {
				return s.entryAfter(place, table)
			}
		}
	}
	if index, inArray := arrayIndex(key); inArray && table.RawGetInt(index) == lua.LNil {
		if length := table.Len(); length == 0 {
			key = lua.LNil
		} else if index > length {
			key = lua.LNumber(length)
		}
	}
	return table.Next(key)
}
