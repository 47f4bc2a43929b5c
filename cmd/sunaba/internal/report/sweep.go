package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/scenario"
	"sunaba/luabind/study"
)

// roundsMeasure is measured besides the outcomes. No side has this name, which is not one line of text.
const roundsMeasure = "\nrounds"

// Sweep plays the scene at each value of one or two keys.
func (q *Inquiry) Sweep() error {
	config, err := q.config(study.DefaultTrials)
	if err = cmp.Or(err, q.begin()); err != nil {
		return err
	}
	axes, err := q.axes()
	if err != nil {
		return err
	}
	config, done := q.running(config)
	sweep, err := q.Scene.Sweep(axes, config)
	if done(); err != nil {
		return q.reproducing(err, func(int) []string { return q.changesAt(axes, err) })
	}
	if q.CSV {
		if err := term.CSV(q.Out, rowsOf(sweep)); err != nil {
			return err
		}
	}
	return q.present(q.sweepPage(sweep), func() map[string]any { return sweep.Data(q.Lang) })
}

// axes reads --vary, and settles --show.
func (q *Inquiry) axes() (axes []study.Axis, err error) {
	for _, text := range q.Vary {
		axis, err := study.ParseAxis(text, problem.Place{File: "--vary " + text}, here)
		if err != nil {
			return nil, err
		}
		q.warnOfHouseRules(axis.Values)
		axes = append(axes, axis)
	}
	f, err := q.Scene.Start()
	if err != nil {
		return nil, err
	}
	if measures := append(f.Roster().Outcomes(), "rounds"); q.Show != "" && !slices.Contains(measures, q.Show) {
		return nil, problem.Place{File: "--show " + q.Show}.Wrap(problem.Unknown("value", q.Show, measures))
	}
	return axes, nil
}

// changesAt gives the variants of the point at which a sweep failed.
func (q *Inquiry) changesAt(axes []study.Axis, err error) []string {
	with := slices.Clone(q.With)
	if failed := (*study.PointError)(nil); errors.As(err, &failed) {
		for i, value := range failed.Values {
			if len(value.Changes) > 0 && value.Changes[0].House != nil {
				with = append(with, value.Name)
			} else if value.Changes != nil {
				with = append(with, axes[i].Key+"="+value.Name)
			}
		}
	}
	return with
}

// outcomesIn lists those that any point could have, or if seen is set did have.
func outcomesIn(sweep study.Sweep, seen bool) (ids []string) {
	for _, point := range sweep.Points {
		for _, outcome := range point.Outcomes {
			isSide := outcome.ID != fight.Draw && outcome.ID != fight.Unfinished
			if (!seen || isSide || outcome.First > 0) && !slices.Contains(ids, outcome.ID) {
				ids = append(ids, outcome.ID)
			}
		}
	}
	return ids
}

func estimateAt(point study.Point, measure string) odds.Estimate {
	if measure == roundsMeasure {
		return point.Rounds
	}
	return chanceOf(point.Sampled, measure)
}

func rowsOf(sweep study.Sweep) (report scenario.Report) {
	measures := append(outcomesIn(sweep, false), roundsMeasure)
	for _, axis := range sweep.Axes {
		report.Columns = append(report.Columns, axis.Key)
	}
	report.Columns = append(report.Columns, "trials", "seed")
	for _, measure := range measures {
		if measure == roundsMeasure {
			report.Columns = append(report.Columns, "rounds.mean", "rounds.mean_low", "rounds.mean_high")
		} else {
			report.Columns = append(report.Columns, measure+".p", measure+".p_low", measure+".p_high")
		}
	}
	for _, point := range sweep.Points {
		var row []any
		for _, value := range point.Values {
			row = append(row, value.Plain())
		}
		row = append(row, point.Trials, point.Seed)
		for _, measure := range measures {
			e := estimateAt(point, measure)
			row = append(row, e.Value, e.Low, e.High)
		}
		report.Rows = append(report.Rows, row)
	}
	return report
}

func (q *Inquiry) sweepPage(sweep study.Sweep) page.Page {
	first := sweep.Points[0].Sampled
	count, flags := q.say("Fights at each point, on the same dice: %s", "各点とも同じ出目で %s回", grouped(first.Trials)), q.sampling(first)
	if q.Precision != "" {
		count = q.say("Each point is played to within %s", "各点とも誤差 %s まで試行", q.Precision)
	}
	first.Interrupted = sweep.Interrupted
	first.Imprecise = slices.ContainsFunc(sweep.Points, func(point study.Point) bool { return point.Imprecise })
	p := page.Page{
		Title: q.Title, About: q.about(first, count),
		Command: q.Line("sweep", slices.Concat(each("--with", q.With), each("--vary", q.Vary), repeated("--show", q.Show), flags)...),
	}
	shown := cmp.Or(q.Show, first.Outcomes[0].ID)
	if q.Show == "rounds" {
		shown = roundsMeasure
	}
	if len(sweep.Axes) == 1 {
		p.Sections = []page.Section{q.lines(sweep, shown)}
	} else {
		p.Sections = []page.Section{q.heat(sweep, shown)}
	}
	return p
}

func (q *Inquiry) measureName(measure string) string {
	if measure == roundsMeasure {
		return q.say("rounds", "ラウンド数")
	}
	return q.outcome(measure)
}

// markAt has the value as the first word of its text, and then the interval.
func markAt(point study.Point, measure, label string) (mark page.Mark, value string) {
	e, decimals := estimateAt(point, measure), decimalsFor(point.Trials)
	value, within := percent(e.Value, decimals), interval(e, decimals)
	if measure == roundsMeasure {
		value, within = fmt.Sprintf("%.2f", e.Value), fmt.Sprintf("%.2f – %.2f", e.Low, e.High)
	}
	return page.Mark{Label: label, Estimate: e, Text: value + " (" + within + ")"}, value
}

// marginNote gives the widest interval of a measure.
func (q *Inquiry) marginNote(sweep study.Sweep, measure string) string {
	margin := 0.0
	for _, point := range sweep.Points {
		margin = max(margin, estimateAt(point, measure).Margin())
	}
	if measure == roundsMeasure {
		return q.say("The 95%% intervals reach at most %.2f rounds either way.", "95%%信頼区間は、最大で ±%.2f ラウンドです。", margin)
	}
	return q.say("The 95%% intervals reach at most %s points either way.", "95%%信頼区間は、最大で ±%s ポイントです。", strconv.FormatFloat(100*margin, 'f', 2, 64))
}

func (q *Inquiry) lines(sweep study.Sweep, shown string) page.Section {
	key := sweep.Axes[0].Key
	section := page.Section{Heading: q.say("By %s", "%s による変化", key), Columns: []string{key}, Note: q.marginNote(sweep, shown)}
	for _, point := range sweep.Points {
		section.Rows = append(section.Rows, []string{point.Values[0].Name})
	}
	chart, measures := page.Lines{Axis: key, Chances: shown != roundsMeasure}, outcomesIn(sweep, true)
	if !slices.Contains(measures, shown) && chart.Chances {
		measures = append(measures, shown)
	}
	for place, measure := range append(measures, roundsMeasure) {
		series := page.Series{Name: q.measureName(measure), Color: page.ColorOf(measure, place)}
		for i, point := range sweep.Points {
			mark, value := markAt(point, measure, point.Values[0].Name)
			series.Marks, section.Rows[i] = append(series.Marks, mark), append(section.Rows[i], value)
		}
		if section.Columns = append(section.Columns, series.Name); measure == shown {
			chart.Series = slices.Insert(chart.Series, 0, series)
		} else if chart.Chances && measure != roundsMeasure {
			chart.Series = append(chart.Series, series)
		}
	}
	section.Chart = chart
	return section
}

func (q *Inquiry) heat(sweep study.Sweep, shown string) page.Section {
	down, across := sweep.Axes[0], sweep.Axes[1]
	chart := page.Heat{Down: down.Key, Across: across.Key, Even: 0.5}
	if shown == roundsMeasure {
		chart.Even = math.NaN()
	}
	for _, value := range across.Values {
		chart.Columns = append(chart.Columns, value.Name)
	}
	section := page.Section{
		Heading: q.say("%s, by %s (down) and %s (across)", "%s（縦：%s、横：%s）", q.measureName(shown), down.Key, across.Key),
		Columns: append([]string{""}, chart.Columns...), Note: q.marginNote(sweep, shown),
	}
	for points := range slices.Chunk(sweep.Points, len(across.Values)) {
		name, marks := points[0].Values[0].Name, make([]page.Mark, len(points))
		row := append([]string{name}, make([]string, len(across.Values))...)
		for i, point := range points {
			marks[i], row[i+1] = markAt(point, shown, name+", "+point.Values[1].Name)
		}
		section.Rows, chart.Rows, chart.Cells = append(section.Rows, row), append(chart.Rows, name), append(chart.Cells, marks)
	}
	section.Chart = chart
	return section
}
