package term

import (
	"slices"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
)

// Sheet gives one unit: how it stands, its values, its items, and what the rules of a fight do not use.
func (s Style) Sheet(sheet play.Sheet, lang string) string {
	const indent = "    "
	text := s.Board(sheet.View, lang).Table(false)
	for _, section := range sheet.Sections(lang) {
		text += "  " + s.Paint(Bold, Printable(section.Title)) + "\n"
		hanging := indent
		if section.HoldsItems {
			hanging += indent
		}
		for _, row := range section.Rows {
			text += Printable(Wrap(slices.Concat([]string{indent + row[0]}, row[1:]), problem.Say(", ", "、").In(lang), hanging))
		}
	}
	return text
}
