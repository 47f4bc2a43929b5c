package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// randomGrain is the die behind math.random with no arguments.
const randomGrain = 1_000_000

func (vm *VM) openMath() {
	functions := Functions{
		"max":    extreme(func(n, best float64) bool { return n > best }),
		"min":    extreme(func(n, best float64) bool { return n < best }),
		"random": vm.random,
		"randomseed": func(L *lua.LState) int {
			return vm.Raisef(L, "math.randomseed is not offered, because all dice come from one seed; use --seed")
		},
		"modf": func(L *lua.LState) int {
			n := checkNumber(L, 1)
			whole, fraction := math.Modf(n)
			if math.IsInf(n, 0) {
				fraction = 0
			}
			return Return(L, lua.LNumber(whole), lua.LNumber(fraction))
		},
	}
	for name, function := range map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt, "exp": exp, "log": log,
		"log10": log10, "sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos,
		"atan": math.Atan,
	} {
		functions[name] = func(L *lua.LState) int { return Return(L, float(function(checkNumber(L, 1)))) }
	}
	for name, function := range map[string]func(a, b float64) float64{"fmod": math.Mod, "pow": power, "atan2": math.Atan2} {
		functions[name] = func(L *lua.LState) int {
			return Return(L, lua.LNumber(function(checkNumber(L, 1), checkNumber(L, 2))))
		}
	}
	library := vm.ProvideLibrary("math", functions)
	vm.Set(library, "huge", lua.LNumber(math.Inf(1)))
	vm.Set(library, "pi", lua.LNumber(math.Pi))
}

func extreme(better func(n, best float64) bool) lua.LGFunction {
	return func(L *lua.LState) int {
		best := checkNumber(L, 1)
		for i := 2; i <= L.GetTop(); i++ {
			if n := checkNumber(L, i); better(n, best) {
				best = n
			}
		}
		return Return(L, float(best))
	}
}

// random rolls one of the fight's dice, so that it is seeded, journalled and enumerated like any other.
func (vm *VM) random(L *lua.LState) int {
	if L.GetTop() == 0 {
		return Return(L, lua.LNumber(vm.config.Random(L, randomGrain)-1)/randomGrain)
	}
	low, high := 1, checkInt(L, 1)
	if L.GetTop() > 1 {
		low, high = high, checkInt(L, 2)
	}
	if low > high {
		L.ArgError(L.GetTop(), "interval is empty")
	}
	return Return(L, lua.LNumber(low-1+vm.config.Random(L, high-low+1)))
}
