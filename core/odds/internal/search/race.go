package search

import (
	"cmp"
	"math"
	"slices"

	"sunaba/core/internal/stepcache"
)

// tally compares a changed plan with the plan, on the same dice.
type tally struct {
	trials int
	// parted counts the trials in which some answer differed. Of those, only the changed plan won gains, and only the plan won losses.
	parted, gains, losses int
}

func (t tally) mean() float64 { return float64(t.gains-t.losses) / float64(max(1, t.trials)) }

// spread is the standard error of the mean. It allows for one more trial that differs, if any could have.
func (t tally) spread() float64 {
	n := float64(max(1, t.trials))
	return math.Sqrt(float64(t.gains+t.losses+min(1, t.parted))-n*t.mean()*t.mean()) / n
}

// bound is so many standard errors above the mean.
func (t tally) bound(errors float64) float64 { return t.mean() + errors*t.spread() }

// runner is a change that is being tried.
type runner struct {
	change
	tally
	plan    plan
	stalled bool
}

// heat is what came of one trial.
type heat struct {
	base result
	// parted has the runners that answered otherwise.
	parted []partedRun
}

type partedRun struct {
	runner *runner
	result
}

// field is some runners, listed by the questions on which they may differ from the plan.
type field struct {
	plan       plan
	runners    []*runner
	byQuestion map[string][]int
}

func newField(p plan, runners []*runner) field {
	f := field{p, runners, map[string][]int{}}
	for i, r := range runners {
		for _, changed := range r.rules() {
			if listed := f.byQuestion[changed.question]; len(listed) == 0 || listed[len(listed)-1] != i {
				f.byQuestion[changed.question] = append(listed, i)
			}
		}
	}
	return f
}

// play plays a trial by the plan, and again for each runner that would have given some other answer in it.
func (f field) play(w *worker, trial uint64) (h heat, err error) {
	parts := make([]bool, len(f.runners))
	h.base, err = w.play(trial, func(c *stepcache.Choice, moment stepcache.Moment) int {
		place := f.plan.Choose(c, moment)
		for _, i := range f.byQuestion[c.Question] {
			parts[i] = parts[i] || f.runners[i].plan.Choose(c, moment) != place
		}
		return place
	})
	for i, r := range f.runners {
		if !parts[i] || r.stalled || err != nil {
			continue
		}
		run := partedRun{runner: r}
		if run.result, err = w.play(trial, r.plan.Choose); err != nil {
			return h, tryingError(err, r.rules())
		}
		h.parted = append(h.parted, run)
	}
	return h, err
}

// run adds about so many steps of trials to the runners' tallies. It ends sooner if goOn, which may be nil, returns false.
func (s *searcher) run(runners []*runner, steps int, goOn func() bool) error {
	return spend(&s.arena, steps, newField(s.plan, runners).play, func(heats []heat) bool {
		for _, r := range runners {
			r.trials += len(heats)
		}
		for _, h := range heats {
			s.noteBase(h.base)
			for _, run := range h.parted {
				run.runner.add(h.base, run.result)
			}
		}
		return goOn == nil || goOn()
	})
}

func (r *runner) add(base, own result) {
	r.parted++
	r.stalled = r.stalled || own.stalled && !base.stalled
	if own.won && !base.won {
		r.gains++
	} else if base.won && !own.won {
		r.losses++
	}
}

func (s *searcher) runnersOf(changes []change) (runners []*runner) {
	for _, c := range changes {
		if changed, ok := c.on(s.plan); ok {
			runners = append(runners, &runner{change: c, plan: changed})
		}
	}
	return runners
}

// A change is given up once it lies hopeless standard errors below the least gain.
const hopeless = 2.5

// A race has rounds of equal cost, and each keeps one runner in cut.
const cut, finalists = 3, 6

// roomFor is how many runners a race of so many fights takes. Few trials for many runners do better than many
// for few, since a great gain is rare and shows quickly.
func roomFor(fights int) int {
	const trialsEach, fewestRunners = 35, 12
	return max(fights/trialsEach, fewestRunners)
}

func roundsFor(runners int) (rounds int) {
	for rounds = 1; runners > finalists; rounds++ {
		runners /= cut
	}
	return rounds
}

// race returns the runners that did best, with the best first.
func (s *searcher) race(changes []change, steps int) ([]*runner, error) {
	runners := s.runnersOf(changes)
	for rounds := roundsFor(len(runners)); rounds > 0 && len(runners) > 0; rounds-- {
		began := s.spent
		if err := s.run(runners, steps/rounds, nil); err != nil {
			return nil, err
		}
		steps -= s.spent - began
		for _, r := range runners {
			s.remember(r)
		}
		runners = survivors(runners, max(finalists, len(runners)/cut))
	}
	slices.SortStableFunc(runners, func(a, b *runner) int { return cmp.Compare(b.merit(), a.merit()) })
	return runners, nil
}

// merit takes a little off the gain for each condition, so that of two ideas that do alike the simpler is taken.
func (r *runner) merit() float64 {
	const conditionCost = 0.02
	conditions := 0
	if r.added != nil {
		for _, added := range r.added.rules {
			conditions += 1 + len(added.when)
		}
	}
	return r.mean() * (1 - conditionCost*float64(conditions))
}

// survivors keeps the most promising runners, but not too many on one topic, since only one of those is likely to be taken.
func survivors(runners []*runner, room int) (kept []*runner) {
	slices.SortStableFunc(runners, func(a, b *runner) int { return cmp.Compare(b.merit()+b.spread(), a.merit()+a.spread()) })
	counts := map[topic]int{}
	for _, r := range runners {
		on := r.rules()[0].topic
		if len(kept) < room && counts[on] <= room/2 && !r.stalled && r.bound(hopeless) > leastGain {
			counts[on]++
			kept = append(kept, r)
		}
	}
	return kept
}

// confirm tries a change on fresh dice, since the winner of a race was partly lucky. It stops once the verdict is clear.
func (s *searcher) confirm(c change, steps int) (passed *runner, err error) {
	const clear = 3.5
	enough := 1.0
	if c.dropped != nil {
		// What it drops has been confirmed before.
		enough = 1.75
	}
	runners := s.runnersOf([]change{c})
	if runners == nil {
		return nil, nil
	}
	r := runners[0]
	err = s.run(runners, steps, func() bool {
		const fewestTrials = 100
		isClear := r.trials >= fewestTrials && (r.bound(-clear) > leastGain || r.bound(hopeless) < leastGain)
		return !isClear && !r.stalled
	})
	if err != nil || r.stalled || r.bound(-enough) <= 0 || r.mean() < leastGain {
		return nil, err
	}
	return r, nil
}
