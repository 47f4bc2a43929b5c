package fight

import (
	"errors"

	"sunaba/core/dice"
)

// Source is the one way in which dice and decisions enter a fight.
// Either method may return ErrPending to pause it.
type Source interface {
	dice.Roller
	Decide(*Question) (Value, error)
}

// ErrPending says that the fight waits for an answer or for dice: see Fight.Pending.
var ErrPending = errors.New("the fight is waiting for an answer")

// Auto is the Source that leaves every decision to pins and tactics.
type Auto struct {
	dice.Roller
}

// Decide implements Source.
func (Auto) Decide(q *Question) (Value, error) { return q.Advise() }
