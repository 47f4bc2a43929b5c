package dice

import (
	"math/big"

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
	switch {
	case r.Read == Hits:
		return weigh(r.hitWays(), rolls), nil
	case r.Read == Sum && r.Count*r.Count*r.Sides <= 100*maxOutcomes && r.Count*r.Sides <= maxOutcomes:
		return weigh(r.sumWays(), rolls), nil
	case r.Read == Faces && rolls.Cmp(big.NewInt(maxOutcomes)) <= 0:
		return r.everyFace(int(rolls.Int64())), nil
	}
	return nil, problem.Limitf("%s has too many outcomes to list exactly; roll fewer dice", r.describe())
}

// hitWays counts the rolls that give each number of hits: the binomial distribution.
func (r Request) hitWays() []big.Int {
	hitting := int64(min(r.Sides, max(0, r.Sides-r.HitOn+1)))
	missing := int64(r.Sides) - hitting
	ways := make([]big.Int, r.Count+1)
	choose, power := big.NewInt(1), new(big.Int)
	for hits := range ways {
		misses := big.NewInt(int64(r.Count - hits))
		ways[hits].Mul(choose, power.Exp(big.NewInt(hitting), big.NewInt(int64(hits)), nil))
		ways[hits].Mul(&ways[hits], power.Exp(big.NewInt(missing), misses, nil))
		choose.Mul(choose, misses).Quo(choose, big.NewInt(int64(hits+1)))
	}
	return ways
}

// sumWays counts the rolls that give each sum, adding one die at a time with a sliding window.
func (r Request) sumWays() []big.Int {
	ways := make([]big.Int, 1)
	ways[0].SetInt64(1)
	for range r.Count {
		next := make([]big.Int, len(ways)+r.Sides)
		for sum := 1; sum < len(next); sum++ {
			next[sum].Set(&next[sum-1])
			if entering := sum - 1; entering < len(ways) {
				next[sum].Add(&next[sum], &ways[entering])
			}
			if leaving := sum - 1 - r.Sides; leaving >= 0 {
				next[sum].Sub(&next[sum], &ways[leaving])
			}
		}
		ways = next
	}
	return ways
}

func weigh(ways []big.Int, rolls *big.Int) []Outcome {
	var outcomes []Outcome
	for score := range ways {
		if ways[score].Sign() > 0 {
			outcomes = append(outcomes, Outcome{Result{Score: score}, new(big.Rat).SetFrac(&ways[score], rolls)})
		}
	}
	return outcomes
}

func (r Request) everyFace(rolls int) []Outcome {
	outcomes := make([]Outcome, rolls)
	for n := range outcomes {
		result := Result{Faces: make([]int, r.Count)}
		for i, rest := r.Count-1, n; i >= 0; i, rest = i-1, rest/r.Sides {
			result.Faces[i] = rest%r.Sides + 1
			result.Score += result.Faces[i]
		}
		outcomes[n] = Outcome{result, big.NewRat(1, int64(rolls))}
	}
	return outcomes
}
