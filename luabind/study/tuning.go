package study

import (
	"math"

	"sunaba/core/odds"
)

// Tuning is what Tune has found.
type Tuning struct {
	Key  string
	Goal Goal
	// Points has the values that were tried, in the order of the axis. Nearest is the place of the answer among those.
	Points  []TunePoint
	Nearest int
	// Base is nil unless the goal Cancels. It is then the scene without the variants.
	Base *odds.Sampled
	// Trials counts all that were played, and Planned those that the answer was to have.
	Trials, Planned int
	Interrupted     bool
	scene           Scene
}

// TunePoint is the result at one value.
type TunePoint struct {
	Point
	// Place is that of its value on the axis. Estimate is the goal's quantity, and Gap how far that is above the goal.
	Place         int
	Estimate, Gap odds.Estimate
	// IsSurveyed marks the values that were tried first, which are evenly spread.
	IsSurveyed bool
}

// isAbove counts a point that is just at the goal as having reached it, from whichever side it can.
func (t *Tuning) isAbove(p TunePoint) bool {
	return p.Gap.Value > 0 || p.Gap.Value == 0 && p.Estimate.Value > 0
}

// Crossings lists the places among the points after which the quantity passes the goal.
func (t *Tuning) Crossings() (places []int) {
	for i := 1; i < len(t.Points); i++ {
		if t.isAbove(t.Points[i-1]) != t.isAbove(t.Points[i]) {
			places = append(places, i-1)
		}
	}
	return places
}

// InRange reports that the goal lies between two of the values, or within the interval of the nearest.
func (t *Tuning) InRange() bool {
	return t.Crossings() != nil || !t.Points[t.Nearest].Gap.ExcludesZero()
}

// IsMonotonic is false if the quantity surely rises somewhere, and surely falls somewhere.
func (t *Tuning) IsMonotonic() bool {
	var rises, falls bool
	for i, earlier := range t.Points {
		for _, later := range t.Points[i+1:] {
			rises = rises || later.Estimate.Low > earlier.Estimate.High
			falls = falls || later.Estimate.High < earlier.Estimate.Low
		}
	}
	return !rises || !falls
}

// IsFlat reports that no two of several values surely differ.
func (t *Tuning) IsFlat() bool {
	highestLow, lowestHigh := math.Inf(-1), math.Inf(1)
	for _, p := range t.Points {
		highestLow, lowestHigh = max(highestLow, p.Estimate.Low), min(lowestHigh, p.Estimate.High)
	}
	return len(t.Points) > 1 && highestLow <= lowestHigh
}

// Data gives the tuning for JSON.
func (t *Tuning) Data(lang string) map[string]any {
	key := "mean"
	if t.Goal.IsChance() {
		key = "p"
	}
	estimate := func(e odds.Estimate) object { return object{key: e.Value, "low": e.Low, "high": e.High} }
	result := func(s odds.Sampled) object { return t.scene.withNames(s.Data(lang)) }
	var points []any
	for _, p := range t.Points {
		value := p.Values[0].Plain()
		points = append(points, object{
			"value": value, "values": object{t.Key: value}, "result": result(p.Sampled), "measured": estimate(p.Estimate), "gap": estimate(p.Gap),
		})
	}
	nearest := t.Points[t.Nearest]
	data := object{
		"key": t.Key, "value": nearest.Values[0].Plain(), "result": nearest.Best.addTo(result(nearest.Sampled)), "points": points,
		"goal": t.Target(), "in_range": t.InRange(), "monotonic": t.IsMonotonic(), "flat": t.IsFlat(), "all_trials": t.Trials,
	}
	if t.Base != nil {
		data["base"] = result(*t.Base)
	}
	if t.Interrupted {
		data["interrupted"] = true
	}
	return t.scene.WithTactics(data)
}

// Target is the number that was aimed at.
func (t *Tuning) Target() float64 {
	if t.Base == nil {
		return t.Goal.Value
	}
	base, _ := t.Goal.In(t.Base.Summary)
	return base.Value
}
