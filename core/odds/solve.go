package odds

import (
	"cmp"
	"errors"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds/internal/cache"
	"sunaba/core/odds/internal/solver"
	"sunaba/core/problem"
)

// DefaultStates is the budget of Solve. It keeps a process under 1 GB.
const DefaultStates = 6_000_000

// statesPerRun is how many states of a budget buy one run of a step in the rules.
const statesPerRun = 100

// ErrTooLarge is matched by the error of a fight that Solve has no budget for.
var ErrTooLarge = cache.ErrTooLarge

// SolveConfig may be left empty.
type SolveConfig struct {
	// States replaces DefaultStates, unless it is 0.
	States int
	// Stop, if not nil, is told now and then how many states are stored. It returns true to give up.
	Stop func(states int) bool
}

// Solved is exactly how a fight ends, if it has no limit on rounds.
type Solved struct {
	// Outcomes has an Estimate of no width for each. That of fight.Unfinished is the chance of never ending.
	Outcomes []Outcome
	// Rounds is the mean number begun, among the fights that end. It is 0 if none does.
	Rounds float64
	States int
}

// Solve works a fight out exactly, in floats.
func Solve(f fight.Fight, config SolveConfig) (Solved, error) {
	if f.Outcome() != "" {
		return Solved{}, errDecided
	}
	if config.Stop == nil {
		config.Stop = func(int) bool { return false }
	}
	f = opened(f)
	states := cmp.Or(config.States, DefaultStates)
	solution, err := solver.Solve(f, solver.Config{States: states, Runs: max(states, DefaultStates) / statesPerRun, Stop: config.Stop})
	if errors.Is(err, ErrTooLarge) {
		return Solved{}, tooLarge{states}
	} else if err != nil {
		return Solved{}, err
	}
	solved := Solved{States: solution.States}
	for i, id := range f.Roster().Outcomes() {
		p := min(1, solution.Outcomes[i])
		if solved.Outcomes = append(solved.Outcomes, Outcome{ID: id, P: Estimate{p, p, p}}); p > 0 && id != fight.Unfinished {
			solved.Rounds = float64(f.Round()) + solution.Rounds
		}
	}
	return solved, nil
}

// opened plays as much of the opening as is certain. What that sets up once is then constant to the solver.
func opened(f fight.Fight) fight.Fight {
	for next := f; !fight.Opened(&f) && next.Step(fight.Auto{Roller: &dice.Forced{}}) == nil && next.Outcome() == ""; {
		f = next
	}
	return f
}

type tooLarge struct{ states int }

func (tooLarge) Is(target error) bool { return target == ErrTooLarge || target == problem.ErrLimit }

func (t tooLarge) Error() string { return t.In("en") }

func (t tooLarge) In(lang string) string {
	return problem.Say("the fight is too large to solve exactly within the limit of %d states",
		"この戦闘は大きすぎて、状態数の上限（%d）の範囲では厳密に解けません", t.states).In(lang)
}
