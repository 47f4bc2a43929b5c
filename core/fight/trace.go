package fight

import (
	"fmt"
	"slices"
	"strconv"

	"sunaba/core/dice"
)

// Packed is a fight as plain numbers, for playing it by what Trace has shown of its steps.
type Packed struct {
	// Slots holds the roster's slots and then two more. The first is the outcome, as its place in
	// Roster.Outcomes from 1, or 0 while the fight is undecided. The second is what StageOf gives.
	Slots []int32
	// Agenda has the next step first. The fight is Settled once its first Unsettled steps are over.
	Agenda    []Step
	Unsettled int
	// MaxRounds is as in Config.
	Round, MaxRounds int
	// LogRoom is how many more bytes the log may take.
	LogRoom int
	// Opening holds the roster's slots as the fight began. It lacks those of units that were added.
	Opening []int32
}

// A stage is all that a step can tell from the number of the round.
const (
	beforeRounds = iota
	inRounds
	inLastRound
)

// StageOf returns the last of a Packed's Slots, for a fight that has begun so many rounds.
func StageOf(round, maxRounds int) int32 {
	switch {
	case round == 0:
		return beforeRounds
	case round >= maxRounds && maxRounds > 0:
		return inLastRound
	}
	return inRounds
}

func (f *Fight) outcomeNumber() int32 { return int32(slices.Index(f.roster.Outcomes(), f.outcome) + 1) }

// Pack returns the fight as it is now.
func (f *Fight) Pack() Packed {
	return Packed{
		Slots:  append(slices.Clip(f.slots), f.outcomeNumber(), StageOf(f.round, f.maxRounds)),
		Agenda: slices.Collect(f.agenda.All()), Unsettled: max(0, f.agenda.Len()-f.settledAt), Round: f.round, MaxRounds: f.maxRounds,
		LogRoom: maxLogBytes - f.logBytes, Opening: slices.Clip(f.opening),
	}
}

// OpenWith gives a fight that has not begun other values, as a Session does. slots is as in Packed.
func (f *Fight) OpenWith(slots []int32) {
	f.slots = slices.Clone(slots[:len(f.slots)])
	f.opening = f.slots
}

// Effect is all that one step did.
type Effect struct {
	// Slots is the state afterwards, and Written lists the slots that the step set, changed or not.
	Slots   []int32
	Written []int
	// Queued replaces the rest of the agenda if the step Ends the fight.
	Queued            []Step
	Ends, BeginsRound bool
	// Events is as in the log, but for the numbers of rounds.
	Events   []Event
	LogBytes int
}

// tracer is the Recorder of Trace.
type tracer struct {
	dice.Roller
	read       func(slot int)
	known, set []bool
	written    []int
	// learning counts the Memos that are learning, and loads lists every read while any is.
	learning int
	loads    []int
	// lastUsedBy holds, for each slot, the value of memosLearned when a Memo last tested it.
	lastUsedBy   []int
	memosLearned int
}

func (t *tracer) ReadConstant(Ref) {}

func (t *tracer) Act() {}

func (t *tracer) Calls() CallCache { return nil }

func (t *tracer) Read(slot int) {
	if t.learning > 0 {
		t.loads = append(t.loads, slot)
	}
	if !t.known[slot] {
		t.known[slot] = true
		t.read(slot)
	}
}

func (t *tracer) Write(slot int, _ int32) {
	if !t.set[slot] {
		t.known[slot] = true
		t.set[slot] = true
		t.written = append(t.written, slot)
	}
}

// Trace is a simpler Record, which leaves slots as they are. It calls read with each slot that the step reads before
// writing it. The step has the same effect in any state that gives the same values for those slots, and the same rolls.
func (f *Fight) Trace(slots []int32, step Step, roller dice.Roller, read func(slot int)) (Effect, error) {
	count := len(slots)
	tracer := &tracer{Roller: roller, read: read, known: make([]bool, count), set: make([]bool, count), lastUsedBy: make([]int, count)}
	slots = slices.Clone(slots)
	effect, err := f.Record(slots, step, tracer)
	if err == nil {
		effect.Slots, effect.Written = slots, tracer.written
	}
	return effect, err
}

// Key is equal for steps that do the same.
func (s Step) Key() string {
	key := appendText(make([]byte, 0, 128), s.Name)
	for _, arg := range s.Args {
		key = appendValue(appendText(key, arg.Name), arg.Value)
	}
	if s.omitsPast {
		key = append(key, '!')
	}
	for _, entry := range s.received {
		key = fmt.Appendf(key, "|%#v", entry.Answer)
		if entry.Roll != nil {
			key = fmt.Appendf(key, "%q%d%v", entry.Roll.Label, entry.Roll.Sides, entry.Roll.Faces)
		}
	}
	return string(key)
}

func appendNumber(key []byte, kind byte, n int) []byte {
	return strconv.AppendInt(append(key, kind), int64(n), 10)
}

func appendText(key []byte, text string) []byte {
	key = appendNumber(key, ' ', len(text))
	return append(append(key, ':'), text...)
}

func appendValue(key []byte, value Value) []byte {
	switch v := value.(type) {
	case string:
		return appendText(key, v)
	case bool:
		return strconv.AppendBool(key, v)
	case int:
		return appendNumber(key, '=', v)
	case UnitID:
		return appendNumber(key, 'u', int(v))
	case ItemID:
		return appendNumber(appendNumber(key, 'u', int(v.Owner)), 'i', v.Index)
	}
	return fmt.Appendf(key, "(%T %#[1]v)", value)
}
