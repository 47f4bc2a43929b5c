package scenario

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/internal/vm"
	"sunaba/luabind/study"
)

// newAPI makes the global sunaba, whose fights roll seeded dice, or a test's t, whose fights must
// have their dice forced.
func (s *script) newAPI(seeded bool) lua.LValue {
	return s.object(vm.Functions{
		"fight":   func(L *lua.LState) int { return vm.Return(L, s.newFight(L, seeded, nil).object) },
		"session": func(L *lua.LState) int { return vm.Return(L, s.newSession(seeded)) },
		"roll":    s.roll, "equal": s.equal, "ok": s.ok, "contains": s.contains, "fails": s.fails,
		"between": s.between, "args": s.args, "report": s.report, "json": s.json, "odds": s.odds,
	}, s.unknownMethod)
}

// newSession makes an object whose fights carry lasting fields from one to the next.
func (s *script) newSession(seeded bool) lua.LValue {
	session := fight.Session{}
	var previous *scriptFight
	record := func(L *lua.LState) {
		if previous == nil {
			return
		}
		if !previous.fight.Done() {
			s.vm.Raisef(L, "the session's last fight is not over; call its finish() first")
		}
		session.Record(&previous.fight)
		previous = nil
	}
	return s.object(vm.Functions{
		"fight": func(L *lua.LState) int {
			record(L)
			previous = s.newFight(L, seeded, session)
			return vm.Return(L, previous.object)
		},
		"reset": func(L *lua.LState) int {
			record(L)
			session.Reset()
			return 0
		},
	}, s.unknownMethod)
}

// newFight reads the arguments (encounter [, { seed, house, set }]).
func (s *script) newFight(L *lua.LState, seeded bool, session fight.Session) *scriptFight {
	L.CheckTypes(1, lua.LTString, lua.LTTable)
	s.vm.Charge(L, fightCost)
	settings := s.settingsAt(L, 2, "the fight's settings", "seed", "house", "set")
	overrides, err := s.overridesOf(settings)
	s.vm.Must(L, err)

	encounter, rules := s.readEncounter(L, s.vm.Node(L, L.Get(1)), overrides)
	started, err := rules.Start(encounter, session)
	// Sheets may have named files of tactics.
	s.noteReads(rules.Sources())
	s.vm.Must(L, err)

	f := s.newScriptFight(rules, started)
	f.encounter = func() (*ruleset.Encounter, error) { return encounter, nil }
	f.fresh = len(session) == 0
	f.name, f.overrides, f.carried = "1", overrides, maps.Clone(session)
	if name, isName := L.Get(1).(lua.LString); isName {
		f.name = string(name)
	}
	if node := settings["seed"]; node != nil {
		seed, ok := node.Value.(int)
		if !ok || seed < 0 {
			s.vm.Raise(L, node.Wrong("seed", "a whole number of at least 0"))
		}
		f.inputs.dice.Seed(uint64(seed))
	} else if seeded {
		f.inputs.dice.Seed(s.dice.NextSeed())
	}
	return f
}

// readEncounter takes the name of an encounter, or a table with the keys of one. It loads its rules too.
func (s *script) readEncounter(L *lua.LState, node *ruleset.Node, overrides ruleset.Overrides) (encounter *ruleset.Encounter, rules *luabind.Rules) {
	var err error
	if name, isName := node.Value.(string); isName {
		encounter, err = s.Library.ReadEncounter(name, s.dirOf(name), overrides)
	} else {
		encounter, err = s.Library.Encounter(node, overrides)
	}
	s.vm.Must(L, err)
	for _, sheet := range encounter.Sheets {
		s.Reads(sheet.File)
	}
	rules, err = s.rulesOf(encounter)
	s.vm.Must(L, err)
	return encounter, rules
}

// settingsAt reads an optional table that may have only these keys.
func (s *script) settingsAt(L *lua.LState, position int, what string, keys ...string) ruleset.Table {
	settings, err := s.vm.Node(L, L.OptTable(position, L.CreateTable(0, 0))).Table(what)
	s.vm.Must(L, err)
	s.vm.Must(L, settings.Only(what, keys...))
	return settings
}

func (s *script) overridesOf(settings ruleset.Table) (ruleset.Overrides, error) {
	houses, err := settings["house"].List("house")
	if err != nil {
		return ruleset.Overrides{}, err
	}
	for _, house := range houses {
		if name, ok := house.Value.(string); ok {
			house.Dir = s.dirOf(name)
		}
	}
	values, err := settings["set"].Table("set")
	overrides := ruleset.Overrides{Ruleset: s.Overrides.Ruleset, Houses: slices.Concat(houses, s.Overrides.Houses)}
	for _, key := range values.Keys() {
		overrides.Settings = append(overrides.Settings, ruleset.Setting{Key: key, Value: values[key]})
	}
	overrides.Settings = append(overrides.Settings, s.Overrides.Settings...)
	return overrides, err
}

// rulesOf loads an encounter's rules, unless the same rules have been loaded lately.
func (s *script) rulesOf(e *ruleset.Encounter) (*luabind.Rules, error) {
	const mostKept = 16
	key := fmt.Sprintf("%q %q", e.Ruleset.Dir, e.Houses)
	for _, name := range slices.Sorted(maps.Keys(e.Options)) {
		key += fmt.Sprintf(" %q=%#v", name, e.Options[name].Value)
	}
	if rules := s.loaded[key]; rules != nil {
		return rules, nil
	}
	for _, file := range slices.Concat(e.Houses, e.Ruleset.Files) {
		s.Reads(file.String())
	}
	scene, err := study.Load(e)
	if err != nil {
		return nil, err
	}
	rules := scene.Rules
	s.noteReads(rules.Sources())
	rules.ReportTo(s.Survey)
	if s.Loaded != nil {
		s.Loaded(rules)
	}
	if len(s.loaded) == mostKept {
		clear(s.loaded)
	}
	s.loaded[key] = rules
	return rules, nil
}
