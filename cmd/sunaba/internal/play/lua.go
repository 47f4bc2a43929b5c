package play

import (
	"reflect"
	"slices"

	"sunaba/core/ruleset"
	"sunaba/luabind/scenario"
)

// RunLua runs a chunk with the API of scripts, in which f is the fight. The fight plays on only if the chunk
// changed it. The error is a scenario.Incomplete if more lines may mend the chunk.
type RunLua struct{ Source, Lang string }

func (RunLua) leavesTheFightAlone() {}

func (c RunLua) apply(e *Evening) error {
	encounter := func() (*ruleset.Encounter, error) {
		scene, err := e.Scene()
		return scene.Encounter, err
	}
	table := scenario.TableState{Rules: e.rules, Fight: e.Fight(), Encounter: encounter, Dice: e.dice, Tables: e.ownTables(), Lang: c.Lang}
	if err := e.run.console.Run("lua", c.Source, &table); err != nil || !e.begun {
		return err
	}
	if !reflect.DeepEqual(table.Dice, e.dice) {
		e.dice = table.Dice
		e.changed = true
	}
	if table.Fight.EventCount() == e.fight.EventCount() && table.Fight.Key() == e.fight.Key() {
		return nil
	}
	e.fight = *table.Fight
	e.setup.Sheets = slices.Concat(e.setup.Sheets, table.Added)
	return e.proceed()
}
