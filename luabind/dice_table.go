package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// rowCost is the instructions that reading a row counts for.
const rowCost = 200

// newDiceTable is dice_table(dice, { { range, text [, function] }, ... }).
func (r *Rules) newDiceTable(L *lua.LState) int {
	r.beginDeclaration(L, "dice table")
	table := &rulebook.RolledBody{Table: dice.Table{Dice: r.checkDice(L, 1).Expr}}
	rowsWithText := map[string]int{}
	for _, row := range vm.Elements(L.CheckTable(2)) {
		r.vm.Charge(L, rowCost)
		r.addRow(L, table, row, rowsWithText)
	}
	r.vm.Must(L, table.Check())
	return vm.Return(L, &lua.LUserData{Value: table, Metatable: lua.LNil})
}

// addRow reads one row, and counts it in rowsWithText.
func (r *Rules) addRow(L *lua.LState, table *rulebook.RolledBody, value lua.LValue, rowsWithText map[string]int) {
	cells, ok := value.(*lua.LTable)
	if !ok {
		cells = L.CreateTable(0, 0)
	}
	span, isRange := dice.ParseRange(cells.RawGetInt(1).String())
	text, isText := readText(cells.RawGetInt(2))
	fn, hasFunction := cells.RawGetInt(3).(*lua.LFunction)
	// Rows may share a text, so the search passes over the lines that earlier rows have taken.
	places := r.vm.LinesOf(text.In("en"), r.vm.Where())
	place := places[min(rowsWithText[text.In("en")], len(places)-1)]
	rowsWithText[text.In("en")]++
	if !isRange || !isText || !hasFunction && cells.RawGetInt(3) != lua.LNil {
		r.vm.Raise(L, place.Say(`row %d of the table cannot be read; write { "1-3", "What happens", function(subject) ... end }`,
			`表の %d 行目を読めません。{ "1-3", "起きること", function(subject) ... end } の形で書いてください`, len(table.Rows)+1))
	}
	// Unquoted, 2-5 is a subtraction.
	isUnquoted := cells.RawGetInt(1).Type() == lua.LTNumber
	if lowest, _, _ := table.Dice.Span(); isUnquoted && float64(span.Low) < min(0, lowest) {
		r.vm.Raise(L, place.Say(`the row %q covers %d, which %s cannot roll; put a range in quotes, as in "2-5"`,
			`行「%s」の %d は、%s では出ません。範囲は "2-5" のように引用符で囲んでください`, text, span.Low, table.Dice))
	}
	table.Rows = append(table.Rows, dice.Row{Range: span, Text: text, Place: place})
	table.RowFunctions = append(table.RowFunctions, fn)
	r.roots = append(r.roots, cells.RawGetInt(3))
}

// rollTable rolls under the rule's name. It returns the row's result, or else the total rolled.
func (r *Rules) rollTable(L *lua.LState, h *rulebook.Hook, subject lua.LValue) lua.LValue {
	table := h.Rolled
	// The dice that the step rolled before belong to one of its later events, not to the table's.
	release := r.running(L).HoldRolls()
	defer release()
	total := r.rollTotal(L, table.Dice, h.Rule)
	r.frames[len(r.frames)-1].Total = vm.Number(total)
	at := table.Find(total)
	r.observer.surveyor.Reach(h, at+1)
	r.vm.Must(L, r.tx.Emit(fight.TableEvent, fight.Args{
		{Name: "table", Value: h.Rule}, {Name: "row", Value: at + 1}, {Name: "result", Value: table.Rows[at].Text},
	}))
	if fn := table.RowFunctions[at]; fn != nil {
		if result := vm.Invoke(L, fn, subject); result != lua.LNil {
			return result
		}
	}
	return lua.LNumber(total)
}
