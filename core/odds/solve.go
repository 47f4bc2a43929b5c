package odds

import (
	"cmp"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/odds/internal/solver"
	"sunaba/core/problem"
)

// DefaultStates is the budget of Solve. It keeps a process under 1 GB.
const DefaultStates = 6_000_000

// statesPerRun is how many states of a budget buy one run of a step in the rules.
const statesPerRun = 100

// ErrTooLarge is matched by the error of a fight that Solve refuses. The error says which limit was met.
var ErrTooLarge = stepcache.ErrTooLarge

// ErrOverBudget is matched as well if a greater SolveConfig.States would let Solve go further.
var ErrOverBudget = stepcache.ErrOverBudget

// SolveConfig may be left empty.
type SolveConfig struct {
	// States replaces DefaultStates, unless it is 0.
	States int
	// Stop, if not nil, is told now and then how many states are stored. It returns true to give up.
	Stop func(states int) bool
	// Best, if not "", is a side that gives the unpinned answers with which it wins most often. It keeps to
	// its tactics wherever those do as well.
	Best string
}

// Solved is exactly how a fight ends, if it has no limit on rounds.
type Solved struct {
	// Outcomes has an Estimate of no width for each. The one for fight.Unfinished is the chance of never ending.
	Outcomes []Outcome
	// Rounds is the mean number begun, among the fights that end. It is 0 if none does.
	Rounds float64
	States int
	// Departures says where the best play differs from the tactics, with the most costly first. It is nil without SolveConfig.Best.
	Departures []Departure
	// CutOff is the chance that endless rerolls go further than they were followed. It and the outcomes add up to 1.
	CutOff float64
}

// Solve works a fight out exactly, in floats.
func Solve(f fight.Fight, config SolveConfig) (Solved, error) {
	if f.Outcome() != "" {
		return Solved{}, errDecided
	}
	if config.Stop == nil {
		config.Stop = func(int) bool { return false }
	}
	if err := rehearse(f, config.Stop); err != nil {
		return Solved{}, err
	}
	if err := checkSide(&f, config.Best); err != nil && config.Best != "" {
		return Solved{}, err
	}
	f = opened(f, config.Best)
	states := cmp.Or(config.States, DefaultStates)
	solutions, err := solver.Solve([]fight.Fight{f}, solver.Config{
		States: states, Runs: max(states, DefaultStates) / statesPerRun, Stop: config.Stop, Best: config.Best, Explains: config.Best != "",
	})
	if err != nil {
		return Solved{}, err
	}
	solution := solutions[0]
	solved := Solved{States: solution.States, CutOff: solution.CutOff}
	if solved.Departures, err = departures(&f, config.Best, solution.Met); err != nil {
		return Solved{}, err
	}
	possible := slices.DeleteFunc(slices.Clone(solution.Outcomes), func(p float64) bool { return p == 0 })
	isCertain := len(possible) == 1 && solution.CutOff == 0
	for i, id := range f.Roster().Outcomes() {
		p := min(1, solution.Outcomes[i])
		if isCertain && p > 0 {
			// Its paths may add up to a little less in floats.
			p = 1
		}
		solved.Outcomes = append(solved.Outcomes, Outcome{ID: id, P: exactly(p)})
		if p > 0 && id != fight.Unfinished {
			solved.Rounds = float64(f.Round()) + solution.Rounds
		}
	}
	return solved, nil
}

// opened plays as much of the opening as is certain. The solver can then treat what the opening sets up as constant.
func opened(f fight.Fight, best string) fight.Fight {
	for !fight.Opened(&f) {
		next := f
		if next.Step(certainSource{&dice.Forced{}, f.Roster(), best}) != nil || next.Outcome() != "" {
			break
		}
		f = next
	}
	return f
}

// certainSource fails at any roll, since it has no faces, and at any question to the side that plays its best.
type certainSource struct {
	*dice.Forced
	roster *fight.Roster
	best   string
}

func (s certainSource) Decide(q *fight.Question) (fight.Value, error) {
	if s.roster.Unit(q.Chooser).Side == s.best {
		return nil, fight.ErrPending
	}
	return q.Advise()
}

// checkSide reports a side that no unit is on.
func checkSide(f *fight.Fight, side string) error {
	outcomes := f.Roster().Outcomes()
	if sides := outcomes[:len(outcomes)-2]; !slices.Contains(sides, side) {
		return problem.Unknown("side", side, sides)
	}
	return nil
}

// rehearse plays a few fights to find two kinds of fault. The solver would miss a fault in the steps after a
// fight is decided, and it would report rules that count or roll without end as a fight that is too large.
func rehearse(start fight.Fight, stop func(states int) bool) error {
	const trials, rounds = 8, 20
	for trial := 1; trial <= trials; trial++ {
		f, stopped := start, false
		err := f.Play(fight.Auto{Roller: Dice(1, trial)}, func(now *fight.Fight) bool {
			stopped = stop(0)
			return stopped || now.Round() > start.Round()+rounds
		})
		if stopped {
			return problem.ErrInterrupted
		}
		if err != nil {
			return err
		}
	}
	return nil
}
