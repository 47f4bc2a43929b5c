package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

// openHelpers provides the functions that repaired code calls.
func (vm *VM) openHelpers() {
	vm.ProvideFunctions(Functions{
		setHelper: vm.setIndex, globalHelper: vm.setGlobal, upvalueHelper: vm.checkUpvalue, concatHelper: vm.concat,
		recordHelper: vm.newRecord, keyHelper: vm.constructorKey, lengthHelper: vm.length, loopNumberHelper: vm.loopNumber,
		moduloHelper: vm.arithmetic("__mod", modulo), powerHelper: vm.arithmetic("__pow", power),
		appendHelper: func(L *lua.LState) int {
			table, first := L.CheckTable(1), L.CheckInt(2)
			for i, value := range Args(L, 3) {
				vm.store(L, table, Number(first+i), value)
			}
			return Return(L, table)
		},
	})
}

func (vm *VM) setIndex(L *lua.LState) int {
	args := ArgsInPlace(L)
	target, key, value := args[0], args[1], args[2]
	if table, ok := target.(*lua.LTable); ok && table.Metatable == lua.LNil {
		vm.rawSet(L, table, key, value)
		return 0
	}
	for range lua.MaxTableGetLoop {
		table, isTable := target.(*lua.LTable)
		handler := L.GetMetaField(target, "__newindex")
		switch {
		case isTable && (handler == lua.LNil || table.RawGet(key) != lua.LNil):
			vm.rawSet(L, table, key, value)
			return 0
		case handler == lua.LNil:
			return vm.Say(L, "cannot set %s in %s; %w", "%[2]s に %[1]s は設定できません。%[3]w", Describe(key), Describe(target), ErrWrongValue)
		case handler.Type() == lua.LTFunction:
			Invoke(L, handler, target, key, value)
			return 0
		}
		target = handler
	}
	return vm.Raisef(L, "__newindex leads in a circle; break it")
}

func (vm *VM) rawSet(L *lua.LState, table *lua.LTable, key, value lua.LValue) {
	vm.CheckWritable(L, table)
	if vm.observer != nil {
		vm.observer.Writing(table, key, value)
	}
	vm.store(L, table, key, value)
}

func (vm *VM) setGlobal(L *lua.LState) int {
	name := L.CheckString(1)
	if vm.frozen != nil {
		vm.refuseHiddenState(L, problem.Say("%q is a global (for a passing value, write local %[1]s)",
			"「%s」はグローバル変数です（一時的な値なら local %[1]s と書きます）", name))
	}
	if vm.provided[name] {
		vm.Say(L, "%q is already part of sunaba's Lua; write local %[1]s, or choose another name",
			"「%s」は sunaba の Lua がすでに使っています。local %[1]s と書くか、別の名前にしてください", name)
	}
	vm.assigned[name] = true
	vm.Set(vm.L.G.Global, name, L.Get(2))
	return 0
}

func (vm *VM) checkUpvalue(L *lua.LState) int {
	if vm.frozen == nil {
		return 0
	}
	name, fn := L.CheckString(1), caller(L)
	upvalue := fn.Upvalues[slices.Index(fn.Proto.DbgUpvalues, name)]
	if vm.frozen.upvalues[upvalue] {
		vm.refuseHiddenState(L, problem.Say("the variable %q was made when the file loaded", "変数「%s」はファイルの読み込み時に作られたものです", name))
	}
	return 0
}

// concat joins its arguments from the right, as the operator does.
func (vm *VM) concat(L *lua.LState) int {
	const usualParts = 8
	operands := append(make([]lua.LValue, 0, usualParts), ArgsInPlace(L)...)
	for len(operands) > 1 {
		n := len(operands)
		// The strings and numbers at the end are joined all at once.
		parts := make([]string, 0, usualParts)
		size := 0
		for _, operand := range slices.Backward(operands) {
			part, ok := asString(operand)
			if !ok {
				break
			}
			parts = append(parts, part)
			size += len(part)
		}
		if len(parts) >= 2 {
			vm.Reserve(L, size)
			slices.Reverse(parts)
			operands = append(operands[:n-len(parts)], lua.LString(strings.Join(parts, "")))
			continue
		}
		left, right := operands[n-2], operands[n-1]
		handler := binaryHandler(L, left, right, "__concat")
		if handler == lua.LNil {
			vm.Say(L, "cannot join %s and %s with ..; %w", "%s と %s は .. でつなげません。%w", Describe(left), Describe(right), ErrWrongValue)
		}
		operands = append(operands[:n-2], Invoke(L, handler, left, right))
	}
	return Return(L, operands[0])
}

// binaryHandler finds the metamethod of an operator. It passes over a string's, which only converts numbers.
func binaryHandler(L *lua.LState, left, right lua.LValue, event string) lua.LValue {
	for _, operand := range []lua.LValue{left, right} {
		if handler := L.GetMetaField(operand, event); handler != lua.LNil && operand.Type() != lua.LTString {
			return handler
		}
	}
	return lua.LNil
}
