package play

import (
	"slices"

	"sunaba/core/fight"
)

// findCondition looks up "Unit.name" among the words that the unit's status shows as conditions.
func (t *Table) findCondition(key string) (unit fight.UnitID, word string, found bool) {
	unit, name, ok := t.unitAndName(key)
	if !ok {
		return 0, "", false
	}
	words := conditionsOf(&t.fight, unit)
	word = t.Word(name, words)
	return unit, word, slices.Contains(words, word)
}

func conditionsOf(f *fight.Fight, unit fight.UnitID) (words []string) {
	for _, condition := range statusOf(f, unit).Conditions {
		if word, isWord := condition.(string); isWord {
			words = append(words, word)
		}
	}
	return words
}

// setCondition sets the field that has the name of a condition that is shown. It fails if there is no
// such field, or if the field is cleared and the condition stays.
func (t *Table) setCondition(unit fight.UnitID, word, key, written string) error {
	others := slices.DeleteFunc(conditionsOf(&t.fight, unit), func(shown string) bool { return shown == word })
	cannot := t.notStored(key, unit, func(ref fight.Ref) bool {
		other := t.Roster().Slot(ref).Start
		if truth, isTruth := t.fight.Get(ref).(bool); isTruth {
			other = !truth
		}
		trial := t.fight
		return trial.Set(ref, other) == nil && slices.Equal(conditionsOf(&trial, unit), others)
	})
	ref, isField := t.findField(key)
	if !isField {
		return cannot
	}
	if err := t.setField(ref, written); err != nil {
		return err
	}
	cleared := slices.Contains([]fight.Value{nil, false, 0, "none"}, t.fight.Get(ref))
	if cleared && slices.Contains(conditionsOf(&t.fight, unit), word) {
		return cannot
	}
	return nil
}

// findNamedPlace reports whether key is "Unit.name" for the unit's place, and that is shown as a word.
func (t *Table) findNamedPlace(key string) (unit fight.UnitID, found bool) {
	unit, name, ok := t.unitAndName(key)
	if !ok || t.Word(name, []string{placeName}) != placeName {
		return 0, false
	}
	_, isWord := statusOf(&t.fight, unit).Place.(string)
	return unit, isWord
}

// setNamedPlace sets the field whose word the status shows as the unit's place.
func (t *Table) setNamedPlace(unit fight.UnitID, key, written string) error {
	place := statusOf(&t.fight, unit).Place
	for _, ref := range t.fieldsOf(unit) {
		movesIt := func(word string) bool {
			trial := t.fight
			return word != place && trial.Set(ref, word) == nil && statusOf(&trial, unit).Place == word
		}
		if t.fight.Get(ref) == place && slices.ContainsFunc(t.Roster().Slot(ref).Values, movesIt) {
			return t.setField(ref, written)
		}
	}
	return t.notStored(key, unit, func(fight.Ref) bool { return false })
}
