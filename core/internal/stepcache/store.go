package stepcache

import (
	"slices"
	"sync"
	"sync/atomic"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stream"
)

// stepWords is about what a step takes outside the array of trees.
const stepWords = 128

// store holds the tree of each step of one fight, until it is full.
//
// A slot that no leaf has changed still has its opening value in every fight, so trees leave it out.
// When a leaf first changes it, the trees that relied on that value are dropped before the leaf can be reached.
type store struct {
	treeArray
	opening []int32
	// agenda is the opening agenda, as a stack.
	agenda    []Step
	numbering *Numbering
	// varying counts the slots that have come to vary.
	varying atomic.Int32

	mutex     sync.Mutex
	steps     map[Step]fight.Step
	addresses map[string]Step
	varies    []bool
	// dependents lists, for each slot that does not vary, the steps whose trees rely on its opening value.
	dependents []map[Step]bool
}

func newStore(opening []int32, agenda []fight.Step, varies []bool, numbering *Numbering, bytes int) *store {
	s := &store{
		opening: opening, numbering: numbering, varies: varies,
		steps: map[Step]fight.Step{}, addresses: map[string]Step{}, dependents: make([]map[Step]bool, len(opening)),
	}
	s.reset(bytes, len(agenda))
	for _, step := range slices.Backward(agenda) {
		s.agenda = append(s.agenda, s.address(step))
	}
	return s
}

func (s *store) step(address Step) fight.Step {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.steps[address]
}

func (s *store) address(step fight.Step) Step {
	key := step.Key()
	if s.addresses[key] == 0 {
		s.addresses[key] = s.add(0)
		s.room -= stepWords + len(key)/2
		s.steps[s.addresses[key]] = step
	}
	return s.addresses[key]
}

// insert adds the path that a step took.
func (s *store) insert(step Step, inputs []input, effect fight.Effect) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// A write takes a slot and a value, a queued step its link and its address, and an event its kind and its grade.
	if !s.reserve(len(inputs), leafLists+2*(len(effect.Written)+len(effect.Queued)+len(effect.Events))) {
		return ErrFull
	}
	for _, slot := range effect.Written {
		if !s.varies[slot] && effect.Slots[slot] != s.opening[slot] {
			for dependent := range s.dependents[slot] {
				atomic.StoreInt32(&(*s.words.Load())[dependent], 0)
			}
			s.varies[slot], s.dependents[slot] = true, nil
			s.varying.Add(1)
		}
	}
	tested := slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return in.roll == nil && s.assume(step, int(in.slot)) })
	return s.addPath(step, tested, s.leaf(step, effect))
}

// assume reports whether a step's tree can leave a slot out, and notes it if so.
func (s *store) assume(step Step, slot int) bool {
	if s.varies[slot] {
		return false
	}
	if s.dependents[slot] == nil {
		s.dependents[slot] = map[Step]bool{}
	}
	if !s.dependents[slot][step] {
		s.dependents[slot][step] = true
		s.room -= 4
	}
	return true
}

func (s *store) leaf(step Step, effect fight.Effect) Leaf {
	leaf := Leaf{leafNode, 0, int32(effect.LogBytes), 0, 0, 0}
	if effect.Ends {
		leaf[leafFlags] |= endsFlag
	}
	if effect.BeginsRound {
		leaf[leafFlags] |= roundFlag
	}
	for _, slot := range effect.Written {
		if !s.assume(step, slot) {
			leaf = append(leaf, int32(slot), effect.Slots[slot])
		}
	}
	leaf[leafWrites] = int32(len(leaf))
	for _, queued := range slices.Backward(effect.Queued) {
		leaf = append(leaf, s.address(queued))
	}
	leaf[leafQueued] = int32(len(leaf))
	leaf = s.numbering.events(leaf, effect.Events)
	leaf[leafEvents] = int32(len(leaf))
	return leaf
}

// recorder notes the inputs of a step as it runs.
type recorder struct {
	dice.Roller
	numbering *Numbering
	inputs    []input
	spare     int32
	unfit     bool
}

func (r *recorder) Roll(request dice.Request) (dice.Result, error) {
	result, err := r.Roller.Roll(request)
	value, fits := valueOf(request, result)
	key := stream.Label(request.Label)
	node := []int32{rollNode, 0, r.numbering.label(request.Label), int32(key), int32(key >> 32), int32(request.Count), int32(request.Sides), readingOf(request)}
	r.inputs = append(r.inputs, input{node, r.spare, value})
	r.unfit = r.unfit || !fits
	return result, err
}

// learn runs a step in the rules of f, and adds its path. Even on an error, it returns the inputs so far.
func (s *store) learn(f *fight.Fight, step Step, slots []int32, roller dice.Roller) ([]input, error) {
	r := &recorder{Roller: roller, numbering: s.numbering, spare: int32(len(s.opening))}
	effect, err := f.Trace(slots[:r.spare], s.step(step), r, func(slot int) {
		r.inputs = append(r.inputs, input{slot: int32(slot), value: slots[slot]})
	})
	switch {
	case err != nil:
		return r.inputs, err
	case r.unfit:
		return r.inputs, ErrUnfit
	}
	return r.inputs, s.insert(step, r.inputs, effect)
}
