// Package render lays out a fight for the terminal and for JSON.
package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// Status returns a table of the units, one line each, aligned for wide characters too.
func Status(f *fight.Fight, narrator narrate.Narrator) (string, error) {
	var rows [][]string
	var barNames []string
	statuses := map[fight.UnitID]fight.Status{}
	for _, unit := range f.Units() {
		status, err := f.Status(unit)
		if err != nil {
			return "", err
		}
		statuses[unit] = status
		for _, bar := range status.Bars {
			if !slices.Contains(barNames, bar.Name) {
				barNames = append(barNames, bar.Name)
			}
		}
	}
	for _, unit := range f.Units() {
		status, sheet := statuses[unit], f.Roster().Unit(unit)
		bars := make([]string, len(barNames))
		for _, bar := range status.Bars {
			bars[slices.Index(barNames, bar.Name)] = fmt.Sprintf("%s %d/%d", narrator.Value(bar.Name), bar.Value, bar.Max)
		}
		row := append([]string{sheet.Name, narrator.Value(sheet.Side)}, bars...)
		row = append(row, "", "")
		if status.Place != nil {
			row[len(row)-2] = narrator.Value("place") + " " + narrator.Value(status.Place)
		}
		row[len(row)-1] = narrator.Value(status.Conditions)
		rows = append(rows, row)
	}
	return Columns(rows), nil
}

// Columns aligns rows of equal length, and leaves out columns that are empty throughout.
func Columns(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString("  " + runewidth.FillRight(cell, widths[i]))
			}
		}
		table.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return table.String()
}
