package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sunaba/core/odds"
	"sunaba/luabind/study"
)

// written gives a chance or a mean from so many trials.
func written(value float64, isChance bool, trials int) string {
	if isChance {
		return percent(value, decimalsFor(trials))
	}
	// Adding 0 turns -0 into 0.
	return fmt.Sprintf("%.1f", math.Round(10*value)/10+0)
}

func portionNamed(portions []odds.Portion, name string) (odds.Portion, bool) {
	at := slices.IndexFunc(portions, func(p odds.Portion) bool { return p.Name == name })
	if at < 0 {
		return odds.Portion{}, false
	}
	return portions[at], true
}

func measureNamed(measures []odds.Measured, name string) odds.Measured {
	at := slices.IndexFunc(measures, func(m odds.Measured) bool { return m.Name == name })
	if at < 0 {
		return odds.Measured{}
	}
	return measures[at]
}

// measureTables lays out the measures of one result.
type measureTables struct {
	*job
	odds.Sampled
	// only, if not "", is the one side to show.
	only string
	// base and changes are set for a variant: the base's measures, and the differences from those.
	base, changes []odds.Measured
}

func (t measureTables) sections() (sections []Section) {
	for _, section := range []Section{t.sides(), t.units()} {
		if len(section.Columns) > 1 && section.Rows != nil || section.Note != "" {
			sections = append(sections, section)
		}
	}
	return sections
}

func sidesOf(m odds.Measured) []odds.Portion { return m.Sides }

func unitsOf(m odds.Measured) []odds.Portion { return m.Units }

func (t measureTables) sides() Section {
	chances := slices.DeleteFunc(slices.Clone(t.Measures), func(m odds.Measured) bool { return !m.Chance })
	section := t.table(chances, sidesOf, func(side string) string { return t.narrator().Value(side) })
	section.Heading = t.say("Each side (the chance for at least one of its units)", "陣営ごと（1体でもそうなる確率）")
	return section
}

// units leaves out a measure that tells nothing of any unit.
func (t measureTables) units() Section {
	isTelling := func(p odds.Portion) bool { return (t.only == "" || p.Side == t.only) && p.Value != float64(p.Start) }
	telling := slices.DeleteFunc(slices.Clone(t.Measures), func(m odds.Measured) bool {
		return !slices.ContainsFunc(slices.Concat(m.Units, measureNamed(t.base, m.Name).Units), isTelling)
	})
	section := t.table(telling, unitsOf, func(unit string) string { return unit })
	section.Heading = t.say("Each unit (chances and averages)", "ユニットごと（確率と平均）")
	var lacking []string
	for _, m := range t.Measures {
		if m.Lacking {
			lacking = append(lacking, m.Label.In(t.Lang))
		}
	}
	if lacking != nil {
		section.Note = t.say("Some events named no unit or amount, and are left out of: %s. See who and amount in that measure.",
			"ユニットや量を持たないイベントがあり、次の集計から漏れています：%s。その measure の who と amount を確かめてください。", strings.Join(lacking, t.say(", ", "、")))
	}
	return section
}

// table has a column for each measure, and a row for each side or unit.
func (t measureTables) table(measures []odds.Measured, portionsOf func(odds.Measured) []odds.Portion, name func(string) string) Section {
	section := Section{Columns: []string{""}}
	for _, m := range measures {
		label := m.Label.In(t.Lang)
		if t.base != nil && measureNamed(t.base, m.Name).Name == "" {
			label = t.say("%s (new)", "%s（追加）", label)
		}
		section.Columns = append(section.Columns, label)
	}
	for _, part := range t.rowsOf(portionsOf) {
		row := []string{name(part.Name)}
		if t.base != nil && !t.hasIn(t.base, portionsOf, part.Name) {
			row[0] = t.say("%s (new)", "%s（追加）", row[0])
		}
		for _, m := range measures {
			row = append(row, t.cell(m, portionsOf, part.Name))
		}
		section.Rows = append(section.Rows, row)
	}
	return section
}

func (measureTables) hasIn(measures []odds.Measured, portionsOf func(odds.Measured) []odds.Portion, name string) bool {
	return slices.ContainsFunc(measures, func(m odds.Measured) bool {
		_, found := portionNamed(portionsOf(m), name)
		return found
	})
}

// missing names the units that only the base has.
func (t measureTables) missing() (names []string) {
	for _, m := range t.base {
		for _, unit := range m.Units {
			if !t.hasIn(t.Measures, unitsOf, unit.Name) && !slices.Contains(names, unit.Name) {
				names = append(names, unit.Name)
			}
		}
	}
	return names
}

// rowsOf keeps the units of a side together.
func (t measureTables) rowsOf(portionsOf func(odds.Measured) []odds.Portion) (rows []odds.Portion) {
	for i := 0; i < len(t.Measures) && rows == nil; i++ {
		for _, side := range t.Measures[i].Sides {
			isOther := func(p odds.Portion) bool { return p.Side != side.Name || t.only != "" && p.Side != t.only }
			rows = append(rows, slices.DeleteFunc(slices.Clone(portionsOf(t.Measures[i])), isOther)...)
		}
	}
	return rows
}

func (t measureTables) cell(m odds.Measured, portionsOf func(odds.Measured) []odds.Portion, name string) string {
	own, found := portionNamed(portionsOf(m), name)
	if !found {
		return ""
	}
	text := written(own.Value, m.Chance, t.Trials)
	change, _ := portionNamed(portionsOf(measureNamed(t.changes, m.Name)), name)
	before, _ := portionNamed(portionsOf(measureNamed(t.base, m.Name)), name)
	if was := written(before.Value, m.Chance, t.Trials); isSure(change.Estimate) && was != text {
		return was + " → " + text
	}
	if t.changes == nil && m.Field != "" && !m.Chance {
		return fmt.Sprintf("%s / %d", text, own.Start)
	}
	return text
}

// isSure is for one difference among so many that some would pass an ordinary interval by chance. It must be half as far out again.
func isSure(difference odds.Estimate) bool {
	return math.Abs(difference.Value) > 1.5*difference.Margin()
}

// quantityName words what is charted or aimed at.
func (j *job) quantityName(q study.Quantity) string {
	name := q.Measure.Label.In(j.Lang)
	switch {
	case q.Outcome != "":
		return j.outcome(q.Outcome)
	case q.Measure.Name == "":
		return j.sayOfRounds("rounds", "ラウンド数")
	case q.Measure.Events != nil && q.Measure.Amount == "" && !q.Measure.Chance:
		name = j.say("%s (times)", "%s（回数）", name)
	}
	several := q.Measure.Group
	if q.Side != "" {
		several = j.narrator().Value(q.Side)
	}
	switch {
	case q.Unit != "":
		return j.say("%s: %s", "%sの%s", q.Unit, name)
	case several != "" && q.IsChance():
		return j.say("anyone of %s: %s", "%sの誰かの%s", several, name)
	case several != "":
		return j.say("%s in all: %s", "%s全体の%s", several, name)
	}
	return name
}

// figureOf gives a quantity as a figure, which then lacks only what it is of.
func (j *job) figureOf(q study.Quantity, e odds.Estimate, trials int) Figure {
	figure := Figure{Kind: Mean, Name: j.quantityName(q), Estimate: e, Trials: trials}
	if q.IsChance() {
		figure.Kind = Chance
	}
	return figure
}

// markOf has the value as the first word of its text, and then the interval.
func markOf(f Figure, label string) (mark Mark, value string) {
	value, within := f.Texts()
	return Mark{Label: label, Estimate: f.Estimate, Text: value + " (" + within + ")"}, value
}
