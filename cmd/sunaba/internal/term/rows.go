package term

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"sunaba/luabind/scenario"
)

// Rows gives a report as aligned columns.
func Rows(report scenario.Report, lang string) string {
	rows := [][]string{slices.Clone(report.Columns)}
	for _, row := range report.Rows {
		rows = append(rows, scenario.Cells(row))
	}
	if lang == "ja" {
		truth := map[string]string{"true": "はい", "false": "いいえ"}
		for _, row := range rows {
			for i, cell := range row {
				row[i] = cmp.Or(report.Japanese[cell], truth[cell], cell)
			}
		}
	}
	return Printable(Columns(rows))
}

// CSV writes a report for a spreadsheet. Text that one would run as a formula gains an apostrophe.
func CSV(out io.Writer, report scenario.Report) error {
	heading := make([]any, len(report.Columns))
	for i, column := range report.Columns {
		heading[i] = column
	}
	var records [][]string
	for _, row := range append([][]any{heading}, report.Rows...) {
		cells := scenario.Cells(row)
		for i, cell := range row {
			if text, ok := cell.(string); ok && strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r＝＋－＠") == 0 {
				cells[i] = "'" + text
			}
			cells[i] = Printable(cells[i])
		}
		records = append(records, cells)
	}
	return csv.NewWriter(out).WriteAll(records)
}

// Objects gives a report's rows for JSON.
func Objects(report scenario.Report) []map[string]any {
	objects := make([]map[string]any, len(report.Rows))
	for i, row := range report.Rows {
		objects[i] = map[string]any{}
		for at, column := range report.Columns {
			objects[i][column] = row[at]
		}
	}
	return objects
}
