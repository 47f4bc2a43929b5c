package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/scenario"
	"sunaba/luabind/study"
)

// roundsMeasure is measured besides the outcomes. No side has this name, which is not one line of text.
const roundsMeasure = "\nrounds"

// Sweep plays the scene at each value of one or two keys.
func Sweep(ctx context.Context, request Request) (Result, error) {
	j, err := begin(ctx, request)
	if err != nil {
		return Result{}, err
	}
	axes, err := j.axes()
	if err != nil {
		return Result{}, err
	}
	sweep, err := j.Scene.WatchSweep(axes, j.config(study.DefaultTrials), j.watchSweep(axes))
	if err != nil {
		return Result{}, j.reproducing(err, func(int) []string { return j.changesAt(axes, err) })
	}
	flags := j.samplingFlags(sweep.Points[0].Sampled)
	command := j.Line("sweep", slices.Concat(each("--with", j.With...), each("--vary", j.Vary...), each("--show", j.Show), flags)...)
	result := j.simulated(command, func() Page { return j.sweepPage(sweep) }, func() map[string]any { return sweep.Data(j.Lang) })
	result.Rows = rowsOf(sweep)
	return result, nil
}

// axes reads Vary, and checks Show.
func (j *job) axes() (axes []study.Axis, err error) {
	for _, text := range j.Vary {
		axis, err := study.ParseAxis(text, problem.Place{File: "--vary " + text}, here)
		if err != nil {
			return nil, err
		}
		j.suspectHouseRules(axis.Values)
		axes = append(axes, axis)
	}
	f, err := j.Scene.Start()
	if err != nil {
		return nil, err
	}
	if measures := append(f.Roster().Outcomes(), "rounds"); j.Show != "" && !slices.Contains(measures, j.Show) {
		return nil, problem.Place{File: "--show " + j.Show}.Wrap(problem.Unknown("value", j.Show, measures))
	}
	return axes, nil
}

// changesAt gives the variants of the point at which a sweep failed.
func (j *job) changesAt(axes []study.Axis, err error) []string {
	with := slices.Clone(j.With)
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

// outcomesIn lists the outcomes that any point could have. With onlySeen, it leaves out a draw or an unfinished
// fight if no trial ended so.
func outcomesIn(sweep study.Sweep, onlySeen bool) (ids []string) {
	for _, point := range sweep.Points {
		for _, outcome := range point.Outcomes {
			isSide := outcome.ID != fight.Draw && outcome.ID != fight.Unfinished
			if (!onlySeen || isSide || outcome.First > 0) && !slices.Contains(ids, outcome.ID) {
				ids = append(ids, outcome.ID)
			}
		}
	}
	return ids
}

func estimateAt(point odds.Summary, measure string) odds.Estimate {
	if measure == roundsMeasure {
		return point.Rounds
	}
	return chanceOf(point, measure)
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
	if best := sweep.Points[0].Best; best != nil {
		report.Columns = append(report.Columns, "usual."+best.Side+".p", "usual."+best.Side+".p_low", "usual."+best.Side+".p_high")
	}
	for _, point := range sweep.Points {
		var row []any
		for _, value := range point.Values {
			row = append(row, value.Plain())
		}
		row = append(row, point.Trials, point.Seed)
		for _, measure := range measures {
			e := estimateAt(point.Summary, measure)
			row = append(row, e.Value, e.Low, e.High)
		}
		if best := point.Best; best != nil {
			e := chanceOf(best.Usual.Summary, best.Side)
			row = append(row, e.Value, e.Low, e.High)
		}
		report.Rows = append(report.Rows, row)
	}
	return report
}

func (j *job) sweepPage(sweep study.Sweep) Page {
	first := sweep.Points[0].Sampled
	count := j.say("Fights at each point, on the same dice: %s", "各点とも同じ出目で %s回", Grouped(first.Trials))
	if j.Precision != 0 && j.For == 0 {
		count = j.say("Each point is played to within %s", "各点とも誤差 %s まで試行", j.precision())
	}
	first.Interrupted = sweep.Interrupted
	first.Imprecise = slices.ContainsFunc(sweep.Points, func(point study.Point) bool { return point.Imprecise })
	p, shown := Page{Title: j.Title, About: j.about(first, count)}, j.shown(first.Summary)
	if len(sweep.Axes) == 1 {
		p.Sections = []Section{j.lines(sweep, shown)}
	} else {
		p.Sections = []Section{j.heat(sweep, shown)}
	}
	if j.side != "" {
		p.About = append(p.About, j.aboutSearch(sweep.Points[len(sweep.Points)-1].Best)...)
		p.Sections = append(p.Sections, j.playByPoint(sweep))
		p.Sections[0].Main = true
	}
	return p
}

// playByPoint has the side's chance at each point with the best play found and with its tactics, and the findings that gain most.
func (j *job) playByPoint(sweep study.Sweep) Section {
	const mostFindings = 3
	section := Section{
		Heading: j.say("%s, by its play", "%s（動き方別）", j.outcome(j.side)),
		Columns: []string{"", j.say("best found", "最善手"), j.say("ordinary tactics", "通常の戦術"), j.say("points", "勝率の差"), j.say("what gains most", "おもな変更点")},
		Note: j.say("Each point had its own search. Where two of its lines apply, the upper one is followed. --json has all the lines.",
			"探索は点ごとに別々です。複数の行が当てはまるときは、上の行に従います。すべての行は --json で見られます。"),
	}
	chance := func(s odds.Sampled) string { return percent(chanceOf(s.Summary, j.side).Value, decimalsFor(s.Trials)) }
	for _, point := range sweep.Points {
		first := len(section.Rows)
		findings := byGain(point.Best.Findings)
		for len(findings) > mostFindings {
			least := slices.MinFunc(findings, func(a, b odds.Finding) int { return cmp.Compare(a.Gain.Value, b.Gain.Value) })
			at := slices.IndexFunc(findings, func(f odds.Finding) bool { return f.Gain == least.Gain })
			findings = slices.Delete(findings, at, at+1)
		}
		for _, finding := range findings {
			lines := strings.Join(j.findingLines(point.Best, finding), j.say("; ", "／"))
			section.Rows = append(section.Rows, []string{"", "", "", signed(finding.Gain.Value, 100, 1), lines})
		}
		if len(findings) == 0 {
			section.Rows = append(section.Rows, make([]string, len(section.Columns)))
		}
		copy(section.Rows[first], []string{study.NameOf(sweep.Axes, point.Values), chance(point.Sampled), chance(point.Best.Usual)})
	}
	return section
}

// shown is the measure that a sweep charts, given its first point.
func (j *job) shown(first odds.Summary) string {
	if j.Show == "rounds" {
		return roundsMeasure
	}
	return cmp.Or(j.Show, j.side, first.Outcomes[0].ID)
}

func (j *job) measureName(measure string) string {
	if measure == roundsMeasure {
		return j.say("rounds", "ラウンド数")
	}
	return j.outcome(measure)
}

// markAt has the value as the first word of its text, and then the interval.
func markAt(point study.Point, measure, label string) (mark Mark, value string) {
	e, decimals := estimateAt(point.Summary, measure), decimalsFor(point.Trials)
	value, within := percent(e.Value, decimals), interval(e, decimals)
	if measure == roundsMeasure {
		value, within = fmt.Sprintf("%.2f", e.Value), fmt.Sprintf("%.2f – %.2f", e.Low, e.High)
	}
	return Mark{Label: label, Estimate: e, Text: value + " (" + within + ")"}, value
}

// marginNote gives the widest interval of a measure.
func (j *job) marginNote(sweep study.Sweep, measure string) string {
	margin := 0.0
	for _, point := range sweep.Points {
		margin = max(margin, estimateAt(point.Summary, measure).Margin())
	}
	if measure == roundsMeasure {
		return j.say("The 95%% intervals reach at most %.2f rounds either way.", "95%%信頼区間は、最大で ±%.2f ラウンドです。", margin)
	}
	return j.say("The 95%% intervals reach at most %s points either way.", "95%%信頼区間は、最大で ±%s ポイントです。", strconv.FormatFloat(100*margin, 'f', 2, 64))
}

func (j *job) lines(sweep study.Sweep, shown string) Section {
	key := sweep.Axes[0].Key
	section := Section{Heading: j.say("By %s", "%s による変化", key), Columns: []string{key}, Note: j.marginNote(sweep, shown)}
	for _, point := range sweep.Points {
		section.Rows = append(section.Rows, []string{point.Values[0].Name})
	}
	chart, measures := Lines{Axis: key, Chances: shown != roundsMeasure}, outcomesIn(sweep, true)
	if !slices.Contains(measures, shown) && chart.Chances {
		measures = append(measures, shown)
	}
	for place, measure := range append(measures, roundsMeasure) {
		series := Series{Name: j.measureName(measure), Color: colorOf(measure, place)}
		for i, point := range sweep.Points {
			mark, value := markAt(point, measure, point.Values[0].Name)
			series.Marks = append(series.Marks, mark)
			section.Rows[i] = append(section.Rows[i], value)
		}
		section.Columns = append(section.Columns, series.Name)
		if measure == shown {
			chart.Series = slices.Insert(chart.Series, 0, series)
		} else if chart.Chances && measure != roundsMeasure {
			chart.Series = append(chart.Series, series)
		}
	}
	section.Chart = chart
	return section
}

func (j *job) heat(sweep study.Sweep, shown string) Section {
	down, across := sweep.Axes[0], sweep.Axes[1]
	chart := Heat{Down: down.Key, Across: across.Key, Even: 0.5}
	if shown == roundsMeasure {
		chart.Even = math.NaN()
	}
	for _, value := range across.Values {
		chart.Columns = append(chart.Columns, value.Name)
	}
	section := Section{
		Heading: j.say("%s, by %s (down) and %s (across)", "%s（縦：%s、横：%s）", j.measureName(shown), down.Key, across.Key),
		Columns: append([]string{""}, chart.Columns...), Note: j.marginNote(sweep, shown),
	}
	for points := range slices.Chunk(sweep.Points, len(across.Values)) {
		name, marks := points[0].Values[0].Name, make([]Mark, len(points))
		row := append([]string{name}, make([]string, len(across.Values))...)
		for i, point := range points {
			marks[i], row[i+1] = markAt(point, shown, name+", "+point.Values[1].Name)
		}
		section.Rows = append(section.Rows, row)
		chart.Rows = append(chart.Rows, name)
		chart.Cells = append(chart.Cells, marks)
	}
	section.Chart = chart
	return section
}
