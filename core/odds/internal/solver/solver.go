// Package solver works out how a whole fight ends, as a Markov chain, with the usual play or with the best play of one side.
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
	// negligible is the chance at which endless rerolls are cut off. It loses about as much in a fight as rounding does.
	negligible = 1e-16
)

// Config holds a budget. Past it, Solve fails with stepcache.ErrOverBudget.
type Config struct {
	// States is how many may be stored, and Runs how often a step may run in the rules.
	States, Runs int
	// Stop is told now and then how many states are stored. It returns true to give up.
	Stop func(states int) bool
	// Best, if not "", is the side that plays its best. Explains then asks for Solution.Met.
	Best     string
	Explains bool
}

// Solution is how a fight ends.
type Solution struct {
	// Outcomes is parallel to Roster.Outcomes. The last is the chance of never ending.
	Outcomes []float64
	// Rounds is the mean number still to begin, among the fights that end.
	Rounds float64
	States int
	Met    []Met
	// CutOff is the chance that endless rerolls go further than they were followed.
	CutOff float64
}

// Solve works out how each of some fights ends. They may differ only in their agendas, and must not be decided yet.
func Solve(fights []fight.Fight, config Config) ([]Solution, error) {
	f := fights[0]
	opening := f.Pack()
	opening.Slots[len(opening.Slots)-1] = fight.StageOf(opening.Round, 0)
	s := &search{Config: config, goal: slices.Index(f.Roster().Outcomes(), config.Best)}
	s.process = &process{search: s}
	explorer := stepcache.NewExplorer(f, config.Runs, cacheBytes, negligible, func() bool { return config.Stop(s.count) })
	if config.Best != "" {
		explorer.Open(config.Best)
	}
	s.model = newModel(explorer, opening.Slots, len(f.Roster().Outcomes()))
	for {
		solutions, err := s.run(fights)
		if explorer.BeginsAgain() {
			s.model = newModel(explorer, opening.Slots, len(f.Roster().Outcomes()))
		} else if !errors.Is(err, errRestart) {
			return solutions, err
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
	// goal is the column of the side that plays its best.
	goal    int
	process *process
}

// openState has been visited and not yet solved. Its row holds what its solved successors contribute.
type openState struct {
	row
	// leaves is the chance of moving to a solved successor.
	leaves      float64
	beginsRound bool
	// For a state that chooses, the row and leaves are those of its best solved successor, and pick is the
	// place of the successor that it takes for now, or leave.
	chooses bool
	pick    int32
}

// edge joins places among the open states.
type edge struct {
	from, to int32
	p        float64
}

func (s *search) run(fights []fight.Fight) (solutions []Solution, err error) {
	if err := s.restart(); err != nil {
		return nil, err
	}
	s.stateTable = newStateTable(s.model.words, s.outcomes+1)
	s.open, s.edges, s.successors = nil, nil, nil
	for _, f := range fights {
		stack, err := s.explorer.Stack(f.Pack().Agenda)
		if err != nil {
			return nil, err
		}
		solution, err := s.solveFrom(s.opening(stack))
		if err != nil {
			return nil, err
		}
		solutions = append(solutions, solution)
	}
	return solutions, nil
}

func (s *search) solveFrom(first state) (solution Solution, err error) {
	start := s.find(first)
	if *s.mark(start) == unvisited {
		if _, err := s.visit(start, 0); err != nil {
			return solution, err
		}
	}
	solution.States = s.count
	values := s.values(start)
	ends := s.ends(start)
	for column := range s.unfinished + 1 {
		solution.Outcomes = append(solution.Outcomes, values.get(column))
	}
	if s.outcomes > s.cutOff() {
		solution.CutOff = values.get(s.cutOff())
	}
	if ends > 0 {
		solution.Rounds = values.get(s.outcomes) / ends
	}
	if s.Explains {
		solution.Met, err = s.usualPlay(first)
	}
	return solution, err
}

// ends returns the chance that a fight ends from a state whose outcomes are solved.
func (s *search) ends(r row) (p float64) {
	for column := range s.unfinished {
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
	visited := s.stateIn(r)
	beginsRound, err := s.expand(visited)
	if err != nil {
		return 0, err
	}
	s.open = append(s.open, openState{row: r, beginsRound: beginsRound})
	*s.mark(r) = uint64(place + 1)
	s.prefetch(s.successors[firstSuccessor:])
	if choice := s.choiceAt(visited); choice != nil {
		low, err = s.visitOptions(place, firstSuccessor, choice.Usual, depth)
	} else {
		low, err = s.visitSuccessors(place, firstSuccessor, depth)
	}
	s.successors = s.successors[:firstSuccessor]
	if low == place && err == nil {
		err = s.settle(place, s.edges[firstEdge:])
		s.open, s.edges = s.open[:place], s.edges[:firstEdge]
	}
	return low, err
}

// visitSuccessors is the rest of visit for a state that is no choice.
func (s *search) visitSuccessors(place, firstSuccessor, depth int) (low int, err error) {
	low = place
	own, leaves := s.values(s.open[place].row), 0.0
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
		own.addShare(next.p, s.values(other))
		leaves += next.p
	}
	s.open[place].leaves = leaves
	return low, nil
}

// settle solves the group of the open states from first on.
func (s *search) settle(first int, edges []edge) error {
	group, chooses := s.open[first:], false
	for i, m := range group {
		*s.mark(m.row) = solved
		chooses = chooses || m.chooses
		if m.chooses && m.pick != leave {
			group[i].pick -= int32(first)
		}
	}
	for i := range edges {
		edges[i].from -= int32(first)
		edges[i].to -= int32(first)
	}
	if chooses && len(edges) > 0 {
		return s.process.optimize(group, edges)
	}
	return s.solveChain(group, edges)
}

// solveChain solves states that can all lead to one another, and that make no choice among their edges.
func (s *search) solveChain(group []openState, edges []edge) error {
	if len(edges) == 0 {
		if only := group[0]; only.beginsRound {
			s.values(only.row).add(s.outcomes, s.ends(only.row))
		}
		return nil
	}
	leaves := 0.0
	for _, m := range group {
		leaves += m.leaves
	}
	if leaves == 0 {
		// Rounds that go on for ever are a stalemate, but one round that does is a fault.
		if !slices.ContainsFunc(group, func(m openState) bool { return m.beginsRound }) {
			return s.endlessRound(s.stateIn(group[0].row))
		}
		for _, m := range group {
			s.values(m.row).set(s.unfinished, 1)
		}
		return nil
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
