package odds

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// Measured is what a fight.Measure came to. Over a day, a field is as the last fight that had it left it.
type Measured struct {
	fight.Measure
	// All takes the units of every side together, and any events that belong to no unit.
	All          Estimate
	Sides, Units []Portion
	// Lacking reports that some of its events named no unit, or no amount. They count for no side.
	Lacking bool
}

// Portion is one side's or one unit's part of a measure.
type Portion struct {
	// Name is the side's or the unit's own.
	Name, Side string
	Estimate
	// Start is a unit's value at the opening.
	Start int
}

// measureLayout says where one fight has the parts of a measure, and in which columns they go.
type measureLayout struct {
	fight.Measure
	all, lacking int
	sides, units []portionLayout
	// lackingTally is the tally of the events that belong to no unit.
	lackingTally int
	// counts tells, for each word of an enum, whether it counts.
	counts []bool
}

type portionLayout struct {
	Portion
	column int
	// For a unit, source is its tally or its slot, and sideColumn the column of its side.
	source, sideColumn int
}

func (l *layout) placeMeasures(f *fight.Fight) (all []measureLayout) {
	roster := f.Roster()
	for place, measure := range f.Measures() {
		columnOf := func(kind, name string) int {
			if kind != "side" {
				name = fight.FoldName(name)
			}
			return l.column(columnKey{measure.Name, kind, name, measure.Chance})
		}
		m := measureLayout{Measure: measure, all: columnOf("all", ""), lacking: columnOf("lacking", "")}
		m.lackingTally = stepcache.TallyOf(place, 0, roster.Len())
		for _, id := range f.Units() {
			unit, ref := roster.Unit(id), fight.Ref{Unit: id, Field: measure.Field}
			if measure.Group != "" && !fight.IsInGroup(unit.Name, measure.Group) {
				continue
			}
			part := portionLayout{
				Portion: Portion{Name: unit.Name, Side: unit.Side}, column: columnOf("unit", unit.Name),
				source: stepcache.TallyOf(place, id, roster.Len()), sideColumn: columnOf("side", unit.Side),
			}
			if measure.Field != "" {
				m.counts = m.counts[:0]
				for _, word := range roster.Slot(ref).Values {
					m.counts = append(m.counts, slices.Contains(measure.Words, word))
				}
				part.source = roster.Position(ref)
				part.Start = int(m.ofField(f.View().Word(part.source)))
			}
			m.units = append(m.units, part)
			m.sides = withPortion(m.sides, portionLayout{Portion: Portion{Name: unit.Side, Side: unit.Side}, column: part.sideColumn})
		}
		all = append(all, m)
	}
	return all
}

func withPortion(portions []portionLayout, portion portionLayout) []portionLayout {
	if slices.ContainsFunc(portions, func(other portionLayout) bool { return other.column == portion.column }) {
		return portions
	}
	return append(slices.Clip(portions), portion)
}

func (m *measureLayout) ofField(word int32) int64 {
	switch {
	case len(m.counts) == 0:
		return int64(word)
	case m.counts[word]:
		return 1
	}
	return 0
}

// add joins a value to those that a column has had.
func (m *measureLayout) add(row []int64, column int, value int64) {
	if !m.Chance {
		row[column] += value
	} else if value != 0 {
		row[column] = 1
	}
}

// read fills in columns that are 0. tallies is nil for a fight that has not been played.
func (m *measureLayout) read(row []int64, slots []int32, tallies []int64) {
	if m.Field == "" && tallies == nil {
		return
	}
	for i := range m.units {
		unit := &m.units[i]
		var value int64
		if m.Field == "" {
			value = tallies[unit.source]
		} else {
			value = m.ofField(slots[unit.source])
		}
		if value != 0 {
			m.add(row, unit.column, value)
			m.add(row, unit.sideColumn, value)
			m.add(row, m.all, value)
		}
	}
	if m.Field == "" && tallies[m.lackingTally] > 0 {
		row[m.lacking] = 1
		if m.Amount == "" && m.Group == "" {
			m.add(row, m.all, tallies[m.lackingTally])
		}
	}
}

// addToDay takes the row of one of the day's fights.
func (m *measureLayout) addToDay(day, row []int64) {
	join := func(column int) {
		if m.Field != "" {
			day[column] = 0
		}
		m.add(day, column, row[column])
	}
	join(m.all)
	day[m.lacking] |= row[m.lacking]
	for _, portions := range [][]portionLayout{m.sides, m.units} {
		for i := range portions {
			join(portions[i].column)
		}
	}
}

// measured gives a reading's measures. A difference has only the parts that the base has too.
func (r reading) measured() (all []Measured) {
	for _, m := range r.own.measures {
		estimate := func(column int) Estimate {
			if m.Chance {
				return r.chance(r.sums[column])
			}
			return r.sums[column].mean(r.trials)
		}
		portions := func(laidOut []portionLayout) (list []Portion) {
			for _, part := range laidOut {
				if r.isShared(part.column) {
					part.Estimate = estimate(part.column)
					list = append(list, part.Portion)
				}
			}
			return list
		}
		if r.isShared(m.all) {
			all = append(all, Measured{m.Measure, estimate(m.all), portions(m.sides), portions(m.units), r.sums[m.lacking].count > 0})
		}
	}
	return all
}
