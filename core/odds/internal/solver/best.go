package solver

import (
	"cmp"
	"slices"

	"sunaba/core/internal/stepcache"
	"sunaba/core/problem"
)

// With open choices, the chain is a decision process. A choice whose answers all lead to solved states takes the best of
// them. A group of states that holds other choices is solved by policy iteration. That begins from the usual answers, and
// changes one only for a real gain, so that a side never goes round in circles where that is merely no worse.

const (
	// leastGain is more than the errors of rounding and of tolerance.
	leastGain = 1e-11
	// mostIterations is far more than policy iteration needs.
	mostIterations = 1000
)

// leave is the pick of a choice that leads out of its group.
const leave = -1

// valuesOf returns those of a state that is an outcome, or has been visited.
func (s *search) valuesOf(of state) values {
	if number := of.agenda(); number <= s.outcomes {
		certain := make(values, s.outcomes+1)
		certain.set(number-1, 1)
		return certain
	}
	return s.values(s.find(of))
}

// visitOptions is the rest of visit for a choice. The state's row gets the values of the best answer that leads to a solved state.
func (s *search) visitOptions(place, firstOption, usual, depth int) (low int, err error) {
	low = place
	count, pick := len(s.successors)-firstOption, int32(leave)
	var best values
	for i := range count {
		// The usual answer comes first, so it stays unless another is better.
		next := s.successors[firstOption+(usual+i)%count].state
		mark := uint64(solved)
		if next.agenda() > s.outcomes {
			other := s.find(next)
			if *s.mark(other) == unvisited {
				reached, err := s.visit(other, depth+1)
				if err != nil {
					return 0, err
				}
				low = min(low, reached)
			}
			mark = *s.mark(other)
		}
		if mark != solved {
			s.edges = append(s.edges, edge{int32(place), int32(mark - 1), 1})
			low = min(low, int(mark-1))
			if i == 0 {
				pick = int32(mark - 1)
			}
		} else if theirs := s.valuesOf(next); best == nil || theirs.get(s.goal) > best.get(s.goal)+leastGain {
			best = theirs
		}
	}
	own := &s.open[place]
	own.chooses, own.pick = true, pick
	if best != nil {
		copy(s.values(own.row), best)
		own.leaves = 1
	}
	return low, nil
}

// process is a group of states with choices, while the best answers are sought. Its edges and picks count from the group's first state.
type process struct {
	*search
	group []openState
	// edges is sorted by where they are from, and starts says where each state's begin.
	edges  []edge
	starts []int32
	// outside holds what each state has from solved states, end to end.
	outside values
	components
	// members and inner are working memory for one component.
	members []openState
	inner   []edge
}

func (p *process) prepareFor(group []openState, edges []edge) {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.from, b.from) })
	p.group, p.edges, p.starts, p.outside = group, edges, p.starts[:0], p.outside[:0]
	next := 0
	for i, m := range group {
		p.starts = append(p.starts, int32(next))
		for next < len(edges) && int(edges[next].from) == i {
			next++
		}
		p.outside = append(p.outside, p.values(m.row)...)
	}
	p.starts = append(p.starts, int32(next))
}

func (p *process) edgesOf(i int32) []edge { return p.edges[p.starts[i]:p.starts[i+1]] }

func (p *process) outsideOf(i int32) values { return p.outside[int(i)*(p.outcomes+1):][:p.outcomes+1] }

// taken lists the edges that the present picks leave in use.
func (p *process) taken(i int32) []edge {
	m, edges := &p.group[i], p.edgesOf(i)
	if !m.chooses {
		return edges
	}
	if at := slices.IndexFunc(edges, func(e edge) bool { return e.to == m.pick }); at >= 0 {
		return edges[at : at+1]
	}
	return nil
}

func (p *process) optimize(group []openState, edges []edge) error {
	p.prepareFor(group, edges)
	for range mostIterations {
		// A round without end is no fault of the best play if a better answer avoids it.
		var fault error
		for component := range p.inOrder(len(group), p.taken) {
			if err := p.evaluate(component); stepcache.Stops(err) {
				return err
			} else if err != nil {
				fault = err
			}
		}
		if !p.improve() {
			return fault
		}
		if len(group) > chunkRows && p.Stop(p.count) {
			return problem.ErrInterrupted
		}
	}
	return stepcache.TooLarge(problem.Say("the best answers among %d states do not settle", "%d 個の状態の間で、最善の答えが定まりません", len(group)))
}

// evaluate solves some states that lead to one another by the present picks. All the others that they lead to are evaluated.
func (p *process) evaluate(component []int32) error {
	p.members, p.inner = p.members[:0], p.inner[:0]
	for place, i := range component {
		m, own := p.group[i], p.values(p.group[i].row)
		copy(own, p.outsideOf(i))
		if m.chooses && m.pick != leave {
			clear(own)
			m.leaves = 0
		}
		for _, e := range p.taken(i) {
			if to, isInner := p.placeInComponent(e.to); isInner {
				p.inner = append(p.inner, edge{int32(place), to, e.p})
				continue
			}
			own.addShare(e.p, p.values(p.group[e.to].row))
			m.leaves += e.p
		}
		p.members = append(p.members, m)
	}
	return p.solveChain(p.members, p.inner)
}

// improve gives each choice its best answer by the present values, and reports whether any has changed.
func (p *process) improve() (changed bool) {
	for i := range int32(len(p.group)) {
		m := &p.group[i]
		if !m.chooses {
			continue
		}
		best := p.values(m.row).get(p.goal)
		consider := func(pick int32, value float64) {
			if value > best+leastGain && pick != m.pick {
				m.pick, best, changed = pick, value, true
			}
		}
		consider(leave, p.outsideOf(i).get(p.goal))
		for _, e := range p.edgesOf(i) {
			consider(e.to, p.values(p.group[e.to].row).get(p.goal))
		}
	}
	return changed
}
