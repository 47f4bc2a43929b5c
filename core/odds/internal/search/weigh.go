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
			useless = slices.MaxFunc(runners, func(a, b *runner) int { return cmp.Compare(a.bound(-1), b.bound(-1)) })
			if s.spent-began < steps/8 || useless.stalled || useless.bound(-1) < -leastGain {
				useless = nil
			}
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
		steps = max(steps-(s.spent-began), steps*7/8)
	}
	return nil
}

// findings describes the plan. The settings of its rules come from the last survey that met them.
func (s *searcher) findings() (findings []Finding) {
	seen, _ := s.survey(s.Steps / 100)
	for _, idea := range s.plan {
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
