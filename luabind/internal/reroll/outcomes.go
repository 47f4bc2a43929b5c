package reroll

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// outcomes is all that a call can come to, with a path to each case.
type outcomes struct {
	cases  *dice.Cases
	paths  []*path
	cutOff float64
	// isShallow reports that some of what is cut off is a recursion that was not followed further.
	isShallow bool
	// These say what it rests on.
	rehearsal *fight.Rehearsal
	usage     usage
}

func (o *outcomes) isCertain() bool {
	return len(o.paths) == 1 && o.cases.Ways[0].Cmp(o.cases.OutOf) == 0
}

// callKey finds what a call comes to, when it may recur so many times.
type callKey struct {
	callee
	outline string
	depth   int
}

// mostCutOff is the most that may be cut off from one call.
const mostCutOff = 1e-9

// settle lets a call recur more and more deeply, until that gains nothing worth having.
func (m *Merger) settle(tx *fight.Tx, made call) (found *outcomes, err error) {
	const deeper, deepest, leastGain = 4, 88, 100
	before := 1.0
	for depth := deeper; depth <= deepest; depth += deeper {
		if found = m.recall(tx, made, depth); found == nil {
			m.trying(func() { found, err = m.find(tx, made, depth) })
		}
		switch {
		case err != nil:
			return nil, err
		case found.cutOff <= mostCutOff && (!found.isShallow || before-found.cutOff < leastGain*m.enumerator.Negligible()):
			return found, nil
		case !found.isShallow:
			return nil, errTooMuch
		}
		before = found.cutOff
	}
	return nil, errTooMuch
}

func (m *Merger) recall(tx *fight.Tx, made call, depth int) *outcomes {
	for _, found := range m.known[callKey{made.callee, made.outline, depth}] {
		if found.usage.holdsFor(made) && found.rehearsal.HoldsFor(tx) {
			return found
		}
	}
	return nil
}

func (m *Merger) find(tx *fight.Tx, made call, depth int) (*outcomes, error) {
	m.underWay = append(m.underWay, made.callee)
	defer func() { m.underWay = m.underWay[:len(m.underWay)-1] }()
	g := &graph{Merger: m, made: made, depth: depth, states: map[string]*state{}}
	g.rehearsal, g.usage = tx.Rehearsal(), usage{numbers: made.numbers, used: map[string]lua.LValue{}}
	err := g.flow()
	// Even a fault rests on what was read.
	g.rehearsal.HoldsFor(tx)
	if err != nil {
		return nil, err
	}
	g.cutOff, _ = g.cases.CutOff().Float64()
	key := callKey{made.callee, made.outline, depth}
	found := new(g.outcomes)
	m.known[key] = append(m.known[key], found)
	return found, nil
}
