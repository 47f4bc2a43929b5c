package search

import (
	"cmp"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds/internal/condition"
)

// One search is luckier than another, by more than many a rule is worth. So before fights are compared, each tries
// the plans that were found in the others.

// Draft is what Improve has found in a fight.
type Draft struct {
	Roster   *fight.Roster
	Findings []Finding
}

// planOf leaves out the ideas that name something which this fight lacks.
func (s *searcher) planOf(d Draft) (p plan) {
	carrier := condition.Carrier{From: d.Roster, To: s.workers[0].fight.Roster()}
	for _, finding := range d.Findings {
		if rules, ok := carriedRules(carrier, finding); ok {
			p = append(p, newIdea(rules...))
		}
	}
	return p
}

func carriedRules(carrier condition.Carrier, finding Finding) (rules []*rule, ok bool) {
	for _, plain := range finding.Rules {
		unit, hasUnit := carrier.Unit(plain.Unit)
		answer, hasAnswer := carrier.Value(plain.Answer)
		if !hasUnit || !hasAnswer {
			return nil, false
		}
		r := &rule{topic: topic{unit, plain.Question}, answer: answer}
		for _, c := range plain.When {
			carried, ok := carrier.Condition(c)
			if !ok {
				return nil, false
			}
			r.when = append(r.when, carried)
		}
		rules = append(rules, r)
	}
	return rules, true
}

// exchange takes whichever does best of the plan, the plans of some rivals, and each of those joined with the plan.
func (s *searcher) exchange(rivals []Draft, steps int) error {
	runners := s.challengers(rivals)
	if runners == nil {
		return nil
	}
	const rounds = 3
	for range rounds {
		if err := s.run(runners, steps/rounds, nil); err != nil {
			return err
		}
		runners = slices.DeleteFunc(runners, func(r *runner) bool { return r.stalled || r.bound(hopeless) <= 0 })
		if len(runners) == 0 {
			return nil
		}
		slices.SortStableFunc(runners, func(a, b *runner) int { return cmp.Compare(b.mean(), a.mean()) })
		runners = runners[:max(min(2, len(runners)), len(runners)/2)]
	}
	if runners[0].mean() <= 0 {
		return nil
	}
	own := s.plan
	s.plan, s.wins, s.played = runners[0].plan, 0, 0
	err := s.survey(steps / 20)
	// A rule about a question that this fight does not have cannot be written down for it.
	s.plan = slices.DeleteFunc(s.plan, func(i *idea) bool {
		return err == nil && !own.has(i) && slices.ContainsFunc(i.rules, func(r *rule) bool { return s.seen.byQuestion[r.question] == nil })
	})
	return err
}

func (s *searcher) challengers(rivals []Draft) (runners []*runner) {
	known := []plan{s.plan}
	for _, rival := range rivals {
		theirs := s.planOf(rival)
		for _, p := range []plan{theirs, s.plan.then(theirs), theirs.then(s.plan)} {
			if slices.ContainsFunc(known, p.equals) {
				continue
			}
			known = append(known, p)
			// The change serves only to list the questions on which the two plans may differ.
			both := &idea{}
			for _, i := range slices.Concat(p, s.plan) {
				both.rules = append(both.rules, i.rules...)
			}
			runners = append(runners, &runner{change: change{added: both}, plan: p})
		}
	}
	return runners
}

func (i *idea) equals(other *idea) bool { return i.key == other.key }

func (p plan) equals(other plan) bool { return slices.EqualFunc(p, other, (*idea).equals) }

func (p plan) has(i *idea) bool { return slices.ContainsFunc(p, i.equals) }

// then joins two plans. The ideas of the later one come first.
func (p plan) then(later plan) plan {
	return append(slices.DeleteFunc(slices.Clone(p), later.has), later...)
}
