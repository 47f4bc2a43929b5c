package odds

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
)

// layout says what is measured of each trial. A trial's measures are a 0 or 1 for each outcome, its rounds,
// its fields, and then the count of each kind of event.
type layout struct {
	outcomes []string
	// fields counts the fields that any variant has.
	fields int
	// variants has the base first.
	variants  []variantLayout
	numbering *stepcache.Numbering
}

// variantLayout says where one variant's fight has each measure.
type variantLayout struct {
	// outcomes gives the measure of each of its outcomes.
	outcomes []int
	fields   []measuredField
}

type measuredField struct {
	field         *Field
	measure, slot int
	// word is the index of an enum's word, or -1 for a slot that is measured as it is.
	word, start int32
}

func (l measuredField) of(slots []int32) int64 {
	switch {
	case l.word < 0:
		return int64(slots[l.slot])
	case slots[l.slot] == l.word:
		return 1
	}
	return 0
}

func (l *layout) rounds() int { return len(l.outcomes) }

func (l *layout) firstEvent() int { return len(l.outcomes) + 1 + l.fields }

func newLayout(fights []fight.Fight, numbering *stepcache.Numbering) *layout {
	l := &layout{variants: make([]variantLayout, len(fights)), numbering: numbering}
	for _, f := range fights {
		for _, outcome := range f.Roster().Outcomes() {
			if !slices.Contains(l.outcomes, outcome) {
				l.outcomes = append(l.outcomes, outcome)
			}
		}
	}
	measures := map[string]int{}
	for i, f := range fights {
		for _, outcome := range f.Roster().Outcomes() {
			l.variants[i].outcomes = append(l.variants[i].outcomes, slices.Index(l.outcomes, outcome))
		}
		opening := f.Pack().Slots
		for _, ref := range f.Roster().Refs() {
			for word, field := range fieldsAt(f.Roster(), ref) {
				if measures[field.Path] == 0 {
					measures[field.Path] = l.firstEvent()
					l.fields++
				}
				measured := measuredField{field: &field, measure: measures[field.Path], slot: f.Roster().Position(ref), word: int32(word)}
				if field.Word == "" {
					measured.word = -1
				}
				measured.start = int32(measured.of(opening))
				l.variants[i].fields = append(l.variants[i].fields, measured)
			}
		}
	}
	return l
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

// measure returns the measures of one variant's trial. It reuses the memory of the slice that it is given.
func (l *layout) measure(measures []int64, variant int, result *stepcache.Result) []int64 {
	own, first := &l.variants[variant], l.firstEvent()
	measures = slices.Grow(measures[:0], first+len(result.Events))[:first+len(result.Events)]
	clear(measures)
	measures[own.outcomes[result.Outcome()]] = 1
	measures[l.rounds()] = int64(result.Rounds)
	for _, field := range own.fields {
		measures[field.measure] = field.of(result.Slots)
	}
	for kind, count := range result.Events {
		measures[first+kind] = int64(count)
	}
	return measures
}

// sums holds the moments of each measure. Measures past its end have been 0 in every trial.
type sums []moments

func (s *sums) growTo(n int) {
	if n > len(*s) {
		*s = append(*s, make(sums, n-len(*s))...)
	}
}

func (s *sums) add(trial int, measures []int64) {
	s.growTo(len(measures))
	for i, value := range measures {
		if value != 0 {
			(*s)[i].add(trial, value)
		}
	}
}

func (s *sums) merge(later sums) {
	s.growTo(len(later))
	for i, m := range later {
		(*s)[i].merge(m)
	}
}

// record is what some trials of one variant came to.
type record struct {
	own sums
	// differences sums up the differences from the base's same trials.
	differences sums
	// lengths counts the trials by their rounds.
	lengths []int
}

func (r *record) countLength(rounds, trials int) {
	for rounds >= len(r.lengths) {
		r.lengths = append(r.lengths, 0)
	}
	r.lengths[rounds] += trials
}

func (r *record) merge(later record) {
	r.own.merge(later.own)
	r.differences.merge(later.differences)
	for rounds, trials := range later.lengths {
		r.countLength(rounds, trials)
	}
}
