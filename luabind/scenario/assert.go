package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/memory"
	"sunaba/core/problem"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// fail raises a failed assertion. The argument at labelAt, if given, says what was checked.
func (s *script) fail(L *lua.LState, labelAt int, wanted, actual string) int {
	label := L.OptString(labelAt, "")
	if label != "" {
		label += ": "
	}
	return s.vm.Say(L, "%swanted %s, got %s", "%s期待したのは %s ですが、実際は %s でした", label, wanted, actual)
}

// equal is t:equal(actual, wanted [, label]). Tables are equal if their contents are, and a unit
// or item equals its name.
func (s *script) equal(L *lua.LState) int {
	L.CheckAny(2)
	actual, wanted := s.comparisonText(L, L.Get(1), 0), s.comparisonText(L, L.Get(2), 0)
	if actual != wanted {
		return s.fail(L, 3, wanted, actual)
	}
	return 0
}

// ok is t:ok(value [, label]).
func (s *script) ok(L *lua.LState) int {
	if lua.LVIsFalse(L.CheckAny(1)) {
		return s.fail(L, 2, "a true value", s.comparisonText(L, L.Get(1), 0))
	}
	return 0
}

// between is t:between(number, least, most [, label]).
func (s *script) between(L *lua.LState) int {
	least, most := L.CheckNumber(2), L.CheckNumber(3)
	if n, ok := L.Get(1).(lua.LNumber); !ok || n < least || n > most || math.IsNaN(float64(n)) {
		return s.fail(L, 4, s.comparisonText(L, least, 0)+" to "+s.comparisonText(L, most, 0), s.comparisonText(L, L.Get(1), 0))
	}
	return 0
}

// contains is t:contains(text or list, part [, label]).
func (s *script) contains(L *lua.LState) int {
	part := s.comparisonText(L, L.CheckAny(2), 0)
	found := false
	switch whole := L.Get(1).(type) {
	case lua.LString:
		found = strings.Contains(string(whole), L.CheckString(2))
	case *lua.LTable:
		found = slices.ContainsFunc(vm.Elements(whole), func(element lua.LValue) bool { return s.comparisonText(L, element, 0) == part })
	}
	if !found {
		return s.fail(L, 3, "something that contains "+part, s.comparisonText(L, L.Get(1), 0))
	}
	return 0
}

// fails is t:fails(function, part of the message).
func (s *script) fails(L *lua.LState) int {
	part := L.CheckString(2)
	wanted := "an error that contains " + strconv.Quote(part)
	_, err := s.vm.Call(L.CheckFunction(1))
	if errors.Is(err, memory.ErrFull) {
		s.vm.Raise(L, err)
	}
	fault, failed := errors.AsType[*problem.Error](err)
	if !failed {
		return s.fail(L, 3, wanted, "no error")
	}
	// The notes are left out: they quote the source, which may hold the very text that is looked for.
	if message := fmt.Sprintf("%s: %v", fault.Place, fault.Err); !strings.Contains(message, part) {
		return s.fail(L, 3, wanted, strconv.Quote(message))
	}
	return 0
}

// comparisonText writes a value so that two texts are the same only if their values are equal.
func (s *script) comparisonText(L *lua.LState, value lua.LValue, depth int) string {
	s.vm.Charge(L, valueCost)
	if name, ok := handle.Name(L, value); ok {
		return strconv.Quote(name)
	}
	if n, ok := value.(lua.LNumber); ok {
		// Adding 0 turns a negative zero into the zero that it equals.
		return strconv.FormatFloat(float64(n)+0, 'f', -1, 64)
	}
	if value.Type() == lua.LTFunction || value.Type() == lua.LTUserData {
		s.vm.Raisef(L, "%s cannot be compared; call it, or name one of its parts", vm.Describe(value))
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		s.vm.Charge(L, len(lua.LVAsString(value)))
		return vm.Describe(value)
	}
	s.vm.CheckDepth(L, depth)
	var listed, keyed textParts
	for key, entry := range vm.Entries(table) {
		if key == lua.LNumber(len(listed.parts)+1) {
			listed.add(s, L, s.comparisonText(L, entry, depth+1))
		} else {
			keyed.add(s, L, "["+s.comparisonText(L, key, depth+1)+"] = "+s.comparisonText(L, entry, depth+1))
		}
	}
	slices.Sort(keyed.parts)
	return "{" + strings.Join(append(listed.parts, keyed.parts...), ", ") + "}"
}
