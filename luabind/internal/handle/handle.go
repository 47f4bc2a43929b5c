// Package handle shows a fight's units and items to Lua, so that target.hp reads and writes a slot.
package handle

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// State is the fight behind the handles.
type State interface {
	Roster() *fight.Roster
	Word(position int) int32
	ReadConstant(fight.Ref)
	Set(fight.Ref, fight.Value) error
}

// Space makes the handles of one State. The same unit or item always has the same handle.
type Space struct {
	vm        *vm.VM
	state     func(*lua.LState) State
	metatable *lua.LTable
	handles   map[target]*lua.LUserData
	// wholes is a quicker way to the handles of units and items, by unit and then by item.
	wholes [][]*lua.LUserData
	// fight stands for the fight itself, which has no handle.
	fight object
}

// object is the value of a handle.
type object struct {
	target
	// members holds the keys that have been read, as they are on roster.
	roster  *fight.Roster
	members map[string]*member
}

// target is what a handle stands for: a unit, an item, or one of their parts.
type target struct {
	space *Space
	unit  fight.UnitID
	item  int
	// field is set for the handle of an indexed field, and sheet for the handle of the constants.
	field string
	sheet bool
}

func (t target) String() string {
	switch {
	case t.field != "":
		return "the indexed field " + t.field
	case t.sheet:
		return "a sheet"
	case t.item != 0:
		return "an item"
	}
	return "a unit"
}

// NewSpace returns a Space over whatever state gives at the time of each access.
func NewSpace(machine *vm.VM, state func(*lua.LState) State) *Space {
	s := &Space{vm: machine, state: state, handles: map[target]*lua.LUserData{}}
	name := func(L *lua.LState, value lua.LValue) string {
		if plain, ok := Name(L, value); ok {
			return plain
		}
		if value.Type() != lua.LTString && value.Type() != lua.LTNumber {
			machine.Raisef(L, "cannot join %s with ..; give text, a number, a unit or an item", vm.Describe(value))
		}
		return vm.ToString(L, value)
	}
	s.metatable = machine.Library(vm.Functions{
		"__index":    s.index,
		"__newindex": func(L *lua.LState) int { return s.assign(L, self(L).target) },
		"__concat": func(L *lua.LState) int {
			left, right := name(L, L.Get(1)), name(L, L.Get(2))
			machine.Reserve(L, len(left)+len(right))
			return vm.Return(L, lua.LString(left+right))
		},
		"__tostring": func(L *lua.LState) int {
			if plain, ok := Name(L, L.Get(1)); ok {
				return vm.Return(L, lua.LString(plain))
			}
			return vm.Return(L, lua.LString(self(L).String()))
		},
	})
	return s
}

func self(L *lua.LState) *object { return L.CheckUserData(1).Value.(*object) }

func (s *Space) handle(t target) *lua.LUserData {
	t.space = s
	if s.handles[t] == nil {
		s.handles[t] = &lua.LUserData{Value: &object{target: t}, Metatable: s.metatable}
	}
	return s.handles[t]
}

// Whole returns the handle of one of a unit's items, or for item 0 that of the unit.
func (s *Space) Whole(unit fight.UnitID, item int) *lua.LUserData {
	for int(unit) >= len(s.wholes) {
		s.wholes = append(s.wholes, nil)
	}
	for item >= len(s.wholes[unit]) {
		s.wholes[unit] = append(s.wholes[unit], s.handle(target{unit: unit, item: len(s.wholes[unit])}))
	}
	return s.wholes[unit][item]
}

// ToLua converts a value, or a list of them.
func (s *Space) ToLua(value fight.Value) lua.LValue {
	return s.vm.Data(value, func(other any) lua.LValue {
		if item, ok := other.(fight.ItemID); ok {
			return s.Whole(item.Owner, item.Index)
		}
		return s.Whole(other.(fight.UnitID), 0)
	}, vm.Writable)
}

// Return makes a value the result of a Go function.
func (s *Space) Return(L *lua.LState, value fight.Value) int { return vm.Return(L, s.ToLua(value)) }

// Units converts a list of units.
func (s *Space) Units(units []fight.UnitID) *lua.LTable {
	list := s.vm.NewTable()
	for _, unit := range units {
		vm.Append(list, s.Whole(unit, 0))
	}
	return list
}

// whole returns the target of any handle. It reports true only for a unit or an item, and not for a part of one.
func whole(value lua.LValue) (target, bool) {
	data, ok := value.(*lua.LUserData)
	if !ok {
		return target{}, false
	}
	o, ok := data.Value.(*object)
	if !ok {
		return target{}, false
	}
	return o.target, !o.isPart()
}

func (t target) isPart() bool { return t.field != "" || t.sheet }

// IsPart reports whether value is the handle of a sheet or of an indexed field.
func IsPart(value lua.LValue) bool {
	t, _ := whole(value)
	return t.isPart()
}

func (t target) id() fight.Value {
	if t.item != 0 {
		return fight.ItemID{Owner: t.unit, Index: t.item}
	}
	return t.unit
}

// Numbers returns the arguments of Whole that give value. The unit is 0 if there are none.
func Numbers(value lua.LValue) (unit fight.UnitID, item int) {
	if data, ok := value.(*lua.LUserData); ok {
		if o, ok := data.Value.(*object); ok && !o.isPart() {
			return o.unit, o.item
		}
	}
	return 0, 0
}

// ID returns the fight.UnitID or fight.ItemID that a handle stands for, or nil for any other value.
func ID(value lua.LValue) fight.Value {
	if t, ok := whole(value); ok {
		return t.id()
	}
	return nil
}

// Name returns the name of a unit or item, if value is the handle of one.
func Name(L *lua.LState, value lua.LValue) (string, bool) {
	t, ok := whole(value)
	if !ok {
		return "", false
	}
	return t.space.state(L).Roster().Plain(t.id()).(string), true
}

// Plain converts a scalar, or a handle of this space. It returns false for anything else.
func (s *Space) Plain(value lua.LValue) (fight.Value, bool) {
	if t, ok := whole(value); ok {
		return t.id(), t.space == s
	}
	return vm.Scalar(value)
}

// Value is like Plain, but raises an error that calls the value what. A handle of another fight becomes its name.
func (s *Space) Value(L *lua.LState, value lua.LValue, what string) fight.Value {
	s.vm.CheckText(L, value)
	if plain, ok := s.Plain(value); ok {
		return plain
	}
	name, ok := Name(L, value)
	if !ok {
		s.vm.Raisef(L, "%s cannot be %s; give a number, text, true or false, a unit or an item", what, vm.Describe(value))
	}
	return name
}
