package stepcache

import (
	"errors"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stream"
)

// errUnrecorded says that a step cannot be played by way of the trees of its calls.
var errUnrecorded = errors.New("a call is not in the step cache")

// recording is the part of a walker that follows the rules as they run.
type recording struct {
	recorder *recorder
	// log holds what the running step and calls have read and done, in order. A call that is kept stands in place of its own entries.
	log []logEntry
	// acts counts the attempts to do more than read.
	acts int
	// undo holds pairs of a slot that the step has written, and the value that it had.
	undo []int32
	// own is the cost of the step itself.
	own cost
	// unseen is the input at which the running step or call left its tree. missed is the same for the last call that was looked up in vain.
	unseen, missed input
	// plain is set while a step runs with no CallCache. unfit is set by a roll that has no place in a tree.
	plain, unfit bool

	// The rest is working memory. met holds, for each slot, the number of the last path that had it.
	met          []int
	paths        int
	path         []input
	repeats      []int32
	leaf         Leaf
	ending       ending
	late, listed []int32
}

// logEntry is an input, or else a write.
type logEntry struct {
	input
	isWrite bool
	// answer is set for a call.
	answer answer
}

// recorder is the fight.Recorder and the fight.CallCache of a walker. Each store has its own, so that
// rules can tell when their numbers no longer hold.
type recorder struct{ *walker }

func (r *recorder) Read(slot int) {
	r.log = append(r.log, logEntry{input: input{slot: int32(slot), value: r.slots[slot]}})
}

func (r *recorder) ReadConstant(ref fight.Ref) {
	if slot, differs := r.constants[ref]; differs {
		r.Read(int(slot))
	}
}

func (r *recorder) Write(slot int, word int32) {
	r.log = append(r.log, logEntry{input: input{slot: int32(slot), value: word}, isWrite: true})
	r.write(int32(slot), word)
}

func (r *recorder) Act() { r.acts++ }

func (r *recorder) Roll(request dice.Request) (dice.Result, error) {
	result, err := r.rolls.Roll(request)
	value, fits := valueOf(request, result)
	key := stream.Label(request.Label)
	node := &[rollWords]int32{
		rollNode, 0, r.numbering.label(request.Label), int32(key), int32(key >> 32), int32(request.Count), int32(request.Sides), readingOf(request),
	}
	r.log = append(r.log, logEntry{input: input{roll: node, slot: r.spare, value: value}})
	r.unfit = r.unfit || !fits
	return result, err
}

func (r *recorder) Calls() fight.CallCache {
	if r.plain {
		return nil
	}
	return r
}

func (r *recorder) Number(words []int32) int32 { return r.store.number(words) }

func (r *recorder) Words(number int32) []int32 { return r.store.list(number) }

func (r *recorder) Spend(spent fight.Cost) { r.own = r.own.beside(costOf(spent)) }

func (r *recorder) Unseen() fight.Unseen {
	switch in := r.unseen; {
	case in.roll != nil:
		return fight.Unseen{Roll: r.numbering.labelOf(in.roll[rollLabel])}
	case in.call < 0:
		return fight.Unseen{Call: r.store.list(-in.call)[0]}
	default:
		return fight.Unseen{Call: in.call, Slot: int(in.slot)}
	}
}

var noInput = input{slot: -1}

// lastInput returns the last input that the trail has from a position on.
func (w *walker) lastInput(from int) input {
	if len(w.trail) == from {
		return noInput
	}
	return w.trail[len(w.trail)-1]
}

func (r *recorder) Recall(call int32) (int32, error) {
	start := len(r.trail)
	found, known, err := r.lookUp(call, nil)
	r.trail = r.trail[:start]
	if known && found.result != 0 {
		r.logCall(call, found)
	}
	return found.result, err
}

func (r *recorder) Learn(call int32, work func() (int32, fight.Cost)) bool {
	start, acts := len(r.log), r.acts
	outer := r.unseen
	defer func() { r.unseen = outer }()
	// A call that is new altogether runs for its caller's reason.
	if r.missed != noInput {
		r.unseen = r.missed
	}
	result, spent := work()
	if result == 0 || r.acts != acts {
		// Its entries stay in the log, as if they were the caller's own.
		return false
	}
	found, err := r.keepCall(call, start, result, costOf(spent))
	if err != nil {
		return false
	}
	r.log = r.log[:start]
	r.logCall(call, found)
	return true
}

func (w *walker) logCall(call int32, found answer) {
	w.log = append(w.log, logEntry{input: input{slot: callNode, call: call, value: found.result}, answer: found})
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
	end := append(w.ending[:0], leafNode, own.work, own.depth, 0)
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
	if err := w.beforeRun(); err != nil {
		return err
	}
	start, acts, own := len(w.log), w.acts, w.own
	defer func() { w.log, w.acts, w.own = w.log[:start], acts, own }()
	_, err := w.fight.Record(w.slots, fight.Step{Name: fight.CallStep, Args: fight.Args{{Name: "call", Value: int(call)}}}, w.recorder)
	switch {
	case err != nil && w.acts == acts:
		return err
	case len(w.log) == start+1 && w.log[start].call == call:
		return nil
	}
	// In this state the call does more than look, or its result has no words. That is worth knowing too.
	_, err = w.keepCall(call, start, 0, cost{})
	return err
}

// run runs a step in the rules. It leaves the step's inputs in the log and its effect in w.leaf, and the state as it was.
func (w *walker) run(step Step) error {
	w.log = w.log[:0]
	if err := w.beforeRun(); err != nil {
		return err
	}
	w.rolls.rewind()
	w.undo, w.own, w.unfit = w.undo[:0], cost{}, false
	defer w.undoWrites(0)
	effect, err := w.fight.Record(w.slots, w.store.step(step), w.recorder)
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

// write makes a change that undoWrites can take back.
func (w *walker) write(slot, value int32) {
	w.undo = append(w.undo, slot, w.slots[slot])
	w.set(slot, value)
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
	late := append(w.late[:0], 0)
	for i, entry := range w.log {
		switch {
		case entry.isWrite:
			late = append(late, entry.slot, entry.value)
		case entry.isCall() && !entry.answer.constant && len(late) > 1:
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
	leaf := append(w.leaf[:0], leafNode, 0, int32(effect.LogBytes), 0, 0, 0)
	if effect.Ends {
		leaf[leafFlags] |= endsFlag
	}
	if effect.BeginsRound {
		leaf[leafFlags] |= roundFlag
	}
	w.paths++
	for write := range slices.Chunk(w.undo, 2) {
		if slot := write[0]; w.met[slot] != w.paths {
			w.met[slot] = w.paths
			leaf = append(leaf, slot, w.slots[slot])
		}
	}
	leaf[leafWrites] = int32(len(leaf))
	if leaf, err = w.store.stack(leaf, effect.Queued); err != nil {
		return err
	}
	leaf[leafQueued] = int32(len(leaf))
	leaf = w.numbering.events(leaf, effect.Events)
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
	return w.leaf, err
}
