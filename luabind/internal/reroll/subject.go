package reroll

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/luabind/internal/vm"
)

// A subject often carries numbers that its rule has no use for, as a defense carries the score to beat. What a call
// comes to holds for any values of those, so it is worked out once.

// call is a callee and its arguments.
type call struct {
	callee
	// args is as the codec writes them. outline is the same, but with 0 for each of numbers.
	args    []int32
	outline string
	// numbers holds the entries of a rule's subject that are numbers.
	numbers map[string]lua.LValue
}

// describe fails if the arguments cannot be copied.
func (m *Merger) describe(c callee, args []lua.LValue) (made call, ok bool) {
	write := func() []int32 {
		m.codec.Words, m.codec.Changeable = nil, m.codec.Changeable[:0]
		ok = m.codec.Write(args)
		return m.codec.Words
	}
	made = call{callee: c, args: write(), numbers: map[string]lua.LValue{}}
	if c.rule != nil && args[0].Type() == lua.LTTable && !m.vm.Frozen(args[0]) {
		subject := args[0].(*lua.LTable)
		for key, value := range vm.Named(subject) {
			if value.Type() == lua.LTNumber {
				made.numbers[key] = value
				m.vm.Set(subject, key, vm.Number(0))
				defer m.vm.Set(subject, key, value)
			}
		}
	}
	made.outline = textOf(write())
	return made, ok
}

// usage is the vm.Observer that finds which numbers of a subject the tries of a call use.
type usage struct {
	// numbers is that of the call, and used is the part that has been read or replaced.
	numbers, used map[string]lua.LValue
	// subject is that of the present try.
	subject lua.LValue
}

func (u *usage) useAll() { u.used = u.numbers }

func (u *usage) Reading(table *lua.LTable, key lua.LValue) {
	metatable, _ := table.Metatable.(*lua.LTable)
	readsThrough := metatable != nil && metatable.RawGetString("__index").Type() == lua.LTTable
	if readsThrough || table == u.subject && key == lua.LNil {
		u.useAll()
	} else if name, isName := key.(lua.LString); isName && table == u.subject && u.numbers[string(name)] != nil {
		u.used[string(name)] = u.numbers[string(name)]
	}
}

func (u *usage) Writing(table *lua.LTable, key, _ lua.LValue) { u.Reading(table, key) }

// holdsFor takes a call with the same outline.
func (u *usage) holdsFor(made call) bool {
	for key, value := range u.used {
		if made.numbers[key] != value {
			return false
		}
	}
	return true
}
