package dice

import (
	"slices"
	"strconv"
	"strings"
)

// condition compares a value with a target. The zero value is no condition.
type condition struct {
	// op is spelt from the relations that satisfy it: <, <=, =, >=, > or <>.
	op     string
	target int
}

// comparisons lists every spelling. A longer one comes before any that it begins with.
var (
	comparisons = []string{"<=", "=<", ">=", "=>", "==", "<>", "!=", "=!", "≦", "≤", "≧", "≥", "≠", "<", ">", "="}
	respelt     = strings.NewReplacer("=<", "<=", "=>", ">=", "==", "=", "!=", "<>", "=!", "<>", "≦", "<=", "≤", "<=", "≧", ">=", "≥", ">=", "≠", "<>")
)

func (c condition) String() string {
	if c.op == "" {
		return ""
	}
	return c.op + strconv.Itoa(c.target)
}

func (c condition) holds(value int) bool {
	relation := "="
	if value < c.target {
		relation = "<"
	} else if value > c.target {
		relation = ">"
	}
	return strings.Contains(c.op, relation)
}

// conditions is met by a value that meets any one of them.
type conditions []condition

func (cs conditions) holds(value int) bool {
	return slices.ContainsFunc(cs, func(c condition) bool { return c.holds(value) })
}

// with returns cs and then those of others that it lacks.
func (cs conditions) with(others conditions) conditions {
	joined := slices.Clone(cs)
	for _, c := range others {
		if !slices.Contains(joined, c) {
			joined = append(joined, c)
		}
	}
	return joined
}

// runs divides the values from low to high into ranges within which no condition changes.
func (cs conditions) runs(low, high int) []Range {
	starts := []int{low, high + 1}
	for _, c := range cs {
		if low <= c.target && c.target <= high {
			starts = append(starts, c.target, c.target+1)
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	runs := make([]Range, len(starts)-1)
	for i := range runs {
		runs[i] = Range{starts[i], starts[i+1] - 1}
	}
	return runs
}

// chanceWithin is the share of the values from low to high that meet cs.
func (cs conditions) chanceWithin(low, high int) float64 {
	met := 0
	for _, run := range cs.runs(low, high) {
		if cs.holds(run.Low) {
			met += run.High - run.Low + 1
		}
	}
	return float64(met) / float64(high-low+1)
}

// comparison takes a comparison's sign, and returns its canonical spelling or "".
func (p *parser) comparison() string { return respelt.Replace(p.operator(comparisons...)) }

// target reads a comparison and its number, if one comes next.
func (p *parser) target() condition {
	if op := p.comparison(); op != "" {
		return condition{op, p.constant(p.sum)}
	}
	return condition{}
}
