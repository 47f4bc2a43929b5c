package play

import (
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// moment is a fight with the dice that it would go on to roll.
type moment struct {
	fight fight.Fight
	dice  dice.Forced
}

func (m moment) saved() savefile.Moment {
	saved := savefile.Moment{}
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

func (t *Table) goBackTo(m *moment) {
	t.fight, t.dice, t.previewed, t.delegated = m.fight, m.dice, nil, nil
	t.told, t.journalled = t.fight.EventCount(), t.fight.EntryCount()
}

// Cancel gives up the action under way, and keeps what was changed by hand meanwhile. If its choice
// came before a save or a change of rules, it goes back to the start of the turn. Go on with Proceed.
func (t *Table) Cancel() error {
	if err := t.NeedFight(); err != nil {
		return err
	}
	switch {
	case t.fight.Mover() != 0 || t.fight.Done() || t.turnStart == nil:
		return problem.Say("no action is under way; type undo to go back a line", "進行中の行動はありません。1つ戻すには undo です")
	case t.choice != nil:
		t.ruled("cancel", "action", nil, problem.Say("The action is taken back.", "行動を取り消しました。"))
		t.goBackTo(t.choice)
	default:
		t.ruled("cancel", "turn", nil, problem.Say("The turn begins again.", "この手番の最初に戻ります。"))
		t.goBackTo(t.turnStart)
	}
	return nil
}
