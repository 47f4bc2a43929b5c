package play

import (
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// placeName is the word that a status shows before a unit's place.
const placeName = "place"

// reading is a number that a unit's status shows under a name: a bar, or its place.
//
// A status rule may show anything under any name, and does not say where the number comes from. So the
// field behind a reading is found by changing each field on a copy of the fight, and looking again.
type reading struct {
	unit fight.UnitID
	fight.Bar
}

// statusOf is empty if the status rule fails. Showing the unit reports that fault.
func statusOf(f *fight.Fight, unit fight.UnitID) fight.Status {
	status, err := f.Status(unit)
	if err != nil {
		return fight.Status{}
	}
	return status
}

func readingsOf(f *fight.Fight, unit fight.UnitID) (readings []reading) {
	status := statusOf(f, unit)
	for _, bar := range status.Bars {
		readings = append(readings, reading{unit, bar})
	}
	if place, isNumber := status.Place.(int); isNumber {
		readings = append(readings, reading{unit, fight.Bar{Name: placeName, Value: place}})
	}
	return readings
}

// in takes the same reading in another state of the fight, which may not show it.
func (r reading) in(f *fight.Fight) (_ reading, shown bool) {
	for _, other := range readingsOf(f, r.unit) {
		if other.Name == r.Name {
			return other, true
		}
	}
	return reading{}, false
}

// unitAndName splits "Unit.name", if the unit is in the fight.
func (s *State) unitAndName(key string) (unit fight.UnitID, name string, ok bool) {
	dot := strings.LastIndex(key, ".")
	if !s.begun || dot < 0 {
		return 0, "", false
	}
	unit, err := s.Roster().FindUnit(key[:dot])
	return unit, key[dot+1:], err == nil && s.fight.View().Present(unit)
}

// findReading looks up "Unit.name" among the numbers that the unit's status shows, in either language.
func (s *State) findReading(key string) (_ reading, found bool) {
	unit, name, ok := s.unitAndName(key)
	if !ok {
		return reading{}, false
	}
	var names []string
	readings := readingsOf(&s.fight, unit)
	for _, r := range readings {
		names = append(names, r.Name)
	}
	if at := slices.Index(names, s.Word(name, names)); at >= 0 {
		return readings[at], true
	}
	return reading{}, false
}

// Shows reports whether key is "Unit.name" for a number that the unit's status shows.
func (s *State) Shows(key string) bool {
	key, err := s.wholeKey(key)
	_, found := s.findReading(key)
	return err == nil && found
}

// fieldsOf lists the fields of a unit and of its items.
func (s *State) fieldsOf(unit fight.UnitID) []fight.Ref {
	return slices.DeleteFunc(s.Roster().Refs(), func(ref fight.Ref) bool { return ref.Unit != unit })
}

// readingWith takes a reading as it would be with another value in a field.
func (s *State) readingWith(r reading, ref fight.Ref, value int) (_ reading, shown bool) {
	trial := s.fight
	if trial.Set(ref, value) != nil {
		return reading{}, false
	}
	return r.in(&trial)
}

// backing is the field behind a reading.
type backing struct {
	fight.Ref
	// spent says that the field counts what has been used, so that the reading is its maximum less the field.
	spent bool
}

// valueFor gives what the field must hold for the reading to be wanted.
func (b backing) valueFor(r reading, wanted int) int {
	if b.spent {
		return r.Max - wanted
	}
	return wanted
}

// backingsOf finds each field that moves a reading in step with itself, and leaves its maximum alone.
func (s *State) backingsOf(r reading) (backings []backing) {
	for _, ref := range s.fieldsOf(r.unit) {
		for _, b := range []backing{{ref, false}, {ref, true}} {
			if s.follows(r, b) {
				backings = append(backings, b)
			}
		}
	}
	return backings
}

func (s *State) follows(r reading, b backing) bool {
	now, isNumber := s.fight.Get(b.Ref).(int)
	overspent := b.spent && r.Value == 0 && now > r.Max
	if !isNumber || now != b.valueFor(r, r.Value) && !overspent {
		return false
	}
	for _, wanted := range []int{r.Value - 1, r.Value + 1} {
		after, shown := s.readingWith(r, b.Ref, b.valueFor(r, wanted))
		if shown && after.Value == wanted && after.Max == r.Max {
			return true
		}
	}
	return false
}

// setReading makes a reading show the number that was written, or fails.
func (s *State) setReading(r reading, key, written string) error {
	wanted, err := strconv.ParseInt(text.Number(written), 10, 32)
	if err != nil {
		return problem.Say("%s takes a whole number, not %q", "%s には「%s」ではなく、整数を指定してください", key, written)
	}
	backings := s.backingsOf(r)
	if len(backings) == 1 {
		return s.setBacking(r, backings[0], key, int(wanted))
	}
	// A field or a value of the sheet that has the same name may still be what is shown.
	cannot := s.refuseDerived(r, key)
	if !s.isStored(key) {
		return cannot
	}
	if err := s.setStored(key, written); err != nil {
		return err
	}
	if after, shown := r.in(&s.fight); shown && after.Value != int(wanted) {
		return cannot
	}
	return nil
}

// isStored reports whether "Unit.name" names a field or a value of the sheet.
func (s *State) isStored(key string) bool {
	_, name, _ := s.unitAndName(key)
	_, isField := s.findField(key)
	_, onSheet := s.rules.SheetKeys()[s.rules.SheetKey(name)]
	return isField || onSheet
}

func (s *State) setBacking(r reading, b backing, key string, wanted int) error {
	slot := s.Roster().Slot(b.Ref)
	least, most := slot.Min, slot.Max
	if b.spent {
		least, most = max(0, r.Max-slot.Max), r.Max-slot.Min
	}
	if wanted < least || wanted > most {
		refusal := problem.Say("%s cannot be %d; give a number from %d to %d", "%s は %d にできません。%d から %d にしてください", key, wanted, least, most)
		if maximum := s.maximumKey(r, b); wanted > most && most == r.Max && maximum != "" {
			return problem.Say("%w, or raise the maximum with set %s %d", "%w。最大値を上げるには「変更 %s %d」と入力します", refusal, problem.Term(maximum), wanted)
		}
		return refusal
	}
	value := b.valueFor(r, wanted)
	if after, shown := s.readingWith(r, b.Ref, value); shown && after.Value != wanted {
		return s.refuseDerived(r, key)
	}
	return s.fight.Set(b.Ref, value)
}

// maximumKey gives the key that sets a reading's maximum, or "" if that is not known.
func (s *State) maximumKey(r reading, b backing) string {
	for _, ref := range s.fieldsOf(r.unit) {
		if after, shown := s.readingWith(r, ref, r.Max+1); shown && after.Max == r.Max+1 {
			return s.Roster().Path(ref)
		}
	}
	for _, key := range []string{b.Field, r.Name} {
		if _, onSheet := s.rules.SheetKeys()[key]; onSheet {
			return s.Roster().Unit(r.unit).Name + ".sheet." + key
		}
	}
	return ""
}

// refuseDerived refuses to set a reading that no one field holds, and names the fields that move it.
func (s *State) refuseDerived(r reading, key string) error {
	return s.notStored(key, r.unit, func(ref fight.Ref) bool {
		now, isNumber := s.fight.Get(ref).(int)
		return isNumber && slices.ContainsFunc([]int{now - 1, now + 1}, func(value int) bool {
			after, shown := s.readingWith(r, ref, value)
			return shown && after.Value != r.Value
		})
	})
}

// notStored refuses to set something that the status rule works out. matters picks the fields to offer instead.
func (s *State) notStored(key string, unit fight.UnitID, matters func(fight.Ref) bool) error {
	var keys []string
	for _, ref := range s.fieldsOf(unit) {
		if matters(ref) {
			keys = append(keys, s.fieldKey(ref))
		}
	}
	if keys == nil {
		return problem.Say("%s, as show prints it, is worked out by the rules and cannot be set; set the field or sheet value that it comes from",
			"「状態」が表示する %s はルールが計算するもので、直接は変更できません。元になるフィールドかシートの値を変更してください", key)
	}
	return problem.Say("%s, as show prints it, is worked out by the rules and cannot be set; set what it comes from: %s",
		"「状態」が表示する %s はルールが計算するもので、直接は変更できません。元になる値を変更してください：%s", key, strings.Join(keys, ", "))
}

// fieldKey gives a key that names a field, even if the status shows something else under the field's name.
func (s *State) fieldKey(ref fight.Ref) string {
	path := s.Roster().Path(ref)
	if _, _, isCondition := s.findCondition(path); isCondition || s.Shows(path) {
		return s.Roster().Unit(ref.Unit).Name + fieldMark + ref.Field
	}
	return path
}
