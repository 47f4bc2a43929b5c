package scenario

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/memory"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/internal/vm"
)

// Incomplete is the error of a chunk that more lines may mend. Err says what is wrong if none come.
type Incomplete struct {
	Err error
}

func (i Incomplete) Error() string { return i.Err.Error() }

// Console runs Lua that is typed at a prompt, with the API of scripts. Its globals last from one
// chunk to the next, and f is the fight at the table.
type Console struct {
	script  *script
	current *scriptFight
}

// TableState is what a chunk finds at the table, and what it leaves there.
type TableState struct {
	// Rules is nil if no ruleset is chosen, and Fight if there is no fight.
	Rules *luabind.Rules
	Fight *fight.Fight
	// Encounter gives the setup of Fight.
	Encounter func() (*ruleset.Encounter, error)
	Dice      dice.Forced
	Tables    []*dice.Table
	Lang      string
	// Added holds the sheets of the units that the chunk brought into Fight.
	Added []ruleset.Sheet
}

// NewConsole returns a console with no globals of its own yet.
func NewConsole(config Config) *Console {
	return &Console{script: newScript(config)}
}

// Run runs a chunk, and prints what it returns; an expression is a chunk too. Errors call it name.
// The state changes only if the chunk succeeds.
func (c *Console) Run(name, source string, state *TableState) error {
	s := c.script
	chunk, err := s.vm.LoadText(name, "return "+source)
	if err != nil {
		chunk, err = s.vm.LoadText(name, source)
	}
	if err != nil {
		if vm.Incomplete(source) || vm.Incomplete("return "+source) {
			return Incomplete{err}
		}
		return err
	}
	s.Lang = state.Lang
	s.tableRules, s.tables = state.Rules, state.Tables
	s.tests = nil
	c.setFight(state)
	results, err := s.vm.Call(chunk)
	if err == nil {
		err = s.vm.Do(func(L *lua.LState) { c.print(L, results) })
	}
	for _, t := range s.tests {
		if err == nil {
			err = s.run(t.name, t.body, s.newAPI(false)).Err
		}
	}
	if errors.Is(err, memory.ErrFull) {
		return c.clearGlobals(err)
	}
	if err == nil && c.current != nil {
		*state.Fight = c.current.fight
		state.Dice = c.current.inputs.dice
		state.Added = c.current.added
	}
	return err
}

// clearGlobals drops the globals, which may hold the memory that the rules need to go on. It makes err say so.
func (c *Console) clearGlobals(err error) error {
	dice := c.script.dice
	*c = *NewConsole(c.script.Config)
	c.script.dice = dice
	fault := &problem.Error{Err: err}
	errors.As(err, &fault)
	fault.Advice = problem.Say("the variables of Lua at the prompt were cleared to free it", "メモリを空けるため、プロンプトの Lua の変数を消去しました")
	return fault
}

// setFight makes f the state's fight. Units that Lua has kept stay valid for as long as the roster does.
func (c *Console) setFight(state *TableState) {
	if c.current != nil && (state.Fight == nil || c.current.Roster() != state.Fight.Roster()) {
		c.current.replaced = true
		c.current = nil
	}
	if state.Fight == nil {
		c.script.vm.Withhold("f", problem.Say("there is no fight at the table; load one, or make one with sunaba.fight",
			"戦闘がありません。load するか、sunaba.fight で作ってください"))
		return
	}
	if c.current == nil {
		c.current = c.script.newScriptFight(state.Rules, *state.Fight)
		c.current.atTable = true
	}
	c.current.fight = *state.Fight
	c.current.inputs.dice = state.Dice
	c.current.added = nil
	c.current.encounter = state.Encounter
	c.script.vm.Provide("f", c.current.object)
}

// print shows results, but not the fight that a method returns for chaining.
func (c *Console) print(L *lua.LState, results []lua.LValue) {
	var words textParts
	for _, result := range results {
		if c.current == nil || result != c.current.object {
			words.add(c.script, L, c.script.inspect(L, result, 0))
		}
	}
	if words.parts != nil {
		c.script.println(L, strings.Join(words.parts, "\t"))
	}
}

// inspect writes any value for a reader.
func (s *script) inspect(L *lua.LState, value lua.LValue, depth int) string {
	const deepest = 4
	s.vm.Charge(L, valueCost)
	table, isTable := value.(*lua.LTable)
	switch {
	case value.Type() == lua.LTString && depth > 0:
		return vm.Describe(value)
	case !isTable:
		return vm.ToString(L, value)
	case depth == deepest:
		return "{...}"
	}
	var entries textParts
	for key, entry := range vm.Entries(table) {
		text := s.inspect(L, entry, depth+1)
		if key != lua.LNumber(len(entries.parts)+1) {
			text = vm.ToString(L, key) + " = " + text
		}
		entries.add(s, L, text)
	}
	return "{" + strings.Join(entries.parts, ", ") + "}"
}
