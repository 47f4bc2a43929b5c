package solver

import "slices"

// Storing the state before every step would take too much memory, so several steps are taken at once.
// These limits bound how many, so that little is worked out twice.
const (
	// longestRun is the most steps with no dice that are taken at once.
	longestRun = 1000
	// mostWaves is the most rolls in a row, and widestWave the most states at one of them, that are followed at once.
	mostWaves  = 6
	widestWave = 128
)

// successor is a state that another leads to.
type successor struct {
	state
	p float64
}

// expander finds the successors of states.
type expander struct {
	*model
	// successors is a stack, to which expand adds.
	successors []successor
	wave, next []successor
}

// expand adds the successors of s. If the next step rolls, they are the states after that step and all that it
// queues. If it is a choice, there is one for each answer, in order. Otherwise the one successor is the state before the
// next roll or choice. It reports whether a round begins on the way.
func (x *expander) expand(s state) (beginsRound bool, err error) {
	moves, err := x.moves(s)
	if x.choiceAt(s) != nil {
		for i := 0; i < len(moves) && err == nil; i++ {
			err = x.answer(moves[i].from(s))
		}
		return false, err
	}
	if len(moves) > 1 {
		return false, x.roll(s)
	}
	for steps := 0; len(moves) == 1 && steps < longestRun; steps++ {
		only := &moves[0]
		if beginsRound && only.beginsRound {
			// A state can count only one round.
			break
		}
		beginsRound = beginsRound || only.beginsRound
		s = only.from(s)
		if x.depth(s) == 0 {
			break
		}
		moves, err = x.moves(s)
	}
	x.successors = append(x.successors, successor{s, 1})
	return beginsRound, err
}

// answer takes the state after an answer on to the next roll, choice or round.
func (x *expander) answer(s state) error {
	for steps := 0; x.depth(s) > 0 && steps < longestRun; steps++ {
		moves, err := x.moves(s)
		if err != nil {
			return err
		}
		if len(moves) > 1 || moves[0].beginsRound {
			break
		}
		s = moves[0].from(s)
	}
	x.successors = append(x.successors, successor{s, 1})
	return nil
}

func (x *expander) roll(first state) error {
	floor := x.depth(first)
	x.wave = append(x.wave[:0], successor{first, 1})
	for range mostWaves {
		x.next = x.next[:0]
		for _, from := range x.wave {
			moves, err := x.moves(from.state)
			for i := 0; err == nil && i < len(moves); i++ {
				err = x.follow(moves[i].from(from.state), from.p*moves[i].p, floor)
			}
			if err != nil {
				return err
			}
		}
		x.wave, x.next = x.next, x.wave
	}
	x.successors = append(x.successors, x.wave...)
	return nil
}

// follow takes a state on to the next wave, to a choice, or to where its agenda is shorter than floor.
func (x *expander) follow(s state, p float64, floor int) error {
	for steps := 0; x.depth(s) >= floor && x.choiceAt(s) == nil && steps < longestRun; steps++ {
		moves, err := x.moves(s)
		if err != nil {
			return err
		}
		if len(moves) == 1 {
			s = moves[0].from(s)
		} else if at := slices.IndexFunc(x.next, func(other successor) bool { return other.state == s }); at >= 0 {
			x.next[at].p += p
			return nil
		} else if len(x.next) < widestWave {
			x.next = append(x.next, successor{s, p})
			return nil
		} else {
			break
		}
	}
	x.successors = append(x.successors, successor{s, p})
	return nil
}
