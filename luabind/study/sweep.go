package study

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

const mostCells, mostValues = 400, 10_000

// houseKey is the key whose values are house rules, and noHouse the value that adds none.
const (
	houseKey = "house"
	noHouse  = "none"
)

// Axis is a key and the values that it takes in a sweep.
type Axis struct {
	Key string
	// Values has the name of each as it was written.
	Values []Variant
}

var span = regexp.MustCompile(`^(-?\d{1,18})(?:\.\.|[~〜])(-?\d{1,18})(?::(\d{1,18}))?$`)

var errTooManyCells = problem.Limit(problem.Say("a sweep is limited to %d points; narrow a range, or give it a step, as in 10..50:10",
	"sweep は%d点までです。範囲を狭めるか、10..50:10 のように刻みを付けてください", mostCells))

var errTooManyValues = problem.Limit(problem.Say("a range is limited to %d values, and a sweep is limited to %d points; narrow it, or give it a step, as in 10..50:10",
	"範囲は%d個の値まで、sweep は%d点までです。範囲を狭めるか、10..50:10 のように刻みを付けてください", mostValues, mostCells))

// ParseAxis reads KEY=1..9, KEY=10..50:10 or KEY=a,b,c. The key "house" takes house rules, and "none".
// dirOf is as for ParseVariant.
func ParseAxis(written string, place problem.Place, dirOf func(file string) ruleset.File) (Axis, error) {
	key, list, _ := text.Cut(written, '=')
	axis := Axis{Key: strings.TrimSpace(key)}
	for part := range strings.FieldsFuncSeq(list, func(r rune) bool { return text.Rune(r) == ',' }) {
		values, err := valuesOf(strings.TrimSpace(part))
		if err != nil {
			return axis, place.Wrap(err)
		}
		for _, value := range values {
			change := axis.Key + "=" + value
			if axis.Key == houseKey {
				change = value
			}
			variant, err := ParseVariant(change, place, dirOf)
			if err != nil {
				return axis, err
			}
			variant.Name = value
			if axis.Key == houseKey && value == noHouse {
				variant.Changes = nil
			}
			axis.Values = append(axis.Values, variant)
		}
		if len(axis.Values) > mostValues {
			return axis, place.Wrap(errTooManyValues)
		}
	}
	if axis.Values == nil {
		return axis, place.Say("no values are given; write KEY=1..9, KEY=10..50:10 or KEY=a,b,c", "値がありません。KEY=1..9、KEY=10..50:10、KEY=a,b,c の形で書いてください")
	}
	return axis, nil
}

func valuesOf(part string) (values []string, err error) {
	match := span.FindStringSubmatch(text.Formula(part))
	if match == nil && strings.Contains(part, "..") && !ruleset.HasSuffix(part, ".lua") {
		return nil, problem.Say("%q is no range; write whole numbers, as in 1..9 or 10..50:10, or list the values with commas",
			"「%s」は範囲として読めません。1..9 や 10..50:10 のように整数で書くか、値をカンマで並べてください", part)
	} else if match == nil {
		return []string{part}, nil
	}
	first, _ := strconv.Atoi(match[1])
	last, _ := strconv.Atoi(match[2])
	step, _ := strconv.Atoi(cmp.Or(match[3], "1"))
	if step == 0 {
		return nil, problem.Say("the step of %s is 0; make it 1 or more", "%s の刻みが 0 です。1 以上にしてください", part)
	}
	if last < first {
		step = -step
	}
	if (last-first)/step >= mostValues {
		return nil, errTooManyValues
	}
	for i := range (last-first)/step + 1 {
		values = append(values, strconv.Itoa(first+i*step))
	}
	return values, nil
}

// Sweep is a scene's results at each point of one or two axes.
type Sweep struct {
	scene Scene
	Axes  []Axis
	// Points has the last axis changing fastest. After an interrupt it stops short.
	Points      []Point
	Interrupted bool
}

// Point is the result at one value of each axis.
type Point struct {
	Values []Variant
	odds.Sampled
	// Best is as in Sample.
	Best *Adaptation
}

// PointError is a fault at one point of a sweep. Only the point's Values are set.
type PointError struct {
	Point
	Err error
}

func (e *PointError) Error() string { return e.Err.Error() }

// In implements problem.Wording.
func (e *PointError) In(lang string) string { return problem.Message(e.Err, lang) }

func (e *PointError) Unwrap() error { return e.Err }

// pointsOf also tries each value, so that a bad one is found before any fight is played.
func (s Scene) pointsOf(axes []Axis) ([][]Variant, error) {
	if len(axes) < 1 || len(axes) > 2 || len(axes) == 2 && s.sameKey(axes[0].Key, axes[1].Key) {
		return nil, problem.Say("a sweep varies one key, or two different ones; give each as KEY=1..9", "sweep で変えられるのは、1つか、異なる2つの項目です。KEY=1..9 の形で指定してください")
	}
	points := [][]Variant{nil}
	for _, axis := range axes {
		if len(points)*len(axis.Values) > mostCells {
			return nil, errTooManyCells
		}
		var more [][]Variant
		for _, point := range points {
			for _, value := range axis.Values {
				more = append(more, append(slices.Clip(point), value))
			}
		}
		points = more
	}
	// The first and last of each axis hold most mistakes.
	for _, point := range [][]Variant{points[0], points[len(points)-1]} {
		if _, err := s.Vary(changesOf(point)...); err != nil {
			return nil, err
		}
	}
	return points, nil
}

func (s Scene) sameKey(a, b string) bool {
	plain := func(key string) string {
		key = strings.Replace(text.Unify(key, "."), ".sheet.", ".", 1)
		return text.Name(s.respell(ruleset.EngineKey(key, "max_rounds")))
	}
	return plain(a) == plain(b)
}

func changesOf(values []Variant) (changes []Change) {
	for _, value := range values {
		changes = append(changes, value.Changes...)
	}
	return changes
}

// Plain gives a value of an axis as a number or a truth if it is one, and otherwise as it was written.
func (v Variant) Plain() any {
	if len(v.Changes) == 1 && v.Changes[0].House == nil {
		switch value := v.Changes[0].Setting.Value.Value; value.(type) {
		case int, float64, bool:
			return value
		}
	}
	return v.Name
}

// Data gives the sweep for JSON.
func (s Sweep) Data(lang string) map[string]any {
	var keys, points []any
	for _, axis := range s.Axes {
		keys = append(keys, axis.Key)
	}
	for _, point := range s.Points {
		values := map[string]any{}
		for i, value := range point.Values {
			values[s.Axes[i].Key] = value.Plain()
		}
		points = append(points, map[string]any{"values": values, "result": point.Best.addTo(s.scene.withNames(point.Data(lang)))})
	}
	data := s.scene.WithTactics(map[string]any{"vary": keys, "points": points})
	if s.Interrupted {
		data["interrupted"] = true
	}
	return data
}
