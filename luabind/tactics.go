package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// tacticsPrefix and a question's id name the rule that answers it for every unit.
const tacticsPrefix = "tactics."

// declareTactics is tactics(name, { question id = function, ... }).
func (r *Rules) declareTactics(L *lua.LState) int {
	place := r.beginDeclaration(L, "set of tactics")
	name, table := r.checkName(L, "set of tactics", L.Get(1)), L.CheckTable(2)
	r.roots = append(r.roots, table)
	r.listEntry("tactics", name, fight.Text{"en": lua.LVAsString(table.RawGetString("doc"))})
	r.onceLoaded(func() error { return r.checkTactics(table, place) })
	r.vm.Must(L, r.tactics.add("set of tactics", name, place, table))
	return 0
}

func (r *Rules) checkTactics(table *lua.LTable, place problem.Place) error {
	for _, id := range vm.Keys(table) {
		if id == "doc" {
			continue
		}
		fn, ok := table.RawGetString(id).(*lua.LFunction)
		if !ok {
			return place.Say("the tactic for %q is not a function; write %[1]s = function(q) return ... end",
				"「%s」の行動方針が関数ではありません。%[1]s = function(q) return ... end と書いてください", id)
		}
		if _, err := r.questions.find("question", id); err != nil {
			return vm.PlaceOf(fn).Wrap(err)
		}
	}
	return nil
}

// tacticsOf finds what a sheet's "tactics" names: a declared set, or a file that returns one.
func (r *Rules) tacticsOf(node *ruleset.Node) (*lua.LTable, error) {
	if node == nil {
		return nil, nil
	}
	name, err := node.Text("tactics")
	if err != nil {
		return nil, err
	}
	if ruleset.HasSuffix(name, ".lua") {
		table, err := r.loadTactics(node.Dir.Join(name))
		return table, node.Wrap(err)
	}
	table, err := r.tactics.find("tactics", name)
	if err != nil {
		return nil, node.Wrap(problem.Say("%w (the name of a file of your own ends in .lua)",
			"%w（自作のファイルは .lua まで書きます）", err))
	}
	return table, nil
}

func (r *Rules) loadTactics(file ruleset.File) (*lua.LTable, error) {
	if table := r.tacticsFiles[file]; table != nil {
		return table, nil
	}
	r.forgetMemos()
	r.vm.Thaw()
	results, err := r.runFile(file, r.ruleset)
	r.roots = append(r.roots, results...)
	r.vm.Freeze(r.roots)
	if err != nil {
		return nil, err
	}
	place := problem.Place{File: file.String(), Line: 1}
	if len(results) == 0 || results[0].Type() != lua.LTTable {
		return nil, place.Say("a file of tactics returns a table; end it with return { question = function(q) ... end }",
			"行動方針のファイルはテーブルを返します。最後に return { 質問 = function(q) ... end } と書いてください")
	}
	table := results[0].(*lua.LTable)
	if err := r.checkTactics(table, place); err != nil {
		return nil, err
	}
	r.tacticsFiles[file] = table
	return table, nil
}

// consultTactics asks the unit's own tactics, then the ruleset's. Each passes the question on if it has
// no answer on offer, and the default is the last resort.
func (r *Rules) consultTactics(L *lua.LState, q *fight.Question) fight.Value {
	roster := r.tx.Roster()
	if own := handle.SheetOf(roster, q.Chooser).Tactics; own != nil {
		if fn, ok := own.RawGetString(q.ID).(*lua.LFunction); ok {
			if answer := r.offeredAnswer(L, q, vm.Invoke(L, fn, r.askedTable(q)), vm.PlaceOf(fn)); answer != nil {
				return answer
			}
		}
	}
	if shared := r.rules.entries[tacticsPrefix+q.ID]; shared != nil {
		if answer := r.offeredAnswer(L, q, r.call(L, shared, r.askedTable(q)), shared.Body.Place); answer != nil {
			return answer
		}
	}
	return q.Default()
}

// askedTable makes the argument q that a tactic is given. It works out options and default only if they are read.
func (r *Rules) askedTable(q *fight.Question) *lua.LTable {
	table := r.tableOf(fight.Args{{Name: "id", Value: q.ID}, {Name: "unit", Value: q.Chooser}})
	r.vm.Set(table, "about", r.tableOf(q.About))
	lazy := r.vm.NewTable()
	r.vm.Set(lazy, "__index", r.vm.L.NewFunction(func(L *lua.LState) int {
		var value lua.LValue
		key := L.Get(2).String()
		switch key {
		case "options":
			value = r.handles.ToLua(q.Options())
		case "default":
			value = r.handles.ToLua(q.Default())
		case "allows":
			value = L.NewFunction(func(L *lua.LState) int {
				return vm.Return(L, lua.LBool(q.Allows(r.handles.Value(L, L.Get(1), "an answer"))))
			})
		default:
			r.vm.Raise(L, problem.Unknown("part of a question", key, []string{"id", "unit", "about", "options", "default", "allows"}))
		}
		r.vm.Set(table, key, value)
		return vm.Return(L, value)
	}))
	table.Metatable = lazy
	return table
}

// offeredAnswer reads what the tactic at place returned, just as a pin is read. It gives nil for an answer that is not on offer.
func (r *Rules) offeredAnswer(L *lua.LState, q *fight.Question, returned lua.LValue, place problem.Place) fight.Value {
	answer := r.handles.Value(L, returned, "the answer of tactics")
	if answer == nil || q.Allows(answer) {
		return answer
	}
	r.vm.Must(L, place.Wrap(r.CheckAnswer(r.tx.Roster(), q.Chooser, q.ID, answer)))
	return r.tx.Roster().Pin(q, answer)
}
