package stepcache

import (
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stream"
)

// longestLog keeps a loop that never ends from filling memory. A step with no CallCache logs each slot only once.
const longestLog = 100_000

// recording is the part of a walker that follows the rules as they run.
type recording struct {
	recorder *recorder
	// log holds what the running step and calls have read and done, in order. A call that is kept stands in place of its own entries.
	log []logEntry
	// acts counts the attempts to do more than read.
	acts int
	// undo holds pairs of a slot that the step has written, and the value that it had.
	undo []int32
	// answers holds the number of each Kind that the step's questions have given rise to.
	answers []int32
	// own is the cost of the step itself.
	own cost
	// unseen is the input at which the running step or call left its tree. missed is the same for the last call that was looked up in vain.
	unseen, missed input
	// plain is set while a step runs with no CallCache. unfit is set by a roll that has no place in a tree.
	plain, unfit bool
	// overflowed is set once the log lacks an entry.
	overflowed bool
	// runs numbers the runs of steps. readIn and writtenIn hold, for each slot, the last run that read it and that wrote it.
	runs              int
	readIn, writtenIn []int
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

// beginRun comes before each walk or run of a step.
func (r *recording) beginRun() {
	r.runs++
	r.log, r.undo, r.answers = r.log[:0], r.undo[:0], r.answers[:0]
	r.own, r.unfit, r.overflowed = cost{}, false, false
}

func (r *recording) note(entry logEntry) {
	if len(r.log) < longestLog || r.plain {
		r.log = append(r.log, entry)
	} else {
		r.overflowed = true
		r.own = tooCostly
	}
}

func (r *recorder) Read(slot int) {
	if !r.plain || r.readIn[slot] != r.runs {
		r.readIn[slot] = r.runs
		r.note(logEntry{input: input{slot: int32(slot), value: r.slots[slot]}})
	}
}

func (r *recorder) ReadConstant(ref fight.Ref) {
	if slot, differs := r.constants[ref]; differs {
		r.Read(int(slot))
	}
}

func (r *recorder) Write(slot int, word int32) {
	isFirst := r.writtenIn[slot] != r.runs
	if isFirst {
		r.writtenIn[slot] = r.runs
		r.undo = append(r.undo, int32(slot), r.slots[slot])
	}
	if isFirst || !r.plain {
		r.note(logEntry{input: input{slot: int32(slot), value: word}, isWrite: true})
	}
	r.set(int32(slot), word)
}

func (r *recorder) Act() { r.acts++ }

func (r *recorder) Roll(request dice.Request) (dice.Result, error) {
	result, err := r.rolls.Roll(request)
	value, fits := valueOf(request, result)
	key := stream.Label(request.Label)
	node := &[rollWords]int32{
		rollNode, 0, r.numbering.label(request.Label), int32(key), int32(key >> 32), int32(request.Count), int32(request.Sides), readingOf(request),
	}
	r.note(logEntry{input: input{roll: node, slot: r.spare, value: value}})
	r.unfit = r.unfit || !fits
	return result, err
}

// Decide implements fight.Source.
func (r *recorder) Decide(q *fight.Question) (fight.Value, error) {
	a := answering{numbering: r.numbering, roster: r.fight.Roster(), choose: r.choose}
	if r.countsAnswers {
		a.count = func(kind int32) { r.answers = append(r.answers, kind) }
	}
	stance := r.stanceSlot(q.Chooser)
	r.Read(int(stance))
	return a.answer(q, r.slots[stance])
}

func (r *recorder) choose(number int32) (int32, error) {
	var writes []int32
	for write := range slices.Chunk(r.undo, 2) {
		writes = append(writes, write[0], r.slots[write[0]])
	}
	node := choiceNode(number, r.store.number(writes))
	if node[choiceWrites] == 0 {
		return 0, ErrFull
	}
	place, err := r.rolls.rollAt(node)
	r.note(logEntry{input: input{roll: node, slot: r.spare, value: place}})
	return place, err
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

func (r *recorder) Brief() bool { return r.brief }

func (r *recorder) Unseen() fight.Unseen {
	switch in := r.unseen; {
	case in.roll != nil && in.roll[rollReading] <= readsChoice:
		return fight.Unseen{Slot: -1}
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
	if result == 0 || r.acts != acts || r.overflowed {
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
	w.note(logEntry{input: input{slot: callNode, call: call, value: found.result}, answer: found})
}
