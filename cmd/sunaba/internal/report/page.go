package report

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/odds"
)

// Page is a result as tables and charts, worded in one language. Any of its text may come from someone else's file.
type Page struct {
	Lang, Title string
	// About says how the result was found, and Verdicts what it comes to.
	About, Verdicts []string
	Sections        []Section
	// Leads has a terminal put the verdicts first and About last. Warnings go with the verdicts, and any may be "".
	Leads    bool
	Warnings []string
	// Command repeats it. Midfight says that it does so only at the prompt, at one moment of one fight.
	Command  string
	Midfight bool
}

// Section is a table, and perhaps a chart of it.
type Section struct {
	Heading string
	Columns []string
	Rows    [][]string
	// Chart is nil, or one of Bars, Histogram, Differences, Lines and Heat. It has a mark for each row.
	Chart any
	Note  string
	// Main marks the one that a terminal should end with, and HTML begin with.
	Main bool
}

var figure = regexp.MustCompile(`^([-+<>]?\d[-+<>\d.,%/– …→]*)?$`)

// Numeric reports whether a column holds only figures, which are aligned on the right.
func (s Section) Numeric(column int) bool {
	return !slices.ContainsFunc(s.Rows, func(row []string) bool { return column < len(row) && !figure.MatchString(row[column]) })
}

// Mark is one value of a chart.
type Mark struct {
	Label string
	odds.Estimate
	// Text words the value. Color may be "".
	Text, Color string
	// Example, if not nil, is a fight that ended as the mark says.
	Example *Example
}

// Example is a trial for Sim to replay. With stands in place of the request's.
type Example struct {
	With  []string
	Trial int
}

// exampleOf is nil unless some trial had the outcome.
func exampleOf(outcomes []odds.Outcome, id string, with ...string) *Example {
	for _, outcome := range outcomes {
		if outcome.ID == id && outcome.First > 0 {
			return &Example{with, outcome.First}
		}
	}
	return nil
}

// Greatest returns how far from 0 the intervals of some marks reach.
func Greatest(marks []Mark) (most float64) {
	for _, mark := range marks {
		most = max(most, mark.High, -mark.Low)
	}
	return most
}

// Bars shows chances side by side, with their intervals.
type Bars []Mark

// Histogram shows a distribution.
type Histogram struct {
	Axis string
	Bins []Mark
}

// Differences shows changes in chances, with their intervals, on either side of none.
type Differences struct {
	Axis  string
	Marks []Mark
}

// Series is one line: a mark for each row.
type Series struct {
	Name, Color string
	Marks       []Mark
}

// Lines shows how chances, or other numbers, change along an axis. A terminal shows the first series.
type Lines struct {
	Axis   string
	Series []Series
	// Chances says that the values are from 0 to 1.
	Chances bool
}

// Span returns the values that the chart must have room for, which include 0.
func (l Lines) Span() (least, most float64) {
	if l.Chances {
		return 0, 1
	}
	for _, mark := range l.Series[0].Marks {
		least, most = min(least, mark.Low), max(most, mark.High)
	}
	if least == most {
		most = 1
	}
	return least, most
}

// Heat shows a number over two axes. The section's first column holds the labels of the rows.
type Heat struct {
	Across, Down  string
	Columns, Rows []string
	// Cells has a list for each row. The last may be short.
	Cells [][]Mark
	// Even is a value that divides the cells into two colors, such as a chance of one half, or else NaN.
	Even float64
}

// level places a value from -1 to 1 about Even, or else from 0 to 1.
func (h Heat) level(value float64) float64 {
	if !math.IsNaN(h.Even) {
		return (value - h.Even) / h.Even
	}
	low, high := value, value
	for _, mark := range slices.Concat(h.Cells...) {
		low, high = min(low, mark.Value), max(high, mark.Value)
	}
	return (value - low) / max(high-low, 1e-9)
}

// Color gives the color of a cell, and whether it is so dark that its text should be light.
func (h Heat) Color(value float64) (rgb [3]int, dark bool) {
	level, pale, deep := h.level(value), [3]float64{244, 243, 238}, [3]float64{11, 112, 88}
	if level < 0 {
		level, deep = -level, [3]float64{158, 84, 16}
	}
	for i := range rgb {
		rgb[i] = int(pale[i] + level*(deep[i]-pale[i]))
	}
	return rgb, level > 0.62
}

// palette stays distinct to the color-blind.
var palette = []string{"#0f9d76", "#e69f00", "#cc79a7", "#56b4e9", "#8c6d31", "#7b68c8"}

var namedColors = map[string]string{
	"red": "#d5523c", "赤": "#d5523c", "blue": Accent, "青": Accent, "draw": neutral, "unfinished": "#b9a77a",
}

// ColorOf gives an outcome its color: by its name if that is one, and otherwise by its place.
func ColorOf(id string, place int) string {
	if color, ok := namedColors[strings.ToLower(id)]; ok {
		return color
	}
	return palette[place%len(palette)]
}

const (
	// Accent is the color of a mark that has none of its own.
	Accent  = "#3b82c4"
	neutral = "#8b939e"
)
