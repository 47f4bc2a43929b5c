package page

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
)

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

func (l Lines) decorate(row int, cells []string, style term.Style) []string {
	marks := l.Series[0].Marks
	if l.Chances {
		return append(cells, bar(marks[row].Value, style))
	}
	return append(cells, bar(marks[row].Value/max(1, greatest(marks)), style))
}

func (l Lines) draw() *drawing {
	const left, right, top, bottom = 52, chartWidth - 12, 34, 294
	most, unit, suffix := 1.0, 100.0, "%"
	if !l.Chances {
		most, unit, suffix = greatest(l.Series[0].Marks), 1, ""
	}
	d, y := newDrawing(bottom+44), newScale(0, most, bottom, top)
	y.ticks(unit, func(place float64, text string) {
		d.line("grid", left, place, right, place)
		d.label(left-6, place, "end", "axis", text+suffix)
	})
	labels, _ := labelsOf(l.Series[0].Marks)
	x := func(i int) float64 { return left + (right-left)*(float64(i)+0.5)/float64(len(labels)) }
	d.labelsBelow(labels, x, bottom+13)
	d.label((left+right)/2, bottom+33, "middle", "axis", l.Axis)
	key := float64(left)
	for _, series := range l.Series {
		var middle, band []float64
		for i, mark := range series.Marks {
			middle, band = append(middle, x(i), y.at(mark.Value)), slices.Concat([]float64{x(i), y.at(mark.Low)}, band, []float64{x(i), y.at(mark.High)})
		}
		d.Paths = append(d.Paths, path{Outline: outline(band...) + "Z", Class: "band", Fill: series.Color},
			path{Outline: outline(middle...), Class: "series", Stroke: series.Color})
		for i, mark := range series.Marks {
			d.dot(x(i), y.at(mark.Value), series.Color, fmt.Sprintf("%s, %s: %s", mark.Label, series.Name, mark.Text))
		}
		d.dot(key+4, 12, series.Color, "")
		d.label(key+14, 12, "start", "", clipped(series.Name))
		key += widest([]string{series.Name}) + 36
	}
	return d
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

func (h Heat) color(value float64) (rgb [3]int, dark bool) {
	level, pale, deep := h.level(value), [3]float64{244, 243, 238}, [3]float64{11, 112, 88}
	if level < 0 {
		level, deep = -level, [3]float64{158, 84, 16}
	}
	for i := range rgb {
		rgb[i] = int(pale[i] + level*(deep[i]-pale[i]))
	}
	return rgb, level > 0.62
}

func (h Heat) decorate(row int, cells []string, style term.Style) []string {
	for i, mark := range h.Cells[row] {
		rgb, dark := h.color(mark.Value)
		// The 256 colors hold a cube with six levels a side.
		cube, ink := 16, 16
		for at, weight := range []int{36, 6, 1} {
			cube += weight * max(0, (rgb[at]-35)/40)
		}
		if dark {
			ink = 231
		}
		cells[i+1] = style.Paint(term.Color(fmt.Sprintf("38;5;%d;48;5;%d", ink, cube)), cells[i+1])
	}
	return cells
}

func (h Heat) draw() *drawing {
	const top = 24
	left, height := widest(h.Rows)+16, max(16, min(40, 560/float64(len(h.Rows))))
	width, bottom := min(110, (chartWidth-left)/float64(len(h.Columns))), top+height*float64(len(h.Rows))
	d := newDrawing(bottom + 44)
	d.label(0, 9, "start", "axis", h.Down)
	for row, marks := range h.Cells {
		y := top + height*float64(row)
		d.label(left-8, y+height/2, "end", "axis", clipped(h.Rows[row]))
		for column, mark := range marks {
			x, class := left+width*float64(column), "on-light"
			rgb, dark := h.color(mark.Value)
			d.box(x+0.5, y+0.5, x+width-0.5, y+height-0.5, fmt.Sprintf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]), mark.Label+": "+mark.Text)
			if dark {
				class = "on-dark"
			}
			if text, _, _ := strings.Cut(mark.Text, " "); widest([]string{text}) < width {
				d.label(x+width/2, y+height/2, "middle", class, text)
			}
		}
	}
	d.labelsBelow(h.Columns, func(i int) float64 { return left + width*(float64(i)+0.5) }, bottom+13)
	d.label(left+width*float64(len(h.Columns))/2, bottom+33, "middle", "axis", h.Across)
	return d
}
