package dice

import (
	"math/big"

	"sunaba/core/dice/internal/exact"
	"sunaba/core/problem"
)

const maxOutcomes = 100_000

// Outcome is one result of a roll, with its exact probability.
type Outcome struct {
	Result
	P *big.Rat
}

// Outcomes lists every result that the request's reading can tell apart, in ascending order.
func (r Request) Outcomes() ([]Outcome, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	rolls := new(big.Int).Exp(big.NewInt(int64(r.Sides)), big.NewInt(int64(r.Count)), nil)
	fewSums := r.Count*r.Count*r.Sides <= 100*maxOutcomes && r.Count*r.Sides <= maxOutcomes
	switch {
	case r.Read == Hits, r.Read == Sum && fewSums:
		return r.everyScore(), nil
	case r.Read == Faces && rolls.Cmp(big.NewInt(maxOutcomes)) <= 0:
		return r.everyFace(int(rolls.Int64())), nil
	}
	return nil, problem.Limitf("%s has too many outcomes to list exactly; roll fewer dice", r.describe())
}

// scores is the distribution of the sum or of the hits.
func (r Request) scores(calc *exact.Calculator) exact.Dist {
	if r.Read != Hits {
		return calc.Repeat(calc.Uniform(1, r.Sides), r.Count, exact.Tails{})
	}
	missing := min(r.Sides, max(1, r.HitOn)-1)
	return calc.Repeat(exact.Counted(map[int]int{0: missing, 1: r.Sides - missing}), r.Count, exact.Tails{})
}

func (r Request) everyScore() []Outcome {
	calc := exact.Unlimited()
	scores := r.scores(calc)
	outcomes := make([]Outcome, len(scores.Totals()))
	for i, p := range calc.Chances(scores) {
		outcomes[i] = Outcome{Result{Score: scores.Totals()[i]}, p}
	}
	return outcomes
}

func (r Request) everyFace(rolls int) []Outcome {
	outcomes := make([]Outcome, rolls)
	for n := range outcomes {
		outcomes[n] = Outcome{r.nthFaces(n), big.NewRat(1, int64(rolls))}
	}
	return outcomes
}

// nthFaces is the roll at place n, from 0, when all are listed in ascending order.
func (r Request) nthFaces(n int) Result {
	result := Result{Faces: make([]int, r.Count)}
	for i := r.Count - 1; i >= 0; i, n = i-1, n/r.Sides {
		result.Faces[i] = n%r.Sides + 1
		result.Score += result.Faces[i]
	}
	return result
}
