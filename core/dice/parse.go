package dice

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/width"

	"sunaba/core/problem"
)

const (
	maxNotationBytes = 4096
	maxNesting       = 64
	defaultSides     = 6
)

// ParseExpr reads a sum such as "2d6+3", with no comparison or comment.
func ParseExpr(text string) (*Expr, error) {
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	expr := p.sum()
	if p.skipSpaces(); p.peek() != 0 {
		p.fail("cannot read this; write dice and numbers joined by + - * /, such as 2d6+3")
	}
	return expr, p.err
}

// parser reads notation by recursive descent. After the first fault it yields zeros and keeps err.
type parser struct {
	typed  []rune
	folded []rune
	at     int
	depth  int
	err    error
}

var signs = map[rune]rune{'ー': '-', '−': '-', '×': '*', '÷': '/', '\t': ' '}

func newParser(text string) (*parser, error) {
	if len(text) > maxNotationBytes {
		return nil, problem.Limitf("the roll is longer than the limit of %d bytes; shorten it", maxNotationBytes)
	}
	p := &parser{typed: []rune(strings.TrimSpace(text))}
	for _, r := range p.typed {
		if sign, ok := signs[r]; ok {
			r = sign
		} else if narrow := width.LookupRune(r).Folded(); narrow != 0 {
			r = narrow
		} else if r == 0 {
			r = unicode.ReplacementChar
		}
		p.folded = append(p.folded, unicode.ToUpper(r))
	}
	return p, nil
}

// peek returns the next folded character, or 0 at the end or after a fault.
func (p *parser) peek() rune {
	if p.err != nil || p.at >= len(p.folded) {
		return 0
	}
	return p.folded[p.at]
}

func (p *parser) skipSpaces() {
	for p.peek() == ' ' {
		p.at++
	}
}

func (p *parser) take(token string) bool {
	start := p.at
	for _, r := range token {
		if p.peek() != r {
			p.at = start
			return false
		}
		p.at++
	}
	return true
}

// operator takes the first of tokens that comes next. Spaces before it are skipped only when an
// operand follows, because otherwise they begin a comment.
func (p *parser) operator(tokens ...string) string {
	start := p.at
	p.skipSpaces()
	spaced := p.at > start
	for _, token := range tokens {
		if p.take(token) {
			if p.skipSpaces(); !spaced || p.atOperand() {
				return token
			}
			break
		}
	}
	p.at = start
	return ""
}

func (p *parser) atTerm() bool { return p.peek() == '(' || p.peek() >= '0' && p.peek() <= '9' }

func (p *parser) atOperand() bool {
	start := p.at
	defer func() { p.at = start }()
	for p.take("-") || p.take("+") {
		p.skipSpaces()
	}
	p.take("D")
	return p.atTerm()
}

func (p *parser) fail(message string) { p.failWith(errors.New(message)) }

func (p *parser) failWith(err error) {
	if p.err == nil {
		caret := strings.Repeat(" ", runewidth.StringWidth(string(p.typed[:p.at]))) + "^"
		p.err = &problem.Error{Err: err, Notes: []string{string(p.typed), caret}}
	}
}

func (p *parser) sum() *Expr { return p.chain(p.product, "+", "-") }

func (p *parser) product() *Expr { return p.chain(p.unary, "*", "/") }

func (p *parser) chain(operand func() *Expr, operators ...string) *Expr {
	expr := operand()
	for op := p.operator(operators...); op != ""; op = p.operator(operators...) {
		expr = &Expr{op: rune(op[0]), left: expr, right: operand()}
	}
	return expr
}

func (p *parser) unary() *Expr {
	negative := false
	for p.peek() == '+' || p.peek() == '-' {
		negative = negative != (p.peek() == '-')
		p.at++
		p.skipSpaces()
	}
	if negative {
		return &Expr{op: '~', left: p.dice()}
	}
	return p.dice()
}

func (p *parser) dice() *Expr {
	start := p.at
	if p.take("D") {
		if p.take("66") && !p.atTerm() {
			p.at = start
			p.fail("D66 is not supported; write 1d6*10+1d6, or 1d66 for a die with 66 sides")
		}
		p.at = start + 1
		return &Expr{op: 'D', left: number(1), right: p.constant(p.term)}
	}
	count := p.term()
	if !p.take("D") {
		return count
	}
	count = p.fold(count, start)
	if !p.atTerm() {
		return &Expr{op: 'D', left: count, right: number(defaultSides)}
	}
	return &Expr{op: 'D', left: count, right: p.constant(p.term)}
}

func (p *parser) term() *Expr {
	if p.take("(") {
		if p.depth++; p.depth > maxNesting {
			p.failWith(problem.Limitf("brackets nest deeper than the limit of %d; remove some", maxNesting))
			return number(0)
		}
		p.skipSpaces()
		inner := p.sum()
		if p.skipSpaces(); !p.take(")") {
			p.fail("a bracket is not closed; add )")
		}
		p.depth--
		return &Expr{op: '(', left: inner}
	}
	start := p.at
	for p.peek() >= '0' && p.peek() <= '9' {
		p.at++
	}
	n, err := strconv.Atoi(string(p.folded[start:p.at]))
	if errors.Is(err, strconv.ErrRange) {
		p.at = start
		p.failWith(problem.Limitf("the number is past the limit of 64 bits; use a smaller one"))
	} else if err != nil {
		p.fail("expected a number or dice here, such as 3 or 2d6")
	}
	return number(n)
}

// constant reads a part that may hold no dice, and works it out.
func (p *parser) constant(read func() *Expr) *Expr {
	start := p.at
	return p.fold(read(), start)
}

func (p *parser) fold(expr *Expr, start int) *Expr {
	if expr.HasDice() {
		p.at = start
		p.fail("dice cannot stand here; write a number")
	}
	if p.err != nil {
		return number(0)
	}
	value, err := expr.Roll("", nil)
	if err != nil {
		p.at = start
		p.failWith(err)
	}
	return number(value)
}
