// Package page lays out a result as tables and charts, for a terminal or as one file of HTML.
package page

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/cmd/sunaba/internal/term"
)

// Page is a result, worded in one language. Any of its text may come from someone else's file.
type Page struct {
	Lang, Title string
	// About says how the result was found, and Verdicts what it comes to.
	About, Verdicts []string
	Sections        []Section
	// Command repeats it.
	Command string
}

// Section is a table, and perhaps a chart of it.
type Section struct {
	Heading string
	Columns []string
	Rows    [][]string
	Chart   Chart
	Note    string
	// Main marks the one that a terminal should end with, and HTML begin with.
	Main bool
}

// Chart is a picture of a section's rows.
type Chart interface {
	// decorate adds what a terminal can show of it to one row.
	decorate(row int, cells []string, style term.Style) []string
	draw() *drawing
}

var figure = regexp.MustCompile(`^([-+<>]?\d[-+\d.,%/– …]*)?$`)

// Numeric reports whether a column holds only figures, which are aligned on the right.
func (s Section) Numeric(column int) bool {
	return !slices.ContainsFunc(s.Rows, func(row []string) bool { return column < len(row) && !figure.MatchString(row[column]) })
}

// oneLine keeps a name from breaking the layout, or taking over the terminal.
func oneLine(text string) string {
	return term.Printable(strings.NewReplacer("\n", " ", "\t", " ").Replace(text))
}

// Text gives the page for a terminal. The verdicts come last, where they are seen.
func (p Page) Text(style term.Style) string {
	var text strings.Builder
	text.WriteString(style.Paint(term.Bold, oneLine(p.Title)) + "\n")
	for _, line := range p.About {
		text.WriteString(style.Paint(term.Dim, oneLine(line)) + "\n")
	}
	for _, section := range p.Sections {
		text.WriteString("\n" + section.text(style))
	}
	for i, verdict := range p.Verdicts {
		if i == 0 {
			text.WriteString("\n")
		}
		text.WriteString(style.Paint(term.Bold, oneLine(verdict)) + "\n")
	}
	return text.String()
}

func (s Section) text(style term.Style) (text string) {
	if s.Heading != "" {
		text = style.Paint(term.Cyan, oneLine(s.Heading)) + "\n"
	}
	rows := make([][]string, 1+len(s.Rows))
	for column := range s.Columns {
		cells, widest := []string{oneLine(s.Columns[column])}, 0
		for _, row := range s.Rows {
			cells = append(cells, oneLine(row[column]))
		}
		for _, cell := range cells {
			widest = max(widest, runewidth.StringWidth(cell))
		}
		numeric := s.Numeric(column)
		for i, cell := range cells {
			if numeric {
				cell = runewidth.FillLeft(cell, widest)
			}
			rows[i] = append(rows[i], cell)
		}
		rows[0][column] = style.Paint(term.Dim, rows[0][column])
	}
	for i := 0; s.Chart != nil && i < len(s.Rows); i++ {
		rows[i+1] = s.Chart.decorate(i, rows[i+1], style)
	}
	if text += term.Columns(rows); s.Note != "" {
		text += "  " + style.Paint(term.Dim, oneLine(s.Note)) + "\n"
	}
	return text
}
