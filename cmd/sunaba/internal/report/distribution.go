package report

import (
	"fmt"
	"strconv"

	"sunaba/core/odds"
)

// bin is the values of a distribution from first to last, by their places.
type bin struct {
	first, last int
	label       string
}

// binsOf gives a bin to each value if there are few. Otherwise it gathers the rare ends, and groups the
// rest in runs of one round width.
func binsOf(s odds.Spread, most int) (bins []bin) {
	const rare = 0.0005
	first, last := 0, len(s.Values)-1
	if len(s.Values) > most {
		for first < last && 1-s.AtLeast[first+1] < rare {
			first++
		}
		for last > first && s.AtLeast[last] < rare {
			last--
		}
	}
	// The width goes 1, 2, 5, 10, 20 and so on.
	width := uint64(1)
	for i := 0; last-first >= most && (uint64(s.Values[last])-uint64(s.Values[first]))/width >= uint64(most); i++ {
		width = width * []uint64{4, 5, 4}[i%3] / 2
	}
	// Runs begin at round numbers, unless they fit the values exactly, as 1…5 up to 96…100 do.
	origin := 0
	if (uint64(s.Values[last])-uint64(s.Values[first])+1)%width == 0 {
		origin = s.Values[first] % int(width)
	}
	startOf := func(value int) int { return value - ((value-origin)%int(width)+int(width))%int(width) }
	for at := 0; at < len(s.Values); at++ {
		start := startOf(s.Values[min(max(at, first), last)])
		if len(bins) > 0 && start == startOf(s.Values[min(max(at-1, first), last)]) {
			bins[len(bins)-1].last = at
		} else {
			bins = append(bins, bin{first: at, last: at})
		}
	}
	for i, b := range bins {
		bins[i].label = strconv.Itoa(s.Values[b.first])
		if b.last > b.first {
			bins[i].label = fmt.Sprintf("%d…%d", s.Values[b.first], s.Values[b.last])
		}
	}
	return bins
}

// distribution makes a section with at most about so many rows. trials is 0 if it is exact. Beside each value is
// the chance of at least that, or else of atMost that.
func (j *job) distribution(heading, axis string, s odds.Spread, trials, rows int, atMost bool) Section {
	section := Section{Heading: heading, Columns: []string{axis, j.say("chance", "確率"), j.say("at least", "以上"), ""}}
	chart, decimals := Histogram{Axis: axis}, decimalsFor(trials)
	if atMost {
		section.Columns[2] = j.say("at most", "以下")
	}
	for _, b := range binsOf(s, rows) {
		p, exact := 0.0, ""
		for _, part := range s.P[b.first : b.last+1] {
			p += part
		}
		if b.first == b.last && trials == 0 {
			exact = fraction(s.Exact(b.first))
		}
		if exact != "" {
			section.Columns[3] = j.say("exactly", "分数")
		}
		tail := s.AtLeast[b.first]
		if atMost {
			tail = s.AtMost[b.last]
		}
		if atMost && b.last == len(s.Values)-1 || !atMost && b.first == 0 {
			tail = 1
		}
		section.Rows = append(section.Rows, []string{b.label, percent(p, decimals), percent(tail, decimals), exact})
		chart.Bins = append(chart.Bins, Mark{Label: b.label, Estimate: odds.Estimate{Value: p, Low: p, High: p}, Text: percent(p, decimals)})
	}
	section.Chart = chart
	if section.Columns[3] == "" {
		section.Columns = section.Columns[:3]
		for i, row := range section.Rows {
			section.Rows[i] = row[:3]
		}
	}
	return section
}
