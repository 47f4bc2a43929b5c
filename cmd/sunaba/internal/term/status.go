// Package term lays out a fight for the terminal, for an exported log and for JSON.
package term

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// Board is what a display shows of a fight's units.
type Board struct {
	style    Style
	narrator narrate.Narrator
	units    []shownUnit
}

type shownUnit struct {
	fight.Status
	id     fight.UnitID
	name   string
	side   string
	color  Color
	acting bool
	oneOff int
}

// NewBoard asks the rules for the status of each unit, in turn order.
func NewBoard(f *fight.Fight, narrator narrate.Narrator, style Style) (*Board, error) {
	b, view := &Board{style: style, narrator: narrator}, f.View()
	var sides []string
	for _, id := range f.Units() {
		if side := f.Roster().Unit(id).Side; !slices.Contains(sides, side) {
			sides = append(sides, side)
		}
	}
	for _, id := range f.Order() {
		status, err := f.Status(id)
		if err != nil {
			return nil, err
		}
		unit := f.Roster().Unit(id)
		color := sideColors[slices.Index(sides, unit.Side)%len(sideColors)]
		b.units = append(b.units, shownUnit{status, id, unit.Name, unit.Side, color, id == view.Actor() && !f.Done(), view.OneOff(id)})
	}
	return b, nil
}

// Table gives a line for each unit. With ordered, it numbers them and marks whose turn it is.
// isAuto, which may be nil, says whom tactics play.
func (b *Board) Table(ordered bool, isAuto func(fight.UnitID) bool) string {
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
			if bars[at] = b.word(bar.Name) + " " + fraction(bar); at == 0 {
				bars[at] = b.word(bar.Name) + " " + pad(fraction(bar), digits[bar.Name]) + " " + b.gauge(bar)
			}
		}
		rank, place := "", ""
		if ordered {
			if rank = "  " + strconv.Itoa(i+1); unit.acting {
				rank = b.style.Paint(Bold, "* "+strconv.Itoa(i+1))
			}
		}
		if unit.Place != nil {
			place = b.word("place") + " " + b.word(unit.Place)
		}
		row := append([]string{rank, b.style.Paint(unit.color, unit.name), b.word(unit.side)}, bars...)
		rows = append(rows, append(row, place, b.word(unit.conditions(isAuto != nil && isAuto(unit.id), b.narrator.Lang))))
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
			if rows[i] = row[:len(row)-1]; row[len(row)-1] != "" {
				below[i] = slices.Insert(below[i], 0, row[len(row)-1])
			}
		}
	}
	var table strings.Builder
	for i, line := range slices.Collect(strings.Lines(Columns(rows))) {
		if table.WriteString(line); below[i] != nil {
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

func (u shownUnit) conditions(auto bool, lang string) []fight.Value {
	conditions := slices.Clone(u.Conditions)
	if u.oneOff != 0 {
		conditions = append(conditions, problem.Say("next roll %+d", "次の判定%+d", u.oneOff).In(lang))
	}
	if auto {
		conditions = append(conditions, problem.Say("(auto)", "（自動）").In(lang))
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
