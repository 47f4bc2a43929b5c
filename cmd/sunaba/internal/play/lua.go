package play

import (
	"reflect"

	"sunaba/luabind/scenario"
)

// RunLua runs a chunk at the console, and reports whether it changed the fight. If so, go on with Proceed.
func (t *Table) RunLua(console *scenario.Console, name, source, lang string) (changed bool, err error) {
	scene := scenario.TableState{Rules: t.rules, Fight: t.Fight(), Encounter: t.Encounter, Dice: t.dice, Tables: t.ownTables(), Lang: lang}
	if err := console.Run(name, source, &scene); err != nil || !t.begun {
		return false, err
	}
	if !reflect.DeepEqual(scene.Dice, t.dice) {
		t.dice, t.changed = scene.Dice, true
	}
	if scene.Fight.EventCount() == t.fight.EventCount() && scene.Fight.Key() == t.fight.Key() {
		return false, nil
	}
	t.fight = *scene.Fight
	t.setup.addSheets(scene.Added)
	return true, nil
}
