package study

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Aim asks for the value of an axis that comes nearest to a goal.
type Aim struct {
	Axis Axis
	// Goal is as a user wrote it at GoalPlace: NAME=VALUE, where the name is as for Scene.Find, or only the value.
	// The value is a number, a percentage or "even".
	Goal      string
	GoalPlace problem.Place
	// With is applied before the axis. The goal "even" then cancels it.
	With []Variant
	// Watch, if not nil, takes the place of the Watch of the odds.Config.
	Watch func(TuneInterim)
}

// TuneInterim is how far the value that is being tried has got.
type TuneInterim struct {
	// Name is KEY=VALUE.
	Name string
	Quantity
	// Estimate is from the Played trials of this value. Done counts the trials before those.
	Estimate     odds.Estimate
	Played, Done int
}

// Tune finds the value that comes nearest to a goal. The answer and its neighbours get config.Trials, and the values on the way
// fewer, all on the same dice. A Precision or a Deadline only decides that number of trials.
func (s Scene) Tune(aim Aim, config odds.Config) (Tuning, error) {
	varied, base, goal, err := s.readGoal(aim.Goal, aim.GoalPlace, changesOf(aim.With))
	if err != nil {
		return Tuning{}, err
	}
	t := &tuner{Tuning: Tuning{Key: aim.Axis.Key, Goal: goal, scene: varied}, Aim: aim, base: base, config: config}
	t.tried, t.adapted = map[int]TunePoint{}, map[int]adaptedScene{}
	if err = t.prepare(); err == nil {
		err = t.search()
	}
	if t.Interrupted = errors.Is(err, problem.ErrInterrupted) && len(t.tried) > 0; t.Interrupted {
		t.answer, err = t.nearestOf(slices.Sorted(maps.Keys(t.tried))), nil
	}
	if err != nil {
		return Tuning{}, err
	}
	t.list()
	t.Planned = t.config.Trials
	t.Nearest = slices.IndexFunc(t.Points, func(p TunePoint) bool { return p.Place == t.answer })
	return t.Tuning, t.playUsual()
}

// tuner knows values by their places on the axis.
type tuner struct {
	Tuning
	Aim
	base   Scene
	config odds.Config
	// tried holds the result at each place that has the most trials.
	tried    map[int]TunePoint
	adapted  map[int]adaptedScene
	surveyed []int
	answer   int
}

// adaptedScene has any best side playing what it has found.
type adaptedScene struct {
	Scene
	found *Adaptation
}

// basePlace stands for the scene without the variants.
const basePlace = -1

func (t *tuner) list() {
	t.Points = nil
	for _, place := range slices.Sorted(maps.Keys(t.tried)) {
		point := t.tried[place]
		point.IsSurveyed = slices.Contains(t.surveyed, place)
		t.Points = append(t.Points, point)
	}
}

func (t *tuner) last() int { return len(t.Axis.Values) - 1 }

// prepare finds a bad value before any fight is played, and settles the number of trials.
func (t *tuner) prepare() error {
	t.config.Shared = cmp.Or(t.config.Shared, new(odds.SharedCache))
	for _, place := range []int{0, t.last()} {
		varied, err := t.scene.Vary(t.Axis.Values[place].Changes...)
		if err != nil {
			return err
		}
		varied.expectIn(t.config.Shared)
	}
	if t.Tuning.Goal.Cancels {
		t.base.expectIn(t.config.Shared)
	}
	t.config = withEnoughTrials(t.config)
	if t.config.Deadline.IsZero() {
		return nil
	}
	// A whole search plays about five times the trials of its answer, and plays them faster than these first ones.
	const parts, times = 10, 2
	allowed, middle := time.Until(t.config.Deadline), t.last()/2
	t.config.Deadline = time.Time{}
	if _, err := t.sceneAt(middle); err != nil {
		return err
	}
	config := t.config
	config.Deadline = time.Now().Add(allowed / parts)
	point, err := t.play(middle, config)
	t.config.Trials = min(t.config.Trials, times*point.Trials)
	t.Trials, t.Base = 0, nil
	return err
}

func (t *tuner) sceneAt(place int) (_ adaptedScene, err error) {
	if known, ok := t.adapted[place]; ok {
		return known, nil
	}
	at := adaptedScene{Scene: t.base}
	if place != basePlace {
		at.Scene, err = t.scene.Vary(t.Axis.Values[place].Changes...)
	}
	if err == nil {
		at.Scene, at.found, err = at.Adapted(t.config)
	}
	if err == nil && at.found != nil && at.found.Interrupted {
		err = problem.ErrInterrupted
	}
	if err == nil {
		t.adapted[place] = at
	}
	return at, err
}

// play plays a value, and for a goal that Cancels plays the base beside it.
func (t *tuner) play(place int, config odds.Config) (TunePoint, error) {
	goal, values := t.Tuning.Goal, t.Axis.Values[place:place+1]
	at, err := t.sceneAt(place)
	if err != nil {
		return TunePoint{}, atPoint(err, [][]Variant{values})
	}
	scenes := []Scene{at.Scene}
	if goal.Cancels {
		base, err := t.sceneAt(basePlace)
		if err != nil {
			return TunePoint{}, err
		}
		scenes = []Scene{base.Scene, at.Scene}
	}
	config.Watch = t.watching(values[0])
	first, others, err := playAll(scenes, config)
	if trial, ok := errors.AsType[*odds.TrialError](err); ok && trial.Variant == len(scenes)-1 {
		return TunePoint{}, atPoint(err, [][]Variant{values, values})
	} else if err != nil {
		return TunePoint{}, err
	} else if first.Interrupted {
		return TunePoint{}, problem.ErrInterrupted
	}
	t.Trials += len(scenes) * first.Trials
	p := TunePoint{Point: Point{values, first, at.found}, Place: place}
	if goal.Cancels {
		p.Sampled = others[0].Sampled
		p.Gap, _ = goal.In(others[0].Difference)
		if t.Base == nil || first.Trials > t.Base.Trials {
			t.Base = &first
		}
	}
	p.Estimate, _ = goal.In(p.Summary)
	if !goal.Cancels {
		p.Gap = odds.Estimate{Value: p.Estimate.Value - goal.Value, Low: p.Estimate.Low - goal.Value, High: p.Estimate.High - goal.Value}
	}
	return p, t.GoalPlace.Wrap(cmp.Or(goal.Check(first.Summary), goal.Check(p.Summary)))
}

func (t *tuner) watching(value Variant) func(odds.Interim) {
	if t.Watch == nil {
		return nil
	}
	now := TuneInterim{Name: t.Key + "=" + value.Name, Quantity: t.Tuning.Goal.Quantity, Done: t.Trials}
	return func(interim odds.Interim) {
		if now.Played = interim.Played; now.Played > 0 {
			now.Estimate, _ = now.In(interim.Fights[len(interim.Fights)-1])
		}
		t.Watch(now)
	}
}

// playUsual plays the answer's trials again with the ordinary tactics, if its side has adapted.
func (t *tuner) playUsual() error {
	nearest := t.Points[t.Nearest]
	if nearest.Best == nil {
		return nil
	}
	varied, err := t.scene.Vary(nearest.Values[0].Changes...)
	if err == nil {
		nearest.Best.Usual, err = varied.play(forUsualPlay(t.config, nearest.Trials))
	}
	return err
}
