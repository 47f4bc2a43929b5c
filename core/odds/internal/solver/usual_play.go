package solver

import "sunaba/core/internal/stepcache"

// Met is a choice that the usual play can meet. What the usual answers lose at all of those, each times its
// Count, adds up to what the best play gains, as long as the usual play ends the fight.
type Met struct {
	Choice *stepcache.Choice
	// Count is how often one fight meets it, on average.
	Count float64
	// Chances has the chance of winning after each answer, with the best play from then on.
	Chances []float64
	// Moment gives the fields that matter. The others have their opening values.
	Moment func() (stepcache.Moment, error)
}

// flowing is a state of the usual play.
type flowing struct {
	state
	// waiting is the chance that has come to it and has not gone on. passed is all that has gone on.
	waiting, passed float64
	onward          []edge
	expanded        bool
}

// flow follows the chance of the usual play through the solved states.
type flow struct {
	*search
	nodes  []flowing
	places map[state]int32
}

func (f *flow) placeOf(s state) int32 {
	place, known := f.places[s]
	if !known {
		place = int32(len(f.nodes))
		f.places[s] = place
		f.nodes = append(f.nodes, flowing{state: s})
	}
	return place
}

// successorsOf is only good until the next call.
func (f *flow) successorsOf(s state) ([]successor, error) {
	f.successors = f.successors[:0]
	_, err := f.expand(s)
	return f.successors, err
}

func (f *flow) link(place int32) error {
	from := f.nodes[place].state
	successors, err := f.successorsOf(from)
	if err != nil {
		return err
	}
	if choice := f.choiceAt(from); choice != nil {
		successors = successors[choice.Usual:][:1]
	}
	var onward []edge
	for _, next := range successors {
		// Nothing more can be lost where the fight is over, or cannot be won.
		if next.agenda() > f.outcomes && f.valuesOf(next.state).get(f.goal) > 0 {
			onward = append(onward, edge{place, f.placeOf(next.state), next.p})
		}
	}
	f.nodes[place].onward, f.nodes[place].expanded = onward, true
	return nil
}

// sweep passes on the chance that waits at each state, and reports whether there was any.
func (f *flow) sweep() (moved bool, err error) {
	const negligible = 1e-12
	for place := int32(0); int(place) < len(f.nodes); place++ {
		chance := f.nodes[place].waiting
		if chance < negligible {
			continue
		}
		if !f.nodes[place].expanded {
			if err := f.link(place); err != nil {
				return false, err
			}
		}
		f.nodes[place].waiting = 0
		f.nodes[place].passed += chance
		for _, e := range f.nodes[place].onward {
			f.nodes[e.to].waiting += chance * e.p
		}
		moved = true
	}
	return moved, nil
}

// usualPlay lists the choices that the usual answers lead to from a solved state.
func (s *search) usualPlay(first state) (met []Met, err error) {
	// The usual play may never end.
	const mostSweeps = 2000
	f := &flow{search: s, places: map[state]int32{first: 0}, nodes: []flowing{{state: first, waiting: 1}}}
	moved := true
	for sweeps := 0; moved && sweeps < mostSweeps && err == nil; sweeps++ {
		moved, err = f.sweep()
	}
	for _, node := range f.nodes {
		choice := s.choiceAt(node.state)
		if choice == nil || node.passed == 0 || err != nil {
			continue
		}
		moment := func() (stepcache.Moment, error) {
			return s.explorer.MomentAt(s.agendas[node.agenda()].step, s.wordsOf(node.state))
		}
		one := Met{Choice: choice, Count: node.passed, Moment: moment}
		var options []successor
		options, err = f.successorsOf(node.state)
		for _, option := range options {
			one.Chances = append(one.Chances, s.valuesOf(option.state).get(s.goal))
		}
		met = append(met, one)
	}
	return met, err
}
