package dice

import (
	"strings"

	"sunaba/core/problem"
)

// ParseTable reads BCDice's table text: a name, the dice, and then rows such as "1-3:text", each on
// a line. In a row, \n begins a new line. Errors are placed in file.
func ParseTable(file, text string) (*Table, error) {
	table, diceAt := &Table{}, problem.Place{File: file, Line: 1}
	for i, typed := range strings.Split(text, "\n") {
		line, place := strings.TrimSpace(strings.Map(printable, typed)), problem.Place{File: file, Line: i + 1}
		var err error
		switch {
		case line == "":
		case table.Names == nil:
			table.Names, table.Title = []string{line}, anyLanguage(line)
			if command, notRoll := (Notation{}).Parse(line); notRoll == nil && command.comment == "" {
				err = problem.Say("the first line is a roll, not the table's name; put a name above it",
					"1行目が表の名前ではなくダイスになっています。その上に名前を書いてください")
			}
		case table.Dice == nil:
			diceAt = place
			if table.Dice, err = ParseExpr(line); err != nil {
				err = problem.Say("the line below a table's name gives its dice, such as 1D6 or D66: %s",
					"表の名前の次の行には、1D6 や D66 のようなダイスを書いてください：%s", err)
			}
		default:
			err = table.addRow(line, place)
		}
		if err != nil {
			return nil, &problem.Error{Place: place, Err: err}
		}
	}
	if table.Rows == nil {
		return nil, diceAt.Wrap(problem.Say("the table is incomplete; write its name, its dice and rows such as 1-3:text, each on a line",
			"表が途中で終わっています。名前、ダイス、「1-3:内容」のような行を、それぞれ1行に書いてください"))
	}
	return table, diceAt.Wrap(table.Check())
}

func (t *Table) addRow(line string, place problem.Place) error {
	colon := strings.IndexAny(line, ":：")
	span, ok := ParseRange(line[:max(0, colon)])
	if !ok {
		return problem.Say("cannot read the row %q; begin it with a number or range and a colon, as in 1-3:text",
			"行「%s」が読めません。「1-3:内容」のように、数値か範囲とコロンで始めてください", line)
	}
	text := strings.TrimSpace(string([]rune(line[colon:])[1:]))
	if text == "" {
		return problem.Say("the row %q has no text; add it after the colon", "行「%s」に内容がありません。コロンの後に書いてください", line)
	}
	t.Rows = append(t.Rows, Row{span, anyLanguage(strings.NewReplacer(`\n`, "\n", "¥n", "\n").Replace(text)), place})
	return nil
}
