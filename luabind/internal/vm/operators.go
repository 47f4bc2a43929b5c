package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// modulo is the formula of Lua 5.1's manual. The conversion keeps the compiler from fusing two operations into one.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// arithmetic makes a function of an operator's operands. It reads text as a number, and otherwise turns to a metamethod.
func (vm *VM) arithmetic(event string, operator func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		left, right := L.Get(1), L.Get(L.GetTop())
		a, leftOK := asNumber(left)
		b, rightOK := asNumber(right)
		if leftOK && rightOK {
			return Return(L, float(operator(a, b)))
		}
		if handler := binaryHandler(L, left, right, event); handler != lua.LNil {
			return Return(L, Invoke(L, handler, left, right))
		}
		return vm.Say(L, "cannot calculate with %s and %s; %w", "%s と %s では計算できません。%w", Describe(left), Describe(right), ErrWrongValue)
	}
}

// stringArithmetic gives strings metamethods, which run before gopher-lua's own faulty conversion.
func (vm *VM) stringArithmetic() Functions {
	return Functions{
		"__add": vm.arithmetic("__add", func(a, b float64) float64 { return a + b }),
		"__sub": vm.arithmetic("__sub", func(a, b float64) float64 { return a - b }),
		"__mul": vm.arithmetic("__mul", func(a, b float64) float64 { return a * b }),
		"__div": vm.arithmetic("__div", func(a, b float64) float64 { return a / b }),
		"__unm": vm.arithmetic("__unm", func(a, _ float64) float64 { return -a }),
	}
}

// length is the operator #, which in Lua 5.1 ignores a table's __len.
func (vm *VM) length(L *lua.LState) int {
	switch value := L.Get(1).(type) {
	case *lua.LTable:
		return Return(L, Number(value.Len()))
	case lua.LString:
		return Return(L, lua.LNumber(len(value)))
	}
	if list := lazyListOf(L.Get(1)); list != nil {
		return Return(L, Number(len(list.Known)))
	}
	return vm.Say(L, "cannot apply # to %s; %w", "%s には # を使えません。%w", Describe(L.Get(1)), ErrWrongValue)
}

// loopNumber reads the start, the end or the step of a numeric for, which may be given as text.
func (vm *VM) loopNumber(L *lua.LState) int {
	if L.Get(1).Type() == lua.LTNumber {
		return 1
	}
	n, ok := asNumber(L.Get(1))
	if !ok {
		vm.Say(L, "a for loop cannot count with %s; %w", "%s では for の回数を数えられません。%w", Describe(L.Get(1)), ErrWrongValue)
	}
	return Return(L, lua.LNumber(n))
}
