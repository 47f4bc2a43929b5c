// Package term lays out fights, reports and other text for a terminal or a pipe.
package term

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// Board lays out the units of a fight.
type Board struct {
	style    Style
	narrator narrate.Narrator
	units    []play.Unit
	colors   map[string]Color
}

// Board gives each side a color, in the order of the roster.
func (s Style) Board(view play.View, lang string) *Board {
	b := &Board{style: s, narrator: view.Narrator, units: view.Units, colors: map[string]Color{}}
	b.narrator.Lang = lang
	for _, unit := range b.inRosterOrder() {
		if b.colors[unit.Side] == "" {
			b.colors[unit.Side] = sideColors[len(b.colors)%len(sideColors)]
		}
	}
	return b
}

func (b *Board) inRosterOrder() []play.Unit {
	return slices.SortedFunc(slices.Values(b.units), func(a, b play.Unit) int { return int(a.ID - b.ID) })
}

func (b *Board) name(unit play.Unit) string { return b.style.Paint(b.colors[unit.Side], unit.Name) }

// Table gives a line for each unit. With ordered, it numbers them and marks whose turn it is.
func (b *Board) Table(ordered bool) string {
	var barNames []string
	digits := map[string]int{}
	for _, unit := range b.units {
		for _, bar := range unit.Bars {
			if !slices.Contains(barNames, bar.Name) {
				barNames = append(barNames, bar.Name)
			}
			digits[bar.Name] = max(digits[bar.Name], len(fraction(bar)))
		}
	}
	var rows [][]string
	for i, unit := range b.units {
		bars := make([]string, len(barNames))
		for _, bar := range unit.Bars {
			at := slices.Index(barNames, bar.Name)
			bars[at] = b.word(bar.Name) + " " + fraction(bar)
			if at == 0 {
				bars[at] = b.word(bar.Name) + " " + pad(fraction(bar), digits[bar.Name]) + " " + b.gauge(bar)
			}
		}
		rank, place := "", ""
		if ordered && unit.Acting {
			rank = b.style.Paint(Bold, "* "+strconv.Itoa(i+1))
		} else if ordered {
			rank = "  " + strconv.Itoa(i+1)
		}
		if unit.Place != nil {
			place = b.word("place") + " " + b.word(unit.Place)
		}
		row := append([]string{rank, b.name(unit), b.word(unit.Side)}, bars...)
		rows = append(rows, append(row, place, b.word(conditionsOf(unit, b.narrator.Lang))))
	}
	return b.fit(rows)
}

// fit aligns the rows. While they are too wide for the terminal, the last column moves to a line below.
func (b *Board) fit(rows [][]string) string {
	const kept, indent = 4, "        "
	below := make([][]string, len(rows))
	tooWide := func(line string) bool { return b.style.width > 0 && widthOf(line) >= b.style.width }
	for len(rows) > 0 && len(rows[0]) > kept && slices.ContainsFunc(strings.Split(Columns(rows), "\n"), tooWide) {
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
			if row[len(row)-1] != "" {
				below[i] = slices.Insert(below[i], 0, row[len(row)-1])
			}
		}
	}
	var table strings.Builder
	for i, line := range slices.Collect(strings.Lines(Columns(rows))) {
		table.WriteString(line)
		if below[i] != nil {
			parts := pieces.FindAllString(strings.Join(below[i], "  "), -1)
			parts[0] = indent + parts[0]
			table.WriteString(Wrap(parts, "", indent))
		}
	}
	return table.String()
}

// pieces matches what stays together when a status is wrapped.
var pieces = regexp.MustCompile(`.+?(?:, |、|  |$)`)

func (b *Board) word(value fight.Value) string { return Printable(b.narrator.Value(value)) }

func fraction(bar fight.Bar) string { return fmt.Sprintf("%d/%d", bar.Value, bar.Max) }

func conditionsOf(u play.Unit, lang string) []fight.Value {
	conditions := slices.Clone(u.Conditions)
	for _, free := range u.FreeConditions {
		conditions = append(conditions, fight.Text{"en": free})
	}
	if u.Modifier != 0 {
		conditions = append(conditions, u.NextRoll().In(lang))
	}
	if u.Auto {
		conditions = append(conditions, problem.Say("(auto)", "（自動）").In(lang))
	}
	if u.Hidden {
		conditions = append(conditions, problem.Say("(hidden)", "（秘匿）").In(lang))
	}
	return conditions
}

// gauge is drawn in ASCII: block characters are wide in some Japanese terminals and narrow in others.
// It is empty only at 0 or less, and full only at the maximum.
func (b *Board) gauge(bar fight.Bar) string {
	const cells = 10
	filled := 0
	if bar.Value > 0 && bar.Value >= bar.Max {
		filled = cells
	} else if bar.Value > 0 {
		filled = max(1, bar.Value*cells/bar.Max)
	}
	color := Green
	if filled <= cells/3 {
		color = Red
	} else if filled <= cells/2 {
		color = Yellow
	}
	return "[" + b.style.Paint(color, strings.Repeat("#", filled)) + b.style.Paint(Dim, strings.Repeat(".", cells-filled)) + "]"
}
