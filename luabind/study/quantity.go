package study

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Quantity is one figure of a simulation's result: an outcome's chance, a measure, or with neither the mean of rounds.
type Quantity struct {
	Outcome string
	// Measure has no Name if there is none. It is for the Unit or the Side, or with neither for everyone.
	Measure    fight.Measure
	Unit, Side string
}

// IsChance reports that the quantity is from 0 to 1.
func (q Quantity) IsChance() bool { return q.Outcome != "" || q.Measure.Chance }

// In finds the quantity in a summary. It fails if that has no such unit, side or measure. An outcome that cannot be is 0.
func (q Quantity) In(summary odds.Summary) (odds.Estimate, bool) {
	if q.Outcome != "" {
		at := slices.IndexFunc(summary.Outcomes, func(o odds.Outcome) bool { return o.ID == q.Outcome })
		if at < 0 {
			return odds.Estimate{}, true
		}
		return summary.Outcomes[at].P, true
	}
	if q.Measure.Name == "" {
		return summary.Rounds, true
	}
	measured, found := q.measuredIn(summary)
	portions, name := measured.Units, q.Unit
	if q.Side != "" {
		portions, name = measured.Sides, q.Side
	} else if q.Unit == "" {
		return measured.All, found
	}
	at := slices.IndexFunc(portions, func(p odds.Portion) bool { return p.Name == name })
	if at < 0 {
		return odds.Estimate{}, false
	}
	return portions[at].Estimate, true
}

func (q Quantity) measuredIn(summary odds.Summary) (odds.Measured, bool) {
	at := slices.IndexFunc(summary.Measures, func(m odds.Measured) bool { return m.Name == q.Measure.Name })
	if at < 0 {
		return odds.Measured{}, false
	}
	return summary.Measures[at], true
}

// Check reports why a summary does not truly give the quantity.
func (q Quantity) Check(summary odds.Summary) error {
	owner := q.Unit + q.Side + q.Measure.Group
	if _, found := q.In(summary); !found {
		return problem.Say("%s is not in every one of these fights, so it cannot be measured; measure a side, or a unit that always takes part",
			"%sがいない場合があるため、集計できません。陣営か、必ず参加するユニットを指定してください", owner)
	}
	measured, _ := q.measuredIn(summary)
	isAnyones := slices.ContainsFunc(measured.Sides, func(p odds.Portion) bool { return p.Value != 0 })
	if owner != "" && measured.Lacking && !isAnyones {
		return problem.Say("%s names no unit when it happens, so it cannot be told for %s; leave out the name before it",
			"「%s」はユニットと結び付いていないため、%sの分は集計できません。前に付けた名前を外してください", q.Measure.Label, owner)
	}
	return nil
}
