package report

import (
	"fmt"
	"slices"
	"time"

	"sunaba/core/odds"
	"sunaba/luabind/study"
)

// Progress says how far a simulation or Solve has got.
type Progress struct {
	// Solving says that only States is set, which counts those that Solve has stored.
	Solving bool
	States  int
	// Searching says that Played and Planned count parts of a search for the best play.
	Searching bool
	// Played and Planned count the trials, which in a sweep are those of all the points. Planned is 0 if the
	// time is likely to run out first.
	Played, Planned int
	// Left is the time that the rest will take, or 0 if it is too soon to tell.
	Left time.Duration
	// Figures holds the estimates so far, and Lead is the place of the one to show if there is room for no more.
	// It is empty until a trial has been played. The front end may keep it.
	Figures []Figure
	Lead    int
}

// Figure is an estimate from the trials so far.
type Figure struct {
	Kind FigureKind
	// Of names the variant or the point, or is "". Name words the outcome or other measure.
	Of, Name string
	// Color may be "".
	Color string
	odds.Estimate
	Trials int
}

// FigureKind says what sort of number a Figure is.
type FigureKind int

// The kinds. A Difference is between the chances of a variant and the base.
const (
	Chance FigureKind = iota
	Difference
	Mean
)

// Texts writes the value and its interval, with the decimals that the trials bear out.
func (f Figure) Texts() (value, within string) {
	decimals := decimalsFor(f.Trials)
	switch f.Kind {
	case Difference:
		return signed(f.Value, 100, decimals), span(f.Estimate, 100, decimals)
	case Mean:
		return fmt.Sprintf("%.2f", f.Value), fmt.Sprintf("%.2f – %.2f", f.Low, f.High)
	}
	return percent(f.Value, decimals), interval(f.Estimate, decimals)
}

// watch makes the Watch of one run. figures is called only once there are trials.
func (j *job) watch(figures func(odds.Interim) (all []Figure, lead int)) func(odds.Interim) {
	var pace forecast
	return func(interim odds.Interim) {
		elapsed := time.Since(j.began)
		pace.observe(interim.Played, elapsed)
		p := Progress{Played: interim.Played, Planned: interim.Planned, Left: pace.left(interim.Planned)}
		if interim.Played > 0 {
			p.Figures, p.Lead = figures(interim)
		}
		if j.For > 0 {
			p.endAfter(j.For, elapsed)
		}
		j.Progress(p)
	}
}

// endAfter allows for a limit on time, unless the planned trials will be played within it.
func (p *Progress) endAfter(limit, elapsed time.Duration) {
	if p.Played == p.Planned || p.Left > 0 && elapsed+p.Left < limit {
		return
	}
	p.Planned, p.Left = 0, max(0, limit-elapsed)
}

// sweepWatcher turns the interims of a sweep into its progress.
type sweepWatcher struct {
	*job
	axes  []study.Axis
	pace  sweepForecast
	shown study.Quantity
	// figures has one for each point that has had a trial, in the order of play.
	figures []Figure
	lead    int
}

func (j *job) watchSweep(axes []study.Axis, shown study.Quantity) func(study.SweepInterim) {
	return (&sweepWatcher{job: j, axes: axes, shown: shown}).watch
}

func (w *sweepWatcher) watch(interim study.SweepInterim) {
	elapsed := time.Since(w.began)
	w.pace.observe(interim, elapsed)
	if interim.Played > 0 {
		w.figures = w.figures[:interim.Done]
		for i, summary := range interim.Fights {
			w.figures = append(w.figures, w.figure(interim.Values[i], summary, interim.Played))
		}
		w.lead = interim.Done + len(interim.Fights)/2
	}
	p := Progress{Figures: slices.Clone(w.figures), Lead: w.lead, Left: w.pace.left(interim)}
	for _, done := range w.figures[:interim.Done] {
		p.Played += done.Trials
	}
	p.Planned = p.Played + (interim.Points-interim.Done)*interim.Planned
	p.Played += len(interim.Values) * interim.Played
	// The first points decide how many trials the rest get, and from then on the time is no limit.
	if w.For > 0 && interim.Done == 0 {
		p.endAfter(w.For, elapsed)
	}
	w.Progress(p)
}

func (w *sweepWatcher) figure(values []study.Variant, summary odds.Summary, trials int) Figure {
	figure := w.figureOf(w.shown, estimateAt(summary, w.shown), trials)
	figure.Of, figure.Color = study.NameOf(w.axes, values), ColorOf(w.shown.Outcome, 0)
	return figure
}
