package page

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/cmd/sunaba/internal/report"
)

const (
	chartWidth = 720
	// columnWidth is about that of a Latin letter.
	columnWidth = 7.2
)

// Drawing is an SVG picture. Its labels lie over its paths.
type Drawing struct {
	Width, Height int
	Paths         []path
	Labels        []label
}

type path struct {
	Outline, Class, Fill, Stroke, Tip string
	Example                           *report.Example
}

type label struct {
	X, Y                float64
	Anchor, Class, Text string
}

// Draw takes the chart of a report.Section.
func Draw(chart any) *Drawing {
	switch chart := chart.(type) {
	case report.Bars:
		return drawBars(chart)
	case report.Histogram:
		return drawHistogram(chart)
	case report.Differences:
		return drawDifferences(chart)
	case report.Lines:
		return drawLines(chart)
	case report.Heat:
		return drawHeat(chart)
	}
	return nil
}

func newDrawing(height float64) *Drawing { return &Drawing{Width: chartWidth, Height: int(height)} }

// outline joins points, given as x, y, x, y...
func outline(points ...float64) string {
	var text strings.Builder
	for i := 0; i < len(points); i += 2 {
		fmt.Fprintf(&text, "L%.1f %.1f", points[i], points[i+1])
	}
	return "M" + strings.TrimPrefix(text.String(), "L")
}

func (d *Drawing) line(class string, points ...float64) {
	d.Paths = append(d.Paths, path{Outline: outline(points...), Class: class})
}

func (d *Drawing) box(left, top, right, bottom float64, fill, tip string) {
	d.Paths = append(d.Paths, path{Outline: outline(left, top, right, top, right, bottom, left, bottom) + "Z", Fill: fill, Tip: tip})
}

func (d *Drawing) dot(x, y float64, fill, tip string) {
	d.Paths = append(d.Paths, path{Outline: outline(x-4, y) + "a4 4 0 1 0 8 0a4 4 0 1 0 -8 0", Fill: fill, Tip: tip})
}

// link makes the last path stand for a mark's example.
func (d *Drawing) link(mark report.Mark) { d.Paths[len(d.Paths)-1].Example = mark.Example }

func (d *Drawing) whisker(from, to, y float64) {
	d.line("mark", from, y, to, y)
	d.line("mark", from, y-4, from, y+4)
	d.line("mark", to, y-4, to, y+4)
}

func (d *Drawing) label(x, y float64, anchor, class, text string) {
	d.Labels = append(d.Labels, label{x, y, anchor, class, text})
}

// labelsBelow writes as many of texts as fit, evenly spread.
func (d *Drawing) labelsBelow(texts []string, x func(i int) float64, y float64) {
	every := 1
	if len(texts) > 1 {
		// In a narrow card, the words are set larger by this much.
		const growth = 1.4
		width := growth * widest(texts)
		if strings.Contains(strings.Join(texts, ""), "…") {
			// It counts as one column, but most fonts draw it as wide as two.
			width += 2 * columnWidth
		}
		every = int(math.Ceil((width + 4) / (x(1) - x(0))))
	}
	for i := 0; i < len(texts); i += every {
		d.label(x(i), y, "middle", "axis", clipped(texts[i]))
	}
}

func clipped(text string) string {
	const longest = 36
	return runewidth.Truncate(text, longest, "…")
}

func widest(texts []string) (width float64) {
	for _, text := range texts {
		width = max(width, columnWidth*float64(runewidth.StringWidth(clipped(text))))
	}
	return width
}

// scale maps values to places along an axis. Its ends are round numbers.
type scale struct {
	low, high, step float64
	from, to        float64
}

func newScale(low, high, from, to float64) scale {
	if high <= low {
		high = low + 0.01
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/5)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 6 {
			step *= factor
		}
	}
	const slack = 1e-9
	return scale{math.Floor(low/step+slack) * step, math.Ceil(high/step-slack) * step, step, from, to}
}

func (s scale) at(value float64) float64 {
	return s.from + (s.to-s.from)*(value-s.low)/(s.high-s.low)
}

// ticks visits each round value, with its place and its text after it is multiplied by unit.
func (s scale) ticks(unit float64, visit func(place float64, text string)) {
	for i := math.Round(s.low / s.step); i <= math.Round(s.high/s.step); i++ {
		visit(s.at(i*s.step), strconv.FormatFloat(i*s.step*unit+0, 'g', 8, 64))
	}
}
