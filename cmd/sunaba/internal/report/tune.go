package report

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// Tune finds the value of one key that comes nearest to a goal.
func Tune(ctx context.Context, request Request) (Result, error) {
	j := newJob(ctx, request)
	aim, err := j.aim()
	if err == nil {
		err = j.askForBest()
	}
	if err != nil {
		return Result{}, err
	}
	tuning, err := j.Scene.Tune(aim, j.config(study.DefaultTrials))
	if err != nil {
		return Result{}, j.reproducing(err, func(int) []string {
			if !errors.As(err, new(*study.PointError)) {
				return nil
			}
			return j.changesAt([]study.Axis{aim.Axis}, err)
		})
	}
	// A precision or a time has only decided the count, and an interrupt has not lowered it.
	flags := slices.Concat(j.bestFlags(), countFlag("-n", tuning.Planned), j.seedFlag())
	command := j.Line("tune", slices.Concat(each("--with", j.With...), each("--vary", j.Vary...), each("--goal", j.Goal), flags)...)
	return j.simulated(command, func() Page { return j.tuningPage(&tuning) }, func() map[string]any { return tuning.Data(j.Lang) }), nil
}

func (j *job) aim() (aim study.Aim, err error) {
	if len(j.Vary) != 1 || strings.TrimSpace(j.Goal) == "" {
		return aim, problem.Say("tune takes one range and a goal, as in: %s", "tune には、範囲1つと目標が必要です（例：%s）",
			j.Line("tune", "--vary", j.Scene.Encounter.Sheets[len(j.Scene.Encounter.Sheets)-1].Name+".KEY=10..100", "--goal", j.Scene.Party()+"=80%"))
	}
	aim = study.Aim{Goal: j.Goal, GoalPlace: problem.Place{File: "--goal " + j.Goal}, Watch: j.tuningSoFar}
	if aim.With, err = j.variants(); err != nil {
		return aim, err
	}
	for _, variant := range aim.With {
		j.Title += " + " + variant.Name
	}
	axes, err := j.axes()
	if err == nil {
		aim.Axis = axes[0]
	}
	return aim, err
}

// tuningSoFar plans no count, since that depends on what is found.
func (j *job) tuningSoFar(interim study.TuneInterim) {
	p := Progress{Played: interim.Done + interim.Played}
	if interim.Played > 0 {
		figure := j.figureOf(interim.Quantity, interim.Estimate, interim.Played)
		figure.Of, figure.Color = interim.Name, ColorOf(interim.Outcome, 0)
		p.Figures = []Figure{figure}
	}
	if j.For > 0 {
		p.Left = max(0, j.For-time.Since(j.began))
	}
	j.Progress(p)
}

// tuningWords words one tuning.
type tuningWords struct {
	*job
	*study.Tuning
}

func (j *job) tuningPage(t *study.Tuning) Page {
	w, nearest := tuningWords{j, t}, t.Points[t.Nearest]
	played := nearest.Sampled
	played.Interrupted = t.Interrupted
	p := Page{Title: j.Title, Leads: true, Verdicts: w.verdicts(), Sections: []Section{w.neighbours()}}
	if survey := w.survey(); len(survey.Rows) > len(p.Sections[0].Rows) {
		p.Sections = append(p.Sections, survey)
	}
	p.About = j.about(played, j.say("%s played: %s in all, on the same dice at each value", "各値とも同じ出目で、合計 %[2]s回", j.trialsWord(), Grouped(t.Trials)))
	p.Warnings = []string{j.lateComer(t.Goal.Quantity)}
	if nearest.Best != nil {
		p.Sections = append(p.Sections, j.findings(nearest.Best, nearest.Sampled, w.setting(nearest))...)
		p.About = append(p.About, j.say("Each value had its own search, and the intervals do not allow for the luck of those.",
			"探索は値ごとに別々で、信頼区間はその運による差を含みません。"))
	}
	return p
}

func (w tuningWords) setting(p study.TunePoint) string { return w.Key + "=" + p.Values[0].Name }

func (w tuningWords) figure(p study.TunePoint) Figure {
	return w.figureOf(w.Goal.Quantity, p.Estimate, p.Trials)
}

func (w tuningWords) target() string {
	goal := w.Goal
	switch {
	case goal.Cancels:
		value, _ := w.figureOf(goal.Quantity, odds.Estimate{Value: w.Target()}, w.Base.Trials).Texts()
		return value
	case goal.IsChance():
		return number(100*goal.Value, 4) + "%"
	}
	return number(goal.Value, 4)
}

func (w tuningWords) verdicts() []string {
	nearest := w.Points[w.Nearest]
	figure, setting := w.figure(nearest), w.setting(nearest)
	value, within := figure.Texts()
	result := w.say("%s %s (%s), against a goal of %s", "%sは %s（%s）、目標は %s", figure.Name, value, within, w.target())
	if w.Base != nil {
		result = w.say("%s %s (%s), against %s with neither change", "%sは %s（%s）、どちらの変更もなければ %s", figure.Name, value, within, w.target())
	}
	var lead string
	switch {
	case w.Interrupted:
		lead = w.say("Stopped before the answer was found. The nearest so far is %s: %s.", "答えが出る前に中断しました。ここまでで最も近いのは %s です：%s。", setting, result)
	case !w.InRange():
		lead = w.say("The goal is out of range. The nearest is %s: %s.", "この範囲では目標に届きません。最も近いのは %s です：%s。", setting, result)
	case w.IsFlat():
		lead = w.say("Any value in this range may do. The nearest is %s: %s.", "この範囲なら、どの値でもよさそうです。最も近いのは %s です：%s。", setting, result)
	case w.Base != nil:
		lead = w.say("%s comes nearest to cancelling %s: %s.", "%[2]s をいちばんよく打ち消すのは %[1]s です：%[3]s。", setting, strings.Join(w.With, " + "), result)
	default:
		lead = w.say("%s comes nearest to the goal: %s.", "目標に最も近いのは %s です：%s。", setting, result)
	}
	return append([]string{lead}, w.cautions()...)
}

func (w tuningWords) cautions() (lines []string) {
	if w.Interrupted {
		return nil
	}
	if w.IsFlat() {
		return []string{w.say("%s made no sure difference. More fights may show one; or if it belongs to a choice that the tactics never make, add --best SIDE.",
			"%s による差は、はっきり出ていません。試行を増やすか、戦術が選ばない手に関わる値なら --best 陣営 を付けてください。", w.Key)}
	}
	var crossings []string
	for _, at := range w.Crossings() {
		crossings = append(crossings, w.say("between %s and %s", "%s と %s の間", w.Points[at].Values[0].Name, w.Points[at+1].Values[0].Name))
	}
	where := strings.Join(crossings, w.say(", and ", "、"))
	if !w.IsMonotonic() {
		line := w.say("The curve is not monotonic: it both rises and falls, so a value that was not tried may come nearer.",
			"結果が単調ではありません。上がる所と下がる所があるため、試していない値のほうが近いこともあります。")
		if len(crossings) > 1 {
			line += w.say(" It passes the goal %s.", "目標を横切るのは、%sです。", where)
		}
		return []string{line}
	}
	near := w.near()
	switch {
	case w.InRange() && w.Points[w.Nearest].Gap.ExcludesZero():
		return []string{w.say("No value hits the goal itself, which lies %s.", "ちょうど目標になる値はありません。目標は %sにあります。", where)}
	case slices.ContainsFunc(near, func(p study.TunePoint) bool { return p.Place != w.Points[w.Nearest].Place && !p.Gap.ExcludesZero() }):
		return []string{w.say("A value beside it may do as well; more fights would tell.", "隣の値でも同じくらい近い可能性があります。試行を増やすと絞り込めます。")}
	}
	return nil
}

// near lists the answer and its neighbours.
func (w tuningWords) near() []study.TunePoint {
	answer := w.Points[w.Nearest].Place
	return slices.DeleteFunc(slices.Clone(w.Points), func(p study.TunePoint) bool { return p.Place < answer-1 || p.Place > answer+1 })
}

func (w tuningWords) neighbours() Section {
	section := w.table(w.near())
	section.Heading, section.Chart = w.say("The nearest value, and those beside it", "最も近い値と、その前後"), nil
	if w.Base == nil {
		return section
	}
	unit, decimals, change := 1.0, 2, w.say("change", "差")
	if w.Goal.IsChance() {
		unit, decimals, change = 100, 1, w.say("points", "差")
	}
	section.Columns = append(section.Columns, change, w.say("95%% interval", "95%%信頼区間"))
	for i, p := range w.near() {
		section.Rows[i] = append(section.Rows[i], signed(p.Gap.Value, unit, decimals), span(p.Gap, unit, decimals))
	}
	return section
}

func (w tuningWords) survey() Section {
	section := w.table(slices.DeleteFunc(slices.Clone(w.Points), func(p study.TunePoint) bool { return !p.IsSurveyed }))
	section.Heading = w.say("Over the whole range", "範囲全体")
	return section
}

func (w tuningWords) table(points []study.TunePoint) Section {
	series := Series{Name: w.quantityName(w.Goal.Quantity), Color: ColorOf(w.Goal.Outcome, 0)}
	section := Section{Columns: []string{w.Key, series.Name, w.say("95%% interval", "95%%信頼区間"), w.say("trials", "試行")}}
	for _, p := range points {
		mark, _ := markOf(w.figure(p), p.Values[0].Name)
		mark.Example = exampleOf(p.Outcomes, w.Goal.Outcome, w.changesFor([]study.Axis{{Key: w.Key}}, p.Values)...)
		value, within := w.figure(p).Texts()
		series.Marks = append(series.Marks, mark)
		section.Rows = append(section.Rows, []string{mark.Label, value, within, Grouped(p.Trials)})
	}
	section.Chart = Lines{Axis: w.Key, Series: []Series{series}, Chances: w.Goal.IsChance()}
	return section
}
