package scenario

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/odds"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/internal/vm"
	"sunaba/luabind/study"
)

// roll is t:roll(notation [, { ruleset, house, set, tables, dice }]).
func (s *script) roll(L *lua.LState) int {
	settings := s.settingsAt(L, 2, "the roll's settings", "ruleset", "house", "set", "tables", "dice")
	notation := s.notationFor(L, settings)
	if settings["dice"] == nil {
		return s.returnRoll(L, notation, s.dice)
	}
	var forced dice.Forced
	forced.Force("", s.facesOf(L, settings["dice"])...)
	results := s.returnRoll(L, notation, &forced)
	s.vm.Must(L, forced.Unused())
	return results
}

// notationFor reads the settings { ruleset, house, set, tables }.
func (s *script) notationFor(L *lua.LState, settings ruleset.Table) dice.Notation {
	rules, err := s.rulesForRoll(settings)
	s.vm.Must(L, err)
	tables := slices.Clone(s.tables)
	files, err := settings["tables"].List("tables")
	s.vm.Must(L, err)
	for _, node := range files {
		name, err := node.Text("an entry of tables")
		s.vm.Must(L, err)
		table, err := ruleset.ReadDiceTable(node.Dir.Join(name))
		s.vm.Must(L, err)
		tables = append(tables, table)
	}
	return study.Notation(rules, nil, tables)
}

// rulesForRoll returns the rules that the settings choose, or else the table's, which may be nil.
func (s *script) rulesForRoll(settings ruleset.Table) (*luabind.Rules, error) {
	overrides, err := s.overridesOf(settings)
	if overrides.Ruleset == nil {
		overrides.Ruleset = settings["ruleset"]
	}
	choosesRules := overrides.Ruleset != nil || settings["house"] != nil || settings["set"] != nil
	if err != nil || !choosesRules {
		return s.tableRules, err
	}
	draft, err := s.Library.Draft(&ruleset.Node{Place: s.vm.Where(), Value: ruleset.Table{}}, overrides.WithoutUnits())
	if err != nil {
		return nil, err
	}
	return s.rulesOf(draft)
}

func (f *scriptFight) notation() dice.Notation { return study.Notation(f.rules, nil, f.script.tables) }

// returnRoll rolls the first argument, and returns its total, its line and its data.
func (s *script) returnRoll(L *lua.LState, notation dice.Notation, roller dice.Roller) int {
	command, err := notation.Parse(L.CheckString(1))
	s.vm.Must(L, err)
	report, err := command.Roll(roller)
	s.vm.Must(L, err)
	s.vm.Charge(L, 50*len(report.Dice))
	return vm.Return(L, lua.LNumber(report.Total), lua.LString(report.Text(s.Lang)), s.vm.Data(report.Data(s.Lang), nil, vm.Writable))
}

// returnOdds returns the odds of the first argument.
func (s *script) returnOdds(L *lua.LState, notation dice.Notation) int {
	command, err := notation.Parse(L.CheckString(1))
	s.vm.Must(L, err)
	found, err := command.Odds(s.Seed, s.Interrupt.Load)
	s.vm.Charge(L, 1000*len(found.Distribution))
	return s.returnResult(L, odds.Config{}, err, func() map[string]any { return odds.RollData(found, s.Seed, s.Lang) })
}

// roll is f:roll(notation), under the fight's rules and from its dice. At the table it uses other dice, as
// a typed roll does, so that it cannot change the fight's next roll.
func (f *scriptFight) roll(L *lua.LState) int {
	if f.atTable {
		return f.script.returnRoll(L, f.notation(), f.script.dice)
	}
	forced := f.inputs.dice
	results := f.script.returnRoll(L, f.notation(), &forced)
	f.inputs.dice = forced
	return results
}

func (s *script) facesOf(L *lua.LState, list *ruleset.Node) (faces []int) {
	numbers, err := ruleset.Spec{Kind: ruleset.Integer, List: true}.Check("the forced faces", list)
	s.vm.Must(L, err)
	for _, face := range numbers.([]any) {
		faces = append(faces, face.(int))
	}
	return faces
}
