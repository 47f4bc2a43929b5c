package page

import (
	"cmp"
	"math"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/odds"
)

// Mark is one value of a chart.
type Mark struct {
	Label string
	odds.Estimate
	// Text words the value. Color may be "".
	Text, Color string
}

func labelsOf(marks []Mark) (labels, texts []string) {
	for _, mark := range marks {
		labels, texts = append(labels, mark.Label), append(texts, mark.Text)
	}
	return labels, texts
}

func greatest(marks []Mark) (most float64) {
	for _, mark := range marks {
		most = max(most, mark.High, -mark.Low)
	}
	return most
}

// bar draws a share of the full width, to an eighth of a column.
func bar(share float64, style term.Style) string {
	const columns = 24
	eighths := int(math.Round(8 * columns * share))
	return style.Paint(term.Green, strings.Repeat("█", eighths/8)+[]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8])
}

// Bars shows chances side by side, with their intervals.
type Bars []Mark

func (b Bars) decorate(row int, cells []string, style term.Style) []string {
	return append(cells, bar(b[row].Value, style))
}

const rowHeight = 28

func (b Bars) draw() *drawing {
	labels, texts := labelsOf(b)
	bottom := float64(rowHeight * len(b))
	d, x := newDrawing(bottom+24), newScale(0, 1, widest(labels)+16, chartWidth-widest(texts)-20)
	x.ticks(100, func(place float64, text string) {
		d.line("grid", place, 0, place, bottom)
		d.label(place, bottom+12, "middle", "axis", text+"%")
	})
	for i, mark := range b {
		y := rowHeight * (float64(i) + 0.5)
		d.label(x.from-8, y, "end", "", clipped(mark.Label))
		d.box(x.from, y-9, x.at(mark.Value), y+9, cmp.Or(mark.Color, accent), mark.Label+": "+mark.Text)
		if x.at(mark.High)-x.at(mark.Low) >= 2 {
			d.whisker(x.at(mark.Low), x.at(mark.High), y)
		}
		d.label(x.at(mark.High)+8, y, "start", "", mark.Text)
	}
	return d
}

// Histogram shows a distribution.
type Histogram struct {
	Axis string
	Bins []Mark
}

func (h Histogram) decorate(row int, cells []string, style term.Style) []string {
	return append(cells, bar(h.Bins[row].Value/greatest(h.Bins), style))
}

func (h Histogram) draw() *drawing {
	const left, top, bottom = 52, 10, 210
	d, y := newDrawing(bottom+44), newScale(0, greatest(h.Bins), bottom, top)
	y.ticks(100, func(place float64, text string) {
		d.line("grid", left, place, chartWidth, place)
		d.label(left-6, place, "end", "axis", text+"%")
	})
	width := float64(chartWidth-left-8) / float64(len(h.Bins))
	middle := func(i int) float64 { return left + width*(float64(i)+0.5) }
	for i, bin := range h.Bins {
		half := min(32, 0.44*width)
		d.box(middle(i)-half, y.at(bin.Value), middle(i)+half, bottom, cmp.Or(bin.Color, accent), bin.Label+": "+bin.Text)
	}
	labels, _ := labelsOf(h.Bins)
	d.labelsBelow(labels, middle, bottom+13)
	d.label((left+chartWidth)/2, bottom+33, "middle", "axis", h.Axis)
	return d
}

// Differences shows changes in chances, with their intervals, on either side of none.
type Differences struct {
	Axis  string
	Marks []Mark
}

func (c Differences) decorate(row int, cells []string, style term.Style) []string {
	const half = 10
	mark, most := c.Marks[row], cmp.Or(greatest(c.Marks), 1)
	column := func(value float64) int { return half + int(math.Round(half*value/most)) }
	line := []byte(strings.Repeat(" ", 2*half+1))
	for at := column(mark.Low); at <= column(mark.High); at++ {
		line[at] = '-'
	}
	line[half] = '|'
	line[column(mark.Value)] = 'o'
	if mark.ExcludesZero() {
		return append(cells, style.Paint(term.Green, string(line)))
	}
	return append(cells, string(line))
}

func (c Differences) draw() *drawing {
	labels, texts := labelsOf(c.Marks)
	bottom, most := float64(rowHeight*len(c.Marks)), max(greatest(c.Marks), 0.0001)
	d, x := newDrawing(bottom+44), newScale(-most, most, widest(labels)+20, chartWidth-widest(texts)-24)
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
		d.dot(x.at(mark.Value), y, cmp.Or(mark.Color, accent), mark.Label+": "+mark.Text)
		d.label(x.to+12, y, "start", "", mark.Text)
	}
	return d
}
