package condition

import (
	"cmp"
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

// fitting is the work on one set of samples.
type fitting struct {
	doubt   float64
	samples []Sample
	columns []column
	gains   []float64
}

func (f *Fitter) fitting(samples []Sample) fitting {
	g := fitting{doubt: f.doubt, samples: samples, columns: f.columns(samples)}
	for _, sample := range samples {
		g.gains = append(g.gains, sample.Gain)
	}
	return g
}

// Fits returns the samples' fit with no condition, and then the best few with one condition and with two.
func (f *Fitter) Fits(samples []Sample) []Fit {
	const few = 3
	first := func(fits []Fit) []Fit { return fits[:min(few, len(fits))] }
	g := f.fitting(samples)
	whole, singles := g.refine(nil)
	// Where losses outweigh gains, the best single condition leaves out nearly everything. A second may still make a wide one good.
	lenient := g
	lenient.gains = nil
	for _, gain := range g.gains {
		lenient.gains = append(lenient.gains, max(gain, gain/2))
	}
	_, wide := lenient.refine(nil)
	var doubles []Fit
	for _, single := range slices.Concat(first(singles), first(wide), g.contexts()) {
		_, refined := g.refine(single.When)
		doubles = append(doubles, first(refined)...)
	}
	sortFits(doubles)
	doubles = slices.CompactFunc(doubles, func(a, b Fit) bool { return float32(a.Score) == float32(b.Score) })
	return slices.Concat([]Fit{whole}, first(singles), first(doubles))
}

// contexts lists some conditions that the question is about one thing, or has one usual answer.
func (g fitting) contexts() (fits []Fit) {
	const mostContexts = 8
	rows := g.meeting(nil)
	for i := range g.columns {
		for _, s := range g.columns[i].splits(rows, g.gains) {
			if c := s.condition(); c.IsContext() {
				fits = append(fits, g.fitOf([]Condition{c}, s.total))
			}
		}
	}
	sortFits(fits)
	return fits[:min(mostContexts, len(fits))]
}

// meeting lists the places of the samples that meet some conditions.
func (g fitting) meeting(when []Condition) (rows []int32) {
	for row, sample := range g.samples {
		if AllHold(when, sample.Choice, sample.Moment) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (g fitting) score(t total) float64 { return t.sum - g.doubt*math.Sqrt(max(0, t.squares)) }

func (g fitting) fitOf(when []Condition, t total) Fit { return Fit{when, t.sum, g.score(t)} }

// sortFits puts the highest score first. Sums in another order differ by rounding, which is not to change the order.
func sortFits(fits []Fit) {
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(float32(b.Score), float32(a.Score)) })
}

// refine gives the fit of some conditions, and the best fit with one more for each subject, if that scores higher.
func (g fitting) refine(when []Condition) (fit Fit, refined []Fit) {
	rows := g.meeting(when)
	var all total
	for _, row := range rows {
		all = all.plus(totalOf(g.gains[row]))
	}
	for i := range g.columns {
		best := split{total: all}
		for _, s := range g.columns[i].splits(rows, g.gains) {
			if float32(g.score(s.total)) > float32(g.score(best.total)) {
				best = s
			}
		}
		if best.column != nil {
			refined = append(refined, g.fitOf(append(slices.Clip(when), best.condition()), best.total))
		}
	}
	sortFits(refined)
	return g.fitOf(when, all), refined
}

// Splits lists conditions that divide some choices, whatever their gains. Of thresholds it lists only a few for each number.
func (f *Fitter) Splits(choices []Sample) (conditions []Condition) {
	const mostChoices, leastShare = 400, 0.04
	g := f.fitting(choices[:min(len(choices), mostChoices)])
	for i := range g.gains {
		g.gains[i] = 1 / float64(len(g.gains))
	}
	rows := g.meeting(nil)
	for i := range g.columns {
		// A threshold is listed if it divides the choices at another fifth than the last did.
		lastFifth := map[policy.Test]int{}
		for _, s := range g.columns[i].splits(rows, g.gains) {
			c, fifth := s.condition(), 1+int(5*s.sum)
			if s.sum < leastShare || s.sum > 1-leastShare || c.IsThreshold() && fifth == lastFifth[c.Test] {
				continue
			}
			lastFifth[c.Test] = fifth
			conditions = append(conditions, c)
		}
	}
	return conditions
}
