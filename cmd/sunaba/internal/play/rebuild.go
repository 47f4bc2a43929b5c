package play

import (
	"errors"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// rebuild makes the rules anew from a setup, and carries the fight over to them. It picks up no edit.
func (t *Table) rebuild(next setup, tolerates func(path string) bool) error {
	state := t.state()
	b, err := next.build(&t.built, tolerates)
	if err != nil {
		return err
	}
	return t.adopt(next, b, state)
}

// asBefore tolerates only what is already being left out.
func (t *Table) asBefore() func(path string) bool {
	ignored := t.ignored
	return func(path string) bool { return ignored[path] != nil }
}

// Encounter returns the setup of a fight that has begun, as the rules take it.
func (t *Table) Encounter() (*ruleset.Encounter, error) {
	b, err := t.setup.build(&t.built, t.asBefore())
	if err != nil {
		return nil, err
	}
	b.accepted.Houses = t.usable(t.setup.houses)
	return b.accepted, nil
}

// impossible is the error of a state that no rules could have made.
type impossible struct{ error }

// adopt puts what a setup built on the table, in a state, and tells what no longer fits.
func (t *Table) adopt(next setup, b built, state *savefile.State) error {
	for _, notice := range b.notices {
		if !slices.ContainsFunc(t.notices, func(old problem.Wording) bool { return old.In("en") == notice.In("en") }) {
			t.tell(2, notice)
		}
	}
	t.setup, t.built, t.begun, t.changed = next, b, state.Fight != nil, true
	t.turnStart, t.choice, t.told, t.journalled = nil, nil, 0, 0
	if !t.begun {
		return nil
	}
	now, err := fight.Restore(b.fight, *state.Fight)
	if err != nil {
		return impossible{err}
	}
	if state.TurnStart != nil && state.TurnStart.Fight != nil {
		earlier, err := fight.Restore(b.fight, *state.TurnStart.Fight)
		if err != nil {
			return impossible{err}
		}
		t.turnStart = &moment{earlier.Fight, withGenerator(t.dice, state.TurnStart.Dice)}
		if gone := slices.DeleteFunc(slices.Clone(now.Dropped), func(name string) bool { return slices.Contains(earlier.Dropped, name) }); len(gone) > 0 {
			t.tell(2, problem.Say("the step %s can no longer be taken, so play resumes at the start of the turn",
				"ステップ %s が実行できなくなったため、この手番の最初から再開します", strings.ReplaceAll(strings.Join(gone, ", "), "@", "")))
			now, t.dice, t.previewed = earlier, t.turnStart.dice, nil
		}
	}
	for _, change := range now.Changes {
		t.tell(2, change)
	}
	for _, name := range now.Dropped {
		t.tell(2, problem.Say("the step %s no longer exists, and is skipped", "ステップ %s はなくなったため、飛ばします", name))
	}
	t.fight = now.Fight
	for _, unit := range t.fight.Units() {
		if _, err := t.fight.Status(unit); err != nil {
			return err
		}
	}
	return nil
}

// Reload reads the Lua and the tables again, and keeps the state. With anyway, a sheet's value or a
// file that no longer fits is left out, and is no error.
func (t *Table) Reload(anyway bool) error {
	if t.rules == nil && t.setup.tables == nil {
		return errNoRuleset
	}
	state, tolerates := t.state(), t.asBefore()
	if anyway {
		tolerates = anything
	}
	b, err := t.setup.build(nil, tolerates)
	if errors.As(err, new(misfit)) {
		return problem.Say("%w\nTo go on without that value, type reload anyway.", "%w\nこの値を使わずに続けるには reload anyway と入力してください。", err)
	} else if err != nil {
		return err
	}
	if names := strings.Join(edited(t.sources, b.sources), ", "); names != "" {
		t.ruled("reload", names, nil, problem.Say("Reloaded. Changed: %s", "再読み込みしました。変更：%s", names))
	} else {
		t.ruled("reload", "", nil, problem.Say("Reloaded. No Lua file has changed.", "再読み込みしました。Lua ファイルに変更はありません。"))
	}
	return t.adopt(t.setup, b, state)
}
