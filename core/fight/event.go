package fight

import (
	"sunaba/core/dice"
	"sunaba/core/phase"
)

// Event is something that happened. Rules emit events and never print.
type Event struct {
	ID     string
	Round  int
	Fields Args
	// Rolls holds the dice that the step rolled since its previous event.
	Rolls []Roll
	// Causes holds the rules that the step had begun by then, if they are being recorded.
	Causes []*Cause
}

// Roll is a request and its result.
type Roll struct {
	dice.Request
	dice.Result
}

// The events that the engine emits itself.
const (
	RoundEvent      = "fight.round"           // number
	OrderEvent      = "fight.order"           // units
	RollEvent       = "fight.roll"            // label; for dice that no other event reports
	TableEvent      = "fight.table"           // table, row, result
	BarredEvent     = "fight.barred"          // unit, question, reason; for a pinned answer that is not allowed
	SetEvent        = "fight.set"             // field, from, to
	OneOffEvent     = "fight.modifier"        // unit, amount, modifier
	LapseEvent      = "fight.unused_modifier" // unit, amount
	JoinEvent       = "fight.join"            // unit
	LeaveEvent      = "fight.leave"           // unit
	WonEvent        = "fight.won"             // side
	DrawEvent       = "fight.draw"            //
	UnfinishedEvent = "fight.unfinished"      // rounds
)

// history is an immutable list that grows at its end, so that copies of a fight can share it.
type history[T any] struct {
	newestFirst phase.Agenda[T]
}

func (h history[T]) len() int { return h.newestFirst.Len() }

func (h history[T]) with(values ...T) history[T] {
	for _, value := range values {
		h.newestFirst = h.newestFirst.Push(value)
	}
	return h
}

func (h history[T]) since(start int) []T {
	values := make([]T, max(0, h.len()-start))
	rest := h.newestFirst
	for i := len(values) - 1; i >= 0; i-- {
		values[i], rest = rest.Pop()
	}
	return values
}
