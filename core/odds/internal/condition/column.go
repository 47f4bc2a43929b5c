package condition

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/policy"
)

// total sums up the gains of some samples.
type total struct{ sum, squares float64 }

func totalOf(gain float64) total { return total{gain, gain * gain} }

func (t total) plus(other total) total { return total{t.sum + other.sum, t.squares + other.squares} }

func (t total) minus(other total) total { return total{t.sum - other.sum, t.squares - other.squares} }

// column is what one subject is in each of some samples.
type column struct {
	subject Condition
	// entries holds the different values, with the numbers first and in rising order. places has one for each sample.
	entries []entry
	places  []int32
}

// entry is a value of a subject. The word is that of a field's slot, or the number itself.
type entry struct {
	value fight.Value
	word  int32
	// tests lists how the subject can be compared with the value.
	tests []policy.Test
}

var (
	numberTests = []policy.Test{policy.AtMost, policy.Above}
	flagTests   = []policy.Test{policy.Is}
	wordTests   = []policy.Test{policy.Is, policy.IsNot}
)

func (e entry) isNumber() bool { return slices.Equal(e.tests, numberTests) }

// columns has one for each subject that is not the same in all the samples. The question's own subjects come first.
func (f *Fitter) columns(samples []Sample) (columns []column) {
	for _, subject := range subjectsOf(samples) {
		valueOf := func(s *Sample) fight.Value { return wholeIfNumber(subject.valueIn(s.Choice)) }
		columns = append(columns, columnOf(subject, samples, valueOf, valueEntry))
	}
	for _, subject := range f.varyingFields(samples) {
		columns = append(columns, columnOf(subject, samples, subject.wordIn, func(word int32) entry { return f.fieldEntry(subject.Field, word) }))
	}
	return slices.DeleteFunc(columns, func(c column) bool { return len(c.entries) < 2 })
}

// varyingFields goes through the samples once, which is far quicker than once for each of the many fields that never vary.
func (f *Fitter) varyingFields(samples []Sample) (fields []Condition) {
	varies := make([]bool, len(f.fields))
	for row := range samples {
		for i := range f.fields {
			varies[i] = varies[i] || f.fields[i].wordIn(&samples[row]) != f.fields[i].wordIn(&samples[0])
		}
	}
	for i, field := range f.fields {
		if varies[i] {
			fields = append(fields, field)
		}
	}
	return fields
}

// wordIn is for a condition on a field.
func (c *Condition) wordIn(s *Sample) int32 { return s.Moment.Word(c.slots[s.Choice.Unit]) }

// subjectsOf lists the usual answer, and each thing that some sample is about.
func subjectsOf(samples []Sample) (subjects []Condition) {
	names := map[string]bool{"": true}
	for _, sample := range samples {
		for _, arg := range sample.Choice.About {
			names[arg.Name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		subjects = append(subjects, On(name, nil))
	}
	return subjects
}

// wholeIfNumber rounds a fraction up, which leaves it on the same side of every whole threshold.
func wholeIfNumber(value fight.Value) fight.Value {
	switch number := value.(type) {
	case float64:
		return int(max(math.MinInt32, min(math.Ceil(number), math.MaxInt32)))
	case int:
		return max(math.MinInt32, min(number, math.MaxInt32))
	}
	return value
}

func valueEntry(value fight.Value) entry {
	if number, isNumber := value.(int); isNumber {
		return entry{value, int32(number), numberTests}
	}
	return entry{value: value, tests: wordTests}
}

func (f *Fitter) fieldEntry(field fight.Ref, word int32) entry {
	e := entry{f.roster.Unpack(field, word), word, wordTests}
	switch kind := f.roster.Slot(field).Kind; {
	case kind == fight.Integer:
		e.tests = numberTests
	case kind == fight.Boolean:
		e.tests = flagTests
	case kind == fight.ItemKind && word != 0:
		// Items are told apart by name, which a slot does not hold.
		e.tests = nil
	}
	return e
}

func columnOf[Key comparable](subject Condition, samples []Sample, keyOf func(*Sample) Key, entryOf func(Key) entry) column {
	var keys []Key
	for i := range samples {
		// A subject has few values, so a list is quicker than a map.
		if key := keyOf(&samples[i]); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	if len(keys) < 2 {
		return column{}
	}
	order := func(key Key) int {
		if e := entryOf(key); e.isNumber() {
			return int(e.word)
		}
		return math.MaxInt
	}
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(order(a), order(b)) })
	c := column{subject: subject, places: make([]int32, len(samples))}
	for _, key := range keys {
		c.entries = append(c.entries, entryOf(key))
	}
	for i := range samples {
		c.places[i] = int32(slices.Index(keys, keyOf(&samples[i])))
	}
	return c
}

// split is a condition on a column, with the total of the rows that meet it.
type split struct {
	column *column
	place  int32
	test   policy.Test
	total
}

// splits lists the conditions that divide some rows, which are places among the gains. Thresholds come in rising order.
func (c *column) splits(rows []int32, gains []float64) (splits []split) {
	totals, counts := make([]total, len(c.entries)), make([]int, len(c.entries))
	for _, row := range rows {
		place := c.places[row]
		totals[place] = totals[place].plus(totalOf(gains[row]))
		counts[place]++
	}
	var all, numbers, below total
	highest := -1
	for place, e := range c.entries {
		all = all.plus(totals[place])
		if e.isNumber() && counts[place] > 0 {
			numbers, highest = all, place
		}
	}
	for place, e := range c.entries {
		below = below.plus(totals[place])
		if counts[place] == 0 || counts[place] == len(rows) || place == highest {
			continue
		}
		meeting := [...]total{policy.Is: totals[place], policy.IsNot: all.minus(totals[place]), policy.AtMost: below, policy.Above: numbers.minus(below)}
		for _, test := range e.tests {
			splits = append(splits, split{c, int32(place), test, meeting[test]})
		}
	}
	return splits
}

func (s split) condition() Condition {
	c, e := s.column.subject, s.column.entries[s.place]
	c.Test, c.Value, c.word = s.test, e.value, e.word
	return c
}
