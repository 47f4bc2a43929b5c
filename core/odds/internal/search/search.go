// Package search looks for a way to play with which a side wins more often than with its tactics.
//
// It keeps a plan, which is a short list of rules over the tactics, and improves it in cycles. A cycle surveys the choices
// that the plan meets, proposes changes, races them on the same dice, and takes those that still gain on fresh dice.
// Its work is counted in steps of the fight, so the result depends on neither the machine nor the cache.
package search

import (
	"errors"
	"math/rand/v2"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/odds/internal/condition"
	"sunaba/core/policy"
	"sunaba/core/problem"
)

// leastGain is the least rise in the chance of winning that is worth a rule.
const leastGain = 0.0005

// Config sets up a search.
type Config struct {
	Side string
	// Dice is the key of its dice, and Steps about how many it may play.
	Dice  uint64
	Steps int
	Stop  func() bool
	// Progress is told the steps that are spent, and how the plan has done so far.
	Progress func(spent, wins, trials int)
}

// Finding is an idea of the plan, and how the plan did beside the plan without it.
type Finding struct {
	Rules []policy.Rule
	// Only the whole plan won Gains of the Trials, and only the other won Losses.
	Trials, Gains, Losses int
}

// TryingError is a fault that the rules met under some answers.
type TryingError struct {
	Rules []policy.Rule
	Err   error
}

func (e *TryingError) Error() string { return e.Err.Error() }

func (e *TryingError) Unwrap() error { return e.Err }

// tryingError returns nil for nil.
func tryingError(err error, rules []*rule) error {
	if err == nil || stepcache.Stops(err) {
		return err
	}
	trying := &TryingError{Err: err}
	for _, r := range rules {
		trying.Rules = append(trying.Rules, r.plain())
	}
	return trying
}

func (r *rule) plain() policy.Rule {
	return policy.Rule{Unit: r.unit, Question: r.question, When: condition.Plain(r.when), Answer: r.answer}
}

type searcher struct {
	Config
	arena
	plan plan
	// wins and played are of the trials by the present plan.
	wins, played int
	// hasTeam says that the side has several units, for all of which one rule may do.
	hasTeam bool
	fitters map[fight.UnitID]*condition.Fitter
	// promises holds, by key, what races have shown of changes. followUps holds what scouting has.
	promises  map[string]float64
	followUps map[arm][]*rule
	random    *rand.Rand
}

// Search takes the same fight for each worker, each on rules of its own. A later finding comes before an earlier one.
// With problem.ErrInterrupted, it returns the findings so far.
func Search(cache *stepcache.Cache, fights []fight.Fight, config Config) ([]Finding, error) {
	s := &searcher{
		Config: config, arena: arena{dice: config.Dice, stop: config.Stop}, random: rand.New(rand.NewPCG(config.Dice, 0)),
		fitters: map[fight.UnitID]*condition.Fitter{}, promises: map[string]float64{}, followUps: map[arm][]*rule{},
	}
	s.onBatch = func() { s.Progress(s.spent, s.wins, s.played) }
	for _, f := range fights {
		w := &worker{player: cache.Player(f, config.Stop), fight: f, goal: slices.Index(f.Roster().Outcomes(), config.Side)}
		w.player.Explore()
		w.player.Open(config.Side, w)
		s.workers = append(s.workers, w)
	}
	f := &fights[0]
	s.hasTeam = len(slices.DeleteFunc(f.Units(), func(unit fight.UnitID) bool { return f.Roster().Unit(unit).Side != config.Side })) > 1

	// The last part of the steps goes to weighing the ideas.
	const weighingShare = 10
	err := s.improve(s.Steps - s.Steps/weighingShare)
	if err == nil {
		err = s.weigh(s.Steps / weighingShare)
	}
	if err != nil && !errors.Is(err, problem.ErrInterrupted) {
		return nil, err
	}
	return s.findings(), err
}

func (s *searcher) fitter(unit fight.UnitID) *condition.Fitter {
	const doubt = 2
	if s.fitters[unit] == nil {
		s.fitters[unit] = condition.NewFitter(&s.workers[0].fight, s.Side, unit, doubt)
	}
	return s.fitters[unit]
}

func (s *searcher) noteBase(r result) {
	s.played++
	if r.won {
		s.wins++
	}
}

// improve runs cycles until so many steps are spent. Great gains show in few trials, so the first cycles are short.
func (s *searcher) improve(steps int) error {
	cycleSteps := steps / 24
	for number := 0; steps-s.spent > cycleSteps/4; number++ {
		left := steps - s.spent
		if left < cycleSteps*3/2 {
			cycleSteps = left
		}
		gained, hasChoices, err := s.cycle(number, cycleSteps)
		if err != nil || !hasChoices {
			return err
		}
		const largeGain = 0.03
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
	seen, err := s.survey(steps / 20)
	if err != nil || len(seen.byQuestion) == 0 {
		return 0, false, err
	}
	fights := steps / (1 + (s.spent-began)/len(seen.trials))
	changes, err := s.changesToRace(number, seen, steps, fights)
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
		if passed, err = s.confirm(r.change, steps/10); passed != nil {
			gained += passed.mean()
			s.take(passed)
		}
	}
	return gained, true, err
}

// changesToRace is told how many fights the cycle's steps come to.
func (s *searcher) changesToRace(cycle int, seen *survey, steps, fights int) ([]change, error) {
	// A runner needs about trialsEach to tell anything, and an arm needs deviationsEach.
	const trialsEach, deviationsEach, fewestRunners, mostRunners = 200, 600, 12, 400
	p := &proposer{searcher: s, seen: seen, footprints: map[uint64]bool{}, keys: map[string]bool{}}
	arms := p.proposePlain(s.arms(seen))
	plain := len(p.proposals)
	if cycle == 0 {
		return p.best(max(fights/(trialsEach/4), fewestRunners), s.random), nil
	}
	err := p.proposeFollowUps(arms)
	if err == nil && fights/3 > deviationsEach*plain {
		err = p.proposeFitted(steps / 3)
	}
	p.proposeEdits()
	p.proposeConditions(arms)
	p.proposePairs(arms, s.random)
	return p.best(min(max(fights/trialsEach, fewestRunners), mostRunners), s.random), err
}

func (s *searcher) take(r *runner) {
	if r.added != nil {
		r.added.evidence = r.tally
	}
	if r.added != nil && r.dropped != nil {
		r.added.evidence = r.dropped.evidence
	}
	s.plan, s.wins, s.played = r.plan, 0, 0
	// What was shown of other changes now holds less surely.
	for key, promise := range s.promises {
		s.promises[key] = promise + max(0, r.mean())/4
	}
}
