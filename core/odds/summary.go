package odds

import (
	"cmp"
	"fmt"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// Summary is what the trials of a fight came to, or how much higher each figure was than in another.
type Summary struct {
	// Outcomes has every outcome that the fight could have.
	Outcomes []Outcome
	Rounds   Estimate
	// Fields has the fields that some trial changed, as they were when the fight was decided.
	Fields []Field
	// Events has the kinds that happened, by their IDs.
	Events []Event
	// Measures is in the order in which the rules list them.
	Measures []Measured
}

// Outcome is a winning side, fight.Draw or fight.Unfinished.
type Outcome struct {
	ID string
	P  Estimate
	// First is the earliest trial that had it, or 0. In a difference, it is the earliest that only one of the two fights ended so.
	First int
}

// Field is a field of a unit, an item or the fight.
type Field struct {
	// Path is as in Roster.Path. For one word of an enum, "=WORD" follows.
	Path string
	// Unit, Key and Word may be "", and Item nil.
	Unit, Name, Key, Word string
	Item                  *fight.Item
	Kind                  fight.Kind
	// Bookkeeping is as in fight.Field.
	Bookkeeping bool
	// Start is its value at the opening, and Mean at the end. Truth counts as 1.
	Start int
	Mean  Estimate
}

func fieldOf(roster *fight.Roster, ref fight.Ref) Field {
	field := Field{Path: roster.Path(ref), Name: ref.Field, Key: ref.Key, Kind: roster.Slot(ref).Kind, Bookkeeping: roster.Slot(ref).Bookkeeping}
	if ref.Unit != 0 {
		field.Unit = roster.Unit(ref.Unit).Name
	}
	if ref.Item != 0 {
		field.Item = roster.Item(fight.ItemID{Owner: ref.Unit, Index: ref.Item})
	}
	return field
}

// EventKind is an event of the rules, one grade of an event, or one row of a table.
type EventKind struct {
	// ID is the event's, "EVENT:GRADE" or "TABLE:ROW".
	ID string
	// Grade is the word in the event's field "grade" or "outcome", or "" for the event as a whole.
	Grade string
	// Table, Row and Text are zero but for a row. Row counts from 1.
	Table string
	Row   int
	Text  fight.Text
}

// Event says how often a kind of event happened.
type Event struct {
	EventKind
	// Mean is its count in one fight. P, which a difference lacks, is the chance of at least one.
	Mean, P Estimate
	// First is as in Outcome.
	First int
}

// listKinds returns the kinds of event that happened, sorted, and the number of each. If one rule has rolled
// on two tables, rows that would share an ID are told apart by their texts.
func listKinds(all []stepcache.Kind, happened func(number int) bool) (numbers []int, kinds []EventKind) {
	for number := range all {
		if all[number].Answer == nil && happened(number) {
			numbers = append(numbers, number)
		}
	}
	slices.SortFunc(numbers, func(i, j int) int {
		a, b := all[i], all[j]
		return cmp.Or(min(a.Row, 1)-min(b.Row, 1), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Grade, b.Grade), a.Row-b.Row,
			cmp.Compare(fmt.Sprint(a.Text), fmt.Sprint(b.Text)))
	})
	uses := map[string]int{}
	for _, number := range numbers {
		event := all[number]
		kind := EventKind{ID: event.ID, Grade: event.Grade}
		if event.Row > 0 {
			kind = EventKind{ID: fmt.Sprintf("%s:%d", event.ID, event.Row), Table: event.ID, Row: event.Row, Text: event.Text}
		} else if event.Grade != "" {
			kind.ID += ":" + event.Grade
		}
		kinds = append(kinds, kind)
		uses[kind.ID]++
	}
	for i, kind := range kinds {
		if uses[kind.ID] > 1 {
			kinds[i].ID += " " + kind.Text.In("en")
		}
	}
	return numbers, kinds
}

// altersNoTrial reports whether a variant's trials all went as the base's did. A field that the variant
// starts at another value may differ by just that much.
func (l *layout) altersNoTrial(variant int, differences sums, trials int) bool {
	kinds := l.numbering.Kinds()
	atStart := make([]int64, len(differences))
	for _, field := range l.variants[variant].fields {
		atStart[field.column] += int64(field.start)
	}
	for _, field := range l.variants[0].fields {
		atStart[field.column] -= int64(field.start)
	}
	isMeasure := map[int]bool{}
	for key, column := range l.columns {
		isMeasure[column] = key.measure != ""
	}
	for column, m := range differences {
		// A question that is asked and declined alters nothing, and nor does a new way to measure.
		if isMeasure[column] || column >= l.firstEvent() && kinds[column-l.firstEvent()].Answer != nil {
			continue
		}
		shift := float64(atStart[column])
		if m.count > 0 && (shift == 0 || m.mean(trials) != exactly(shift)) {
			return false
		}
	}
	return true
}

// reading turns the sums of some trials into a summary.
type reading struct {
	*layout
	own    *fightLayout
	sums   sums
	trials int
	// chance reads a probability.
	chance func(moments) Estimate
	// inBase is nil unless the sums are differences. It then marks the columns that the base has.
	inBase map[int]bool
}

func (r *run) readingOf(own *fightLayout, from *record) reading {
	from.own.growTo(r.firstEvent() + len(r.numbering.Kinds()))
	return reading{r.layout, own, from.own, from.trials, func(m moments) Estimate { return share(m.count, from.trials) }, nil}
}

// read takes a variant's own sums or, if differences is set, its differences from the base.
func (r *run) read(variant int, differences bool) reading {
	record := &r.records[variant]
	result := r.readingOf(&r.variants[variant].fightLayout, record)
	if !differences {
		return result
	}
	record.differences.growTo(len(record.own))
	result.sums, result.inBase = record.differences, r.variants[0].usedColumns()
	result.chance = func(m moments) Estimate { return m.shift(record.trials) }
	if r.altersNoTrial(variant, result.sums, record.trials) {
		result.chance = func(m moments) Estimate { return m.mean(record.trials) }
	}
	return result
}

func (r *run) summarize(variant int, differences bool) Summary {
	return r.read(variant, differences).summary()
}

func (r reading) isShared(column int) bool { return r.inBase == nil || r.inBase[column] }

// outline gives only the outcomes, the rounds and the measures.
func (r reading) outline() Summary {
	summary, columns := Summary{Rounds: r.sums[r.rounds()].mean(r.trials), Measures: r.measured()}, r.own.outcomes
	if r.inBase != nil {
		columns = r.columnsOf(r.outcomes)
	}
	for _, column := range columns {
		summary.Outcomes = append(summary.Outcomes, Outcome{r.outcomes[column], r.chance(r.sums[column]), r.sums[column].first})
	}
	return summary
}

func (r reading) summary() Summary {
	summary, isDifference := r.outline(), r.inBase != nil
	for _, measured := range r.own.fields {
		field, m := *measured.field, r.sums[measured.column]
		field.Mean = m.mean(r.trials)
		if !isDifference {
			field.Start = int(measured.start)
		}
		if r.trials > 0 && r.isShared(measured.column) && field.Mean != exactly(float64(field.Start)) {
			if field.Kind != fight.Integer {
				field.Mean = r.chance(m)
			}
			summary.Fields = append(summary.Fields, field)
		}
	}
	events := r.sums[r.firstEvent():]
	numbers, kinds := listKinds(r.numbering.Kinds()[:len(events)], func(number int) bool { return events[number].count > 0 })
	for i, number := range numbers {
		event := Event{EventKind: kinds[i], Mean: events[number].mean(r.trials), First: events[number].first}
		if !isDifference {
			event.P = r.chance(events[number])
		}
		summary.Events = append(summary.Events, event)
	}
	return summary
}
