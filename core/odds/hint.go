package odds

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"sunaba/core/fight"
	"sunaba/core/odds/internal/moves"
	"sunaba/core/odds/internal/solver"
)

// DefaultHintTrials is the most fights that Hint plays after each move, unless it is told otherwise.
const DefaultHintTrials = 2000

// exactHintBudget keeps an exact hint to about a second. A fight with many slots is slow to run and seldom small enough, so it gives up sooner.
func exactHintBudget(f *fight.Fight) solver.Config {
	const states, mostRuns, runsOfOneSlot = 400_000, 15_000, 60_000_000
	slots := len(f.Pack().Slots)
	return solver.Config{States: states, Runs: min(mostRuns, runsOfOneSlot/(slots*slots))}
}

// HintConfig may be left empty.
type HintConfig struct {
	// Unit and Question, where they are set, pass over earlier choices, which are left to tactics. With both, the question
	// is ranked even if it is pinned.
	Unit     fight.UnitID
	Question string
	// Trials replaces DefaultHintTrials, unless it is 0. It and Deadline bear only on a hint that is not exact.
	Trials   int
	Deadline time.Time

	// Workers, Shared and Stop are as in Config.
	Workers int
	Shared  *SharedCache
	Stop    func() bool
	// Progress, if not nil, is told the fights that have been played after each move.
	Progress func(played, planned int)
}

// Hinted ranks what a unit can do at one choice.
type Hinted struct {
	Unit     fight.UnitID
	Question string
	// Moves has the likeliest to win first.
	Moves []Move
	// Trials is how many fights were played after each move, or 0 if the chances are exact.
	Trials int
	// BestAfter says that the unit's side plays its best after the move. Otherwise it plays its tactics.
	BestAfter bool
	// Abridged says that there were too many whole actions, so that some arguments were left to tactics.
	Abridged    bool
	Interrupted bool
}

// Move is an answer, followed for an action by the answers that give its arguments.
type Move struct {
	Answers []fight.Answer
	// Usual marks the move that the unit's tactics make.
	Usual bool
	// Win is the chance that the unit's side wins.
	Win Estimate
	// Close says that the move cannot be told from the first, or is exactly known to do next to as well. The first has it too.
	Close bool
}

// Hint ranks the moves at a fight's next choice by the chance of winning. That choice must come before any more dice.
// It rolls dice of its own, which are the same each time, so its result depends on nothing but the fight and the count of trials.
func Hint(start Start, config HintConfig) (Hinted, error) {
	settings := Config{Workers: config.Workers, Shared: config.Shared, Stop: config.Stop}
	settings.fillDefaults()
	config.Workers, config.Shared, config.Stop = settings.Workers, settings.Shared, settings.Stop
	f, err := undecided(start)
	if err != nil {
		return Hinted{}, err
	}
	choice, err := moves.Next(f, config.Unit, config.Question)
	if err != nil {
		return Hinted{}, err
	}
	hinted := Hinted{Unit: choice.Unit, Question: choice.Question, Abridged: choice.Abridged}
	for _, move := range choice.Moves {
		hinted.Moves = append(hinted.Moves, Move{Answers: move.Answers, Usual: move.Usual})
	}
	if err = hinted.solve(choice, config.Stop); errors.Is(err, ErrTooLarge) {
		err = hinted.rollOut(start, choice, config)
	}
	if err != nil {
		return Hinted{}, err
	}
	// Of moves that do alike, the usual one comes first.
	const alike, negligible = 1e-9, 0.00005
	slices.SortStableFunc(hinted.Moves, func(a, b Move) int {
		if difference := b.Win.Value - a.Win.Value; max(difference, -difference) > alike {
			return cmp.Compare(difference, 0)
		}
		return cmp.Compare(count(b.Usual), count(a.Usual))
	})
	for i, move := range hinted.Moves {
		hinted.Moves[i].Close = move.Close || hinted.Trials == 0 && hinted.Moves[0].Win.Value-move.Win.Value < negligible
	}
	return hinted, nil
}

func count(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

// solve gives exact chances with tactics after the move, and then with the best play if that is small enough too.
func (h *Hinted) solve(choice moves.Choice, stop func() bool) error {
	roster := choice.Moves[0].After.Roster()
	side := roster.Unit(choice.Unit).Side
	var fights []fight.Fight
	for _, move := range choice.Moves {
		fights = append(fights, move.After)
	}
	config := exactHintBudget(&fights[0])
	config.Stop = func(int) bool { return stop() }
	for _, config.Best = range []string{"", side} {
		solutions, err := solver.Solve(fights, config)
		if config.Best != "" && errors.Is(err, ErrTooLarge) {
			return nil
		} else if err != nil {
			return err
		}
		h.BestAfter = config.Best != ""
		for i, solution := range solutions {
			h.Moves[i].Win = exactly(min(1, solution.Outcomes[slices.Index(roster.Outcomes(), side)]))
		}
	}
	return nil
}
