package fight

import (
	"fmt"
	"strings"

	"sunaba/core/problem"
)

const (
	maxOneOff = 999
	// lapseStep ends an action's one-off modifier, if no roll took it.
	lapseStep = "@lapse"
)

// OneOff is the GM's modifier to one roll. The rules say which rolls take one, and what it means.
type OneOff struct {
	Unit   UnitID
	Amount int
	// Reason is for the log. It may be empty.
	Reason string
}

// Modify adds a modifier to a unit's next roll.
func (f *Fight) Modify(m OneOff) error {
	if f.outcome != "" {
		return errOver
	}
	tx := &Tx{next: *f}
	if err := tx.modify(m); err != nil {
		return err
	}
	f.intervene(tx, Entry{OneOff: &m})
	return nil
}

func (tx *Tx) modify(m OneOff) error {
	if !tx.has(m.Unit) {
		return errAbsent
	}
	total := tx.OneOff(m.Unit) + m.Amount
	if min(m.Amount, total) < -maxOneOff || max(m.Amount, total) > maxOneOff {
		return problem.Say("a modifier is at most %d either way; give a smaller one", "修正は±%d以内にしてください", maxOneOff)
	}
	tx.store(tx.engineSlot(m.Unit, oneOffSlot), int32(total))
	shown := strings.TrimSpace(fmt.Sprintf("%+d %s", m.Amount, m.Reason))
	tx.emit(OneOffEvent, Arg{"unit", m.Unit}, Arg{"amount", m.Amount}, Arg{"modifier", Text{"en": shown}})
	return nil
}

// OneOff returns the modifier that waits for a unit's next roll.
func (tx *Tx) OneOff(unit UnitID) int { return int(tx.load(tx.engineSlot(unit, oneOffSlot))) }

// TakeOneOff is OneOff for the roll itself: the modifier is used up, unless tx only looks.
func (tx *Tx) TakeOneOff(unit UnitID) int {
	amount := tx.OneOff(unit)
	if amount != 0 && tx.act() == nil {
		tx.store(tx.engineSlot(unit, oneOffSlot), 0)
	}
	return amount
}

func (tx *Tx) lapse(unit UnitID) {
	if amount := tx.TakeOneOff(unit); amount != 0 {
		tx.emit(LapseEvent, Arg{"unit", unit}, Arg{"amount", amount})
	}
}
