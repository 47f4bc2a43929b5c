package dice

import (
	"cmp"
	"math/big"
	"slices"

	"sunaba/core/dice/internal/exact"
)

// ending is what odds tell apart in one run.
type ending struct {
	total           int
	outcome         string
	judged, success bool
}

func (f filledForm) end(v *evaluation) (ending, error) {
	verdict, err := f.Roll(f.numbers, v)
	outcome, _ := verdict.Details["outcome"].(string)
	return ending{verdict.Total, outcome, verdict.Success != nil, verdict.Success != nil && *verdict.Success}, err
}

// endings numbers each ending in the order first met.
type endings struct {
	list   []ending
	places map[ending]int
}

func (es *endings) place(e ending) int {
	at, known := es.places[e]
	if !known {
		if es.places == nil {
			es.places = map[ending]int{}
		}
		at = len(es.list)
		es.places[e] = at
		es.list = append(es.list, e)
	}
	return at
}

func (c calculator) runOf(endings []ending, byEnding exact.Dist) runOdds {
	return runOdds{endings: endings, byEnding: byEnding, totals: c.Map(byEnding, func(at int) int { return endings[at].total })}
}

func (c calculator) formSuccess(run runOdds) *big.Rat {
	if !slices.ContainsFunc(run.endings, func(e ending) bool { return e.judged }) {
		return nil
	}
	passed, _ := c.Split(run.byEnding, func(at int) bool { return run.endings[at].success })
	return c.Chance(passed)
}

// rollsUnder reports that the lowest total succeeds and the highest fails.
func rollsUnder(endings []ending) bool {
	if len(endings) == 0 {
		return false
	}
	byTotal := func(a, b ending) int { return cmp.Compare(a.total, b.total) }
	lowest, highest := slices.MinFunc(endings, byTotal), slices.MaxFunc(endings, byTotal)
	return lowest.success && highest.judged && !highest.success
}

// formOutcomes orders the outcomes by their lowest totals, then by their highest, and then by name.
func (c calculator) formOutcomes(f filledForm, run runOdds) (outcomes []OutcomeChance) {
	spans := map[string]Range{}
	var names []string
	for _, e := range run.endings {
		span, known := spans[e.outcome]
		if !known {
			span = Range{e.total, e.total}
			names = append(names, e.outcome)
		}
		spans[e.outcome] = Range{min(span.Low, e.total), max(span.High, e.total)}
	}
	order := func(a, b string) int {
		return cmp.Or(cmp.Compare(spans[a].Low, spans[b].Low), cmp.Compare(spans[a].High, spans[b].High), cmp.Compare(a, b))
	}
	slices.SortFunc(names, order)
	byName := c.Map(run.byEnding, func(at int) int {
		rank, _ := slices.BinarySearchFunc(names, run.endings[at].outcome, order)
		return rank
	})
	for rank, p := range c.Chances(byName) {
		if name := names[rank]; name != "" {
			outcomes = append(outcomes, OutcomeChance{name, f.Label(name), p})
		}
	}
	return outcomes
}
