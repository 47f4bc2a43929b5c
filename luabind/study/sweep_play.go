package study

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"sunaba/core/odds"
	"sunaba/core/problem"
)

// mostTogether is the most points of a sweep that are played side by side. Each holds rules and a cache meanwhile.
const mostTogether = 12

// SweepInterim is how far the points that are being played have got.
type SweepInterim struct {
	odds.Interim
	// Values gives the point of each of the Fights. It is the same until those points are done.
	Values [][]Variant
	// Done counts the points that were played before these, and Points all those of the sweep.
	Done, Points int
}

// Sweep plays every point on the same dice. Progress counts the trials of all the points together.
//
// With a Deadline, every point gets the same number of trials, which is about as many as the time allows. A
// Precision then only lowers that number to one that is enough for any chance.
func (s Scene) Sweep(axes []Axis, config odds.Config) (Sweep, error) {
	return s.WatchSweep(axes, config, nil)
}

// WatchSweep is Sweep with a function that takes the place of config.Watch, and is also told the points.
func (s Scene) WatchSweep(axes []Axis, config odds.Config, watch func(SweepInterim)) (Sweep, error) {
	sweep := Sweep{scene: s, Axes: axes}
	points, err := s.pointsOf(axes)
	if err != nil {
		return sweep, err
	}
	w := sweeper{scene: s, points: points, config: config, watch: watch, results: map[int]odds.Sampled{}}
	w.shareCache()
	if s.Best != nil {
		err = w.searchAll(axes)
	}
	if !w.config.Deadline.IsZero() && err == nil {
		err = w.setPace(spreadOver(axes))
	}
	for i := 0; i < len(w.points) && err == nil && !w.interrupted; i++ {
		if _, isPlayed := w.results[i]; !isPlayed {
			err = w.play([]int{i}, w.config)
		}
	}
	sweep.Interrupted = w.interrupted || w.searchStopped
	for i, values := range points {
		sampled, isPlayed := w.results[i]
		if !isPlayed || err != nil {
			break
		}
		if !config.Deadline.IsZero() && config.Precision > 0 && !sampled.Interrupted {
			sampled.Imprecise = slices.ContainsFunc(sampled.Outcomes, func(o odds.Outcome) bool { return o.P.Margin() > config.Precision })
		}
		sweep.Points = append(sweep.Points, Point{values, sampled, w.found[i]})
		err = w.playUsual(i)
	}
	return sweep, err
}

// sweeper plays the points of a sweep, which it knows by their places in points.
type sweeper struct {
	scene       Scene
	points      [][]Variant
	config      odds.Config
	watch       func(SweepInterim)
	results     map[int]odds.Sampled
	interrupted bool
	// found holds what the scene's best side has found at each point. searchStopped says that points lacks some of the sweep's.
	found         map[int]*Adaptation
	searchStopped bool
}

// briefTrials is the most trials of a point once the user has stopped the sweep.
const briefTrials = 300

// searchAll lets the side adapt to each point separately. If it is stopped, it keeps the points whose searches were whole,
// or else the first.
func (w *sweeper) searchAll(axes []Axis) error {
	began := time.Now()
	var scenes []Scene
	var names []string
	for _, values := range w.points {
		varied, err := w.scene.Vary(changesOf(values)...)
		if err != nil {
			return atPoint(err, [][]Variant{values})
		}
		scenes, names = append(scenes, varied), append(names, NameOf(axes, values))
	}
	found, err := search(scenes, names, w.config)
	if fault, ok := errors.AsType[*SearchError](err); ok {
		return atPoint(err, w.points[fault.Fight:])
	}
	w.found = maps.Collect(slices.All(found))
	if found[len(found)-1].Interrupted {
		w.points, w.searchStopped = w.points[:len(found)], true
		w.config = briefConfig(w.config)
	}
	if !w.config.Deadline.IsZero() {
		w.config.Deadline = w.config.Deadline.Add(time.Since(began))
	}
	return nil
}

func briefConfig(config odds.Config) odds.Config {
	config.Trials = min(config.Trials, briefTrials)
	config.Precision, config.Deadline, config.Stop = 0, time.Time{}, nil
	return config
}

// NameOf names a point by its settings.
func NameOf(axes []Axis, values []Variant) string {
	var settings []string
	for i, value := range values {
		settings = append(settings, axes[i].Key+"="+value.Name)
	}
	return strings.Join(settings, " ")
}

// playUsual plays a point's trials again with the ordinary tactics, if its side has adapted.
func (w *sweeper) playUsual(place int) error {
	best := w.found[place]
	if best == nil {
		return nil
	}
	config := forUsualPlay(w.config, w.results[place].Trials)
	if !config.Deadline.IsZero() {
		config = briefConfig(config)
	}
	varied, err := w.scene.Vary(changesOf(w.points[place])...)
	if err == nil {
		best.Usual, err = varied.play(config)
	}
	if err != nil {
		return atPoint(err, w.points[place:place+1])
	}
	return nil
}

// shareCache has the points share one cache. The first and the last differ along every axis, so they show it
// what to keep apart.
func (w *sweeper) shareCache() {
	w.config.Shared = cmp.Or(w.config.Shared, new(odds.SharedCache))
	for _, values := range [][]Variant{w.points[0], w.points[len(w.points)-1]} {
		// A point that cannot start says so when its turn comes.
		if varied, err := w.scene.Vary(changesOf(values)...); err == nil {
			varied.expectIn(w.config.Shared)
		}
	}
}

// spreadOver picks the points that stand for all: every one of a small sweep, or else some from the first to
// the last, evenly along each axis.
func spreadOver(axes []Axis) (places []int) {
	count := 1
	for _, axis := range axes {
		count *= len(axis.Values)
	}
	for i := range min(count, mostTogether) {
		place := 0
		for _, axis := range axes {
			along := float64(i) / (mostTogether - 1)
			place = place*len(axis.Values) + int(math.Round(along*float64(len(axis.Values)-1)))
		}
		if count <= mostTogether {
			place = i
		}
		places = append(places, place)
	}
	return slices.Compact(places)
}

// withEnoughTrials puts a number of trials in place of a Precision. No 95% interval of a chance reaches further than 1/√trials.
func withEnoughTrials(config odds.Config) odds.Config {
	if config.Precision > 0 {
		config.Trials = int(min(float64(config.Trials), math.Round(1/(config.Precision*config.Precision))))
		config.Precision = 0
	}
	return config
}

// setPace plays some points for their share of the time. The rest are to have as many trials as those got.
func (w *sweeper) setPace(places []int) error {
	w.config = withEnoughTrials(w.config)
	config := w.config
	share := time.Until(config.Deadline) / time.Duration(len(w.points)) * time.Duration(len(places))
	config.Deadline = time.Now().Add(share)
	err := w.play(places, config)
	w.config.Trials, w.config.Deadline = w.results[places[0]].Trials, time.Time{}
	return err
}

// play plays some points side by side, so that all get the same trials.
func (w *sweeper) play(places []int, config odds.Config) error {
	var scenes []Scene
	var values [][]Variant
	for _, place := range places {
		varied, err := w.scene.Vary(changesOf(w.points[place])...)
		if err == nil {
			varied, err = varied.following(w.found[place])
		}
		if err != nil {
			return err
		}
		scenes = append(scenes, varied)
		values = append(values, w.points[place])
	}
	base, others, err := playAll(scenes, w.reporting(config, values))
	w.interrupted = base.Interrupted || errors.Is(err, problem.ErrInterrupted)
	// A point with fewer trials than the rest would mislead, unless it is among the first.
	if w.interrupted && len(w.results) > 0 {
		return nil
	}
	if err != nil {
		return atPoint(err, values)
	}
	w.results[places[0]] = base
	for i, other := range others {
		w.results[places[i+1]] = other.Sampled
	}
	return nil
}

// reporting makes a run of some points report its progress as a part of the sweep.
func (w *sweeper) reporting(config odds.Config, values [][]Variant) odds.Config {
	done, points := len(w.results), len(w.points)
	if progress := config.Progress; progress != nil {
		config.Progress = func(played, planned int) { progress(done*planned+len(values)*played, points*planned) }
	}
	if w.watch != nil {
		config.Watch = func(interim odds.Interim) { w.watch(SweepInterim{interim, values, done, points}) }
	}
	return config
}

// atPoint says which of the points that were played together met an error.
func atPoint(err error, values [][]Variant) error {
	failed := values[0]
	if trial := (*odds.TrialError)(nil); errors.As(err, &trial) {
		failed = values[trial.Variant]
		trial.Variant = 0
	}
	return &PointError{Point{Values: failed}, err}
}
