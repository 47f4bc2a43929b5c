package study

import (
	"sunaba/core/narrate"
	"sunaba/core/odds"
)

// Solution is a scene's exact result.
type Solution struct {
	odds.Solved
	// Side is "" unless the scene has a Best. The result is then that of its best play, and Usual that of its tactics.
	Side  string
	Usual odds.Solved
	// Narrator words the values of the departures, once it is given a Lang.
	Narrator narrate.Narrator
	scene    Scene
}

// Solve works the scene out exactly.
func (s Scene) Solve(config odds.SolveConfig) (Solution, error) {
	f, err := s.Start()
	if err != nil {
		return Solution{}, err
	}
	solution := Solution{Narrator: s.Rules.Narrator(&f, ""), scene: s}
	if s.Best != nil {
		if solution.Side, err = s.Side(s.Best.Side); err != nil {
			return solution, err
		}
		if solution.Usual, err = odds.Solve(f, config); err != nil {
			return solution, err
		}
	}
	config.Best = solution.Side
	solution.Solved, err = odds.Solve(f, config)
	return solution, err
}

// Hint ranks the moves at one choice.
type Hint struct {
	odds.Hinted
	// Narrator words the values of the moves, once it is given a Lang.
	Narrator narrate.Narrator
}

// Hint ranks the moves at the scene's next choice.
func (s Scene) Hint(config odds.HintConfig) (Hint, error) {
	f, err := s.Start()
	if err != nil {
		return Hint{}, err
	}
	hinted, err := odds.Hint(s.Start, config)
	return Hint{hinted, s.Rules.Narrator(&f, "")}, err
}
