package handle

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
)

// FightField reads a field of the fight itself. If there is none, the error suggests a field or one of others.
func (s *Space) FightField(L *lua.LState, key string, others []string) lua.LValue {
	if value, ok := s.slotValue(L, target{}, key); ok {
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

func (s *Space) slotValue(L *lua.LState, t target, key string) (lua.LValue, bool) {
	state := s.state(L)
	switch isSlot, isIndexed := t.stored(state.Roster(), key); {
	case isSlot:
		return s.ToLua(state.Get(t.ref(key))), true
	case isIndexed:
		t.field = key
		return s.handle(t), true
	}
	return nil, false
}

func (s *Space) index(L *lua.LState, t target, key string) lua.LValue {
	if value, ok := s.slotValue(L, t, key); ok {
		return value
	}
	roster := s.state(L).Roster()
	if value, ok := t.constants(roster)[key]; ok {
		return s.vm.Data(value, func(index any) lua.LValue {
			return s.handle(target{unit: t.unit, item: int(index.(ItemIndex))})
		}, s.vm.Constant)
	}
	switch {
	case t.isPart():
		// A part has neither of these two.
	case key == "sheet":
		t.sheet = true
		return s.handle(t)
	case key == "owner" && t.item != 0:
		return s.handle(target{unit: t.unit})
	}
	s.vm.Raise(L, s.unknown(L, t, key))
	return nil
}

// assign reads the key and the value from the arguments of a __newindex metamethod.
func (s *Space) assign(L *lua.LState, t target) int {
	key, value := L.Get(2).String(), L.Get(3)
	state, ref := s.state(L), t.ref(key)
	roster := state.Roster()
	isSlot, isIndexed := t.stored(roster, key)
	if isSlot {
		s.vm.Must(L, state.Set(ref, s.Value(L, value, roster.Path(ref))))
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
