package study

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
	"sunaba/luabind"
)

// ownWords are the quantities that every game has, with their Japanese.
var ownWords = map[string][]string{
	"rounds": {"ラウンド", "ラウンド数", "ターン", "ターン数"}, fight.Draw: {"引き分け"}, fight.Unfinished: {"未決着"},
}

// meanMarks ask for how often an event happens, in place of its chance.
var meanMarks = []string{"mean", "平均", "回数"}

// Find reads a quantity, in either language: an outcome, "rounds", or else a measure, an event or a field, perhaps
// after a unit, a group or a side and a dot. It returns the scene that measures it.
func (s Scene) Find(written string) (Scene, Quantity, error) {
	written = strings.TrimSpace(text.Unify(written, "."))
	general := slices.Concat(s.sides(), slices.Sorted(maps.Keys(ownWords)))
	switch word := text.Match(written, general, s.outcomeWords); {
	case word == "rounds":
		return s, Quantity{}, nil
	case slices.Contains(general, word):
		return s, Quantity{Outcome: word}, nil
	}
	q, group, name := s.findOwner(written)
	var isDeclared bool
	var err error
	if q.Measure, isDeclared = s.declaredMeasure(name); isDeclared && group == "" {
		return s, q, nil
	} else if !isDeclared {
		q.Measure, err = s.measureOf(name)
	}
	if err != nil {
		return s, q, err
	} else if q.Measure.Name == "" {
		return s, q, s.unknownQuantity(written, name, general)
	}
	if q.Measure.Group = group; group != "" {
		q.Measure.Name = group + "." + q.Measure.Name
	}
	measuring, err := s.Vary()
	for _, f := range measuring.Fights() {
		if err == nil && f.Rules.CheckMeasure(&q.Measure) == nil {
			f.Rules.AlsoMeasure(q.Measure)
		}
	}
	return measuring, q, err
}

func (s Scene) declaredMeasure(name string) (fight.Measure, bool) {
	for _, f := range s.Fights() {
		declared := f.Rules.Measures()
		labels := map[string]fight.Text{}
		for _, m := range declared {
			labels[m.Name] = m.Label
		}
		id := matchLabel(name, labels)
		if at := slices.IndexFunc(declared, func(m fight.Measure) bool { return m.Name == id }); at >= 0 {
			return declared[at], true
		}
	}
	return fight.Measure{}, false
}

// FindHappening returns the id of an outcome or an event, which may be written as its name in either language.
func (s Scene) FindHappening(written string) (string, error) {
	outcomes := append(s.sides(), fight.Draw, fight.Unfinished)
	if outcome := text.Match(written, outcomes, s.outcomeWords); slices.Contains(outcomes, outcome) {
		return outcome, nil
	}
	if id, rules := s.findEvent(written); rules != nil {
		return id, nil
	}
	return "", problem.Unknown("event", written, slices.AppendSeq(outcomes, maps.Keys(s.Rules.CountedEvents())))
}

// findEvent returns the id of an event, and the first rules of the scene that have it. Those are nil if none do.
func (s Scene) findEvent(written string) (string, *luabind.Rules) {
	for _, f := range s.Fights() {
		if id := matchLabel(written, f.Rules.CountedEvents()); f.Rules.CheckEvent(id) == nil {
			return id, f.Rules
		}
	}
	return "", nil
}

func (s Scene) translations(word string) []string {
	return slices.AppendSeq(slices.Clone(ownWords[word]), maps.Values(s.Rules.Catalog().Words[word]))
}

// outcomeWords adds the ways in which a report words a side's win.
func (s Scene) outcomeWords(word string) []string {
	words := s.translations(word)
	for _, side := range append(s.translations(word), word) {
		words = append(words, side+" wins", side+"の勝利", side+"の勝率")
	}
	return words
}

func matchLabel(written string, labels map[string]fight.Text) string {
	return text.Match(written, slices.Sorted(maps.Keys(labels)), func(id string) []string { return slices.Collect(maps.Values(labels[id])) })
}

func (s Scene) unitNames() (names []string) {
	for _, f := range s.Fights() {
		for _, sheet := range f.Encounter.Sheets {
			names = append(names, sheet.Name)
		}
	}
	return names
}

// findOwner takes any unit, group or side off the start of a quantity.
func (s Scene) findOwner(written string) (q Quantity, group, rest string) {
	units, sides := s.unitNames(), s.sides()
	for end := strings.LastIndex(written, "."); end > 0; end = strings.LastIndex(written[:end], ".") {
		if unit := text.Match(written[:end], units, nil); slices.Contains(units, unit) {
			return Quantity{Unit: unit}, "", written[end+1:]
		}
		if at := slices.IndexFunc(units, func(unit string) bool { return fight.IsInGroup(unit, written[:end]) }); at >= 0 {
			return q, fight.GroupOf(units[at]), written[end+1:]
		}
		if side := text.Match(written[:end], sides, s.translations); slices.Contains(sides, side) {
			return Quantity{Side: side}, "", written[end+1:]
		}
	}
	return q, "", written
}

// measureOf makes the measure of an event or a field. That has no Name if there is neither.
func (s Scene) measureOf(written string) (fight.Measure, error) {
	event, isMean := written, false
	if end := strings.LastIndex(written, "."); end > 0 && slices.Contains(meanMarks, text.Keyword(written[end+1:])) {
		event, isMean = written[:end], true
	}
	if id, rules := s.findEvent(event); rules != nil {
		m := fight.Measure{Name: id, Label: rules.CountedEvents()[id], Events: []string{id}, Chance: !isMean}
		if whole, grade, _ := strings.Cut(id, ":"); m.Label == nil {
			m.Label = rules.Catalog().GradeName(whole, grade)
		}
		if isMean {
			m.Name += ".mean"
		}
		return m, nil
	}
	var fields []string
	for _, entry := range s.Rules.Entries() {
		if entry.Kind == "field" {
			fields = append(fields, entry.Name)
		}
	}
	field := text.Match(written, fields, s.translations)
	if !slices.Contains(fields, field) {
		return fight.Measure{}, nil
	}
	name := s.Rules.Catalog().FieldName(field)
	m := fight.Measure{Name: field, Field: field, Label: fight.Text{"en": name.In("en") + " at the end", "ja": "決着時の" + name.In("ja")}}
	return m, s.Rules.CheckMeasure(&m)
}

func (s Scene) unknownQuantity(written, name string, general []string) error {
	ids, japanese := slices.Clone(general), []string(nil)
	for _, side := range s.sides() {
		japanese = append(japanese, cmp.Or(s.Rules.Catalog().Words[side]["ja"], side))
	}
	japanese = append(japanese, s.Rules.Catalog().RoundInJapanese()+"数")
	for _, m := range s.Rules.Measures() {
		ids, japanese = append(ids, m.Name), append(japanese, m.Label.In("ja"))
	}
	known := slices.Concat(ids, japanese)
	for id, label := range s.Rules.CountedEvents() {
		known = append(known, id, label["ja"])
	}
	slices.Sort(known)
	owner, _, hasOwner := strings.Cut(name, ".")
	near, isNear := problem.Nearest(name, known)
	if at := slices.IndexFunc(known, func(word string) bool { return strings.HasPrefix(word, name) }); at >= 0 && name != "" {
		near, isNear = known[at], true
	}
	switch {
	case hasOwner && name == written && (!isNear || !strings.Contains(near, ".")):
		return problem.Unknown("unit or side", owner, slices.Concat(s.unitNames(), s.sides()))
	case isNear:
		return problem.Say("%q cannot be measured; did you mean %q?", "「%s」は集計できません。「%s」のことですか？", written, strings.TrimSuffix(written, name)+near)
	}
	return problem.Say("%[1]q cannot be measured; choose from %[2]s, or name an event that sim --all lists. For one unit or side, write NAME.MEASURE",
		"「%[1]s」は集計できません。%[3]s から選ぶか、sim --all に出るイベントを指定してください。ユニットや陣営ごとの値は「名前.集計項目」と書きます",
		written, strings.Join(ids, ", "), strings.Join(japanese, "、"))
}
