package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"sunaba/core/internal/stepcache"
	"sunaba/core/odds/internal/condition"
)

// A race tells of one condition at a time. Changing a single answer in a trial tells a little of every condition that held
// there, so many such deviations show where an answer gains, even if that is seldom.

// deviation is another answer at one choice, which changed the outcome. Its gain stands for the others that were not tried too.
type deviation struct {
	condition.Sample
	// given is the place of the plan's answer, and place that of the other.
	given, place int
}

// deviate plays a trial by the plan, and again with each of a few single answers changed.
func (w *worker) deviate(trial uint64, p plan) (found []deviation, err error) {
	const tries = 8
	type turning struct{ choice, place int }
	var log []met
	base, err := w.play(trial, func(c *stepcache.Choice, moment stepcache.Moment) int {
		place := p.Choose(c, moment)
		log = append(log[:moment.Earlier], met{condition.Sample{Choice: c}, place})
		return place
	})
	if err != nil || base.stalled {
		return nil, err
	}
	var turnings []turning
	for i, m := range log {
		for _, place := range placesToTry(m.Choice, m.place) {
			turnings = append(turnings, turning{i, place})
		}
	}
	tried := min(tries, len(turnings))
	var words []int32
	for _, i := range rand.New(rand.NewPCG(trial, 0)).Perm(len(turnings))[:tried] {
		t, choice := turnings[i], log[turnings[i].choice].Choice
		own, err := w.play(trial, func(c *stepcache.Choice, moment stepcache.Moment) int {
			if moment.Earlier != t.choice {
				return p.Choose(c, moment)
			}
			words = moment.AppendTo(words[:0])
			return t.place
		})
		if err != nil {
			return nil, tryingError(err, []*rule{arm{topic{choice.Unit, choice.Question}, choice.Options[t.place]}.rule()})
		}
		if own.won == base.won {
			continue
		}
		gain := float64(len(turnings)) / float64(tried)
		if base.won {
			gain = -gain
		}
		sample := condition.Sample{Choice: choice, Moment: stepcache.MomentOf(slices.Clone(words)), Gain: gain}
		found = append(found, deviation{sample, log[t.choice].place, t.place})
	}
	return found, nil
}

// proposeFitted spends so many steps on deviations, and proposes each answer under the conditions in which it gained most.
func (p *proposer) proposeFitted(steps int) error {
	const mostDeviations, mostFitted = 100_000, 60
	play := func(w *worker, trial uint64) ([]deviation, error) { return w.deviate(trial, p.plan) }
	err := spend(&p.arena, steps, play, func(trials [][]deviation) bool {
		p.deviations = append(p.deviations, slices.Concat(trials...)...)
		return len(p.deviations) < mostDeviations
	})
	p.deviations = p.deviations[max(0, len(p.deviations)-mostDeviations):]
	var arms []arm
	samples := map[arm][]condition.Sample{}
	for _, d := range p.deviations {
		for _, a := range p.armsOf(d.Choice, d.place) {
			if samples[a] == nil {
				arms = append(arms, a)
			}
			samples[a] = append(samples[a], d.Sample)
		}
	}
	type fitted struct {
		arm
		condition.Fit
	}
	var all []fitted
	for _, a := range arms {
		if err != nil || p.stop() {
			break
		}
		for _, fit := range p.fitter(a.unit).Fits(samples[a]) {
			all = append(all, fitted{a, fit})
		}
	}
	slices.SortStableFunc(all, func(a, b fitted) int { return cmp.Compare(b.Score, a.Score) })
	for _, f := range all[:min(len(all), mostFitted)] {
		if c := adding(f.rule(f.When...)); f.Score > 0 && p.seen.footprint(c, p.plan) == 0 {
			p.proposeUnseen(c, fittedPromise)
		} else if f.Score > 0 {
			p.propose(c, fittedPromise)
		}
	}
	return err
}

// keepDeviations drops those that no longer tell of the plan, now that a change has gained so much. After a small
// change, that is only those at which the plan now gives another answer.
func (s *searcher) keepDeviations(gained float64) {
	s.deviations = slices.DeleteFunc(s.deviations, func(d deviation) bool {
		return gained > largeGain || s.plan.Choose(d.Choice, d.Moment) != d.given
	})
}
