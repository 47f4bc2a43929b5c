package foreign

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"unicode"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// row is a line of a spreadsheet, with the line of the file where it begins.
type row struct {
	line  int
	cells []string
}

var totals = []string{"total", "totals", "sum", "subtotal", "grandtotal", "average", "合計", "小計", "総計", "計", "平均"}

// Spreadsheet reads CSV or TSV with a character to a row. keyOf gives the key that a heading stands for, or "".
// The headings are the first row that has the key "name" and some other key.
func Spreadsheet(file, source string, keyOf func(label string) string) (characters []Character, skipped []problem.Wording, err error) {
	for _, separator := range ",\t;|" {
		rows, fault := readRows(file, source, separator)
		at, nameColumn := findHeadings(rows, keyOf)
		if at < 0 {
			continue
		}
		if fault != nil {
			return nil, nil, fault
		}
		return readCharacters(file, rows[at], rows[at+1:], nameColumn)
	}
	return nil, nil, problem.Place{File: file}.Say(
		"no row has the headings of characters; write name and the ruleset's keys across a row, and then a character to a row",
		"見出しの行が見つかりません。「名前」とルールセットの項目名を横1行に並べ、その下に1行1キャラクターで書いてください")
}

// readRows gives the rows that are not empty, as far as the first fault.
func readRows(file, source string, separator rune) ([]row, error) {
	read := func(isLazy bool) (rows []row, err error) {
		reader := csv.NewReader(strings.NewReader(source))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, isLazy, separator != '\t'
		for {
			cells, err := reader.Read()
			if err != nil {
				return rows, err
			}
			for i := range cells {
				cells[i] = cleaned(cells[i])
			}
			if line, _ := reader.FieldPos(0); strings.Join(cells, "") != "" {
				rows = append(rows, row{line, cells})
			}
		}
	}
	rows, err := read(false)
	// A quote inside a cell is harmless, as in 5'10". One that is never closed would swallow the rows below.
	if errors.Is(err, csv.ErrBareQuote) {
		rows, err = read(true)
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return rows, problem.Place{File: file, Line: fault.StartLine}.Say(
			`a cell begins with a quote and does not end with one; close it, and double any " inside it`,
			`" で始まるセルが " で終わっていません。閉じて、セルの中の " は2つ重ねてください`)
	}
	return rows, nil
}

// cleaned drops the spaces around a cell, and the marks with which a spreadsheet keeps it as text.
func cleaned(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if inner, ok := strings.CutPrefix(cell, `="`); ok {
		return strings.TrimSuffix(inner, `"`)
	}
	if inner, ok := strings.CutPrefix(cell, "'"); ok && strings.Trim(inner, "0123456789+-.") == "" {
		return inner
	}
	return cell
}

func findHeadings(rows []row, keyOf func(string) string) (at, nameColumn int) {
	// Titles and remarks may stand above the headings, but not without end.
	const mostRows, mostColumns = 30, 1000
	for at, row := range rows[:min(len(rows), mostRows)] {
		var keys []string
		for _, cell := range row.cells[:min(len(row.cells), mostColumns)] {
			keys = append(keys, keyOf(cell))
		}
		nameColumn := slices.Index(keys, "name")
		if nameColumn >= 0 && slices.ContainsFunc(keys, func(key string) bool { return key != "" && key != "name" }) {
			return at, nameColumn
		}
	}
	return -1, 0
}

func readCharacters(file string, headings row, rows []row, nameColumn int) (characters []Character, skipped []problem.Wording, err error) {
	for _, row := range rows {
		c := Character{Place: problem.Place{File: file, Line: row.line}}
		for column, cell := range row.cells {
			switch {
			case cell == "":
			case column == nameColumn:
				c.Name = cell
			case column >= len(headings.cells):
				return nil, nil, c.Say("the row has more cells than there are headings; put a cell that holds a comma in quotes, or add a heading for %q",
					"見出しよりセルが多い行です。カンマを含むセルは引用符で囲むか、「%s」の列に見出しを足してください", cell)
			default:
				c.Entries = append(c.Entries, Entry{Label: headings.cells[column], Value: cell})
			}
		}
		switch {
		case slices.Equal(row.cells, headings.cells):
		case c.Name == "":
			skipped = append(skipped, problem.Say("line %d, which has no name", "%d行目（名前がありません）", row.line))
		case c.Entries == nil || slices.Contains(totals, text.Name(c.Name)) || strings.HasPrefix(c.Name, "#"):
			skipped = append(skipped, problem.Say("line %d (%s), which is no character", "%d行目の「%s」（キャラクターではありません）", row.line, c.Name))
		default:
			characters = append(characters, c)
		}
	}
	if characters == nil {
		return nil, nil, problem.Place{File: file, Line: headings.line}.Say("there is no character under these headings; add a row with a name and values",
			"この見出しの下にキャラクターがいません。名前と値のある行を足してください")
	}
	return characters, skipped, nil
}
