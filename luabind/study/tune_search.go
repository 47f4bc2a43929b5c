package study

import (
	"cmp"
	"math"
	"slices"
)

// search looks over the whole axis with few trials, and then closes in on the goal with more and more.
func (t *tuner) search() error {
	const fewest = 100
	all, surveyed := t.config.Trials, 9
	few := max(all/16, min(all, fewest))
	stages := []int{few, max(all/4, few), all}
	if t.scene.Best != nil {
		// Each value costs a search, beside which its trials are nothing.
		surveyed, stages = 5, stages[2:]
	}
	for i := range surveyed {
		t.surveyed = append(t.surveyed, (i*t.last()+(surveyed-1)/2)/(surveyed-1))
	}
	t.surveyed = slices.Compact(t.surveyed)
	for _, place := range t.surveyed {
		if _, err := t.at(place, stages[0]); err != nil {
			return err
		}
	}
	var answers []int
	for _, g := range t.guesses() {
		var err error
		for i := 0; i < len(stages) && g.slope != 0 && err == nil; i++ {
			g.place, err = t.approach(g.place, g.slope, stages[i])
		}
		if err == nil {
			g.place, err = t.settle(g.place)
		}
		if err != nil {
			return err
		}
		answers = append(answers, g.place)
	}
	t.answer = t.nearestOf(answers)
	return nil
}

// at gives the result at a place, from at least so many trials.
func (t *tuner) at(place, trials int) (TunePoint, error) {
	if t.tried[place].Trials >= trials {
		return t.tried[place], nil
	}
	config := t.config
	config.Trials = trials
	point, err := t.play(place, config)
	if err == nil {
		t.tried[place] = point
	}
	return point, err
}

// nearestOf takes places that have been tried. Of two that are as near, it picks the one that is known better.
func (t *tuner) nearestOf(places []int) int {
	return slices.MinFunc(places, func(a, b int) int {
		first, second := t.tried[a].Gap, t.tried[b].Gap
		return cmp.Or(cmp.Compare(math.Abs(first.Value), math.Abs(second.Value)), cmp.Compare(first.Margin(), second.Margin()))
	})
}

// guess is a place to begin from. slope is that of the curve there, or 0 if it tells nothing.
type guess struct {
	place int
	slope float64
}

// guesses draws a line through the first two surveyed places on either side of the goal, or else through the ends. For a
// curve that is not monotonic, it tries the other such pairs too, and the place that is nearest so far.
func (t *tuner) guesses() (all []guess) {
	const mostCrossings = 3
	t.list()
	crossings, nearest := t.Crossings(), guess{place: t.nearestOf(t.surveyed)}
	for _, at := range crossings[:min(len(crossings), mostCrossings)] {
		all = append(all, t.lineThrough(t.Points[at], t.Points[at+1]))
	}
	switch {
	case !t.IsMonotonic():
		return append(all, nearest)
	case all != nil:
		return all[:1]
	}
	if line := t.lineThrough(t.Points[0], t.Points[len(t.Points)-1]); line.slope != 0 {
		return []guess{line}
	}
	return []guess{nearest}
}

func (t *tuner) lineThrough(from, to TunePoint) guess {
	if from.Gap.Value == to.Gap.Value {
		return guess{place: from.Place}
	}
	slope := (to.Gap.Value - from.Gap.Value) / float64(to.Place-from.Place)
	return guess{t.within(float64(from.Place) - from.Gap.Value/slope), slope}
}

func (t *tuner) within(place float64) int {
	return int(math.Round(min(max(place, 0), float64(t.last()))))
}

// approach strides from a place until it has passed the goal, and then halves the stretch that holds the goal. With fewer
// than all the trials, it stops at any place that those cannot tell from the goal.
func (t *tuner) approach(place int, slope float64, trials int) (int, error) {
	willDo := func(p TunePoint) bool { return trials < t.config.Trials && !p.Gap.ExcludesZero() }
	near, err := t.at(place, trials)
	far, stride := near, max(1, math.Abs(near.Gap.Value/slope))
	if t.isAbove(near) == (slope > 0) {
		stride = -stride
	}
	for err == nil && !willDo(far) && t.isAbove(far) == t.isAbove(near) {
		next := t.within(float64(far.Place) + stride)
		if next == far.Place {
			return next, nil
		}
		near, stride = far, 2*stride
		far, err = t.at(next, trials)
	}
	for err == nil && !willDo(far) && !willDo(near) && max(far.Place-near.Place, near.Place-far.Place) > 1 {
		var middle TunePoint
		if middle, err = t.at((near.Place+far.Place)/2, trials); t.isAbove(middle) == t.isAbove(near) {
			near = middle
		} else {
			far = middle
		}
	}
	return t.nearestOf([]int{near.Place, far.Place}), err
}

// settle gives a place and its neighbours all the trials, and moves on to a neighbour for as long as that is nearer.
func (t *tuner) settle(place int) (int, error) {
	const mostMoves = 8
	for moves := 0; ; moves++ {
		around := []int{place, t.within(float64(place - 1)), t.within(float64(place + 1))}
		for _, other := range around {
			if _, err := t.at(other, t.config.Trials); err != nil {
				return place, err
			}
		}
		nearest := t.nearestOf(around)
		if nearest == place || moves == mostMoves {
			return place, nil
		}
		place = nearest
	}
}
