package solver

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/problem"
)

// errRestart says that something new is known of a slot, so that the states so far may be too coarse.
var errRestart = errors.New("restart")

// mostIgnored is the most values that a slot may take and still be left out of the state.
const mostIgnored = 32

// slot is what is known of one slot. It is left out of the state until it is seen to matter: a step that
// reads it is tried with every value that it takes, and must do the same for all of them.
type slot struct {
	// values lists the values that the slot has been seen to take, the opening value first. A state holds an
	// index into values, and codes gives the index of each value.
	values []int32
	codes  map[int32]uint64
	kept   bool
	// read reports that a step has read it since the last restart.
	read bool
	field
}

// effect is what a step does, as far as it can matter.
type effect struct {
	p float64
	// writes holds pairs of a kept slot and its value, and queued a stack.
	writes, queued []int32
	// outcome is as in fight.Packed.
	outcome     int32
	beginsRound bool
}

// effects holds the effects of a step by what they do.
type effects map[string]*effect

func (all effects) add(e effect) {
	key := stepcache.Key([]int32{e.outcome, int32(len(e.writes))}, e.writes, e.queued)
	if same := all[key]; same != nil {
		same.p += e.p
	} else {
		all[key] = &e
	}
}

func (all effects) sorted() (list []*effect) {
	for _, key := range slices.Sorted(maps.Keys(all)) {
		list = append(list, all[key])
	}
	return list
}

// equal allows for the rounding of sums in another order.
func (all effects) equal(other effects) bool {
	return maps.EqualFunc(all, other, func(a, b *effect) bool { return math.Abs(a.p-b.p) <= 1e-15*a.p })
}

// note records a value that a slot takes.
func (m *model) note(position, value int32) {
	s := &m.slots[position]
	if _, seen := s.codes[value]; seen {
		return
	}
	s.codes[value] = uint64(len(s.values))
	s.values = append(s.values, value)
	if s.kept && s.codes[value] > s.mask {
		// The value does not fit the slot's bits.
		m.stale = true
	} else if !s.kept && s.read {
		// Steps that read the slot have not been tried with this value.
		m.stale = true
		s.kept = len(s.values) > mostIgnored
	}
}

func (m *model) effectOf(path []*stepcache.RollOutcome, leaf stepcache.Leaf) effect {
	e := effect{p: 1}
	for _, outcome := range path {
		e.p *= outcome.Float
	}
	if leaf == nil {
		m.stale = m.stale || !m.cutsOff
		m.cutsOff = true
		e.outcome = int32(m.cutOff() + 1)
		return e
	}
	e.beginsRound = leaf.BeginsRound()
	writes, stage := leaf.Writes(), int32(len(m.slots)-1)
	if leaf.Ends() {
		e.outcome = writes[len(writes)-1]
		return e
	}
	e.queued = leaf.Queued()
	if e.beginsRound {
		writes = append(slices.Clip(writes), stage, fight.StageOf(1, 0))
	}
	for _, write := range slices.SortedFunc(slices.Chunk(writes, 2), func(a, b []int32) int { return cmp.Compare(a[0], b[0]) }) {
		m.note(write[0], write[1])
		if m.slots[write[0]].kept {
			e.writes = append(e.writes, write...)
		}
	}
	return e
}

// stepProbe finds what a step does from one state.
type stepProbe struct {
	*model
	step   stepcache.Step
	values []int32
	// reads lists the kept slots that the step depends on. tried lists the slots that are not kept, and that
	// are being given each of their values in turn.
	reads, tried []int32
	// nested is set for a probe that only asks whether a step is idle.
	nested bool
}

// resolve returns the step's effects, which are the same whatever the slots that are left out hold.
func (q *stepProbe) resolve() (effects, error) {
	found := effects{}
	// untried lists the slots that the step read, that are not kept and that have other values to try.
	var untried []int32
	read := func(position int32) {
		s := &q.slots[position]
		s.read = true
		switch {
		case s.kept:
			if !slices.Contains(q.reads, position) {
				q.reads = append(q.reads, position)
			}
		case len(s.values) > 1 && !slices.Contains(untried, position) && !slices.Contains(q.tried, position):
			untried = append(untried, position)
		}
	}
	err := q.explorer.Paths(q.step, q.values, read, func(path []*stepcache.RollOutcome, leaf stepcache.Leaf) {
		found.add(q.effectOf(path, leaf))
	})
	if guessed := slices.Concat(q.tried, untried); err != nil && len(guessed) > 0 && !errors.Is(err, problem.ErrInterrupted) {
		// These values may never come together in a real fight.
		return nil, q.keep(guessed...)
	} else if err != nil {
		return nil, err
	}
	defer func(tried int) { q.tried = q.tried[:tried] }(len(q.tried))
	for _, position := range untried {
		q.tried = append(q.tried, position)
		if found, err = q.compareValues(position, found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// compareValues tries the step with each other value of a slot. If the effects differ from found, the slot is kept.
func (q *stepProbe) compareValues(position int32, found effects) (effects, error) {
	values := q.slots[position].values
	defer func() { q.values[position] = values[0] }()
	if len(values) > mostIgnored {
		return nil, q.keep(position)
	}
	for _, value := range values[1:] {
		q.values[position] = value
		other, err := q.resolve()
		if err != nil {
			return nil, err
		}
		if found.equal(other) {
			continue
		}
		found, other = q.withoutIdle(found), q.withoutIdle(other)
		if !found.equal(other) {
			return nil, q.keep(position)
		}
	}
	return found, nil
}

// keep puts slots in the state. A nested probe, which cannot tell idle steps, only fails.
func (q *stepProbe) keep(positions ...int32) error {
	if q.nested {
		return errRestart
	}
	for _, position := range positions {
		q.slots[position].kept = true
	}
	q.stale = true
	return errRestart
}

// withoutIdle leaves out the queued steps that never do anything that matters.
func (q *stepProbe) withoutIdle(all effects) effects {
	busy := effects{}
	for _, e := range all.sorted() {
		trimmed := *e
		trimmed.queued = slices.DeleteFunc(slices.Clone(e.queued), q.idle)
		busy.add(trimmed)
	}
	return busy
}

func (q *stepProbe) idle(step stepcache.Step) bool {
	if choice, _ := q.explorer.Choice(step); q.nested || choice != nil {
		return false
	}
	inner := &stepProbe{model: q.model, step: step, values: slices.Clone(q.values), nested: true}
	for _, position := range q.tried {
		inner.values[position] = q.slots[position].values[0]
	}
	// A step that fails is not idle, and its error is met when it runs.
	all, _ := inner.resolve()
	if len(all) != 1 || inner.reads != nil {
		return false
	}
	e := all.sorted()[0]
	return len(e.writes) == 0 && len(e.queued) == 0 && e.outcome == 0
}
