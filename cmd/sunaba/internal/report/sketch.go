package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/problem"
)

// Sketch charts a simulation while it runs. The zero value is ready to use.
type Sketch struct {
	// figures holds the latest of each, since Tune and a search report on one value at a time.
	figures   []Figure
	searching bool
}

// Add takes in the figures of a progress.
func (s *Sketch) Add(p Progress) {
	if p.Searching != s.searching && len(p.Figures) > 0 {
		s.figures, s.searching = nil, p.Searching
	}
	for _, figure := range p.Figures {
		at := slices.IndexFunc(s.figures, func(other Figure) bool { return other.Of == figure.Of && other.Name == figure.Name })
		if at < 0 {
			s.figures = append(s.figures, figure)
		} else {
			s.figures[at] = figure
		}
	}
}

// Chart is as in a Section. It is nil until there are figures.
func (s *Sketch) Chart(lang string) any {
	if len(s.figures) == 0 {
		return nil
	}
	first := s.figures[0]
	if first.Kind != Difference && first.Of != "" && !s.searching {
		return s.line()
	}
	namesVariants := slices.ContainsFunc(s.figures, func(figure Figure) bool { return figure.Of != first.Of })
	var marks []Mark
	for _, figure := range s.figures {
		// Most fights never end in a draw, or unfinished.
		if figure.Value == 0 && len(marks) > 1 {
			continue
		}
		label := figure.Name
		if namesVariants {
			label = problem.Say("%s: %s", "%s：%s", figure.Of, figure.Name).In(lang)
		}
		mark, value := markOf(figure, label)
		mark.Text, mark.Color = value, figure.Color
		marks = append(marks, mark)
	}
	if first.Kind == Difference {
		return Differences{Axis: differenceAxis.In(lang), Marks: marks}
	}
	return Bars(marks)
}

// line puts the points of one key in the order of their values, which Tune tries in another.
func (s *Sketch) line() Lines {
	first := s.figures[0]
	key, _, _ := strings.Cut(first.Of, "=")
	series := Series{Name: first.Name, Color: cmp.Or(first.Color, Accent)}
	for _, figure := range s.figures {
		mark, _ := markOf(figure, strings.TrimPrefix(figure.Of, key+"="))
		series.Marks = append(series.Marks, mark)
	}
	slices.SortStableFunc(series.Marks, func(a, b Mark) int {
		// A label that is no number counts as 0, and so keeps its place.
		x, _ := strconv.ParseFloat(a.Label, 64)
		y, _ := strconv.ParseFloat(b.Label, 64)
		return cmp.Compare(x, y)
	})
	return Lines{Axis: key, Series: []Series{series}, Chances: first.Kind == Chance}
}
