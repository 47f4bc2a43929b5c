package conformance

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// randomSource answers half of the questions at random and half by tactics. Pure chance would
// seldom bring a fight to its end.
type randomSource struct {
	dice    dice.Generator
	choices rand.PCG
	roster  *fight.Roster
	// given collects what the source has supplied to the latest step.
	given []input
}

// input is the faces of a roll, or else an answer.
type input struct {
	faces  []int
	answer fight.Value
}

func newRandomSource(seed uint64, roster *fight.Roster) *randomSource {
	return &randomSource{dice: *dice.NewGenerator(seed), choices: *rand.NewPCG(seed, 1), roster: roster}
}

// beginStep returns a function that takes back all that the source supplies from now on.
func (s *randomSource) beginStep() (rewind func()) {
	s.given = nil
	saved := *s
	return func() { *s = saved }
}

func (s *randomSource) Roll(request dice.Request) (dice.Result, error) {
	result, err := s.dice.Roll(request)
	s.given = append(s.given, input{faces: result.Faces})
	return result, err
}

func (s *randomSource) Decide(q *fight.Question) (fight.Value, error) {
	answer, err := s.choose(q)
	s.given = append(s.given, input{answer: answer})
	return answer, err
}

func (s *randomSource) choose(q *fight.Question) (fight.Value, error) {
	advice, err := q.Advise()
	if err != nil {
		return nil, err
	}
	choices := rand.New(&s.choices)
	if choices.IntN(2) == 0 {
		return s.roster.Choose(q, advice)
	}
	for _, at := range choices.Perm(len(q.Candidates)) {
		why := q.Barred(q.Candidates[at])
		if why == nil && q.Hint != nil {
			_, err = q.Hint(q.Candidates[at])
		}
		if why == nil {
			return q.Candidates[at], err
		}
		if err := why(); !errors.As(err, new(fight.Refusal)) {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the question %q has nothing on offer", q.ID)
}
