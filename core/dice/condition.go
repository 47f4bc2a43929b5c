package dice

import (
	"strconv"
	"strings"
)

// condition compares a value with a target. The zero value is no condition.
type condition struct {
	// op is spelt from the relations that satisfy it: <, <=, =, >=, > or <>.
	op     string
	target int
}

// comparisons lists each spelling, before any that it begins with.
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

// comparison takes a comparison's sign, and returns its canonical spelling or "".
func (p *parser) comparison() string { return respelt.Replace(p.operator(comparisons...)) }

// target reads a comparison and its number, if one comes next.
func (p *parser) target() condition {
	if op := p.comparison(); op != "" {
		return condition{op, p.constant(p.sum)}
	}
	return condition{}
}
