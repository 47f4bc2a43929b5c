package odds

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// layout says what is recorded of each trial, as a row of numbers. Its columns are a 0 or 1 for each outcome,
// the rounds, the fields and the parts of the measures, and then the count of each kind of event.
type layout struct {
	outcomes []string
	// columns numbers those of the fields and the measures that any variant has.
	columns map[columnKey]int
	// variants has the base first.
	variants  []variantLayout
	numbering *stepcache.Numbering
}

// columnKey has no measure for a field, whose path is its name.
type columnKey struct {
	measure, kind, name string
	isChance            bool
}

// variantLayout is that of a day. For a single fight it is the same as that of its one fight.
type variantLayout struct {
	fightLayout
	fights []fightLayout
	// opening is the row of a day before any fight.
	opening []int64
}

// fightLayout says where one fight has the value of each column.
type fightLayout struct {
	// outcomes gives the column of each of its outcomes.
	outcomes []int
	fields   []measuredField
	measures []measureLayout
}

type measuredField struct {
	field        *Field
	column, slot int
	// word is the index of an enum's word, or -1 for a slot that is measured as it is.
	word, start int32
}

func (l *measuredField) of(slots []int32) int64 {
	switch {
	case l.word < 0:
		return int64(slots[l.slot])
	case slots[l.slot] == l.word:
		return 1
	}
	return 0
}

func (l *layout) rounds() int { return len(l.outcomes) }

func (l *layout) firstEvent() int { return len(l.outcomes) + 1 + len(l.columns) }

func (l *layout) column(key columnKey) int {
	if l.columns[key] == 0 {
		l.columns[key] = l.firstEvent()
	}
	return l.columns[key]
}

func newLayout(days [][]fight.Fight, numbering *stepcache.Numbering) *layout {
	l := &layout{variants: make([]variantLayout, len(days)), numbering: numbering, columns: map[columnKey]int{}}
	for _, day := range days {
		for _, outcome := range outcomesOf(day) {
			if !slices.Contains(l.outcomes, outcome) {
				l.outcomes = append(l.outcomes, outcome)
			}
		}
	}
	for i, day := range days {
		l.variants[i].outcomes = l.columnsOf(outcomesOf(day))
		for _, f := range day {
			l.variants[i].include(fightLayout{l.columnsOf(f.Roster().Outcomes()), l.placeFields(&f), l.placeMeasures(&f)})
		}
	}
	for i, day := range days {
		v := &l.variants[i]
		v.opening = make([]int64, l.firstEvent())
		// The first fight that has a field decides how it opens.
		for place, f := range slices.Backward(day) {
			row := make([]int64, l.firstEvent())
			v.fights[place].read(row, f.Pack().Slots, nil)
			v.fights[place].addToDay(v.opening, row)
		}
	}
	return l
}

// outcomesOf lists the sides of some fights, and then a draw and an unfinished fight.
func outcomesOf(day []fight.Fight) (outcomes []string) {
	for _, f := range day {
		for _, outcome := range f.Roster().Outcomes() {
			if outcome != fight.Draw && outcome != fight.Unfinished && !slices.Contains(outcomes, outcome) {
				outcomes = append(outcomes, outcome)
			}
		}
	}
	return append(outcomes, fight.Draw, fight.Unfinished)
}

func (l *layout) columnsOf(outcomes []string) (columns []int) {
	for _, outcome := range outcomes {
		columns = append(columns, slices.Index(l.outcomes, outcome))
	}
	return columns
}

func (l *layout) placeFields(f *fight.Fight) (fields []measuredField) {
	opening := f.Pack().Slots
	for _, ref := range f.Roster().Refs() {
		for word, field := range fieldsAt(f.Roster(), ref) {
			measured := measuredField{field: &field, column: l.column(columnKey{name: field.Path}), slot: f.Roster().Position(ref), word: int32(word)}
			if field.Word == "" {
				measured.word = -1
			}
			measured.start = int32(measured.of(opening))
			fields = append(fields, measured)
		}
	}
	return fields
}

// include adds a fight to the day.
func (v *variantLayout) include(f fightLayout) {
	v.fights = append(v.fights, f)
	known := v.usedColumns()
	for _, field := range f.fields {
		if !known[field.column] {
			v.fields = append(v.fields, field)
		}
	}
	for _, m := range f.measures {
		at := slices.IndexFunc(v.measures, func(other measureLayout) bool { return other.all == m.all })
		if at < 0 {
			v.measures = append(v.measures, m)
			continue
		}
		for _, side := range m.sides {
			v.measures[at].sides = withPortion(v.measures[at].sides, side)
		}
		for _, unit := range m.units {
			v.measures[at].units = withPortion(v.measures[at].units, unit)
		}
	}
}

// usedColumns marks those of the fields and the measures.
func (f *fightLayout) usedColumns() map[int]bool {
	used := map[int]bool{}
	for _, field := range f.fields {
		used[field.column] = true
	}
	for _, m := range f.measures {
		used[m.all] = true
		for _, part := range slices.Concat(m.sides, m.units) {
			used[part.column] = true
		}
	}
	return used
}

// fieldsAt lists what is measured of a slot. That is nothing if it lasts only a turn or a round, or holds a unit or an item.
func fieldsAt(roster *fight.Roster, ref fight.Ref) (fields []Field) {
	slot, field := roster.Slot(ref), fieldOf(roster, ref)
	switch {
	case slot.Reset == fight.EachTurn || slot.Reset == fight.EachRound:
	case slot.Kind == fight.Enum:
		path := field.Path
		for _, word := range slot.Values {
			field.Word, field.Path = word, path+"="+word
			fields = append(fields, field)
		}
	case slot.Kind == fight.Integer || slot.Kind == fight.Boolean:
		fields = append(fields, field)
	}
	return fields
}

// read fills in the fields and the measures of a row that is all 0.
func (f *fightLayout) read(row []int64, slots []int32, tallies []int64) {
	for i := range f.fields {
		row[f.fields[i].column] = f.fields[i].of(slots)
	}
	for i := range f.measures {
		f.measures[i].read(row, slots, tallies)
	}
}

func (f *fightLayout) addToDay(day, row []int64) {
	for _, field := range f.fields {
		day[field.column] = row[field.column]
	}
	for i := range f.measures {
		f.measures[i].addToDay(day, row)
	}
}

// rowOf returns the row of one fight's trial. It reuses the memory of the slice that it is given.
func (l *layout) rowOf(row []int64, own *fightLayout, result *stepcache.Result) []int64 {
	first := l.firstEvent()
	row = slices.Grow(row[:0], first+len(result.Events))[:first+len(result.Events)]
	clear(row)
	row[own.outcomes[result.Outcome()]] = 1
	row[l.rounds()] = int64(result.Rounds)
	own.read(row, result.Slots, result.Tallies)
	for kind, count := range result.Events {
		row[first+kind] = int64(count)
	}
	return row
}

// joinDay adds the row of a day's next fight to the day's row, and returns that.
func (l *layout) joinDay(day []int64, own *fightLayout, row []int64) []int64 {
	day = grown(day, len(row))
	copy(day, row[:l.rounds()])
	day[l.rounds()] += row[l.rounds()]
	own.addToDay(day, row)
	for column := l.firstEvent(); column < len(row); column++ {
		day[column] += row[column]
	}
	return day
}

// grown gives a row at least so many columns.
func grown(row []int64, columns int) []int64 {
	for len(row) < columns {
		row = append(row, 0)
	}
	return row
}
