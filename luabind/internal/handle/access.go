package handle

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// FightField reads a field of the fight itself. If there is none, the error suggests a field or one of others.
func (s *Space) FightField(L *lua.LState, key string, others []string) lua.LValue {
	if value := s.read(L, &s.fight, key); value != nil {
		return value
	}
	s.vm.Raise(L, s.unknown(L, target{}, key, others...))
	return nil
}

// SetFightField is the __newindex metamethod that writes a field of the fight itself.
func (s *Space) SetFightField(L *lua.LState) int { return s.assign(L, target{}) }

func (t target) ref(key string) fight.Ref {
	if t.field != "" {
		return fight.Ref{Unit: t.unit, Item: t.item, Field: t.field, Key: key}
	}
	return fight.Ref{Unit: t.unit, Item: t.item, Field: key}
}

func (t target) constants(roster *fight.Roster) Constants {
	switch {
	case t.unit == 0 || t.field != "":
		return nil
	case t.item != 0:
		return SheetOf(roster, t.unit).Items[t.item-1].Constants
	}
	return SheetOf(roster, t.unit).Constants
}

// stored reports whether key is one of the target's slots, or an indexed field with several.
// The engine's own slots are hidden.
func (t target) stored(roster *fight.Roster, key string) (isSlot, isIndexed bool) {
	if t.sheet || key == "" || key[0] == '@' {
		return false, false
	}
	ref := t.ref(key)
	if roster.Slot(ref) != nil {
		return true, false
	}
	return false, t.field == "" && roster.Indexed(ref)
}

// member is what a key of a handle stands for: a constant, or a slot.
type member struct {
	// constant is nil for a slot.
	constant lua.LValue
	position int
	// values holds the value of each word that the slot has had. It is nil for an integer, which is its own word.
	values map[int32]lua.LValue
}

// findMember returns nil if the target has no such key.
func (s *Space) findMember(roster *fight.Roster, t target, key string) *member {
	isSlot, isIndexed := t.stored(roster, key)
	constant, isConstant := t.constants(roster)[key]
	switch {
	case isSlot:
		m := &member{position: roster.Position(t.ref(key))}
		if roster.Slot(t.ref(key)).Kind != fight.Integer {
			m.values = map[int32]lua.LValue{}
		}
		return m
	case isIndexed:
		t.field = key
		return &member{constant: s.handle(t)}
	case isConstant:
		ownItem := func(index any) lua.LValue { return s.Whole(t.unit, int(index.(ItemIndex))) }
		return &member{constant: s.vm.Data(constant, ownItem, s.vm.Constant)}
	case t.isPart() || t.unit == 0:
		// Only a unit or an item has the next two.
	case key == "sheet":
		t.sheet = true
		return &member{constant: s.handle(t)}
	case key == "owner" && t.item != 0:
		return &member{constant: s.Whole(t.unit, 0)}
	}
	return nil
}

// read returns a Go nil if the object has no such key.
func (s *Space) read(L *lua.LState, o *object, key string) lua.LValue {
	state := s.state(L)
	roster := state.Roster()
	if o.roster != roster {
		o.roster, o.members = roster, map[string]*member{}
	}
	m := o.members[key]
	if m == nil {
		if m = s.findMember(roster, o.target, key); m == nil {
			return nil
		}
		o.members[key] = m
	}
	if m.constant != nil {
		state.ReadConstant(o.ref(key))
		return m.constant
	}
	word := state.Word(m.position)
	if m.values == nil {
		return vm.Number(int(word))
	}
	value := m.values[word]
	if value == nil {
		value = s.ToLua(roster.Unpack(o.ref(key), word))
		m.values[word] = value
	}
	return value
}

// index is the __index metamethod of a handle.
func (s *Space) index(L *lua.LState) int {
	args := vm.ArgsInPlace(L)
	o := args[0].(*lua.LUserData).Value.(*object)
	key, isText := args[1].(lua.LString)
	if !isText {
		key = lua.LString(args[1].String())
	}
	value := s.read(L, o, string(key))
	if value == nil {
		s.vm.Raise(L, s.unknown(L, o.target, string(key)))
	}
	L.Push(value)
	return 1
}

// assign reads the key and the value from the arguments of a __newindex metamethod.
func (s *Space) assign(L *lua.LState, t target) int {
	key, value := L.Get(2).String(), L.Get(3)
	state, ref := s.state(L), t.ref(key)
	roster := state.Roster()
	isSlot, isIndexed := t.stored(roster, key)
	if isSlot {
		plain, ok := s.Plain(value)
		if !ok || value.Type() == lua.LTString {
			plain = s.Value(L, value, roster.Path(ref))
		}
		s.vm.Must(L, state.Set(ref, plain))
		return 0
	}
	if isIndexed {
		return s.vm.Say(L, "%s is indexed; set one entry of it, as in %s[key] = 1", "%s は複数の値を持ちます。%s[キー] = 1 のように1つずつ設定してください", roster.Path(ref), key)
	}
	if _, isConstant := t.constants(roster)[key]; isConstant {
		return s.vm.Say(L, "%s is a constant of the sheet; to change it during a fight, declare field(%q, { ... })",
			"%s はシートの定数です。戦闘中に変えるには field(%q, { ... }) で宣言してください", roster.Path(ref), key)
	}
	return s.vm.Raise(L, s.unknown(L, t, key))
}

func (s *Space) unknown(L *lua.LState, t target, key string, known ...string) error {
	roster := s.state(L).Roster()
	for _, ref := range roster.Refs() {
		if ref.Unit != t.unit || ref.Item != t.item || t.sheet {
			continue
		}
		switch t.field {
		case "":
			known = append(known, ref.Field)
		case ref.Field:
			known = append(known, ref.Key)
		}
	}
	for name := range t.constants(roster) {
		known = append(known, name)
	}
	return problem.Say("there is no %s; %s", "%s はありません。%s", roster.Path(t.ref(key)), problem.Suggest(key, known))
}
