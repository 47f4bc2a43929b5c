package scenario

import (
	"encoding/json"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

const (
	maxReportBytes = 32 << 20
	// leastCell is the fewest bytes that a cell counts for.
	leastCell = 16
)

// Report is a table of results from a script.
type Report struct {
	Columns []string
	// Rows holds a nil, bool, int, float64 or string for each column.
	Rows [][]any
	// Japanese translates columns and the text in cells, where people read the report in Japanese.
	Japanese map[string]string
}

// reportWords reads the optional third argument of report.
func (s *script) reportWords(L *lua.LState) map[string]string {
	const longest = 100
	words := map[string]string{}
	table, ok := L.Get(3).(*lua.LTable)
	if !ok {
		return words
	}
	for _, key := range vm.Keys(table) {
		word, ok := table.RawGetString(key).(lua.LString)
		if !ok || len([]rune(word)) > longest {
			s.vm.Raise(L, problem.Say("the Japanese for %q is no text of up to %d characters; write it as in { wins = \"勝利数\" }",
				"「%s」の日本語名は、%d 文字までの文字列にしてください。例：{ wins = \"勝利数\" }", key, longest))
		}
		s.vm.CheckText(L, word)
		words[key] = string(word)
	}
	return words
}

// report is sunaba:report({ column, ... }, { { column = value, ... }, ... }, { word = japanese, ... }).
func (s *script) report(L *lua.LState) int {
	report := Report{Japanese: s.reportWords(L)}
	for _, column := range vm.Elements(L.CheckTable(1)) {
		if column.Type() != lua.LTString {
			s.vm.Raisef(L, `a column is %s; list the names first, as in sunaba:report({ "side", "wins" }, rows)`, vm.Describe(column))
		}
		s.vm.CheckText(L, column)
		report.Columns = append(report.Columns, column.String())
	}
	filled := map[string]bool{}
	var firstKeys []string
	// A report is shown with every cell of a column as wide as the widest.
	widths, rowWidth := make([]int, len(report.Columns)), 0
	for i, value := range vm.Elements(L.CheckTable(2)) {
		row, ok := value.(*lua.LTable)
		if !ok || row.Len() > 0 {
			s.vm.Raisef(L, "row %d has no keys; write { column = value, ... }", i+1)
		}
		cells := make([]any, len(report.Columns))
		for at, column := range report.Columns {
			cells[at] = s.scalar(L, row.RawGetString(column))
			filled[column] = filled[column] || cells[at] != nil
			text, isText := cells[at].(string)
			if _, isWorded := report.Japanese[text]; isText && !isWorded && s.wordedBy != nil {
				report.Japanese[text] = problem.Message(s.wordedBy.Translated(problem.Say("%s", "%s", problem.Term(text))), "ja")
			}
			if wider := max(leastCell, len(column), len(text)) - widths[at]; wider > 0 {
				widths[at] += wider
				rowWidth += wider
			}
		}
		if rowWidth*(i+1) > maxReportBytes {
			s.vm.Raise(L, problem.Limit(problem.Say("the report is larger than the limit of %d MB; report fewer rows, or shorter text",
				"report が上限（%d MB）を超えました。行を減らすか、文字列を短くしてください", maxReportBytes>>20)))
		}
		report.Rows = append(report.Rows, cells)
		if i == 0 {
			firstKeys = vm.Keys(row)
		}
	}
	for _, column := range report.Columns {
		if _, misspelt := problem.Nearest(column, firstKeys); !filled[column] && misspelt {
			s.vm.Raisef(L, "no row has the column %q; %s", column, problem.Suggest(column, firstKeys))
		}
	}
	// What fails after a report is about many fights, so the log of the last would mislead.
	s.latest = nil
	if s.Report != nil {
		s.vm.Must(L, s.Report(report))
		return 0
	}
	s.println(L, strings.Join(report.Columns, "\t"))
	for _, row := range report.Rows {
		s.println(L, strings.Join(Cells(row), "\t"))
	}
	return 0
}

// Cells writes a row of a Report as text.
func Cells(row []any) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		if n, ok := cell.(float64); ok {
			cells[i] = fmt.Sprintf("%.14g", n)
		} else if cell != nil {
			cells[i] = fmt.Sprint(cell)
		}
	}
	return cells
}

// scalar converts a plain value. A unit or an item becomes its name.
func (s *script) scalar(L *lua.LState, value lua.LValue) any {
	s.vm.Charge(L, valueCost)
	if name, ok := handle.Name(L, value); ok {
		return name
	}
	plain, ok := vm.Scalar(value)
	if !ok {
		s.vm.Raisef(L, "%s cannot be written out; give a finite number, text, true or false, a unit or an item", vm.Describe(value))
	}
	return plain
}

// json is sunaba:json(value). An empty table is a list.
func (s *script) json(L *lua.LState) int {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	s.vm.Must(L, encoder.Encode(s.jsonValue(L, L.CheckAny(1), 0, new(int))))
	s.vm.Reserve(L, text.Len())
	return vm.Return(L, lua.LString(strings.TrimSuffix(text.String(), "\n")))
}

// jsonValue converts a value for the encoder. It adds to size the fewest bytes that the value can take as JSON.
func (s *script) jsonValue(L *lua.LState, value lua.LValue, depth int, size *int) any {
	*size += 1 + len(lua.LVAsString(value))
	s.vm.CheckSize(L, *size)
	table, ok := value.(*lua.LTable)
	if !ok {
		s.vm.Charge(L, len(lua.LVAsString(value)))
		return s.scalar(L, value)
	}
	s.vm.Charge(L, valueCost)
	s.vm.CheckDepth(L, depth)
	list, object := []any{}, map[string]any{}
	for key, entry := range vm.Entries(table) {
		if name, ok := key.(lua.LString); ok {
			*size += len(name)
		}
		converted := s.jsonValue(L, entry, depth+1, size)
		object[fmt.Sprint(s.scalar(L, key))] = converted
		if key == lua.LNumber(len(list)+1) {
			list = append(list, converted)
		}
	}
	if len(list) == len(object) {
		return list
	}
	return object
}
