package term

import (
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/mattn/go-runewidth"
	xterm "golang.org/x/term"

	"sunaba/core/dice"
	"sunaba/core/narrate"
)

// Style colours text. The zero value leaves it plain.
type Style struct {
	colored bool
	// width is that of the terminal, or 0 if there is no limit.
	width int
}

// Color is the parameter of an ANSI sequence.
type Color string

// The colours.
const (
	Bold   Color = "1"
	Dim    Color = "2"
	Red    Color = "31"
	Green  Color = "32"
	Yellow Color = "33"
	Cyan   Color = "36"
)

var sideColors = []Color{"35", Cyan, Yellow, Green, "34", Red}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && xterm.IsTerminal(int(file.Fd()))
}

// StyleFor colours only a terminal, and not under NO_COLOR.
func StyleFor(out io.Writer) Style {
	if !IsTerminal(out) {
		return Style{}
	}
	width, _, _ := xterm.GetSize(int(out.(*os.File).Fd()))
	return Style{os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb", width}
}

// Paint colours text.
func (s Style) Paint(color Color, text string) string {
	if !s.colored || color == "" || text == "" {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}

// Roll gives a roll's lines, with hits marked and dropped dice dimmed.
func (s Style) Roll(report dice.Report, lang string) string {
	colors := map[dice.Mark]Color{dice.Hit: Green, dice.Miss: Red, dice.Dropped: Dim}
	return report.Paint(lang, func(mark dice.Mark, text string) string { return s.Paint(colors[mark], Printable(text)) }) + "\n"
}

// Printable is narrate.Printable.
func Printable(text string) string { return narrate.Printable(text) }

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func widthOf(text string) int { return runewidth.StringWidth(colorCode.ReplaceAllString(text, "")) }

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-widthOf(text)))
}

// Columns aligns rows, wide characters and colours included. It leaves out columns that are empty
// throughout.
func Columns(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], widthOf(cell))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString("  " + pad(cell, widths[i]))
			}
		}
		table.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return table.String()
}

// Wrap joins parts into lines of at most 80 columns, as far as they fit. Later lines begin with indent.
func Wrap(parts []string, separator, indent string) string {
	var text, line string
	for i, part := range parts {
		switch {
		case i == 0:
			line = part
		case widthOf(line+separator+part) > screenWidth-widthOf(strings.TrimRight(separator, " ")):
			text, line = text+line+strings.TrimRight(separator, " ")+"\n", indent+part
		default:
			line += separator + part
		}
	}
	return text + line + "\n"
}

const screenWidth = 80
