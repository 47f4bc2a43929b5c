// Package solver works out how a whole fight ends, as a Markov chain.
//
// It searches the states depth first. Each group of states that can lead back to one another is solved
// as soon as it is complete, so the only moves that are kept are those within such a group.
package solver

import (
	"errors"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/memory"
	"sunaba/core/problem"
)

const (
	cacheBytes = 64 << 20
	// mostHeld is the most moves that may wait for their group, and deepest how far the search may go.
	mostHeld = 6_000_000
	deepest  = 300_000
)

// Config holds a budget. Past it, Solve fails with stepcache.ErrOverBudget.
type Config struct {
	// States is how many may be stored, and Runs how often a step may run in the rules.
	States, Runs int
	// Stop is told now and then how many states are stored. It returns true to give up.
	Stop func(states int) bool
}

// Solution is how a fight ends.
type Solution struct {
	// Outcomes is parallel to Roster.Outcomes. The last is the chance of never ending.
	Outcomes []float64
	// Rounds is the mean number still to begin, among the fights that end.
	Rounds float64
	States int
}

// Solve works out how a fight ends. The fight must not be decided yet.
func Solve(f fight.Fight, config Config) (Solution, error) {
	opening := f.Pack()
	opening.Slots[len(opening.Slots)-1] = fight.StageOf(opening.Round, 0)
	s := &search{Config: config}
	s.model = &model{outcomes: len(f.Roster().Outcomes())}
	s.explorer = stepcache.NewExplorer(f, opening.Agenda, config.Runs, cacheBytes, func() bool { return config.Stop(s.count) })
	for _, value := range opening.Slots {
		s.slots = append(s.slots, slot{values: []int32{value}, codes: map[int32]uint64{value: 0}})
	}
	for {
		if solution, err := s.run(); !errors.Is(err, errRestart) {
			return solution, err
		}
	}
}

// search finds the strongly connected groups of states, by Tarjan's algorithm.
type search struct {
	Config
	expander
	*stateTable
	// open holds the states that have been visited and not yet solved, and edges the moves among them.
	open  []openState
	edges []edge
	equations
}

// openState has been visited and not yet solved. Its row holds what its solved successors contribute.
type openState struct {
	row
	// leaves is the chance of moving to a solved successor.
	leaves      float64
	beginsRound bool
}

// edge joins places among the open states.
type edge struct {
	from, to int32
	p        float64
}

func (s *search) run() (Solution, error) {
	first, err := s.restart()
	if err != nil {
		return Solution{}, err
	}
	s.stateTable = newStateTable(s.model.words, s.outcomes+1)
	s.open, s.edges, s.successors = nil, nil, nil
	start := s.find(first)
	if _, err := s.visit(start, 0); err != nil {
		return Solution{}, err
	}
	solution := Solution{States: s.count}
	values := s.values(start)
	ends := s.ends(start)
	for column := range s.outcomes {
		solution.Outcomes = append(solution.Outcomes, values.get(column))
	}
	if ends > 0 {
		solution.Rounds = values.get(s.outcomes) / ends
	}
	return solution, nil
}

// ends returns the chance that a fight ends from a state whose outcomes are solved.
func (s *search) ends(r row) (p float64) {
	for column := range s.outcomes - 1 {
		p += s.values(r).get(column)
	}
	return p
}

func (s *search) checkLimits(depth int) error {
	switch {
	case s.count > s.States:
		return stepcache.OverBudget(problem.Say("it has more states than the limit of %d states", "状態数が上限（%d）を超えます", s.States))
	case depth > deepest:
		return stepcache.TooLarge(problem.Say("it can pass through more than %d states without repeating one, as when a field counts on without a limit",
			"同じ状態に戻らないまま、%d 個を超える状態をたどれます（上限なく増え続ける値などが原因です）", deepest))
	case len(s.successors)+len(s.edges) > mostHeld:
		return stepcache.TooLarge(problem.Say("too many of its states can lead back to one another", "互いに行き来できる状態が多すぎます"))
	case s.count%chunkRows != 0:
		return nil
	case s.Stop(s.count):
		return problem.ErrInterrupted
	}
	return memory.Check(s.growth())
}

// visit returns the least place among the open states that r leads to.
func (s *search) visit(r row, depth int) (low int, err error) {
	if err := s.checkLimits(depth); err != nil {
		return 0, err
	}
	place, firstEdge, firstSuccessor := len(s.open), len(s.edges), len(s.successors)
	beginsRound, err := s.expand(s.stateIn(r))
	if err != nil {
		return 0, err
	}
	s.open = append(s.open, openState{row: r, beginsRound: beginsRound})
	*s.mark(r) = uint64(place + 1)
	low = place
	own, leaves := s.values(r), 0.0
	s.prefetch(s.successors[firstSuccessor:])
	for i, end := firstSuccessor, len(s.successors); i < end; i++ {
		next := s.successors[i]
		if number := next.agenda(); number <= s.outcomes {
			own.add(number-1, next.p)
			leaves += next.p
			continue
		}
		other := s.find(next.state)
		if *s.mark(other) == unvisited {
			reached, err := s.visit(other, depth+1)
			low = min(low, reached)
			if err != nil {
				return 0, err
			}
		}
		if mark := *s.mark(other); mark != solved {
			s.edges = append(s.edges, edge{int32(place), int32(mark - 1), next.p})
			low = min(low, int(mark-1))
			continue
		}
		theirs := s.values(other)
		for column := range own {
			own.add(column, next.p*theirs.get(column))
		}
		leaves += next.p
	}
	s.successors = s.successors[:firstSuccessor]
	s.open[place].leaves = leaves
	if low == place {
		err = s.settle(place, s.edges[firstEdge:])
		s.open, s.edges = s.open[:place], s.edges[:firstEdge]
	}
	return low, err
}

// settle solves the group of the open states from first on.
func (s *search) settle(first int, edges []edge) error {
	group, leaves := s.open[first:], 0.0
	for _, m := range group {
		*s.mark(m.row) = solved
		leaves += m.leaves
	}
	if leaves == 0 {
		// Rounds that go on for ever are a stalemate, but one round that does is a fault.
		if !slices.ContainsFunc(group, func(m openState) bool { return m.beginsRound }) {
			return s.endlessRound(s.stateIn(group[0].row))
		}
		for _, m := range group {
			s.values(m.row).set(s.outcomes-1, 1)
		}
		return nil
	}
	for i := range edges {
		edges[i].from -= int32(first)
		edges[i].to -= int32(first)
	}
	if err := s.prepare(group, edges); err != nil {
		return err
	}
	for column := range s.outcomes + 1 {
		for i, m := range group {
			s.known[i] = s.values(m.row).get(column)
			if column == s.outcomes && m.beginsRound {
				s.known[i] += s.ends(m.row)
			}
		}
		for i, value := range s.solve() {
			s.values(group[i].row).set(column, value)
		}
	}
	return nil
}
