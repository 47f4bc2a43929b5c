package report

import (
	"cmp"
	"context"
	"errors"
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
	shown, err := j.findShown()
	if err != nil {
		return Result{}, err
	}
	sweep, err := j.Scene.WatchSweep(axes, j.config(study.DefaultTrials), j.watchSweep(axes, shown))
	if err != nil {
		return Result{}, j.reproducing(err, func(int) []string { return j.changesAt(axes, err) })
	}
	for _, point := range sweep.Points {
		if err := shown.Check(point.Summary); err != nil {
			return Result{}, j.showPlace().Wrap(err)
		}
	}
	flags := j.samplingFlags(sweep.Points[0].Sampled)
	command := j.Line("sweep", slices.Concat(each("--with", j.With...), each("--vary", j.Vary...), each("--show", j.Show), flags)...)
	result := j.simulated(command, func() Page { return j.sweepPage(sweep, shown) }, func() map[string]any { return sweep.Data(j.Lang) })
	result.Rows = rowsOf(sweep, shown)
	return result, nil
}

// axes reads Vary.
func (j *job) axes() (axes []study.Axis, err error) {
	for _, text := range j.Vary {
		axis, err := study.ParseAxis(text, problem.Place{File: "--vary " + text}, here)
		if err != nil {
			return nil, err
		}
		j.suspectHouseRules(axis.Values)
		axes = append(axes, axis)
	}
	return axes, nil
}

func (j *job) showPlace() problem.Place { return problem.Place{File: "--show " + j.Show} }

// findShown reads what a sweep is to chart, and has the scene measure that.
func (j *job) findShown() (shown study.Quantity, err error) {
	if j.Show == "" {
		return study.Quantity{Outcome: cmp.Or(j.side, j.Scene.Party())}, nil
	}
	j.Scene, shown, err = j.Scene.Find(j.Show)
	return shown, j.showPlace().Wrap(err)
}

// changesAt gives the variants of the point at which a sweep failed.
func (j *job) changesAt(axes []study.Axis, err error) []string {
	if failed := (*study.PointError)(nil); errors.As(err, &failed) {
		return j.changesFor(axes, failed.Values)
	}
	return j.With
}

// changesFor gives the variants of a point, which has a value on each axis.
func (j *job) changesFor(axes []study.Axis, values []study.Variant) []string {
	with := slices.Clone(j.With)
	for i, value := range values {
		if len(value.Changes) > 0 && value.Changes[0].House != nil {
			with = append(with, value.Name)
		} else if value.Changes != nil {
			with = append(with, axes[i].Key+"="+value.Name)
		}
	}
	return with
}

// quantitiesIn lists the outcomes that any point could have, the rounds, and any other quantity that is shown. With onlySeen,
// it leaves out a draw or an unfinished fight if no trial ended so.
func quantitiesIn(sweep study.Sweep, shown study.Quantity, onlySeen bool) (all []study.Quantity) {
	var ids []string
	for _, point := range sweep.Points {
		for _, outcome := range point.Outcomes {
			isWanted := !onlySeen || outcome.First > 0 || outcome.ID == shown.Outcome || outcome.ID != fight.Draw && outcome.ID != fight.Unfinished
			if isWanted && !slices.Contains(ids, outcome.ID) {
				ids, all = append(ids, outcome.ID), append(all, study.Quantity{Outcome: outcome.ID})
			}
		}
	}
	all = append(all, study.Quantity{})
	if !slices.ContainsFunc(all, func(q study.Quantity) bool { return isSame(q, shown) }) {
		all = append(all, shown)
	}
	return all
}

// isSame takes quantities of which at most one is a measure.
func isSame(a, b study.Quantity) bool {
	return a.Outcome == b.Outcome && a.Measure.Name == b.Measure.Name
}

// estimateAt takes a quantity that has been checked.
func estimateAt(point odds.Summary, q study.Quantity) odds.Estimate {
	e, _ := q.In(point)
	return e
}

// columnOf begins the names of a quantity's columns.
func columnOf(q study.Quantity) string {
	name := cmp.Or(q.Outcome, strings.TrimSuffix(q.Measure.Name, ".mean"), "rounds")
	if owner := q.Unit + q.Side; owner != "" {
		name = owner + "." + name
	}
	if q.IsChance() {
		return name + ".p"
	}
	return name + ".mean"
}

func rowsOf(sweep study.Sweep, shown study.Quantity) (report scenario.Report) {
	measures := quantitiesIn(sweep, shown, false)
	for _, axis := range sweep.Axes {
		report.Columns = append(report.Columns, axis.Key)
	}
	report.Columns = append(report.Columns, "trials", "seed")
	for _, measure := range measures {
		column := columnOf(measure)
		report.Columns = append(report.Columns, column, column+"_low", column+"_high")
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

func (j *job) sweepPage(sweep study.Sweep, shown study.Quantity) Page {
	first := sweep.Points[0].Sampled
	count := j.say("%s at each point, on the same dice: %s", "各点とも同じ出目で %[2]s回", j.trialsWord(), Grouped(first.Trials))
	if j.Precision != 0 && j.For == 0 {
		count = j.say("Each point is played to within %s", "各点とも誤差 %s まで試行", j.precision())
	}
	first.Interrupted = sweep.Interrupted
	first.Imprecise = slices.ContainsFunc(sweep.Points, func(point study.Point) bool { return point.Imprecise })
	p := Page{Title: j.Title, About: j.about(first, count), Warnings: []string{j.lateComer(shown)}}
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

func (j *job) markAt(axes []study.Axis, point study.Point, q study.Quantity, label string) (mark Mark, value string) {
	mark, value = markOf(j.figureOf(q, estimateAt(point.Summary, q), point.Trials), label)
	mark.Example = exampleOf(point.Outcomes, q.Outcome, j.changesFor(axes, point.Values)...)
	return mark, value
}

// marginNote gives the widest interval of a quantity.
func (j *job) marginNote(sweep study.Sweep, q study.Quantity) string {
	margin := 0.0
	for _, point := range sweep.Points {
		margin = max(margin, estimateAt(point.Summary, q).Margin())
	}
	if !q.IsChance() {
		return j.say("The 95%% intervals of %s reach at most %.2f either way.", "「%s」の95%%信頼区間は、最大で ±%.2f です。", j.quantityName(q), margin)
	}
	return j.say("The 95%% intervals reach at most %s points either way.", "95%%信頼区間は、最大で ±%s ポイントです。", strconv.FormatFloat(100*margin, 'f', 2, 64))
}

func (j *job) lines(sweep study.Sweep, shown study.Quantity) Section {
	key := sweep.Axes[0].Key
	section := Section{Heading: j.say("By %s", "%s による変化", key), Columns: []string{key}, Note: j.marginNote(sweep, shown)}
	for _, point := range sweep.Points {
		section.Rows = append(section.Rows, []string{point.Values[0].Name})
	}
	chart := Lines{Axis: key, Chances: shown.IsChance()}
	for place, q := range quantitiesIn(sweep, shown, true) {
		series := Series{Name: j.quantityName(q), Color: ColorOf(q.Outcome, place)}
		for i, point := range sweep.Points {
			mark, value := j.markAt(sweep.Axes, point, q, point.Values[0].Name)
			series.Marks = append(series.Marks, mark)
			section.Rows[i] = append(section.Rows[i], value)
		}
		section.Columns = append(section.Columns, series.Name)
		if isSame(q, shown) {
			chart.Series = slices.Insert(chart.Series, 0, series)
		} else if shown.Outcome != "" && q.Outcome != "" {
			chart.Series = append(chart.Series, series)
		}
	}
	section.Chart = chart
	return section
}

func (j *job) heat(sweep study.Sweep, shown study.Quantity) Section {
	down, across := sweep.Axes[0], sweep.Axes[1]
	chart := Heat{Down: down.Key, Across: across.Key, Even: 0.5}
	if shown.Outcome == "" {
		chart.Even = math.NaN()
	}
	for _, value := range across.Values {
		chart.Columns = append(chart.Columns, value.Name)
	}
	section := Section{
		Heading: j.say("%s, by %s (down) and %s (across)", "%s（縦：%s、横：%s）", j.quantityName(shown), down.Key, across.Key),
		Columns: append([]string{""}, chart.Columns...), Note: j.marginNote(sweep, shown),
	}
	for points := range slices.Chunk(sweep.Points, len(across.Values)) {
		name, marks := points[0].Values[0].Name, make([]Mark, len(points))
		row := append([]string{name}, make([]string, len(across.Values))...)
		for i, point := range points {
			marks[i], row[i+1] = j.markAt(sweep.Axes, point, shown, name+", "+point.Values[1].Name)
		}
		section.Rows = append(section.Rows, row)
		chart.Rows = append(chart.Rows, name)
		chart.Cells = append(chart.Cells, marks)
	}
	section.Chart = chart
	return section
}
