package term

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/cmd/sunaba/internal/report"
)

// OneLine keeps a name from breaking the layout, or taking over the terminal.
func OneLine(text string) string {
	return Printable(strings.NewReplacer("\n", " ", "\t", " ").Replace(text))
}

// Page lays out a report. Unless it Leads with them, the verdicts come last, where they are seen after a long table.
func (s Style) Page(p report.Page) string {
	lines := func(color Color, texts ...string) (joined string) {
		for _, text := range texts {
			if text != "" {
				joined += s.Paint(color, OneLine(text)) + "\n"
			}
		}
		return joined
	}
	first, last := lines(Dim, p.About...), lines(Bold, p.Verdicts...)+lines(Yellow, p.Warnings...)
	if p.Leads {
		first, last = last, first
	}
	var text strings.Builder
	text.WriteString(s.Paint(Bold, OneLine(p.Title)) + "\n" + first)
	for _, section := range p.Sections {
		text.WriteString("\n" + s.section(section))
	}
	if last != "" {
		text.WriteString("\n" + last)
	}
	return text.String()
}

func (s Style) section(section report.Section) (text string) {
	if section.Heading != "" {
		text = s.Paint(Cyan, OneLine(section.Heading)) + "\n"
	}
	rows := make([][]string, 1+len(section.Rows))
	for column := range section.Columns {
		cells, widest := []string{OneLine(section.Columns[column])}, 0
		for _, row := range section.Rows {
			cells = append(cells, OneLine(row[column]))
		}
		for _, cell := range cells {
			widest = max(widest, runewidth.StringWidth(cell))
		}
		numeric := section.Numeric(column)
		for i, cell := range cells {
			if numeric {
				cell = runewidth.FillLeft(cell, widest)
			}
			rows[i] = append(rows[i], cell)
		}
		rows[0][column] = s.Paint(Dim, rows[0][column])
	}
	for i := range section.Rows {
		rows[i+1] = s.withChart(section.Chart, i, rows[i+1])
	}
	text += Columns(rows)
	if section.Note != "" {
		text += "  " + s.Paint(Dim, OneLine(section.Note)) + "\n"
	}
	return text
}

// withChart adds to the cells of a row what a terminal can show of the section's chart.
func (s Style) withChart(chart any, row int, cells []string) []string {
	switch chart := chart.(type) {
	case report.Bars:
		return append(cells, s.bar(chart[row].Value))
	case report.Histogram:
		return append(cells, s.bar(chart.Bins[row].Value/report.Greatest(chart.Bins)))
	case report.Differences:
		return append(cells, s.difference(chart.Marks[row], cmp.Or(report.Greatest(chart.Marks), 1)))
	case report.Lines:
		least, most := chart.Span()
		return append(cells, s.bar((chart.Series[0].Marks[row].Value-least)/(most-least)))
	case report.Heat:
		for i, mark := range chart.Cells[row] {
			cells[i+1] = s.Paint(heatColor(chart.Color(mark.Value)), cells[i+1])
		}
	}
	return cells
}

// bar draws a share of the full width, to an eighth of a column.
func (s Style) bar(share float64) string {
	const columns = 24
	eighths := int(math.Round(8 * columns * share))
	return s.Paint(Green, strings.Repeat("█", eighths/8)+[]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8])
}

// difference draws a mark and its interval, on a line that reaches most on either side of 0.
func (s Style) difference(mark report.Mark, most float64) string {
	const half = 10
	column := func(value float64) int { return half + int(math.Round(half*value/most)) }
	line := []byte(strings.Repeat(" ", 2*half+1))
	for at := column(mark.Low); at <= column(mark.High); at++ {
		line[at] = '-'
	}
	line[half] = '|'
	line[column(mark.Value)] = 'o'
	if mark.ExcludesZero() {
		return s.Paint(Green, string(line))
	}
	return string(line)
}

// heatColor picks a background from the 256 colors, which hold a cube with six levels a side.
func heatColor(rgb [3]int, dark bool) Color {
	const firstOfCube, black, white = 16, 16, 231
	background, ink := firstOfCube, black
	for at, weight := range []int{36, 6, 1} {
		background += weight * max(0, (rgb[at]-35)/40)
	}
	if dark {
		ink = white
	}
	return Color(fmt.Sprintf("38;5;%d;48;5;%d", ink, background))
}
