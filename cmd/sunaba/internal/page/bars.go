package page

import (
	"cmp"

	"sunaba/cmd/sunaba/internal/report"
)

func labelsOf(marks []report.Mark) (labels, texts []string) {
	for _, mark := range marks {
		labels, texts = append(labels, mark.Label), append(texts, mark.Text)
	}
	return labels, texts
}

const rowHeight = 28

func drawBars(b report.Bars) *Drawing {
	labels, texts := labelsOf(b)
	bottom := float64(rowHeight * len(b))
	d := newDrawing(bottom + 24)
	x := newScale(0, 1, widest(labels)+16, chartWidth-widest(texts)-20)
	x.ticks(100, func(place float64, text string) {
		d.line("grid", place, 0, place, bottom)
		d.label(place, bottom+12, "middle", "axis", text+"%")
	})
	for i, mark := range b {
		y := rowHeight * (float64(i) + 0.5)
		d.label(x.from-8, y, "end", "", clipped(mark.Label))
		d.box(x.from, y-9, x.at(mark.Value), y+9, cmp.Or(mark.Color, report.Accent), mark.Label+": "+mark.Text)
		if x.at(mark.High)-x.at(mark.Low) >= 2 {
			d.whisker(x.at(mark.Low), x.at(mark.High), y)
		}
		d.label(x.at(mark.High)+8, y, "start", "", mark.Text)
	}
	return d
}

func drawHistogram(h report.Histogram) *Drawing {
	const left, top, bottom = 52, 10, 210
	d := newDrawing(bottom + 44)
	y := newScale(0, report.Greatest(h.Bins), bottom, top)
	y.ticks(100, func(place float64, text string) {
		d.line("grid", left, place, chartWidth, place)
		d.label(left-6, place, "end", "axis", text+"%")
	})
	width := float64(chartWidth-left-8) / float64(len(h.Bins))
	middle := func(i int) float64 { return left + width*(float64(i)+0.5) }
	for i, bin := range h.Bins {
		half := min(32, 0.44*width)
		d.box(middle(i)-half, y.at(bin.Value), middle(i)+half, bottom, cmp.Or(bin.Color, report.Accent), bin.Label+": "+bin.Text)
	}
	labels, _ := labelsOf(h.Bins)
	d.labelsBelow(labels, middle, bottom+13)
	d.label((left+chartWidth)/2, bottom+33, "middle", "axis", h.Axis)
	return d
}

func drawDifferences(c report.Differences) *Drawing {
	labels, texts := labelsOf(c.Marks)
	bottom := float64(rowHeight * len(c.Marks))
	most := max(report.Greatest(c.Marks), 0.0001)
	d := newDrawing(bottom + 44)
	x := newScale(-most, most, widest(labels)+20, chartWidth-widest(texts)-24)
	x.ticks(100, func(place float64, text string) {
		d.line("grid", place, 0, place, bottom)
		d.label(place, bottom+12, "middle", "axis", text)
	})
	d.line("mark", x.at(0), 0, x.at(0), bottom)
	d.label(x.at(0), bottom+32, "middle", "axis", c.Axis)
	for i, mark := range c.Marks {
		y := rowHeight * (float64(i) + 0.5)
		d.label(x.from-12, y, "end", "", clipped(mark.Label))
		d.whisker(x.at(mark.Low), x.at(mark.High), y)
		d.dot(x.at(mark.Value), y, cmp.Or(mark.Color, report.Accent), mark.Label+": "+mark.Text)
		d.label(x.to+12, y, "start", "", mark.Text)
	}
	return d
}
