package scenario

import (
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/internal/vm"
)

// args is sunaba:args { name = default, ... }. It reads arguments of the form name=value, each as
// the kind of its default.
func (s *script) args(L *lua.LState) int {
	defaults, values := L.CheckTable(1), map[string]lua.LValue{}
	names := vm.Keys(defaults)
	var usage []string
	for _, name := range names {
		values[name] = defaults.RawGetString(name)
		if _, plain := vm.Scalar(values[name]); !plain {
			s.vm.Raisef(L, "the default of %s is %s; make it a number, text, true or false", name, vm.Describe(values[name]))
		}
		usage = append(usage, name+"="+vm.ToString(L, values[name]))
	}
	for _, arg := range s.Args {
		name, written, found := text.Cut(arg, '=')
		var err error
		switch {
		case !found:
			err = problem.Say("write NAME=VALUE", "名前=値 の形で書いてください")
		case values[name] == nil:
			err = problem.Unknown("argument", name, names)
		default:
			values[name], err = readArgument(written, defaults.RawGetString(name))
			s.typed = append(s.typed, written)
		}
		if err != nil {
			s.vm.Raise(L, &problem.Error{Place: problem.Place{File: arg}, Err: BadArgument{err},
				Advice: problem.Say("The script takes, with these defaults: %s", "このスクリプトの引数と既定値：%s", strings.Join(usage, " "))})
		}
	}
	return vm.Return(L, s.vm.Table(values))
}

// BadArgument is the error of a script that was given an argument which it does not take.
type BadArgument struct{ error }

// In implements problem.Wording.
func (b BadArgument) In(lang string) string { return problem.Message(b.error, lang) }

// readArgument reads what was written as a value of the same type as like.
func readArgument(written string, like lua.LValue) (lua.LValue, error) {
	switch like.Type() {
	case lua.LTNumber:
		n, err := strconv.ParseFloat(text.Number(written), 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return nil, problem.Say("%q is not a number; give one such as %s", "「%s」は数値ではありません。%s のように書いてください", written, like)
		}
		return lua.LNumber(n), nil
	case lua.LTBool:
		word := text.Keyword(written)
		if word != "true" && word != "false" {
			return nil, problem.Say("%q is neither true nor false; give one of those", "「%s」ではなく、true か false にしてください", written)
		}
		return lua.LBool(word == "true"), nil
	}
	return lua.LString(written), nil
}

// dirOf gives the folder that a path is relative to: the working one if the user typed it as an
// argument, and otherwise the script's.
func (s *script) dirOf(path string) ruleset.File {
	if slices.Contains(s.typed, path) || slices.Contains(s.Args, path) {
		return ruleset.OnDisk(".")
	}
	return s.vm.Dir()
}
