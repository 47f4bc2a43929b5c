package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// tacticsPrefix and a question's id name the rule that answers it for every unit.
const tacticsPrefix = "tactics."

// usualKey names, in a table of tactics, the tactics that answer when these do not: for all units, or by unit.
// It is also the part of a question that holds their answer.
const usualKey = "usual"

// declareTactics is tactics(name, { question id = function, ... }).
func (r *Rules) declareTactics(L *lua.LState) int {
	place := r.beginDeclaration(L, "set of tactics")
	name, table := r.checkName(L, "set of tactics", L.Get(1)), L.CheckTable(2)
	r.roots = append(r.roots, table)
	r.listEntry("tactics", name, declaration{r: r, L: L, what: "set of tactics", name: name, place: place, table: table}.docs())
	r.onceLoaded(func() error { return r.checkTactics(table, place) })
	r.vm.Must(L, r.tactics.add("set of tactics", name, place, table))
	return 0
}

func (r *Rules) checkTactics(table *lua.LTable, place problem.Place) error {
	for _, id := range vm.Keys(table) {
		if id == "doc" || id == "doc_ja" {
			continue
		}
		fn, ok := table.RawGetString(id).(*lua.LFunction)
		if !ok && id == usualKey {
			if err := checkUsual(table.RawGetString(id), place); err != nil {
				return err
			}
			continue
		}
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

// suspectTactics takes what a file of rules has returned, which is otherwise dropped.
func (r *Rules) suspectTactics(file ruleset.File, results []lua.LValue) {
	if len(results) == 0 {
		return
	}
	place := problem.Place{File: file.String()}
	if table, ok := results[0].(*lua.LTable); ok && len(vm.Keys(table)) > 0 && r.checkTactics(table, place) == nil {
		r.misplaced = append(r.misplaced, place.Say("this file returns tactics, which no unit follows when it is loaded as a rule; give it to a unit, as in UNIT.tactics=%s",
			"このファイルは行動方針です。ルールとして読み込んでも、どのユニットも従いません。ユニット名.tactics=%s のように、ユニットに持たせてください", file.Name()))
	}
}

func checkUsual(usual lua.LValue, place problem.Place) error {
	fits := usual.Type() == lua.LTString
	if byUnit, ok := usual.(*lua.LTable); ok {
		fits = true
		byUnit.ForEach(func(unit, name lua.LValue) { fits = fits && unit.Type() == lua.LTString && name.Type() == lua.LTString })
	}
	if fits {
		return nil
	}
	return place.Say(`usual names the tactics that answer when these do not; write usual = "name", or usual = { Unit = "name" }`,
		`usual には、ここで答えない質問に答える行動方針を指定します。usual = "名前" か usual = { ユニット名 = "名前" } と書いてください`)
}

// tacticsOf finds what a sheet's "tactics" names, and then the usual tactics that each of those names for the unit.
func (r *Rules) tacticsOf(unit string, node *ruleset.Node) (chain []*lua.LTable, err error) {
	for node != nil {
		table, dir, err := r.findTactics(node)
		if err != nil {
			return nil, err
		}
		if slices.Contains(chain, table) {
			return nil, node.Say("the tactics %q are named as their own usual ones; name others, or leave usual out",
				"行動方針「%s」の usual が、巡って自分自身を指しています。別の行動方針にするか、usual を消してください", node.Value)
		}
		chain = append(chain, table)
		usual := table.RawGetString(usualKey)
		if byUnit, ok := usual.(*lua.LTable); ok {
			usual = byUnit.RawGetString(unit)
		}
		if usual.Type() != lua.LTString {
			break
		}
		place := node.Place
		if ruleset.HasSuffix(node.Value.(string), ".lua") {
			place = problem.Place{File: node.Dir.Join(node.Value.(string)).String()}
		}
		node = &ruleset.Node{Place: place, Dir: dir, Value: usual.String()}
	}
	return chain, nil
}

// findTactics finds a declared set, or a file that returns one. dir is the folder that its own names of files count from.
func (r *Rules) findTactics(node *ruleset.Node) (table *lua.LTable, dir ruleset.File, err error) {
	name, err := node.Text("tactics")
	if err != nil {
		return nil, dir, err
	}
	if ruleset.HasSuffix(name, ".lua") {
		file := node.Dir.Join(name)
		table, err := r.loadTactics(file)
		return table, file.Dir(), node.Wrap(err)
	}
	if table, err = r.tactics.find("tactics", name); err != nil {
		err = node.Wrap(problem.Say("%w (the name of a file of your own ends in .lua)", "%w（自作のファイルは .lua まで書きます）", err))
	}
	return table, r.ruleset.Dir, err
}

// Supply gives the text of a file of tactics that is not on disk. It must come before a fight that names the file starts.
func (r *Rules) Supply(file ruleset.File, source string) { r.vm.Supply(file, source) }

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

// consultTactics asks the unit's own tactics from one level on, then the ruleset's. Each passes the question
// on if it has no answer on offer, and the default is the last resort.
func (r *Rules) consultTactics(L *lua.LState, q *fight.Question, level int) fight.Value {
	own := handle.SheetOf(r.tx.Roster(), q.Chooser).Tactics
	for ; level < len(own); level++ {
		if fn, ok := own[level].RawGetString(q.ID).(*lua.LFunction); ok {
			if answer := r.offeredAnswer(L, q, vm.Invoke(L, fn, r.askedTable(q, level)), vm.PlaceOf(fn)); answer != nil {
				return answer
			}
		}
	}
	if shared := r.rules.entries[tacticsPrefix+q.ID]; shared != nil && level == len(own) {
		if answer := r.offeredAnswer(L, q, r.call(L, shared, r.askedTable(q, level)), shared.Body.Place); answer != nil {
			return answer
		}
	}
	return q.Default()
}

// askedTable makes the argument q that a tactic of some level is given. It works out options, default and usual only if they are read.
func (r *Rules) askedTable(q *fight.Question, level int) *lua.LTable {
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
		case usualKey:
			value = r.handles.ToLua(r.consultTactics(L, q, level+1))
		case "allows":
			value = L.NewFunction(func(L *lua.LState) int {
				return vm.Return(L, lua.LBool(q.Allows(r.handles.Value(L, L.Get(1), "an answer"))))
			})
		default:
			r.vm.Raise(L, problem.Unknown("part of a question", key, []string{"id", "unit", "about", "options", "default", usualKey, "allows"}))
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
