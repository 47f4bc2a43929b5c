package dice

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/problem"
)

const maxNesting = 64

// ParseExpr reads a sum such as "2d6+3", with no comparison or comment.
func ParseExpr(text string) (*Expr, error) {
	p := newParser(text)
	expr := p.sum()
	p.skipSpaces()
	if p.peek() != 0 {
		p.fail(problem.Say("cannot read this; write dice and numbers joined by + - * /, such as 2d6+3 or 5d6cs>=5",
			"ここが読めません。2d6+3 や 5d6cs>=5 のように、ダイスと数値を + - * / でつないでください"))
	}
	return expr, p.err
}

func (p *parser) sum() *Expr { return p.restOfSum(p.product()) }

// restOfSum reads all that is added to expr or subtracted from it.
func (p *parser) restOfSum(expr *Expr) *Expr {
	for op := p.operator("+", "-"); op != ""; op = p.operator("+", "-") {
		expr = p.addition(expr, op, p.product())
	}
	return expr
}

// addition joins two operands, and merges the sign of the second into op.
func (p *parser) addition(left *Expr, op string, right *Expr) *Expr {
	negative := op == "-"
	if right.op == negation && !p.verbatim {
		negative, right = !negative, right.left
	}
	if negative {
		return &Expr{op: '-', left: left, right: right}
	}
	return &Expr{op: '+', left: left, right: right}
}

func (p *parser) product() *Expr {
	expr := p.unary()
	for op := p.operator("*", "/"); op != ""; op = p.operator("*", "/") {
		if op == "*" {
			expr = &Expr{op: '*', left: expr, right: p.unary()}
		} else {
			expr = p.division(expr)
		}
	}
	return expr
}

func (p *parser) division(dividend *Expr) *Expr {
	start, outer := p.at, p.inDivisor
	p.inDivisor = true
	expr := &Expr{op: '/', left: dividend, right: p.unary()}
	p.inDivisor = outer
	if !expr.right.HasDice() && p.valueOf(expr.right, start) == 0 {
		p.failAt(start, errDivideByZero)
	}
	// BCDice echoes rounding up as U in a sum, and as C in a calculation.
	expr.rounding = p.takeAny("F", "R", "C", "U")
	if expr.roundsUp() {
		expr.rounding = "U"
		if p.verbatim {
			expr.rounding = "C"
		}
	}
	return expr
}

func (p *parser) unary() *Expr {
	minuses := 0
	for sign := p.takeAny("+", "-"); sign != ""; sign = p.takeAny("+", "-") {
		p.skipSpaces()
		if sign == "-" {
			minuses++
		}
	}
	if !p.verbatim {
		minuses %= 2
	}
	expr := p.operand()
	for range minuses {
		expr = &Expr{op: negation, left: expr}
	}
	return expr
}

// term reads a number, a sum in brackets, or MAX or MIN with its arguments.
func (p *parser) term() *Expr {
	function := p.function()
	if !p.take("(") {
		return &Expr{op: literal, number: p.digits()}
	}
	p.depth++
	if p.depth > maxNesting {
		p.failAt(p.at-1, problem.Limit(problem.Say("brackets nest deeper than the limit of %d; remove some",
			"かっこの入れ子が上限の%d段を超えています。減らしてください", maxNesting)))
		return &Expr{op: literal}
	}
	outer := p.inDivisor
	p.inDivisor = false
	inner := p.spacedSum()
	if function != "" {
		inner = p.arguments(function, inner)
	}
	if p.peek() != ')' && slices.Contains(p.folded[p.at:], ')') {
		p.fail(p.strayError())
	}
	p.closeBracket(")")
	p.depth--
	p.inDivisor = outer
	return &Expr{op: brackets, left: inner, function: function}
}

// spacedSum reads a sum, and the spaces on either side of it.
func (p *parser) spacedSum() *Expr {
	p.skipSpaces()
	defer p.skipSpaces()
	return p.sum()
}

func (p *parser) digits() int {
	start := p.at
	for p.atDigit() {
		p.at++
	}
	n, err := strconv.Atoi(string(p.folded[start:p.at]))
	if errors.Is(err, strconv.ErrRange) {
		p.failAt(start, errTooLarge)
	} else if err != nil {
		p.fail(problem.Say("expected a number or dice here, such as 3 or 2d6", "ここには 3 や 2d6 のような数値かダイスを書いてください"))
	}
	return n
}

// constant reads a part that may hold no dice, and works it out.
func (p *parser) constant(read func() *Expr) int {
	start := p.at
	return p.valueOf(read(), start)
}

// valueOf works out an expression that may hold no dice. A fault has its caret at start.
func (p *parser) valueOf(expr *Expr, start int) int {
	if expr.HasDice() {
		p.failAt(start, problem.Say("dice cannot stand here; write a number", "ここにダイスは書けません。数値にしてください"))
	}
	if p.err != nil {
		return 0
	}
	value, err := expr.Roll("", nil)
	p.failAt(start, err)
	return value
}

// function takes MAX or MIN if a bracket follows, and returns it or "".
func (p *parser) function() string {
	ahead := *p
	name := ahead.takeAny("MAX", "MIN")
	ahead.skipSpaces()
	if name == "" || !ahead.sees("(") {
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
