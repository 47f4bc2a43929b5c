package fight

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/problem"
)

// Tx is a step's access to its fight. Its changes count only if the whole step succeeds.
type Tx struct {
	next      Fight
	source    Source
	readOnly  bool
	ownsSlots bool
	// recorder is nil outside Record. Every use of a slot goes through load and store, so that the recorder sees it.
	recorder Recorder

	// entries holds the dice and answers that the step has used.
	entries []Entry
	inputs
	queued     []Step
	unreported []Roll
	causes     []*Cause
	finishing  bool
	// logBeforePast is the log as the step began, while the step emits events that are to be omitted.
	logBeforePast *history[Event]
	// stopped is the source's error, if it did not give a roll or an answer. pending is what it was asked for.
	stopped error
	pending *Pending
}

var errReadOnly = errors.New("this code may only look at the fight: tactics, refusals and displays cannot " +
	"change a field, roll, ask, queue or emit; do that in a step")

// Roster returns the fight's units and the layout of their slots.
func (tx *Tx) Roster() *Roster { return tx.next.roster }

// Get returns the value at ref, or nil if there is no such slot.
func (tx *Tx) Get(ref Ref) Value {
	at, ok := tx.next.roster.index[ref]
	if !ok {
		return nil
	}
	return tx.next.roster.slots[at].decode(tx.load(at))
}

// Word returns a slot as Packed has it. Roster.Position gives the position. It is a quicker Get.
func (tx *Tx) Word(position int) int32 { return tx.load(position) }

// Set writes a value, refusing one of the wrong type or out of bounds.
func (tx *Tx) Set(ref Ref, value Value) error {
	roster := tx.next.roster
	at, ok := roster.index[ref]
	if !ok {
		return fmt.Errorf("there is no field %s", roster.Path(ref))
	}
	if err := tx.act(); err != nil {
		return err
	}
	slot := &roster.slots[at]
	tx.ReadConstant(slot.declared)
	stored, err := slot.encode(value)
	if err != nil {
		return problem.Say("%s %w", "%s %w", problem.Term(roster.Path(ref)), err)
	}
	if slot.OnMin != "" && int(stored) == slot.Min && tx.load(at) != stored {
		tx.queued = append(tx.queued, unitSteps(ref.Unit, slot.OnMin)...)
	}
	tx.store(at, stored)
	return nil
}

func (tx *Tx) load(at int) int32 {
	tx.noteRead(at)
	return tx.next.slots[at]
}

func (tx *Tx) store(at int, stored int32) {
	if tx.recorder != nil {
		tx.recorder.Write(at, stored)
	}
	if tx.next.slots[at] == stored {
		return
	}
	if !tx.ownsSlots {
		tx.next.slots = slices.Clone(tx.next.slots)
		tx.ownsSlots = true
	}
	tx.next.slots[at] = stored
}

func (tx *Tx) engineSlot(unit UnitID, slot Slot) int {
	first := tx.next.roster.firstSlots[unit]
	for tx.next.roster.slots[first].Field != slot.Field {
		first++
	}
	return first
}

// Present reports whether a unit is in the fight: it has not been removed.
func (tx *Tx) Present(unit UnitID) bool { return tx.load(tx.engineSlot(unit, presentSlot)) != 0 }

// has is like Present, for an id that may not be in the roster.
func (tx *Tx) has(unit UnitID) bool { return tx.next.roster.has(unit) && tx.Present(unit) }

// Units lists the units that are present, in roster order.
func (tx *Tx) Units() []UnitID {
	units := make([]UnitID, 0, tx.next.roster.Len())
	for unit := UnitID(1); tx.next.roster.has(unit); unit++ {
		if tx.Present(unit) {
			units = append(units, unit)
		}
	}
	return units
}

// Order lists the units that are present, in the turn order last fixed. Newcomers come last.
func (tx *Tx) Order() []UnitID {
	units := tx.Units()
	ranks := make([]int32, tx.next.roster.Len()+1)
	for _, unit := range units {
		ranks[unit] = tx.load(tx.engineSlot(unit, rankSlot))
	}
	slices.SortStableFunc(units, func(a, b UnitID) int { return cmp.Compare(ranks[a], ranks[b]) })
	return units
}

// Actor returns the unit whose turn it is, or 0 outside the turns.
func (tx *Tx) Actor() UnitID { return UnitID(tx.load(tx.engineSlot(0, actorSlot))) }

// Look makes tx read-only while look runs.
func (tx *Tx) Look(look func()) {
	defer func(was bool) { tx.readOnly = was }(tx.readOnly)
	tx.readOnly = true
	look()
}

// Queue adds a step. Steps run in the order queued, before the rest of the agenda.
func (tx *Tx) Queue(step Step) error {
	if err := tx.act(); err != nil {
		return err
	}
	tx.queued = append(tx.queued, step)
	return nil
}

// Emit logs an event, which takes with it the dice rolled since the step's previous event.
func (tx *Tx) Emit(id string, fields Args) error {
	if err := tx.act(); err != nil {
		return err
	}
	size := 0
	for _, field := range fields {
		size += sizeOf(field.Value)
	}
	if err := tx.grow(size); err != nil {
		return err
	}
	tx.emit(id, fields...)
	return nil
}

func (tx *Tx) emit(id string, fields ...Arg) {
	tx.next.log = tx.next.log.with(Event{id, tx.next.round, fields, tx.unreported, slices.Clip(tx.causes)})
	tx.unreported = nil
}

// HoldRolls keeps the dice rolled so far out of the events that are emitted before release is called.
func (tx *Tx) HoldRolls() (release func()) {
	held := tx.unreported
	tx.unreported = nil
	return func() { tx.unreported = append(held, tx.unreported...) }
}

// reportRolls logs the dice that no event took. Rolls in a row that have the same label share an event.
func (tx *Tx) reportRolls() {
	for rolls := tx.unreported; len(rolls) > 0; {
		count := 1
		for count < len(rolls) && rolls[count].Label == rolls[0].Label {
			count++
		}
		tx.unreported = rolls[:count:count]
		rolls = rolls[count:]
		tx.emit(RollEvent, Arg{"label", tx.unreported[0].Label})
	}
}

// Finish decides the fight for a side, or as a Draw. When the step ends, the schedule's closing
// steps replace the agenda. Once the fight is decided, Finish does nothing.
func (tx *Tx) Finish(outcome string) error {
	// In a Packed, the outcome comes right after the slots.
	tx.noteRead(len(tx.next.slots))
	if err := tx.act(); err != nil {
		return err
	}
	switch {
	case tx.next.outcome != "":
		return nil
	case outcome == Draw:
		tx.emit(DrawEvent)
	case tx.next.roster.hasSide(outcome):
		tx.emit(WonEvent, Arg{"side", outcome})
	default:
		return fmt.Errorf("no unit is on the side %q; finish with a unit's side, or %q", outcome, Draw)
	}
	tx.next.outcome, tx.finishing = outcome, true
	return nil
}

// Roll draws dice from the fight's source. It implements dice.Roller.
func (tx *Tx) Roll(request dice.Request) (dice.Result, error) {
	if err := tx.act(); err != nil {
		return dice.Result{}, err
	}
	if err := request.Check(); err != nil || request.Count == 0 {
		return dice.Result{}, err
	}
	if err := tx.grow(len(request.Label) + valueBytes*request.Count); err != nil {
		return dice.Result{}, err
	}
	result, err := tx.draw(request)
	if err != nil {
		return dice.Result{}, err
	}
	roll := &Roll{request, result}
	tx.entries = append(tx.entries, Entry{At: tx.next.steps, Roll: roll})
	tx.unreported = append(tx.unreported, *roll)
	return roll.Result, nil
}

// Ask puts a question to the fight's source. It fills in q.Pinned, and logs why a pin is barred.
func (tx *Tx) Ask(q *Question) (Value, error) {
	if err := tx.act(); err != nil {
		return nil, err
	}
	tx.ReadConstant(pinRef(q.Chooser, q.ID))
	pin := tx.next.roster.Unit(q.Chooser).Pins[q.ID]
	if pin != nil && q.Explains {
		var refusal Refusal
		if err := tx.next.roster.WhyBarred(q, pin); errors.As(err, &refusal) {
			tx.emit(BarredEvent, Arg{"question", q.ID}, Arg{"reason", refusal.Reason}, Arg{"unit", q.Chooser})
		} else if err != nil {
			return nil, err
		}
	}
	answer := tx.recallAnswer(q)
	if answer == nil {
		value, err := tx.decide(q, pin)
		if err != nil {
			return nil, err
		}
		answer = &Answer{q.ID, q.Chooser, value}
		tx.fresh = append(tx.fresh, Entry{Answer: answer})
	}
	tx.entries = append(tx.entries, Entry{At: tx.next.steps, Answer: answer})
	return answer.Value, q.fault
}

func (tx *Tx) decide(q *Question, pin Value) (value Value, err error) {
	roster := tx.next.roster
	q.Pinned = roster.Pin(q, pin)
	tx.reachPresent()
	tx.Look(func() { value, err = tx.source.Decide(q) })
	if errors.Is(err, ErrPending) {
		// The question outlives this step, so nothing may be left to vet.
		q.Options()
		q.Vet, q.Tactics, q.Hint = nil, nil, nil
	}
	switch {
	case q.fault != nil:
		return nil, q.fault
	case err != nil:
		tx.stopped, tx.pending = err, &Pending{Question: q}
		return nil, err
	case q.Allows(value):
		return value, nil
	}
	return roster.Choose(q, value)
}
