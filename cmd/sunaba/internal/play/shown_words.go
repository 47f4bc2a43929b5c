package play

import (
	"slices"

	"sunaba/core/fight"
)

// findCondition looks up "Unit.name" among the words that the unit's status shows as conditions.
func (s *State) findCondition(key string) (unit fight.UnitID, word string, found bool) {
	unit, name, ok := s.unitAndName(key)
	if !ok {
		return 0, "", false
	}
	words := conditionsOf(&s.fight, unit)
	word = s.Word(name, words)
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
func (s *State) setCondition(unit fight.UnitID, word, key, written string) error {
	others := slices.DeleteFunc(conditionsOf(&s.fight, unit), func(shown string) bool { return shown == word })
	cannot := s.notStored(key, unit, func(ref fight.Ref) bool {
		other := s.Roster().Slot(ref).Start
		if truth, isTruth := s.fight.Get(ref).(bool); isTruth {
			other = !truth
		}
		trial := s.fight
		return trial.Set(ref, other) == nil && slices.Equal(conditionsOf(&trial, unit), others)
	})
	ref, isField := s.findField(key)
	if !isField {
		return cannot
	}
	if err := s.setField(ref, written); err != nil {
		return err
	}
	cleared := slices.Contains([]fight.Value{nil, false, 0, "none"}, s.fight.Get(ref))
	if cleared && slices.Contains(conditionsOf(&s.fight, unit), word) {
		return cannot
	}
	return nil
}

// findNamedPlace reports whether key is "Unit.name" for the unit's place, and that is shown as a word.
func (s *State) findNamedPlace(key string) (unit fight.UnitID, found bool) {
	unit, name, ok := s.unitAndName(key)
	if !ok || s.Word(name, []string{placeName}) != placeName {
		return 0, false
	}
	_, isWord := statusOf(&s.fight, unit).Place.(string)
	return unit, isWord
}

// setNamedPlace sets the field whose word the status shows as the unit's place.
func (s *State) setNamedPlace(unit fight.UnitID, key, written string) error {
	place := statusOf(&s.fight, unit).Place
	for _, ref := range s.fieldsOf(unit) {
		movesIt := func(word string) bool {
			trial := s.fight
			return word != place && trial.Set(ref, word) == nil && statusOf(&trial, unit).Place == word
		}
		if s.fight.Get(ref) == place && slices.ContainsFunc(s.Roster().Slot(ref).Values, movesIt) {
			return s.setField(ref, written)
		}
	}
	return s.notStored(key, unit, func(fight.Ref) bool { return false })
}
