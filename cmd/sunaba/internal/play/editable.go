package play

import (
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Editable is a value that Set can change, worded in one language.
type Editable struct {
	Key, Label, Value string
	// Choices holds the values that it may have, as they are typed and as they are shown. It is nil for a number.
	Choices [][2]string
}

// Editables lists a unit's fields that mean something to a reader, and then the numbers of its sheet.
func (s *State) Editables(unit fight.UnitID, lang string) (fields, onSheet []Editable) {
	narrator, prefix := s.Narrator(lang), s.Roster().Unit(unit).Name+"."
	for _, ref := range s.fieldsOf(unit) {
		slot := s.Roster().Slot(ref)
		if !s.begun || slot.Bookkeeping || slot.Kind == fight.UnitKind || slot.Kind == fight.ItemKind {
			continue
		}
		label := strings.TrimPrefix(wordedKey(narrator, s.Roster().Path(ref)).In(lang), prefix)
		if ref.Item != 0 {
			item := fight.ItemID{Owner: unit, Index: ref.Item}
			label = strings.Replace(label, s.Roster().Item(item).Name, narrator.Value(item), 1)
		}
		field := Editable{Key: s.fieldKey(ref), Label: strings.ReplaceAll(label, "_", " "), Value: s.Spelling(s.fight.Get(ref))}
		field.Choices = choicesOf(slot.Kind == fight.Boolean, slot.Values, narrator)
		fields = append(fields, field)
	}
	return fields, s.sheetNumbers(unit, lang)
}

func (s *State) sheetNumbers(unit fight.UnitID, lang string) (numbers []Editable) {
	specs := s.rules.SheetKeys()
	for _, entry := range s.rules.SheetEntries(s.Roster(), unit) {
		key := s.rules.SheetKey(entry.Spellings[0])
		if spec := specs[key]; spec.List || spec.Kind != ruleset.Integer && spec.Kind != ruleset.Fraction {
			continue
		}
		path := s.Roster().Unit(unit).Name + ".sheet." + key
		if entry.Value != nil {
			numbers = append(numbers, Editable{Key: path, Label: entry.Name.In(lang), Value: entry.Value.In("en")})
		}
		for _, part := range entry.Parts {
			numbers = append(numbers, Editable{Key: path + "." + part.Spellings[0], Label: entry.Name.In(lang) + "." + part.Name.In(lang), Value: part.Value.In("en")})
		}
	}
	return numbers
}

func choicesOf(isBoolean bool, words []string, narrator narrate.Narrator) (choices [][2]string) {
	if isBoolean {
		return [][2]string{{"no", narrator.Value(false)}, {"yes", narrator.Value(true)}}
	}
	for _, word := range words {
		choices = append(choices, [2]string{word, narrator.Catalog.Label(word).In(narrator.Lang)})
	}
	return choices
}

// EditableOption words an option for SetOption.
func (s *State) EditableOption(option luabind.Option, lang string) Editable {
	narrator := s.Narrator(lang)
	return Editable{
		Key: option.Name, Label: narrator.Catalog.Label(option.Name).In(lang), Value: s.Spelling(option.Value),
		Choices: choicesOf(option.Spec.Kind == ruleset.Boolean, option.Spec.Values, narrator),
	}
}

// Variable is a number that a variant might change. Owner and Key are as they can be typed, and Label names the owner.
// Value is that on the sheet of the owner's first unit.
type Variable struct {
	Owner, Label, Key string
	Value             int
}

// Variables lists them for each unit, group and side, in a language.
func (s *State) Variables(lang string) (variables []Variable) {
	form, narrator := s.rules.Form(lang), s.Narrator(lang)
	for _, name := range s.Names() {
		members, isSide := s.Members(name), slices.Contains(s.Sides(), name)
		label := name
		if isSide {
			label = narrator.Value(name)
		}
		if len(members) > 1 && !isSide {
			variables = append(variables, Variable{name, label, problem.Say("count", ruleset.JapaneseKey("count")).In(lang), len(members)})
		}
		values := map[string]int{}
		if first, err := s.Roster().FindUnit(members[0]); err == nil {
			for _, number := range s.sheetNumbers(first, lang) {
				// A fraction is not listed below.
				values[strings.TrimPrefix(number.Key, members[0]+".sheet.")], _ = strconv.Atoi(number.Value)
			}
		}
		for _, key := range form {
			if key.Spec.Kind != ruleset.Integer || key.Spec.List || key.Spec.Index != nil {
				continue
			}
			variable := Variable{name, label, key.Name, values[key.Name]}
			if lang == "ja" && s.rules.SheetKey(key.Label) == key.Name {
				variable.Key = key.Label
			}
			variables = append(variables, variable)
		}
	}
	return variables
}
