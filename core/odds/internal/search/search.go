// Package search looks for a way to play with which a side wins more often than with its tactics.
//
// It keeps a plan, which is a short list of rules over the tactics, and improves it in cycles. A cycle surveys the choices
// that the plan meets, proposes changes, races them on the same dice, and takes those that still gain on fresh dice.
// Its work is counted in steps of the fight, so the result depends on neither the machine nor the cache.
package search

import (
	"math/rand/v2"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
	"sunaba/core/odds/internal/condition"
	"sunaba/core/policy"
)

// leastGain is the least rise in the chance of winning that is worth a rule.
const leastGain = 0.0005

// Config sets up a search.
type Config struct {
	// Fights has the same fight for each worker, each on rules of its own.
	Fights []fight.Fight
	Cache  *stepcache.Cache
	Side   string
	// Dice is the key of its dice, and Steps about how many it may play.
	Dice  uint64
	Steps int
	Stop  func() bool
	// Progress is told about what part of the stage is done, and how the plan has done so far.
	Progress func(done float64, wins, trials int)
}

// Result is what a search has found.
type Result struct {
	// Findings is the plan. A later finding comes before an earlier one.
	Findings []Finding
	// Others are each a plan of their own, and have answers that the plan never gives.
	Others []Finding
}

// Finding is an idea of a plan, and how the plan did beside the plan without it.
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
	// seen is the latest survey.
	seen *survey
	// wins and played are of the trials by the present plan.
	wins, played int
	// hasTeam says that the side has several units, for all of which one rule may do.
	hasTeam bool
	fitters map[fight.UnitID]*condition.Fitter
	// promises holds, by key, what races have shown of changes. followUps holds what scouting has.
	promises  map[string]float64
	followUps map[arm][]*rule
	// deviations holds those of all cycles that still tell of the plan.
	deviations []deviation
	random     *rand.Rand
}

// The parts of a search have so many hundredths of its steps. Only a search with rivals has an exchange.
const improving, weighing, findingOthers, exchanging = 84, 10, 6, 20

// Improving is the share of a search's steps that Improve takes.
const Improving = improving / 100.0

// Each stage has dice of its own.
const (
	improvingDice = iota
	exchangingDice
	weighingDice
)

func newSearcher(config Config, stage int) *searcher {
	dice := stream.Part(config.Dice, stage)
	s := &searcher{
		Config: config, arena: arena{dice: dice, stop: config.Stop}, random: rand.New(rand.NewPCG(dice, 0)),
		fitters: map[fight.UnitID]*condition.Fitter{}, promises: map[string]float64{}, followUps: map[arm][]*rule{},
	}
	for _, f := range config.Fights {
		w := &worker{player: config.Cache.Player(f, config.Stop), fight: f, goal: slices.Index(f.Roster().Outcomes(), config.Side)}
		w.player.Explore()
		w.player.Open(config.Side, w)
		s.workers = append(s.workers, w)
	}
	f := &config.Fights[0]
	s.hasTeam = len(slices.DeleteFunc(f.Units(), func(unit fight.UnitID) bool { return f.Roster().Unit(unit).Side != config.Side })) > 1
	return s
}

func (s *searcher) stepsFor(hundredths int) int { return s.Steps / 100 * hundredths }

// Improve is the first stage of a search. With problem.ErrInterrupted, the findings are those so far.
func Improve(config Config) ([]Finding, error) {
	s := newSearcher(config, improvingDice)
	steps := s.stepsFor(improving)
	s.onBatch = func() { s.Progress(float64(s.spent)/float64(steps), s.wins, s.played) }
	err := s.improve(steps)
	return s.plan.findings(s.seen), err
}

// Finish is the second stage. It lets the drafts of rival fights challenge a fight's own, and weighs what is left.
func Finish(config Config, own Draft, rivals []Draft) (Result, error) {
	s := newSearcher(config, exchangingDice)
	s.plan = s.planOf(own)
	steps := s.stepsFor(weighing + findingOthers + exchanging*min(1, len(rivals)))
	s.onBatch = func() { s.Progress(float64(s.spent)/float64(steps), s.wins, s.played) }
	if err := s.exchange(rivals, s.stepsFor(exchanging)); err != nil {
		return Result{}, err
	}
	// The dice from here on are the same with rivals as without.
	s.dice, s.trials = stream.Part(config.Dice, weighingDice), 0
	if err := s.weigh(s.stepsFor(weighing)); err != nil || len(s.plan) == 0 {
		return Result{}, err
	}
	if err := s.survey(s.stepsFor(1)); err != nil {
		return Result{}, err
	}
	findings := s.plan.findings(s.seen)
	// The trials that follow are not by the plan.
	wins, played := s.wins, s.played
	s.onBatch = func() { s.Progress(float64(s.spent)/float64(steps), wins, played) }
	others, err := s.others(s.stepsFor(findingOthers))
	return Result{findings, others}, err
}

func (s *searcher) fitter(unit fight.UnitID) *condition.Fitter {
	// A fit is raced before it is taken, so it need not be sure.
	const doubt = 0.7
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
