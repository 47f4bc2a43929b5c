package stepcache

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/memory"
	"sunaba/core/problem"
)

// roller makes the rolls of a step, for its tree or for its rules.
type roller interface {
	dice.Roller
	// rollAt makes the roll of a node, and returns the same word as valueOf would.
	rollAt(node *[rollWords]int32) (int32, error)
	// rewind goes back to the step's first roll.
	rewind()
}

// walker plays steps by the trees of a store, on one goroutine. Where a tree lacks a path, it runs the rules.
type walker struct {
	state
	store     *store
	numbering *Numbering
	fight     *fight.Fight
	rolls     roller
	// constants gives the slot of each constant that differs among the fights that share the store.
	constants map[fight.Ref]int32
	// brief is as in fight.CallCache.
	brief bool
	// countsAnswers lists them among the events of a leaf.
	countsAnswers bool
	tallying      tallying
	// beforeRun comes before the rules run a step, or a call by itself. Its error stops the step.
	beforeRun func(isCall bool) error

	// trail holds the inputs of the walks that are under way. After play, it holds those of the step.
	trail []input
	// reads has a set for each walk that is under way, of the slots that it has read. depth counts those walks.
	reads []slotSet
	depth int
	// recent holds the latest answers of calls, and recentReads the slots that each rests on, end to end.
	recent      []recentAnswer
	recentReads slotSet

	// listed is working memory for listTrail.
	listed []int32

	recording
	learning
}

const recentBits = 12

// answer is what a call comes to in one state.
type answer struct {
	// result is 0 if the call has to be made afresh.
	result int32
	cost   cost
	// constant reports that the call reads nothing.
	constant bool
}

// recentAnswer is true for as long as none of the slots that it rests on changes.
type recentAnswer struct {
	answer
	call int32
	// trueAt is the latest time at which it is known to have been true.
	trueAt int
}

// use makes the walker play from a store.
func (w *walker) use(s *store) {
	w.store, w.recorder = s, &recorder{w}
	count := len(w.slots)
	w.met, w.readIn, w.writtenIn = make([]int, count), make([]int, count), make([]int, count)
	w.recent = make([]recentAnswer, 1<<recentBits)
	w.recentReads = nil
}

// play returns what a step does, without making its writes. It leaves the step's inputs on the trail.
func (w *walker) play(step Step) (Leaf, error) {
	held, total, err := w.walkStep(step)
	for held == nil && err == nil {
		if err = w.learn(step); err == nil {
			w.rolls.rewind()
			held, total, err = w.walkStep(step)
		}
	}
	switch {
	case err == nil && total.fits():
		return held, nil
	case w.store.full.Load():
		return nil, ErrFull
	case Stops(err):
		return nil, err
	}
	// Only a run with no cache shows for certain whether the step meets a limit, or what its fault is.
	return w.playPlainly(step)
}

// Stops reports an error that is no fault of the step, or that takes seconds to reach and would not come at the same point again.
func Stops(err error) bool {
	return errors.Is(err, problem.ErrInterrupted) || errors.Is(err, memory.ErrFull) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, ErrTooLarge) || errors.Is(err, dice.ErrAgain)
}

func (w *walker) walkStep(step Step) (held []int32, total cost, err error) {
	w.beginRun()
	w.trail, w.depth, w.unseen = w.trail[:0], 0, noInput
	return w.walk(step, nil)
}

// walk goes down a tree. It adds the inputs to the trail, and for a call adds the slots that they rest on to reads.
// It returns what the path's ending holds, or nil if the tree lacks the path.
func (w *walker) walk(root int32, reads slotSet) (held []int32, total cost, err error) {
	words := *w.store.words.Load()
	var inner cost
	for at := atomic.LoadInt32(&words[root]); at != 0; {
		switch kind := words[at]; kind {
		default:
			if reads != nil {
				reads.add(w.bitOf[kind])
			}
			w.trail = append(w.trail, input{slot: kind, value: w.slots[kind]})
			at = followChain(words, at, w.slots[kind])
		case callNode:
			call := words[at+callNumber]
			found, err := w.answerOf(call, reads)
			if err != nil {
				return nil, total, err
			}
			inner = inner.beside(found.cost)
			w.trail = append(w.trail, input{slot: callNode, call: call, value: found.result})
			at = followResult(words, at, found.result)
		case rollNode:
			node := (*[rollWords]int32)(words[at:])
			value, err := w.rolls.rollAt(node)
			if err != nil {
				return nil, total, err
			}
			w.trail = append(w.trail, input{roll: node, slot: w.spare, value: value})
			at = followChain(words, atomic.LoadInt32(&words[at+rollNext]), value)
		case leafNode:
			end := ending(words[at:])
			for repeats := end.repeats(); len(repeats) > 0; repeats = repeats[2:] {
				found, err := w.answerOf(repeats[0], nil)
				if err != nil {
					return nil, total, err
				}
				inner = inner.beside(found.cost.times(repeats[1]))
			}
			return end.held(), end.cost().around(inner), nil
		}
	}
	return nil, total, nil
}

// recentOf returns the place for a call's answer, and for the slots that it rests on.
func (w *walker) recentOf(call int32) (*recentAnswer, slotSet) {
	size := w.setWords()
	if len(w.recentReads) != size*len(w.recent) {
		clear(w.recent)
		w.recentReads, w.reads = make(slotSet, size*len(w.recent)), nil
	}
	place := int(uint32(call) * goldenRatio >> (32 - recentBits))
	return &w.recent[place], w.recentReads[place*size:][:size]
}

// lookUp finds a call's answer, and adds the slots that it rests on to reads, unless that is nil. It may run
// inner calls, but not the call itself. If the call's tree lacks the path, the trail is left with the way there.
func (w *walker) lookUp(call int32, reads slotSet) (found answer, known bool, err error) {
	recent, restsOn := w.recentOf(call)
	if recent.call != call || (recent.trueAt != w.now && !w.unchangedSince(restsOn, recent.trueAt)) {
		start := len(w.trail)
		if w.depth >= len(w.reads) {
			w.reads = append(w.reads, make(slotSet, len(restsOn)))
		}
		own := w.reads[w.depth]
		clear(own)
		w.depth++
		held, total, err := w.walk(call, own)
		w.depth--
		if held == nil {
			w.missed = w.lastInput(start)
			return found, false, err
		}
		recent.answer, recent.call = answer{result: held[0], cost: total, constant: len(w.trail) == start}, call
		copy(restsOn, own)
		w.trail = w.trail[:start]
	}
	recent.trueAt = w.now
	if reads != nil {
		reads.addAll(restsOn)
	}
	return recent.answer, true, nil
}

// answerOf is lookUp, but runs the call if it must. So a call that is met in a new state runs alone, and
// its caller runs only if the result is new to that caller.
func (w *walker) answerOf(call int32, reads slotSet) (found answer, err error) {
	if call < 0 {
		err = w.afterWrites(call, func(call int32) error {
			found, err = w.answerOf(call, nil)
			return err
		})
		return found, err
	}
	start := len(w.trail)
	for {
		found, known, err := w.lookUp(call, reads)
		if known || err != nil {
			return found, err
		}
		w.trail = w.trail[:start]
		if err := w.runCall(call); err != nil {
			return found, err
		}
	}
}

// afterWrites takes a call that a step made after it had written. That is the negated number of a list, which has the
// call and then pairs of a slot and its value. The state has those values while work runs.
func (w *walker) afterWrites(late int32, work func(call int32) error) error {
	list := w.store.list(-late)
	defer w.undoWrites(len(w.undo))
	for write := range slices.Chunk(list[1:], 2) {
		w.undo = append(w.undo, write[0], w.slots[write[0]])
		w.set(write[0], write[1])
	}
	return work(list[0])
}

// listTrail visits the rolls of the step that has just been played, and the slots that it read and that vary, in order.
// It may give a slot more than once.
func (w *walker) listTrail(read func(slot int32), rolled func(input)) error {
	var written []int32
	listCall := func(call int32) error {
		if _, err := w.answerOf(call, nil); err != nil {
			return err
		}
		_, restsOn := w.recentOf(call)
		for slot := range w.slotsOf(restsOn) {
			if !hasWrite(written, slot) {
				w.listed = append(w.listed, slot)
			}
		}
		return nil
	}
	for _, in := range w.trail {
		var err error
		w.listed, written = w.listed[:0], nil
		switch {
		case in.roll != nil:
			rolled(in)
		case in.call > 0:
			err = listCall(in.call)
		case in.call < 0:
			written = w.store.list(-in.call)[1:]
			err = w.afterWrites(in.call, listCall)
		case w.varies(in.slot):
			read(in.slot)
		}
		if err != nil {
			return err
		}
		for _, slot := range w.listed {
			read(slot)
		}
	}
	return nil
}

func hasWrite(writes []int32, slot int32) bool {
	for i := 0; i < len(writes); i += 2 {
		if writes[i] == slot {
			return true
		}
	}
	return false
}
