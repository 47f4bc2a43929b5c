package search

import (
	"cmp"
	"slices"

	"sunaba/core/odds/internal/condition"
)

// weigh measures what the plan would lose without each idea, and drops the ideas that later ones have made useless.
func (s *searcher) weigh(steps int) error {
	for len(s.plan) > 0 {
		var drops []change
		for _, idea := range s.plan {
			drops = append(drops, change{dropped: idea})
		}
		runners := s.runnersOf(drops)
		var useless *runner
		began := s.spent
		err := s.run(runners, steps, func() bool {
			useless = uselessAmong(runners, float64(s.spent-began)/float64(steps))
			return useless == nil
		})
		if err != nil {
			return err
		}
		if useless == nil {
			for _, r := range runners {
				r.dropped.evidence = tally{trials: r.trials, gains: r.losses, losses: r.gains}
			}
			return nil
		}
		s.plan = useless.plan
		steps = max(steps-(s.spent-began), steps*3/4)
	}
	return nil
}

// uselessAmong picks a runner whose idea is to be dropped, or nil. Early in the weighing, that is an idea which surely gains
// nothing. Later it is also one that seems to gain nothing, or that may well do real harm.
func uselessAmong(runners []*runner, done float64) *runner {
	const earliest, late, realHarm = 0.125, 0.5, 0.005
	excess := func(r *runner) float64 {
		if done <= late {
			return r.bound(-1) + leastGain
		}
		return max(r.mean()+leastGain, r.bound(1.5)-realHarm)
	}
	worst := slices.MaxFunc(runners, func(a, b *runner) int { return cmp.Compare(excess(a), excess(b)) })
	if done < earliest || worst.stalled || excess(worst) < 0 {
		return nil
	}
	return worst
}

// findings describes the plan. The settings of its rules come from a survey.
func (p plan) findings(seen *survey) (findings []Finding) {
	for _, idea := range p {
		finding := Finding{Trials: idea.evidence.trials, Gains: idea.evidence.gains, Losses: idea.evidence.losses}
		for _, r := range idea.rules {
			var setting condition.Setting
			for _, m := range seen.byQuestion[r.question] {
				if r.choose(m.Choice, m.Moment) >= 0 {
					setting.Add(m.Choice.About)
				}
			}
			plain := r.plain()
			plain.Setting = setting.Circumstances
			finding.Rules = append(finding.Rules, plain)
		}
		findings = append(findings, finding)
	}
	return findings
}
