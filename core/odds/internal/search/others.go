package search

import (
	"cmp"
	"slices"
)

// others finds answers that the plan never gives, but that would each improve on the tactics. Without them, a rule
// would seem worthless whenever something stronger leaves no room for it. It is the last use of the searcher.
func (s *searcher) others(steps int) (findings []Finding, err error) {
	const worthTelling, mostOthers = 0.01, 3
	changes, err := s.neglected(steps)
	if err != nil {
		return nil, err
	}
	finalists, err := s.race(changes, steps/2)
	if err != nil {
		return nil, err
	}
	changes = nil
	for _, r := range finalists {
		isRival := func(c change) bool { return c.added.rules[0].question == r.added.rules[0].question }
		if r.bound(-1) > worthTelling && len(changes) < mostOthers && !slices.ContainsFunc(changes, isRival) {
			changes = append(changes, r.change)
		}
	}
	if changes == nil {
		return nil, nil
	}
	// The figures come from fresh dice.
	runners := s.runnersOf(changes)
	if err := s.run(runners, steps/2, nil); err != nil {
		return nil, err
	}
	slices.SortStableFunc(runners, func(a, b *runner) int { return cmp.Compare(b.mean(), a.mean()) })
	for _, r := range runners {
		if r.stalled || r.bound(-2) <= 0 {
			continue
		}
		s.plan, r.added.evidence = r.plan, r.tally
		if err := s.survey(steps / 50); err != nil {
			return nil, err
		}
		findings = append(findings, s.plan.findings(s.seen)...)
	}
	return findings, nil
}

// neglected takes the plan back to the tactics, and lists the changes to those which begin with an answer that the plan never gave.
func (s *searcher) neglected(steps int) ([]change, error) {
	byPlan, began := s.seen, s.spent
	s.plan, s.promises, s.followUps = nil, map[string]float64{}, map[arm][]*rule{}
	if err := s.survey(steps / 20); err != nil {
		return nil, err
	}
	fights := s.fightsIn(steps, began)
	p := newProposer(s)
	err := p.proposeFollowUps(p.proposePlain(s.arms()))
	p.proposals = slices.DeleteFunc(p.proposals, func(c proposal) bool {
		first := c.added.rules[0]
		return byPlan.hasGiven(arm{first.topic, first.answer})
	})
	return p.best(roomFor(fights)), err
}
