package reroll

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/problem"
)

// graph is the states that one call can be in at its forks and at its end.
type graph struct {
	*Merger
	outcomes
	made   call
	depth  int
	states map[string]*state
}

// state is reached by its path, among others. It has no fork if the call has ended.
type state struct {
	path *path
	fork *fork
	// onward has a case for each of next. It is nil until the state's chance is worth following.
	onward *dice.Cases
	next   []*state
	// ways is the chance that has come to the state and has not gone on. It is nil if there is none.
	ways *big.Int
}

func (g *graph) reach(along *path) (*state, error) {
	at, key, err := g.try(along)
	if err != nil || key == "" {
		return &state{path: along, fork: at}, err
	}
	if g.states[key] == nil {
		g.states[key] = &state{path: along, fork: at}
	}
	return g.states[key], nil
}

// flow passes the whole chance from the start to the ends, one fork at a time, over a common denominator.
func (g *graph) flow() error {
	// A call with few forks is followed to all its ends, however unlikely.
	const fewForks, mostForks = 12, 3000
	first, err := g.reach(nil)
	if err != nil {
		return err
	}
	first.ways = big.NewInt(1)
	began := g.work
	outOf, wave, ends := big.NewInt(1), []*state{first}, []*state(nil)
	if first.fork == nil {
		wave, ends = nil, wave
	}
	for forks := 0; len(wave) > 0; forks++ {
		if forks > mostForks {
			return errTooMuch
		}
		if forks > fewForks {
			wave = g.withoutNegligible(wave, outOf)
		}
		if g.work-began > mostCallWork/2 && chanceOf(wave, outOf) < mostCutOff/2 {
			// That is near enough, and far better than to run out of work and be sampled.
			break
		}
		factor, err := g.expandAll(wave)
		if _, isFault := errors.AsType[*problem.Error](err); isFault && !errors.Is(err, dice.ErrAgain) && chanceOf(wave, outOf) < mostCutOff {
			// No one would meet that fault in play, so it is no reason to refuse a sample.
			return errTooMuch
		} else if err != nil {
			return err
		}
		outOf.Mul(outOf, factor)
		for _, end := range ends {
			end.ways.Mul(end.ways, factor)
		}
		wave, ends = advance(wave, ends, factor)
	}
	g.endWith(ends, outOf)
	if g.cases.CutOff().Sign() > 0 {
		// Each rare end would cost the caller as much work as a likely one.
		g.endWith(g.withoutNegligible(ends, outOf), outOf)
	}
	return nil
}

func chanceOf(states []*state, outOf *big.Int) float64 {
	ways := new(big.Int)
	for _, s := range states {
		ways.Add(ways, s.ways)
	}
	chance, _ := new(big.Rat).SetFrac(ways, outOf).Float64()
	return chance
}

func (g *graph) endWith(ends []*state, outOf *big.Int) {
	g.cases, g.paths = &dice.Cases{OutOf: outOf}, nil
	for _, end := range ends {
		g.cases.Ways, g.paths = append(g.cases.Ways, end.ways), append(g.paths, end.path)
	}
}

func (g *graph) withoutNegligible(states []*state, outOf *big.Int) (kept []*state) {
	leastBits := outOf.BitLen() + int(math.Log2(g.enumerator.Negligible()))
	for _, s := range states {
		if s.ways.BitLen() >= leastBits {
			kept = append(kept, s)
		} else {
			s.ways = nil
		}
	}
	return kept
}

// expandAll returns the least common multiple of the denominators at the forks of a wave.
func (g *graph) expandAll(wave []*state) (*big.Int, error) {
	multiple := big.NewInt(1)
	for _, s := range wave {
		if s.onward == nil {
			if err := g.expand(s); err != nil {
				return nil, err
			}
		}
		shared := new(big.Int).GCD(nil, nil, multiple, s.onward.OutOf)
		multiple.Mul(multiple, shared.Quo(s.onward.OutOf, shared))
	}
	return multiple, nil
}

// advance moves the chance of a wave on by one fork, over a denominator that has grown by a factor.
func advance(wave, ends []*state, factor *big.Int) (next, moreEnds []*state) {
	leaving := make([]*big.Int, len(wave))
	for i, s := range wave {
		leaving[i] = s.ways.Mul(s.ways, new(big.Int).Quo(factor, s.onward.OutOf))
		s.ways = nil
	}
	product := new(big.Int)
	for i, s := range wave {
		for place, to := range s.next {
			if to.ways == nil && to.fork == nil {
				to.ways, ends = new(big.Int), append(ends, to)
			} else if to.ways == nil {
				to.ways, next = new(big.Int), append(next, to)
			}
			to.ways.Add(to.ways, product.Mul(leaving[i], s.onward.Ways[place]))
		}
	}
	return next, ends
}

// expand tries each way on from a state's fork.
func (g *graph) expand(s *state) error {
	cases, parts, err := g.casesAt(s.fork)
	if err != nil {
		return err
	}
	for _, part := range parts {
		part.before = s.path
		next, err := g.reach(&part)
		if err != nil {
			return err
		}
		s.next = append(s.next, next)
	}
	s.onward, s.fork.tx = cases, nil
	return nil
}

// casesAt also gives, for each case, what it adds to a path.
func (g *graph) casesAt(at *fork) (cases *dice.Cases, parts []path, err error) {
	if at.cases != nil {
		for place := range at.cases.Ways {
			parts = append(parts, path{last: choice(place)})
		}
		return at.cases, parts, nil
	}
	depth := g.depth
	if slices.Contains(g.underWay, at.call.callee) {
		depth--
	}
	if depth < 0 {
		g.isShallow = true
		return &dice.Cases{OutOf: big.NewInt(1)}, nil, nil
	}
	inner := g.recall(at.tx, *at.call, depth)
	if inner == nil {
		if inner, err = g.find(at.tx, *at.call, depth); err != nil {
			return nil, nil, err
		}
	}
	g.isShallow = g.isShallow || inner.isShallow
	for _, within := range inner.paths {
		parts = append(parts, path{last: entersCall, inner: within})
	}
	return inner.cases, parts, nil
}
