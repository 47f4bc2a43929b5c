package vm

import (
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openTable() {
	vm.ProvideLibrary("table", Functions{
		"concat": vm.tableConcat, "insert": vm.tableInsert, "remove": vm.tableRemove, "sort": vm.tableSort,
		"maxn": vm.tableMaxN,
	})
}

func (vm *VM) writableTable(L *lua.LState) *lua.LTable {
	table := L.CheckTable(1)
	vm.CheckWritable(L, table)
	return table
}

func (vm *VM) tableConcat(L *lua.LState) int {
	table, separator := L.CheckTable(1), ""
	if L.Get(2) != lua.LNil {
		separator = checkString(L, 2)
	}
	var parts []string
	size := 0
	for i, last := optInt(L, 3, 1), optInt(L, 4, table.Len()); i <= last; i++ {
		value := table.RawGet(lua.LNumber(i))
		part, ok := asString(value)
		if !ok {
			vm.Raisef(L, "table.concat cannot join %s at index %d; make each entry text or a number", Describe(value), i)
		}
		parts = append(parts, part)
		size += len(part) + len(separator)
	}
	vm.Charge(L, len(parts))
	vm.Reserve(L, size)
	return Return(L, lua.LString(strings.Join(parts, separator)))
}

func (vm *VM) tableInsert(L *lua.LState) int {
	table := vm.writableTable(L)
	end := table.Len() + 1
	position := end
	if L.GetTop() == 3 {
		position = checkInt(L, 2)
	} else if L.GetTop() != 2 {
		vm.Raisef(L, "wrong number of arguments to table.insert; give the table, a position if wanted, and the value")
	}
	vm.Charge(L, max(0, end-position))
	for i := end; i > position; i-- {
		vm.setAny(L, table, Number(i), table.RawGet(Number(i-1)))
	}
	vm.store(L, table, Number(position), L.Get(L.GetTop()))
	return 0
}

func (vm *VM) tableRemove(L *lua.LState) int {
	table := vm.writableTable(L)
	length := table.Len()
	position := optInt(L, 2, length)
	if position < 1 || position > length {
		return 0
	}
	if position == length {
		last := table.RawGetInt(length)
		vm.store(L, table, lua.LNumber(length), lua.LNil)
		return Return(L, last)
	}
	vm.Charge(L, length-position)
	return Return(L, table.Remove(position))
}

func (vm *VM) tableMaxN(L *lua.LState) int {
	greatest, entries := lua.LNumber(0), 0
	L.CheckTable(1).ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); ok && n > greatest {
			greatest = n
		}
		entries++
	})
	vm.Charge(L, entries)
	return Return(L, greatest)
}

// tableSort is stable, so that ties come out alike on every run.
func (vm *VM) tableSort(L *lua.LState) int {
	table, less := vm.writableTable(L), L.OptFunction(2, nil)
	values := Elements(table)
	sort.SliceStable(values, func(i, j int) bool {
		vm.Charge(L, 1)
		if less == nil {
			return L.LessThan(values[i], values[j])
		}
		return lua.LVAsBool(Invoke(L, less, values[i], values[j]))
	})
	for i, value := range values {
		table.RawSetInt(i+1, value)
	}
	return 0
}
