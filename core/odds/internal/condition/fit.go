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

// Fits returns the samples' fit with no condition, and then the best few with one condition and with two.
func (f *Fitter) Fits(samples []Sample) []Fit {
	const few = 3
	first := func(fits []Fit) []Fit { return fits[:min(few, len(fits))] }
	whole := f.fitOf(nil, samples)
	singles := first(f.refine(whole, samples))
	// Where losses outweigh gains, the best single condition leaves out nearly everything. A second may still make a wide one good.
	lenient := slices.Clone(samples)
	for i := range lenient {
		lenient[i].Gain = max(lenient[i].Gain, lenient[i].Gain/4)
	}
	var doubles []Fit
	for _, single := range slices.Concat(singles, first(f.refine(f.fitOf(nil, lenient), lenient))) {
		doubles = append(doubles, first(f.refine(f.fitOf(single.When, samples), samples))...)
	}
	sortFits(doubles)
	return slices.Concat([]Fit{whole}, singles, first(doubles))
}

func meeting(when []Condition, samples []Sample) []Sample {
	return slices.DeleteFunc(slices.Clone(samples), func(sample Sample) bool {
		return slices.ContainsFunc(when, func(c Condition) bool { return !c.Holds(sample.Choice, sample.Moment) })
	})
}

func (f *Fitter) fitOf(when []Condition, samples []Sample) Fit {
	var all total
	for _, sample := range meeting(when, samples) {
		all = all.plus(totalOf(sample.Gain))
	}
	return Fit{when, all.sum, f.score(all)}
}

// sortFits puts the highest score first. Sums in another order differ by rounding, which is not to change the order.
func sortFits(fits []Fit) {
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(float32(b.Score), float32(a.Score)) })
}

// refine adds one condition to a fit. It gives the best for each thing that can be looked at, if that raises the score.
func (f *Fitter) refine(fit Fit, samples []Sample) (fits []Fit) {
	samples = meeting(fit.When, samples)
	for _, subject := range slices.Concat(subjectsOf(samples), f.fields) {
		best := fit
		f.split(subject, samples, func(c Condition, t total) {
			if score := f.score(t); float32(score) > float32(best.Score) {
				best = Fit{append(slices.Clip(fit.When), c), t.sum, score}
			}
		})
		if len(best.When) > len(fit.When) {
			fits = append(fits, best)
		}
	}
	sortFits(fits)
	return fits
}

// Splits lists conditions that divide some choices, whatever their gains. Of thresholds it lists only a few for each number.
func (f *Fitter) Splits(choices []Sample) (splits []Condition) {
	const mostChoices, leastShare = 400, 0.04
	choices = slices.Clone(choices[:min(len(choices), mostChoices)])
	for i := range choices {
		choices[i].Gain = 1 / float64(len(choices))
	}
	for _, subject := range slices.Concat(subjectsOf(choices), f.fields) {
		// Thresholds come in rising order. One is listed if it divides the choices at another fifth than the last did.
		lastFifth := map[policy.Test]int{}
		f.split(subject, choices, func(c Condition, t total) {
			fifth := 1 + int(5*t.sum)
			if t.sum < leastShare || t.sum > 1-leastShare || c.IsThreshold() && fifth == lastFifth[c.Test] {
				return
			}
			lastFifth[c.Test] = fifth
			splits = append(splits, c)
		})
	}
	return splits
}

// split gives each condition on a subject, with the total of the samples that meet it.
func (f *Fitter) split(subject Condition, samples []Sample, consider func(Condition, total)) {
	if subject.slots != nil {
		f.splitByField(subject, samples, consider)
	} else {
		splitByValue(subject, samples, consider)
	}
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
	wordOf := func(sample Sample) int32 { return sample.Moment.Word(subject.slots[sample.Choice.Unit]) }
	if !slices.ContainsFunc(samples, func(sample Sample) bool { return wordOf(sample) != wordOf(samples[0]) }) {
		return
	}
	g := groupBy(samples, wordOf)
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
			// A fraction is too seldom the same twice to be worth a condition.
		case int:
			numbers[int32(max(math.MinInt32, min(v, math.MaxInt32)))] = g.totals[value]
		default:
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
