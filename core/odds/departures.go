package odds

import (
	"cmp"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds/internal/condition"
	"sunaba/core/odds/internal/solver"
	"sunaba/core/policy"
)

// Departure sums up the choices at which the best play gives one answer, and the usual play another.
type Departure struct {
	// The rule's first condition is the usual answer. Any others say roughly where the best play departs from it.
	policy.Rule
	// Cost is the chance of winning that the usual play loses there. The costs add up to all that it loses, unless it
	// leaves some fights unfinished.
	Cost float64
	// Share is the part of the times that the usual answer is given, and the other is on offer, at which the other is the best.
	Share float64
	// Fit is the part of the most that this answer could gain which it gains by keeping to the rule's conditions.
	Fit float64
}

type departureKey struct {
	unit        fight.UnitID
	question    string
	usual, best fight.Value
}

// departures lists them with the most costly first.
func departures(f *fight.Fight, side string, met []solver.Met) ([]Departure, error) {
	// A loss below leastLoss is rounding. One below leastCost in all is not worth a reader's time.
	const leastLoss, leastCost = 1e-10, 1e-6
	var all []Departure
	places, settings := map[departureKey]int{}, map[departureKey]*condition.Setting{}
	for _, m := range met {
		c := m.Choice
		highest := slices.Max(m.Chances)
		loss := highest - m.Chances[c.Usual]
		if loss < leastLoss {
			continue
		}
		best := slices.IndexFunc(m.Chances, func(chance float64) bool { return chance > highest-leastLoss/2 })
		key := departureKey{c.Unit, c.Question, c.Options[c.Usual], c.Options[best]}
		if settings[key] == nil {
			places[key], settings[key] = len(all), &condition.Setting{}
			usual := condition.On("", key.usual).Condition
			all = append(all, Departure{Rule: policy.Rule{Unit: c.Unit, Question: c.Question, When: []policy.Condition{usual}, Answer: key.best}})
		}
		settings[key].Add(c.About)
		d := &all[places[key]]
		d.Cost += m.Count * loss
		d.Share += m.Count
		d.Setting = settings[key].Circumstances
	}
	all = slices.DeleteFunc(all, func(d Departure) bool { return d.Cost < leastCost })
	for i := range all {
		if err := all[i].describe(condition.NewFitter(f, side, all[i].Unit, 0), met); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(all, func(a, b Departure) int { return cmp.Compare(b.Cost, a.Cost) })
	return all, nil
}

// describe adds the conditions and Fit, and turns Share from a count into a share.
func (d *Departure) describe(fitter *condition.Fitter, met []solver.Met) error {
	// A condition must add leastRise to the fit. Choices that gain or lose less than leastWeight of the cost are left out.
	const leastRise, leastWeight = 0.1, 1e-6
	var samples []condition.Sample
	var count, most float64
	for _, m := range met {
		c := m.Choice
		other := slices.Index(c.Options, d.Answer)
		if c.Unit != d.Unit || c.Question != d.Question || c.Options[c.Usual] != d.When[0].Value || other < 0 {
			continue
		}
		count += m.Count
		if gain := m.Count * (m.Chances[other] - m.Chances[c.Usual]); max(gain, -gain) > leastWeight*d.Cost {
			moment, err := m.Moment()
			if err != nil {
				return err
			}
			samples = append(samples, condition.Sample{Choice: c, Moment: moment, Gain: gain})
			most += max(0, gain)
		}
	}
	d.Share /= count
	if most == 0 {
		return nil
	}
	fit := slices.MaxFunc(fitter.Fits(samples), func(a, b condition.Fit) int {
		return cmp.Compare(a.Gain/most-leastRise*float64(len(a.When)), b.Gain/most-leastRise*float64(len(b.When)))
	})
	d.When = append(d.When, condition.Plain(fit.When)...)
	d.Fit = max(0, fit.Gain/most)
	return nil
}
