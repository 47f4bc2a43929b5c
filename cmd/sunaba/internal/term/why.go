package term

import (
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
)

// Why lays out the modifiers and the rules behind an event.
func (s Style) Why(why play.Explanation, lang string) string {
	text := s.Paint(Bold, Printable(why.Sentence)) + "\n"
	for _, sum := range why.Sums {
		text += s.reasons(sum)
	}
	if why.Rules == nil {
		return text
	}
	return text + problem.Say("The rules behind it:\n", "関わったルール：\n").In(lang) + s.reasons(why.Rules)
}

func (s Style) reasons(reasons []play.Reason) string {
	var rows [][]string
	for _, reason := range reasons {
		var row []string
		for _, cell := range reason.Cells {
			row = append(row, Printable(cell))
		}
		color := Dim
		if reason.House {
			color = Yellow
		}
		rows = append(rows, append(row, s.Paint(color, Printable(reason.Place))))
	}
	return Columns(rows)
}
