package solver

import (
	"math/bits"
	"slices"

	"sunaba/core/internal/endless"
	"sunaba/core/internal/stepcache"
	"sunaba/core/problem"
)

// state is the number of an agenda and the code of each kept slot, packed into bits.
type state struct{ a, b, c, d uint64 }

const (
	stateWords = 4
	agendaMask = 1<<22 - 1
)

func stateOf(words [stateWords]uint64) state { return state{words[0], words[1], words[2], words[3]} }

func (s state) words() [stateWords]uint64 { return [...]uint64{s.a, s.b, s.c, s.d} }

func (s state) agenda() int { return int(s.a & agendaMask) }

// field is where a state holds a slot.
type field struct {
	word, shift uint8
	mask        uint64
}

func (f field) of(s state) uint64 {
	word := s.a
	switch f.word {
	case 1:
		word = s.b
	case 2:
		word = s.c
	case 3:
		word = s.d
	}
	return word >> (f.shift & 63) & f.mask
}

// move is an effect, ready to apply to a state.
type move struct {
	p           float64
	keep, set   state
	beginsRound bool
}

func (m *move) from(s state) state {
	return state{s.a&m.keep.a | m.set.a, s.b&m.keep.b | m.set.b, s.c&m.keep.c | m.set.c, s.d&m.keep.d | m.set.d}
}

// node tests a field, or if it has moves is a leaf.
type node struct {
	field
	children []*node
	moves    []move
}

// agenda is a step and the number of the agenda after it. The first few numbers stand for the outcomes,
// as in fight.Packed, and have no steps.
type agenda struct {
	step        stepcache.Step
	rest, depth int
	tree        *node
	// choice is set if the step waits for one. Its moves are then the answers.
	choice *stepcache.Choice
}

// model gives the moves from each state.
type model struct {
	explorer *stepcache.Explorer
	slots    []slot
	// stale says that more is known of a slot than the states allow for, so that the search must restart.
	stale bool
	// cutsOff says that some path has been cut off.
	cutsOff bool

	// words is how many of a state's words are in use.
	words int
	// outcomes counts the columns of chances. The column unfinished is the last of the fight's own.
	outcomes, unfinished int
	agendas              []agenda
	numbers              map[[2]int]int
	// nodes is the size of the trees: roughly, their nodes and moves.
	nodes int
}

func newModel(explorer *stepcache.Explorer, opening []int32, outcomes int) *model {
	m := &model{explorer: explorer, outcomes: outcomes, unfinished: outcomes - 1}
	for _, value := range opening {
		m.slots = append(m.slots, slot{values: []int32{value}, codes: map[int32]uint64{value: 0}})
	}
	return m
}

// cutOff is the column of the paths that are cut off. It is there only once there are some.
func (m *model) cutOff() int { return m.unfinished + 1 }

// mostNodes keeps the trees within about 200 MB.
const mostNodes = 2_000_000

// restart lays out the kept slots, with room for twice their values.
func (m *model) restart() error {
	m.stale = false
	m.nodes = 0
	if m.cutsOff {
		m.outcomes = m.cutOff() + 1
	}
	m.agendas = make([]agenda, 1+m.outcomes)
	m.numbers = map[[2]int]int{}
	word, shift := 0, bits.Len(agendaMask)
	for i := range m.slots {
		s := &m.slots[i]
		s.read = false
		if !s.kept {
			continue
		}
		width := bits.Len(uint(len(s.values)))
		if shift+width > 64 {
			word, shift = word+1, 0
		}
		s.field = field{uint8(word), uint8(shift), 1<<width - 1}
		shift += width
	}
	m.words = word + 1
	if m.words > stateWords {
		return stepcache.TooLarge(problem.Say("too many of its fields change and matter", "勝敗に関わる、変化する値が多すぎます"))
	}
	return nil
}

// opening returns the state that has the opening values and an agenda.
func (m *model) opening(stack []stepcache.Step) state { return state{a: uint64(m.push(0, stack))} }

func (m *model) push(rest int, stack []stepcache.Step) int {
	for _, step := range stack {
		key := [2]int{int(step), rest}
		if m.numbers[key] == 0 {
			m.numbers[key] = len(m.agendas)
			choice, _ := m.explorer.Choice(step)
			m.agendas = append(m.agendas, agenda{step: step, rest: rest, depth: m.agendas[rest].depth + 1, choice: choice})
			m.nodes++
		}
		rest = m.numbers[key]
	}
	return rest
}

func (m *model) depth(s state) int { return m.agendas[s.agenda()].depth }

func (m *model) choiceAt(s state) *stepcache.Choice { return m.agendas[s.agenda()].choice }

// wordsOf gives the slots of a state. Those that are not kept have their opening values.
func (m *model) wordsOf(s state) []int32 {
	words := make([]int32, len(m.slots))
	for i, slot := range m.slots {
		words[i] = slot.values[0]
		if slot.kept {
			words[i] = slot.values[slot.of(s)]
		}
	}
	return words
}

// moves returns the moves of a state's next step. The state must not be an outcome.
func (m *model) moves(s state) ([]move, error) {
	for n := m.agendas[s.agenda()].tree; n != nil; n = n.children[n.of(s)] {
		if n.moves != nil {
			return n.moves, nil
		}
	}
	return m.learn(s)
}

func (m *model) learn(s state) ([]move, error) {
	next := m.agendas[s.agenda()]
	if next.depth > endless.RoundSteps {
		return nil, m.endlessRound(s)
	}
	if next.choice != nil {
		return m.learnChoice(s.agenda()), nil
	}
	q := &stepProbe{model: m, step: next.step, values: m.wordsOf(s)}
	found, err := q.resolve()
	switch {
	case m.stale:
		return nil, errRestart
	case err != nil:
		return nil, err
	}
	leaf := &node{}
	for _, e := range found.sorted() {
		leaf.moves = append(leaf.moves, m.moveOf(e, next.rest))
	}
	// Reads come in no fixed order. So the path follows the tree as far as that goes, and then tests the rest.
	link := &m.agendas[s.agenda()].tree
	var tested []field
	for *link != nil {
		tested = append(tested, (*link).field)
		link = &(*link).children[(*link).of(s)]
	}
	for _, position := range q.reads {
		if f := m.slots[position].field; !slices.Contains(tested, f) {
			*link = &node{field: f, children: make([]*node, f.mask+1)}
			m.nodes += 1 + int(f.mask/10)
			link = &(*link).children[f.of(s)]
		}
	}
	*link = leaf
	m.nodes += 1 + len(leaf.moves)
	if m.nodes > mostNodes {
		return nil, stepcache.TooLarge(problem.Say("its steps depend on too many combinations of values", "各処理が依存する値の組み合わせが多すぎます"))
	}
	return leaf.moves, nil
}

func (m *model) learnChoice(number int) []move {
	waiting, leaf := m.agendas[number], &node{}
	_, options := m.explorer.Choice(waiting.step)
	for _, option := range options {
		leaf.moves = append(leaf.moves, m.moveOf(&effect{p: 1, queued: []int32{option}}, waiting.rest))
	}
	m.agendas[number].tree = leaf
	return leaf.moves
}

// endlessRound is the error of a state from which the round cannot come to an end.
func (m *model) endlessRound(s state) error {
	return endless.Round(m.explorer.Name(m.agendas[s.agenda()].step))
}

func (m *model) moveOf(e *effect, rest int) move {
	if e.outcome != 0 {
		return move{p: e.p, set: state{a: uint64(e.outcome)}}
	}
	keep := [stateWords]uint64{^uint64(agendaMask), ^uint64(0), ^uint64(0), ^uint64(0)}
	set := [stateWords]uint64{uint64(m.push(rest, e.queued))}
	for write := range slices.Chunk(e.writes, 2) {
		s := &m.slots[write[0]]
		keep[s.word] &^= s.mask << s.shift
		set[s.word] |= s.codes[write[1]] << s.shift
	}
	return move{e.p, stateOf(keep), stateOf(set), e.beginsRound}
}
