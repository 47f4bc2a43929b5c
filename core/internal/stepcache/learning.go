package stepcache

import (
	"errors"
	"slices"

	"sunaba/core/fight"
)

// errUnrecorded says that a step cannot be played by way of the trees of its calls.
var errUnrecorded = errors.New("a call is not in the step cache")

// learning is a walker's working memory for turning a log into a path.
type learning struct {
	// paths numbers the paths. met holds, for each slot, the number of the last path that had it.
	paths         int
	met           []int
	path          []input
	repeats, late []int32
	leaf          Leaf
	ending        ending
}

// keepCall adds to a call's tree the path that the log holds from start on.
func (w *walker) keepCall(call int32, start int, result int32, own cost) (answer, error) {
	trailStart := len(w.trail)
	defer func() { w.trail = w.trail[:trailStart] }()
	for {
		found, known, err := w.lookUp(call, nil)
		switch {
		case err != nil:
			return found, err
		case known && found.result != result:
			return found, errUnrecorded
		case known:
			return found, nil
		}
		end := w.condense(w.trail[trailStart:], w.log[start:], own)
		if err := w.store.insert(call, w.path, append(end, result)); errors.Is(err, ErrFull) {
			return found, err
		}
		w.trail = w.trail[:trailStart]
	}
}

// condense leaves in w.path the inputs that a tree has already, and then the other inputs of a log, each once. It
// returns the start of the path's ending.
func (w *walker) condense(trail []input, log []logEntry, own cost) ending {
	w.paths++
	w.path = append(w.path[:0], trail...)
	rolls := 0
	// counts has the number of times that the log has each call of the path.
	counts := slices.Grow(w.repeats[:0], len(trail)+len(log))[:len(trail)+len(log)]
	clear(counts)
	for _, in := range trail {
		if in.roll != nil {
			rolls++
		} else if !in.isCall() {
			w.met[in.slot] = w.paths
		}
	}
	var constant cost
	for _, entry := range log {
		switch {
		case entry.roll != nil && rolls > 0:
			rolls--
		case entry.roll != nil:
			w.path = append(w.path, entry.input)
		case entry.isCall() && entry.answer.constant:
			constant = constant.beside(entry.answer.cost)
		case entry.isCall():
			at := slices.IndexFunc(w.path, func(in input) bool { return in.call == entry.call })
			if at < 0 {
				at = len(w.path)
				w.path = append(w.path, entry.input)
			}
			counts[at]++
		case w.met[entry.slot] != w.paths:
			w.met[entry.slot] = w.paths
			if !entry.isWrite {
				w.path = append(w.path, entry.input)
			}
		}
	}
	w.repeats = counts
	own = own.around(constant)
	end := w.ending[:0]
	end = append(end, leafNode, own.work, own.depth, 0)
	for at, count := range counts {
		if count > 1 {
			end = append(end, w.path[at].call, count-1)
		}
	}
	end[endingHeld] = int32(len(end))
	w.ending = end
	return end
}

// runCall runs a call by itself, and adds its path.
func (w *walker) runCall(call int32) error {
	if err := w.beforeRun(true); err != nil {
		return err
	}
	start, acts, own := len(w.log), w.acts, w.own
	defer func() { w.log, w.acts, w.own = w.log[:start], acts, own }()
	_, err := w.fight.Record(w.slots, fight.Step{Name: fight.CallStep, Args: fight.Args{{Name: "call", Value: int(call)}}}, w.recorder)
	switch {
	case err != nil && w.acts == acts:
		return err
	case w.overflowed:
		return errUnrecorded
	case len(w.log) == start+1 && w.log[start].call == call:
		return nil
	}
	// In this state the call does more than look, or its result has no words. That is worth knowing too.
	_, err = w.keepCall(call, start, 0, cost{})
	return err
}

// run runs a step in the rules. It leaves the step's inputs in the log and its effect in w.leaf, and the state as it was.
func (w *walker) run(step Step) error {
	w.beginRun()
	if err := w.beforeRun(false); err != nil {
		return err
	}
	w.rolls.rewind()
	defer w.undoWrites(0)
	effect, err := w.fight.Record(w.slots, w.store.step(step), w.recorder)
	if err == nil && w.overflowed {
		err = errUnrecorded
	}
	if err == nil && w.unfit {
		err = ErrUnfit
	}
	if err == nil {
		err = w.makeLeaf(effect)
	}
	if err == nil {
		err = w.markLateCalls()
	}
	return err
}

// undoWrites takes back the writes that w.undo has from a position on.
func (w *walker) undoWrites(from int) {
	for last := len(w.undo) - 2; last >= from; last -= 2 {
		w.set(w.undo[last], w.undo[last+1])
	}
	w.undo = w.undo[:from]
}

// markLateCalls joins each call in the log to the writes that came before it, as afterWrites takes them. A walk
// makes no writes of its own until its end.
func (w *walker) markLateCalls() error {
	const mostEarlierWrites = 2000
	// The first word is for the call.
	late := w.late[:0]
	late = append(late, 0)
	for i, entry := range w.log {
		switch {
		case entry.isWrite:
			late = append(late, entry.slot, entry.value)
		case !entry.isCall() || entry.answer.constant || len(late) == 1:
		case len(late) > 2*mostEarlierWrites:
			return errUnrecorded
		default:
			late[0] = entry.call
			if w.log[i].call = -w.store.number(late); w.log[i].call == 0 {
				return ErrFull
			}
		}
	}
	w.late = late
	return nil
}

func (w *walker) makeLeaf(effect fight.Effect) (err error) {
	leaf := w.leaf[:0]
	leaf = append(leaf, leafNode, 0, int32(effect.LogBytes), 0, 0, 0)
	if effect.Ends {
		leaf[leafFlags] |= endsFlag
	}
	if effect.BeginsRound {
		leaf[leafFlags] |= roundFlag
	}
	for write := range slices.Chunk(w.undo, 2) {
		leaf = append(leaf, write[0], w.slots[write[0]])
	}
	leaf[leafWrites] = int32(len(leaf))
	if leaf, err = w.store.stack(leaf, effect.Queued); err != nil {
		return err
	}
	leaf[leafQueued] = int32(len(leaf))
	leaf = w.numbering.events(leaf, effect.Events)
	leaf = append(leaf, w.answers...)
	leaf = w.tallying.appendTo(leaf, effect.Events)
	leaf[leafEvents] = int32(len(leaf))
	w.leaf = leaf
	return nil
}

// learn runs a step, and adds its path. The trail holds the walk that lacked the path.
func (w *walker) learn(step Step) error {
	known := len(w.trail)
	w.unseen = w.lastInput(0)
	if err := w.run(step); err != nil {
		return err
	}
	end := w.condense(w.trail[:known], w.log, w.own)
	if err := w.store.insert(step, w.path, append(end, w.leaf...)); errors.Is(err, ErrFull) {
		return err
	}
	return nil
}

// playPlainly is play with no use of the trees. Even on an error, the trail holds the inputs so far.
func (w *walker) playPlainly(step Step) (Leaf, error) {
	w.plain = true
	err := w.run(step)
	w.plain = false
	w.condense(nil, w.log, cost{})
	w.trail = append(w.trail[:0], w.path...)
	return slices.Clone(w.leaf), err
}
