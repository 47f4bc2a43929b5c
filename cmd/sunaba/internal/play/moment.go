package play

import (
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// moment is a fight with the dice that it would go on to roll.
type moment struct {
	fight fight.Fight
	dice  dice.Forced
}

func (m moment) saved() SavedMoment {
	saved := SavedMoment{}
	if m.fight.Roster() != nil {
		saved.Fight = new(m.fight.Snapshot())
	}
	if m.dice.Seeded {
		saved.Dice = &m.dice.Rest
	}
	return saved
}

// withGenerator gives forced a saved generator, if there is one. Forced faces belong to the run.
func withGenerator(forced dice.Forced, generator *dice.Generator) dice.Forced {
	if generator != nil {
		forced.Rest, forced.Seeded = *generator, true
	}
	return forced
}

// adopting returns the moment with the changes by hand that a later fight has had from an entry on.
func (m *moment) adopting(later *fight.Fight, entry int) *moment {
	if m == nil || later.EntryCount() == entry {
		return m
	}
	adopted := *m
	adopted.fight.Adopt(later, entry)
	return &adopted
}

func (s *State) goBackTo(m *moment) {
	s.fight, s.dice = m.fight, m.dice
	s.previewed, s.delegated = nil, nil
	s.told, s.journalled = s.fight.EventCount(), s.fight.EntryCount()
}

// Cancel gives up the action under way, and keeps what was changed by hand meanwhile. If its choice
// came before a save or a change of rules, it goes back to the start of the turn.
type Cancel struct{}

func (Cancel) apply(e *Evening) error {
	if err := e.NeedFight(); err != nil {
		return err
	}
	switch {
	case e.fight.Mover() != 0 || e.fight.Done() || e.turnStart == nil:
		return problem.Say("no action is under way; type undo to go back a line", "進行中の行動はありません。1つ戻すには「戻す」です")
	case e.choice != nil:
		e.ruled("cancel", "action", nil, problem.Say("The action is taken back.", "行動を取り消しました。"))
		e.goBackTo(e.choice)
	default:
		e.ruled("cancel", "turn", nil, problem.Say("The turn begins again.", "この手番の最初に戻ります。"))
		e.goBackTo(e.turnStart)
	}
	return nil
}
