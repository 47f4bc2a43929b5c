package odds

import (
	"cmp"
	"errors"

	"sunaba/core/fight"
	"sunaba/core/odds/internal/cache"
	"sunaba/core/odds/internal/solver"
	"sunaba/core/problem"
)

// DefaultStates is the budget of Solve. A state takes about 80 bytes.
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
	states := cmp.Or(config.States, DefaultStates)
	solution, err := solver.Solve(f, solver.Config{States: states, Runs: max(states, DefaultStates) / statesPerRun, Stop: config.Stop})
	if errors.Is(err, ErrTooLarge) {
		return Solved{}, problem.Limit(problem.Say("%w: the fight is past the limit of %d states, or its steps can go too many ways",
			"%w（状態数の上限 %d を超えるか、処理の分岐が多すぎます）", tooLarge{}, states))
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

type tooLarge struct{}

func (tooLarge) Unwrap() error { return ErrTooLarge }

func (t tooLarge) Error() string { return t.In("en") }

func (tooLarge) In(lang string) string {
	return problem.Say("it is too large to solve exactly", "厳密に解くには大きすぎます").In(lang)
}
