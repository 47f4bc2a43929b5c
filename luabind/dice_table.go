package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// rowCost is the instructions that reading a row counts for.
const rowCost = 200

// diceTable is a rule's body that rolls, and runs the row that comes up.
type diceTable struct {
	dice.Table
	// effects is parallel to Rows, and holds functions or nil.
	effects []lua.LValue
}

func (*diceTable) String() string { return "a dice table" }

// rows takes nil, which has none.
func (t *diceTable) rows() []dice.Row {
	if t == nil {
		return nil
	}
	return t.Rows
}

func diceTableOf(value lua.LValue) *diceTable {
	if data, ok := value.(*lua.LUserData); ok {
		table, _ := data.Value.(*diceTable)
		return table
	}
	return nil
}

// newDiceTable is dice_table(dice, { { range, text [, function] }, ... }).
func (r *Rules) newDiceTable(L *lua.LState) int {
	r.beginDeclaration(L, "dice table")
	table := &diceTable{Table: dice.Table{Dice: r.checkDice(L, 1).Expr}}
	taken := map[string]int{}
	for _, row := range vm.Elements(L.CheckTable(2)) {
		r.vm.Charge(L, rowCost)
		r.addRow(L, table, row, taken)
	}
	r.vm.Must(L, table.Check())
	return vm.Return(L, &lua.LUserData{Value: table, Metatable: lua.LNil})
}

// addRow counts in taken the rows that have each text.
func (r *Rules) addRow(L *lua.LState, table *diceTable, value lua.LValue, taken map[string]int) {
	cells, ok := value.(*lua.LTable)
	if !ok {
		cells = L.CreateTable(0, 0)
	}
	span, isRange := dice.ParseRange(cells.RawGetInt(1).String())
	text, isText := readText(cells.RawGetInt(2))
	fn := cells.RawGetInt(3)
	// Rows may share a text, so the search passes over those that earlier rows have taken.
	places := r.linesOf(text.In("en"), r.vm.Where())
	place := places[min(taken[text.In("en")], len(places)-1)]
	taken[text.In("en")]++
	if !isRange || !isText || fn != lua.LNil && fn.Type() != lua.LTFunction {
		r.vm.Raise(L, place.Say(`row %d of the table cannot be read; write { "1-3", "What happens", function(subject) ... end }`,
			`表の %d 行目を読めません。{ "1-3", "起きること", function(subject) ... end } の形で書いてください`, len(table.Rows)+1))
	}
	// Unquoted, 2-5 is a subtraction.
	if low, _, _ := table.Dice.Span(); cells.RawGetInt(1).Type() == lua.LTNumber && span.Low < 0 && float64(span.Low) < low {
		r.vm.Raise(L, place.Say(`the row %q covers %d, which %s cannot roll; put a range in quotes, as in "2-5"`,
			`行「%s」の %d は、%s では出ません。範囲は "2-5" のように引用符で囲んでください`, text, span.Low, table.Dice))
	}
	table.Rows, table.effects = append(table.Rows, dice.Row{Range: span, Text: text, Place: place}), append(table.effects, fn)
	r.roots = append(r.roots, fn)
}

// rollTable rolls under the rule's name. It returns the row's result, or else the total rolled.
func (r *Rules) rollTable(L *lua.LState, h *hook, table *diceTable, subject lua.LValue) lua.LValue {
	// The dice that the step rolled before belong to one of its later events, not to the table's.
	defer r.running(L).HoldRolls()()
	total, err := table.Dice.Roll(h.rule, r.roller(L))
	r.vm.Must(L, err)
	at := table.Find(total)
	r.survey.reach(h, at+1)
	r.vm.Must(L, r.tx.Emit(fight.TableEvent, fight.Args{
		{Name: "table", Value: h.rule}, {Name: "row", Value: at + 1}, {Name: "result", Value: table.Rows[at].Text},
	}))
	if fn := table.effects[at]; fn != lua.LNil {
		if result := vm.Invoke(L, fn, subject); result != lua.LNil {
			return result
		}
	}
	return lua.LNumber(total)
}
