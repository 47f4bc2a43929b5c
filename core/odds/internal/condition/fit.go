package condition

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/policy"
)

// Sample is what another answer gained at one choice.
type Sample struct {
	Choice *stepcache.Choice
	Moment stepcache.Moment
	Gain   float64
}

// Fit is some conditions, and what the samples that meet them come to.
type Fit struct {
	When []Condition
	// Gain is the sum of their gains. Score is lower by an allowance for luck.
	Gain, Score float64
}

// Fitter finds the conditions under which samples gain most.
type Fitter struct {
	// doubt is how many standard errors a score lies below its gain.
	doubt  float64
	roster *fight.Roster
	fields []Condition
}

// NewFitter serves the choices of one unit or, if that is 0, of all the units of a side. doubt is 0 for exact gains.
func NewFitter(f *fight.Fight, side string, unit fight.UnitID, doubt float64) *Fitter {
	roster := f.Roster()
	fitter := &Fitter{doubt: doubt, roster: roster}
	own := cmp.Or(unit, firstOf(f, side))
	var others []Condition
	for _, ref := range roster.Refs() {
		isAlly := ref.Unit != 0 && roster.Unit(ref.Unit).Side == side
		switch {
		case ref.Item != 0 || roster.Slot(ref).Bookkeeping || ref.Unit != 0 && !f.View().Present(ref.Unit):
		case ref.Unit == own:
			if c, ok := fieldCondition(roster, policy.OwnField, ref); ok {
				fitter.fields = append(fitter.fields, c)
			}
		case unit != 0 || !isAlly:
			c, _ := fieldCondition(roster, policy.Field, ref)
			others = append(others, c)
		}
	}
	// Of two conditions that do equally well, the earlier is taken.
	fitter.fields = append(fitter.fields, others...)
	return fitter
}

func firstOf(f *fight.Fight, side string) fight.UnitID {
	for _, unit := range f.Units() {
		if f.Roster().Unit(unit).Side == side {
			return unit
		}
	}
	return 0
}

// fieldCondition fails if some unit lacks a field that is to be its own.
func fieldCondition(roster *fight.Roster, subject policy.Subject, ref fight.Ref) (c Condition, ok bool) {
	c = Condition{Condition: policy.Condition{Subject: subject, Field: ref}, slots: make([]int, roster.Len()+1)}
	for unit := 1; unit < len(c.slots); unit++ {
		if subject == policy.OwnField {
			ref.Unit = fight.UnitID(unit)
		}
		if roster.Slot(ref) == nil {
			return c, false
		}
		c.slots[unit] = roster.Position(ref)
	}
	return c, true
}

// Whole is the fit with no condition.
func (f *Fitter) Whole(samples []Sample) Fit {
	var all total
	for _, sample := range samples {
		all = all.plus(totalOf(sample.Gain))
	}
	return Fit{Gain: all.sum, Score: f.score(all)}
}

// Refine adds one condition to a fit. It gives the best for each thing that can be looked at, if that raises
// the score, with the highest first.
func (f *Fitter) Refine(fit Fit, samples []Sample) (fits []Fit) {
	samples = slices.DeleteFunc(slices.Clone(samples), func(sample Sample) bool {
		return slices.ContainsFunc(fit.When, func(c Condition) bool { return !c.Holds(sample.Choice, sample.Moment) })
	})
	for _, subject := range slices.Concat(subjectsOf(samples), f.fields) {
		best := fit
		consider := func(c Condition, t total) {
			// Sums in another order differ by rounding.
			const leastRise = 1e-12
			if score := f.score(t); score > best.Score+leastRise {
				best = Fit{append(slices.Clip(fit.When), c), t.sum, score}
			}
		}
		if subject.slots != nil {
			f.splitByField(subject, samples, consider)
		} else {
			splitByValue(subject, samples, consider)
		}
		if len(best.When) > len(fit.When) {
			fits = append(fits, best)
		}
	}
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(float32(b.Score), float32(a.Score)) })
	return fits
}

// subjectsOf lists the usual answer, and each thing that some sample is about.
func subjectsOf(samples []Sample) []Condition {
	names := map[string]bool{"": true}
	for _, sample := range samples {
		for _, arg := range sample.Choice.About {
			names[arg.Name] = true
		}
	}
	var subjects []Condition
	for _, name := range slices.Sorted(maps.Keys(names)) {
		subjects = append(subjects, On(name, nil))
	}
	return subjects
}

type total struct{ sum, squares float64 }

func totalOf(gain float64) total { return total{gain, gain * gain} }

func (t total) plus(other total) total { return total{t.sum + other.sum, t.squares + other.squares} }

func (t total) minus(other total) total { return total{t.sum - other.sum, t.squares - other.squares} }

func (f *Fitter) score(t total) float64 { return t.sum - f.doubt*math.Sqrt(max(0, t.squares)) }

// groups adds up gains by a key, and keeps the keys in the order in which they came.
type groups[Key comparable] struct {
	keys   []Key
	totals map[Key]total
	all    total
}

func groupBy[Key comparable](samples []Sample, keyOf func(Sample) Key) groups[Key] {
	g := groups[Key]{totals: map[Key]total{}}
	for _, sample := range samples {
		key := keyOf(sample)
		known, isKnown := g.totals[key]
		if !isKnown {
			g.keys = append(g.keys, key)
		}
		g.totals[key] = known.plus(totalOf(sample.Gain))
		g.all = g.all.plus(totalOf(sample.Gain))
	}
	return g
}

func (c *Condition) with(test policy.Test, value fight.Value, word int32) Condition {
	made := *c
	made.Test, made.Value, made.word = test, value, word
	return made
}

func (f *Fitter) splitByField(subject Condition, samples []Sample, consider func(Condition, total)) {
	g := groupBy(samples, func(sample Sample) int32 { return sample.Moment.Word(subject.slots[sample.Choice.Unit]) })
	if len(g.keys) < 2 {
		return
	}
	kind := f.roster.Slot(subject.Field).Kind
	if kind == fight.Integer {
		splitByNumber(subject, g.totals, consider)
		return
	}
	for _, word := range g.keys {
		// Items are told apart by name, which a slot does not hold.
		if kind == fight.ItemKind && word != 0 {
			continue
		}
		value := f.roster.Unpack(subject.Field, word)
		consider(subject.with(policy.Is, value, word), g.totals[word])
		if kind != fight.Boolean {
			consider(subject.with(policy.IsNot, value, word), g.all.minus(g.totals[word]))
		}
	}
}

func splitByValue(subject Condition, samples []Sample, consider func(Condition, total)) {
	g := groupBy(samples, func(sample Sample) fight.Value { return subject.valueIn(sample.Choice) })
	if len(g.keys) < 2 {
		return
	}
	numbers := map[int32]total{}
	for _, value := range g.keys {
		switch v := value.(type) {
		case float64:
			// A fraction would make a comparison of numbers hold in Lua, but not here.
			return
		case int:
			numbers[int32(max(math.MinInt32, min(v, math.MaxInt32)))] = g.totals[value]
		}
	}
	for _, value := range g.keys {
		if _, isNumber := value.(int); !isNumber {
			consider(subject.with(policy.Is, value, 0), g.totals[value])
			consider(subject.with(policy.IsNot, value, 0), g.all.minus(g.totals[value]))
		}
	}
	splitByNumber(subject, numbers, consider)
}

func splitByNumber(subject Condition, totals map[int32]total, consider func(Condition, total)) {
	numbers := slices.Sorted(maps.Keys(totals))
	var all, below total
	for _, number := range numbers {
		all = all.plus(totals[number])
	}
	for _, number := range numbers[:max(0, len(numbers)-1)] {
		below = below.plus(totals[number])
		consider(subject.with(policy.AtMost, int(number), number), below)
		consider(subject.with(policy.Above, int(number), number), all.minus(below))
	}
}
