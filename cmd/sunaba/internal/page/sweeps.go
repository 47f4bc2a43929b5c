package page

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/report"
)

func drawLines(l report.Lines) *Drawing {
	const left, right, top, bottom = 52, chartWidth - 12, 34, 294
	least, most := l.Span()
	unit, suffix := 100.0, "%"
	if !l.Chances {
		unit, suffix = 1, ""
	}
	d, y := newDrawing(bottom+44), newScale(least, most, bottom, top)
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
			middle = append(middle, x(i), y.at(mark.Value))
			// The band's outline runs back along the low ends, and then forward along the high ones.
			band = slices.Concat([]float64{x(i), y.at(mark.Low)}, band, []float64{x(i), y.at(mark.High)})
		}
		d.Paths = append(d.Paths, path{Outline: outline(band...) + "Z", Class: "band", Fill: series.Color},
			path{Outline: outline(middle...), Class: "series", Stroke: series.Color})
		for i, mark := range series.Marks {
			d.dot(x(i), y.at(mark.Value), series.Color, fmt.Sprintf("%s, %s: %s", mark.Label, series.Name, mark.Text))
			d.link(mark)
		}
		d.dot(key+4, 12, series.Color, "")
		d.label(key+14, 12, "start", "", clipped(series.Name))
		key += widest([]string{series.Name}) + 36
	}
	return d
}

func drawHeat(h report.Heat) *Drawing {
	const top = 24
	left := widest(h.Rows) + 16
	width := min(110, (chartWidth-left)/float64(len(h.Columns)))
	height := max(16, min(40, 560/float64(len(h.Rows))))
	bottom := top + height*float64(len(h.Rows))
	d := newDrawing(bottom + 44)
	d.label(0, 9, "start", "axis", h.Down)
	for row, marks := range h.Cells {
		y := top + height*float64(row)
		d.label(left-8, y+height/2, "end", "axis", clipped(h.Rows[row]))
		for column, mark := range marks {
			x, class := left+width*float64(column), "on-light"
			rgb, dark := h.Color(mark.Value)
			d.box(x+0.5, y+0.5, x+width-0.5, y+height-0.5, fmt.Sprintf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]), mark.Label+": "+mark.Text)
			d.link(mark)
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
