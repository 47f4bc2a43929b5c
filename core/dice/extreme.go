package dice

import (
	"strings"

	"sunaba/core/problem"
)

// function takes MAX or MIN if a bracket follows, and returns it or "".
func (p *parser) function() string {
	ahead := *p
	name := ahead.takeAny("MAX", "MIN")
	if ahead.skipSpaces(); name == "" || !ahead.sees("(") {
		return ""
	}
	*p = ahead
	return name
}

// arguments reads the sums that follow the first argument of MAX or MIN, and joins them to it.
func (p *parser) arguments(function string, first *Expr) *Expr {
	if p.sees(")") {
		p.fail(problem.Say("%[1]s compares two or more sums; write %[1]s(1d8,1d6), or 2d6%[1]s to keep one die of several",
			"%[1]s には比べる式が2つ以上必要です。%[1]s(1d8,1d6) のように書くか、ダイスを1個選ぶなら 2d6%[1]s と書いてください", strings.ToLower(function)))
	}
	joined, op := first, lesser
	if function == "MAX" {
		op = greater
	}
	for p.takeAny(",", "、") != "" {
		joined = &Expr{op: op, left: joined, right: p.spacedSum()}
	}
	return joined
}

// progress is how far an evaluation has got, in dice and in pieces of its working.
type progress struct {
	dice, pieces int
}

// pick evaluates both operands of greater or lesser, and drops the dice of the one that is not taken.
func (v *evaluation) pick(e *Expr, working *line) (int, error) {
	here := func() progress { return progress{len(v.dice), working.length()} }
	start := here()
	left, err := v.eval(e.left, working)
	if err != nil {
		return 0, err
	}
	working.add(",")
	middle := here()
	right, err := v.eval(e.right, working)
	if err != nil {
		return 0, err
	}
	picked, err := e.apply(left, right)
	if picked == left {
		v.drop(middle, here(), working)
	} else {
		v.drop(start, middle, working)
	}
	return picked, err
}

func (v *evaluation) drop(from, to progress, working *line) {
	for at := from.dice; at < to.dice; at++ {
		v.dice[at].Dropped = true
	}
	for at := from.pieces; at < to.pieces; at++ {
		(*working)[at].mark = Dropped
	}
}
