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
	place, slope := t.firstGuess()
	for i := 0; i < len(stages) && slope != 0; i++ {
		var err error
		if place, err = t.approach(place, slope, stages[i]); err != nil {
			return err
		}
	}
	return t.settle(place)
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

// nearestOf takes places that have been tried.
func (t *tuner) nearestOf(places []int) int {
	return slices.MinFunc(places, func(a, b int) int { return cmp.Compare(math.Abs(t.tried[a].Gap.Value), math.Abs(t.tried[b].Gap.Value)) })
}

// firstGuess draws a line through the first two places on either side of the goal, or else through the ends. slope is
// that of the line, or 0 if no line will do.
func (t *tuner) firstGuess() (place int, slope float64) {
	t.list()
	from, to := t.Points[0], t.Points[len(t.Points)-1]
	if crossings := t.Crossings(); crossings != nil {
		from, to = t.Points[crossings[0]], t.Points[crossings[0]+1]
	} else if !t.IsMonotonic() || from.Gap.Value == to.Gap.Value {
		return t.nearestOf(t.surveyed), 0
	}
	slope = (to.Gap.Value - from.Gap.Value) / float64(to.Place-from.Place)
	if slope == 0 {
		return from.Place, 0
	}
	return t.within(float64(from.Place) - from.Gap.Value/slope), slope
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
func (t *tuner) settle(place int) error {
	const mostMoves = 8
	for moves := 0; ; moves++ {
		t.answer = place
		around := slices.Compact([]int{place, t.within(float64(place - 1)), t.within(float64(place + 1))})
		for _, other := range around {
			if _, err := t.at(other, t.config.Trials); err != nil {
				return err
			}
		}
		if place = t.nearestOf(around); place == t.answer || moves == mostMoves {
			return nil
		}
	}
}
