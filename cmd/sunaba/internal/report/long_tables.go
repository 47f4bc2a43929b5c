package report

import (
	"fmt"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

// endState has a row for each field, and a column for each unit. It takes a section for every few units.
func (j *job) endState(s odds.Sampled) (sections []Section) {
	const mostUnits = 4
	var units []string
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(field odds.Field) bool { return field.Bookkeeping })
	for _, field := range fields {
		if !slices.Contains(units, field.Unit) {
			units = append(units, field.Unit)
		}
	}
	for some := range slices.Chunk(units, mostUnits) {
		section := Section{Heading: j.say("When the fight is decided (start → mean, or how often)", "決着した時点の状態（開始時 → 平均、または割合）"), Columns: []string{""}}
		if s.Fights != nil {
			section.Note = j.say("This is as each unit's last fight left it. A unit that the day did not reach counts as untouched.",
				"各ユニットが最後に参加した戦闘での値です。到達しなかった戦闘のユニットは、無傷として数えます。")
		}
		for _, unit := range some {
			if unit == "" {
				unit = j.say("the fight", "戦場")
			}
			section.Columns = append(section.Columns, unit)
		}
		for _, field := range fields {
			if column := slices.Index(some, field.Unit); column >= 0 {
				row := rowNamed(&section, j.field(field))
				row[column+1] = percent(field.Mean.Value, 1)
				if field.Kind == fight.Integer {
					row[column+1] = fmt.Sprintf("%d → %.2f", field.Start, field.Mean.Value)
				}
			}
		}
		sections = append(sections, section)
	}
	return sections
}

// rowNamed returns the row with a first cell, which it adds if need be.
func rowNamed(section *Section, name string) []string {
	at := slices.IndexFunc(section.Rows, func(row []string) bool { return row[0] == name })
	if at < 0 {
		at = len(section.Rows)
		section.Rows = append(section.Rows, make([]string, len(section.Columns)))
		section.Rows[at][0] = name
	}
	return section.Rows[at]
}

func (j *job) events(s odds.Sampled) []Section {
	section := Section{Heading: j.say("Events and table rows", "イベントと表の行"), Columns: []string{
		"", "ID", j.say("a fight", "1戦あたり"), j.say("fights", "起きた割合"), j.say("first trial", "初出の試行"),
	}}
	for _, event := range s.Events {
		section.Rows = append(section.Rows, []string{
			j.eventName(event.EventKind), event.ID, fmt.Sprintf("%.3f", event.Mean.Value), percent(event.P.Value, 1), trialNumber(event.First),
		})
	}
	if section.Rows == nil {
		return nil
	}
	j.dropIDs(&section)
	return []Section{section}
}

// dropIDs takes the second column, which holds the events' ids, out of a table in Japanese. An event's name can be typed in place of its id.
func (j *job) dropIDs(section *Section) {
	if j.Lang != "ja" {
		return
	}
	section.Columns = slices.Delete(section.Columns, 1, 2)
	for i, row := range section.Rows {
		section.Rows[i] = slices.Delete(row, 1, 2)
	}
}
