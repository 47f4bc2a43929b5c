package luabind

import (
	"regexp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/width"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// diceTable is a rule's body that rolls, and runs the row that comes up.
type diceTable struct {
	roll *dice.Expr
	rows []tableRow
}

type tableRow struct {
	low, high int
	text      fight.Text
	fn        lua.LValue
}

func (*diceTable) String() string { return "a dice table" }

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
	table := &diceTable{roll: r.checkDice(L, 1)}
	for i, row := range vm.Elements(L.CheckTable(2)) {
		table.rows = append(table.rows, r.readRow(L, i+1, row))
	}
	r.checkCoverage(L, table)
	return vm.Return(L, &lua.LUserData{Value: table, Metatable: lua.LNil})
}

var rowRange = regexp.MustCompile(`^\s*(-?\d{1,9})\s*(?:[-~〜–]\s*(-?\d{1,9})\s*)?$`)

func (r *Rules) readRow(L *lua.LState, number int, value lua.LValue) tableRow {
	cells, ok := value.(*lua.LTable)
	if !ok {
		cells = L.CreateTable(0, 0)
	}
	match := rowRange.FindStringSubmatch(width.Fold.String(cells.RawGetInt(1).String()))
	row := tableRow{fn: cells.RawGetInt(3)}
	row.text, ok = readText(cells.RawGetInt(2))
	if match == nil || !ok || row.fn != lua.LNil && row.fn.Type() != lua.LTFunction {
		r.vm.Raisef(L, `row %d of the table cannot be read; write { "1-3", "What happens", function(subject) ... end }`, number)
	}
	row.low, _ = strconv.Atoi(match[1])
	if row.high = row.low; match[2] != "" {
		row.high, _ = strconv.Atoi(match[2])
	}
	if row.high < row.low {
		r.vm.Raisef(L, "row %d of the table runs backwards; write %d-%d", number, row.high, row.low)
	}
	r.roots = append(r.roots, row.fn)
	return row
}

// checkCoverage holds each total from the least to the greatest to exactly one row.
func (r *Rules) checkCoverage(L *lua.LState, table *diceTable) {
	low, high, _ := table.roll.Span()
	next := int(low)
	for _, row := range slices.SortedFunc(slices.Values(table.rows), func(a, b tableRow) int { return a.low - b.low }) {
		if stray := row.low; stray < int(low) || row.high > int(high) {
			if stray >= int(low) {
				stray = row.high
			}
			r.vm.Raisef(L, `the row %q covers %d, which %s cannot roll; keep it within %d-%d, and put a range in quotes, as in "2-5"`,
				row.text.In("en"), stray, table.roll, int(low), int(high))
		}
		if row.low < next {
			r.vm.Raisef(L, "two rows of the table cover %d; leave it to one of them", row.low)
		}
		if row.low > next {
			break
		}
		next = row.high + 1
	}
	if next <= int(high) {
		r.vm.Raisef(L, "no row of the table covers %d; add one, or widen a range", next)
	}
}

// rollTable rolls under the rule's name. It returns the row's result, or else the total rolled.
func (r *Rules) rollTable(L *lua.LState, name string, table *diceTable, subject lua.LValue) lua.LValue {
	total, err := table.roll.Roll(name, r.tx)
	r.vm.Must(L, err)
	at := slices.IndexFunc(table.rows, func(row tableRow) bool { return row.low <= total && total <= row.high })
	row := table.rows[at]
	r.vm.Must(L, r.tx.Emit(fight.TableEvent, fight.Args{
		{Name: "table", Value: name}, {Name: "row", Value: at + 1}, {Name: "result", Value: row.text},
	}))
	if row.fn != lua.LNil {
		if result := vm.Invoke(L, row.fn, subject); result != lua.LNil {
			return result
		}
	}
	return lua.LNumber(total)
}
