package search

// largeGain is a rise after which the fight goes much differently.
const largeGain = 0.03

// improve runs cycles until so many steps are spent. Great gains show in few trials, so the first cycles are short.
func (s *searcher) improve(steps int) error {
	cycleSteps := steps / 24
	for number := 0; steps-s.spent > cycleSteps/4; number++ {
		left := steps - s.spent
		if left < cycleSteps*3/2 {
			cycleSteps = left
		}
		gained, hasChoices, err := s.cycle(number, cycleSteps)
		const trialsToBeSure = 300
		if isUnbeaten := s.wins == s.played && s.played >= trialsToBeSure; err != nil || !hasChoices || isUnbeaten {
			return err
		}
		if gained < largeGain {
			cycleSteps = min(cycleSteps*3/2, steps/4)
		}
	}
	return nil
}

func (s *searcher) cycle(number, steps int) (gained float64, hasChoices bool, err error) {
	began := s.spent
	for _, w := range s.workers {
		w.player.Refresh()
	}
	if err := s.survey(steps / 20); err != nil || len(s.seen.byQuestion) == 0 {
		return 0, false, err
	}
	fights := s.fightsIn(steps, began)
	changes, err := s.changesToRace(number, steps, fights)
	if err != nil {
		return 0, false, err
	}
	// A quarter of the steps is kept for confirming.
	runners, err := s.race(changes, began+steps*3/4-s.spent)
	for _, r := range runners {
		if err != nil || r.bound(-1) <= 0 || s.spent > began+steps*5/4 {
			continue
		}
		var passed *runner
		if passed, err = s.confirm(r.change, max(steps/10, (began+steps-s.spent)/2)); passed != nil {
			gained += passed.mean()
			s.take(passed)
		}
	}
	return gained, true, err
}

// changesToRace is told how many fights the cycle's steps come to.
func (s *searcher) changesToRace(cycle, steps, fights int) ([]change, error) {
	// An arm needs deviationsEach to be fitted.
	const deviationsEach, mostRunners = 600, 400
	// Fitted proposals are far likelier than the others, so few need run beside them.
	const mostBesideFitted = 60
	p := newProposer(s)
	arms := p.proposePlain(s.arms())
	plain := len(p.proposals)
	room := min(roomFor(fights), mostRunners)
	if cycle == 0 {
		return p.best(room), nil
	}
	err := p.proposeFollowUps(arms)
	if err == nil && fights/3 > deviationsEach*plain {
		room = min(room, mostBesideFitted)
		err = p.proposeFitted(steps * 45 / 100)
	}
	p.proposeEdits()
	p.proposeConditions(arms)
	p.proposePairs(arms)
	return p.best(room), err
}

func (s *searcher) take(r *runner) {
	if r.added != nil {
		r.added.evidence = r.tally
	}
	if r.added != nil && r.dropped != nil {
		r.added.evidence = r.dropped.evidence
	}
	s.plan, s.wins, s.played = r.plan, 0, 0
	s.keepDeviations(r.mean())
	// What was shown of other changes now holds less surely.
	for key, promise := range s.promises {
		s.promises[key] = promise + max(0, r.mean())/4
	}
}
