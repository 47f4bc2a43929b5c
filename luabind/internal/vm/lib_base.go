package vm

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

func (vm *VM) openBase() {
	next, nextIndex := vm.L.NewFunction(vm.next), vm.L.NewFunction(baseNextIndex)
	vm.Provide("next", next)
	vm.Provide("_VERSION", lua.LString("Lua 5.1"))
	vm.ProvideFunctions(Functions{
		"assert": vm.assert, "error": vm.error, "require": vm.require, "select": baseSelect,
		"tonumber": baseToNumber, "unpack": vm.unpack, "setmetatable": vm.setMetatable, "getmetatable": getMetatable,
		"pairs":    vm.looping(next, lua.LNil),
		"ipairs":   vm.looping(nextIndex, lua.LNumber(0)),
		"type":     func(L *lua.LState) int { return Return(L, lua.LString(typeName(L.CheckAny(1)))) },
		"tostring": func(L *lua.LState) int { return Return(L, lua.LString(ToString(L, L.CheckAny(1)))) },
		"rawequal": func(L *lua.LState) int { return Return(L, lua.LBool(L.CheckAny(1) == L.CheckAny(2))) },
		"rawget": func(L *lua.LState) int {
			vm.NoteRead(L.CheckTable(1), L.CheckAny(2))
			return Return(L, L.CheckTable(1).RawGet(L.Get(2)))
		},
		"rawset": func(L *lua.LState) int {
			vm.rawSet(L, L.CheckTable(1), L.CheckAny(2), L.CheckAny(3))
			return Return(L, L.Get(1))
		},
	})
}

// ToString is Lua's tostring. It shows no addresses, which would differ between runs.
func ToString(L *lua.LState, value lua.LValue) string {
	if handler := L.GetMetaField(value, "__tostring"); handler != lua.LNil {
		value = Invoke(L, handler, value)
	}
	if text, ok := asString(value); ok {
		return text
	}
	if value.Type() == lua.LTNil || value.Type() == lua.LTBool {
		return value.String()
	}
	return typeName(value)
}

// PCall is Lua's pcall, for the VMs that offer it. It cannot catch a limit.
func (vm *VM) PCall(L *lua.LState) int {
	results, failure := vm.protect(L.CheckAny(1), Args(L, 2))
	if failure == nil {
		return Return(L, lua.LTrue) + Return(L, results...)
	}
	if vm.budget.spent() || errors.Is(failure.err, problem.ErrLimit) {
		return vm.Raise(L, failure.err)
	}
	return Return(L, lua.LFalse, failure.value)
}

func (vm *VM) assert(L *lua.LState) int {
	if lua.LVAsBool(L.CheckAny(1)) {
		return L.GetTop()
	}
	if L.Get(2) == lua.LNil {
		return vm.Raisef(L, "assertion failed!")
	}
	return vm.Raisef(L, "%s", checkString(L, 2))
}

func (vm *VM) error(L *lua.LState) int {
	value, level := L.Get(1), optInt(L, 2, 1)
	message, isText := asString(value)
	if !isText || level <= 0 {
		L.Error(value, 0)
	}
	if trace := vm.trace(level); len(trace) == level {
		message = fmt.Sprintf("%s: %s", trace[level-1], message)
	}
	L.Error(lua.LString(message), 0)
	return 0
}

func (vm *VM) next(L *lua.LState) int {
	table, previous := L.CheckTable(1), L.Get(2)
	vm.NoteRead(table, lua.LNil)
	key, value := nextEntry(table, previous)
	if key == lua.LNil {
		return Return(L, lua.LNil)
	}
	return Return(L, key, value)
}

func baseNextIndex(L *lua.LState) int {
	index := Number(L.CheckInt(2) + 1)
	if value := L.CheckTable(1).RawGet(index); value != lua.LNil {
		return Return(L, index, value)
	}
	return 0
}

func baseSelect(L *lua.LState) int {
	count := L.GetTop() - 1
	if L.Get(1) == lua.LString("#") {
		return Return(L, lua.LNumber(count))
	}
	first := checkInt(L, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		L.ArgError(1, "index out of range")
	}
	return max(0, count-first+1)
}

func baseToNumber(L *lua.LState) int {
	base := optInt(L, 2, 10)
	if base == 10 {
		if n, ok := asNumber(L.CheckAny(1)); ok {
			return Return(L, lua.LNumber(n))
		}
		return Return(L, lua.LNil)
	}
	if base < 2 || base > 36 {
		L.ArgError(2, "base out of range")
	}
	digits := strings.ToLower(strings.Trim(checkString(L, 1), luaSpaces))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if n, err := strconv.ParseUint(digits, base, 64); err == nil {
		return Return(L, lua.LNumber(n))
	}
	return Return(L, lua.LNil)
}

func (vm *VM) unpack(L *lua.LState) int {
	const mostValues = 8000
	table := L.CheckTable(1)
	first, last := optInt(L, 2, 1), optInt(L, 3, table.Len())
	if last-first >= mostValues {
		vm.Raise(L, problem.Limitf("unpack is limited to %d values; pass the table itself", mostValues))
	}
	vm.Charge(L, max(0, last-first))
	for i := first; i <= last; i++ {
		L.Push(table.RawGet(Number(i)))
	}
	return max(0, last-first+1)
}

func (vm *VM) setMetatable(L *lua.LState) int {
	table := L.CheckTable(1)
	L.CheckTypes(2, lua.LTNil, lua.LTTable)
	vm.CheckWritable(L, table)
	if L.GetMetaField(table, "__metatable") != lua.LNil {
		vm.Raisef(L, "cannot change a protected metatable")
	}
	table.Metatable = L.Get(2)
	return Return(L, table)
}

// getMetatable shows only tables' metatables: those of strings and handles are shared by all scripts.
func getMetatable(L *lua.LState) int {
	if table, ok := L.CheckAny(1).(*lua.LTable); ok {
		return Return(L, L.GetMetatable(table))
	}
	return Return(L, lua.LNil)
}
