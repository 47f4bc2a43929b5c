package dice

import (
	"path/filepath"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// chatCommand is the line that comes before a table in ココフォリア's chat.
const chatCommand = "/ROLL-TABLE"

// tableLine is a line of a table's text that is not blank.
type tableLine struct {
	text  string
	place problem.Place
}

// ParseTable reads BCDice's table text: a name, the dice, and then rows such as "1-3:text", each on
// a line. In a row, \n begins a new line. Errors are placed in file, which also names a table that has no name.
func ParseTable(file, text string) (*Table, error) {
	lines, fileName := tableLines(file, text), filepath.Base(file)
	title := strings.TrimSuffix(fileName, filepath.Ext(fileName))
	if len(lines) > 0 && !beginsWithDice(lines) {
		title, lines = lines[0].text, lines[1:]
	}
	if len(lines) == 0 {
		return nil, problem.Place{File: file, Line: 1}.Wrap(errIncompleteTable)
	}
	table := &Table{Names: []string{title}, Title: anyLanguage(strings.Map(printable, title))}
	if title == "" || readsAsDice(title) {
		// A table that was rolled by such a name would take the place of those dice.
		table.Names = []string{fileName}
	}
	var err error
	if table.Dice, err = ParseExpr(lines[0].text); err != nil {
		return nil, lines[0].place.Say("the line below a table's name gives its dice, such as 1D6 or D66: %s",
			"表の名前の次の行には、1D6 や D66 のようなダイスを書いてください：%s", err)
	}
	for _, line := range lines[1:] {
		if err := table.addRow(line.text, line.place); err != nil {
			return nil, line.place.Wrap(err)
		}
	}
	if table.Rows == nil {
		return nil, lines[0].place.Wrap(errIncompleteTable)
	}
	// BCDice rolls a table's 1D66 as one die of 66 sides. The rows tell which is meant.
	if g := table.Dice.dice; g != nil && g.paired() && !g.uncounted && g.order == "" {
		g.single = table.Find(g.count) >= 0 && table.Check() != nil
	}
	return table, lines[0].place.Wrap(table.Check())
}

var errIncompleteTable = problem.Say("the table is incomplete; write its name, its dice and rows such as 1-3:text, each on a line",
	"表が途中で終わっています。名前、ダイス、「1-3:内容」のような行を、それぞれ1行に書いてください")

func tableLines(file, text string) (lines []tableLine) {
	for i, typed := range strings.Split(text, "\n") {
		line := strings.TrimSpace(strings.Map(printable, typed))
		if line != "" && (lines != nil || strings.Map(foldRune, line) != chatCommand) {
			lines = append(lines, tableLine{line, problem.Place{File: file, Line: i + 1}})
		}
	}
	return lines
}

// beginsWithDice tells a table that has no name from one whose name looks like dice.
func beginsWithDice(lines []tableLine) bool {
	isDice := func(at int) bool {
		expr, err := ParseExpr(lines[at].text)
		return err == nil && expr.HasDice()
	}
	return isDice(0) && (len(lines) == 1 || !isDice(1))
}

// readsAsDice reports whether all of a name is a roll. Words that only happen to begin with "choice" are not.
func readsAsDice(name string) bool {
	command, err := Notation{}.Parse(name)
	if err != nil || command.comment != "" {
		return false
	}
	_, isChoice := command.formula.(*choice)
	return !isChoice
}

func (t *Table) addRow(line string, place problem.Place) error {
	totals, result, hasColon := text.Cut(line, ':')
	span, isRange := ParseRange(totals)
	if !hasColon || !isRange {
		return problem.Say("cannot read the row %q; begin it with a number or range and a colon, as in 1-3:text",
			"行「%s」が読めません。「1-3:内容」のように、数値か範囲とコロンで始めてください", line)
	}
	result = strings.NewReplacer(`\n`, "\n", "¥n", "\n").Replace(strings.TrimSpace(result))
	t.Rows = append(t.Rows, Row{span, anyLanguage(result), place})
	return nil
}
