package dice

import (
	"fmt"

	"sunaba/core/problem"
)

// sum is arithmetic over dice, whose total may be tested.
type sum struct {
	expr *Expr
	test condition
	// unknownTarget marks a target of "?", which gives no verdict.
	unknownTarget bool
	// notes holds what any shorthands said besides their dice.
	notes []problem.Wording
}

func (p *parser) testedSum() *sum {
	s := &sum{expr: p.sum()}
	s.notes = p.notes
	if s.expr.implied {
		s.expr = s.expr.left
	}
	s.test.op = p.comparison()
	if s.test.op != "" {
		s.unknownTarget = p.take("?")
		if !s.unknownTarget {
			s.test.target = p.constant(p.sum)
		}
	}
	if !s.expr.HasDice() {
		p.refuseFalseComment()
	}
	return s
}

// refuseFalseComment refuses text after a bare number that was meant as part of a roll, such as "vs 4" or "d6".
// If that were taken for a comment, the number would look like an answer.
func (p *parser) refuseFalseComment() {
	rest := *p
	spaced := rest.skipSpaces()
	switch {
	case rest.sees("VS", "対"):
		p.failAt(rest.at, errNoContest)
	case !spaced && p.peek() != 0 && p.atComment():
		p.fail(problem.Say("this is a number with no dice; write dice as 2d6, or put a space before a comment",
			"ダイスのない数値です。2d6 のように書くか、コメントなら前に空白を入れてください"))
	case spaced && rest.takeAny("D", "B") != "" && (rest.atTerm() || rest.atComment()):
		p.fail(problem.Say("dice have no space inside; write them as 2d6", "ダイスの途中に空白は入れられません。2d6 のように続けて書いてください"))
	}
}

// judges reports that the sum ends in a success or a failure.
func (s *sum) judges() bool { return s.test.op != "" && !s.unknownTarget }

func (s *sum) String() string {
	if s.unknownTarget {
		return s.expr.String() + s.test.op + "?"
	}
	return s.expr.String() + s.test.String()
}

// hint notices the test of a total that was probably meant for each die.
func (s *sum) hint() problem.Wording {
	g := s.expr.dice
	if g == nil || !g.plain() || g.count < 2 || s.unknownTarget || !g.shows(s.test.target) {
		return nil
	}
	low, high := s.test.holds(g.count), s.test.holds(g.count*g.sides)
	alwaysSame := low == high && low == s.test.holds(max(s.test.target, g.count))
	if s.test.op != "" && alwaysSame {
		return problem.Say("this tests the total, so it always comes out the same; to count successes, write %s",
			"これは合計の判定なので、結果は常に同じです。成功数を数えるなら %s と書いてください", fmt.Sprintf("%dB%d%s", g.count, g.sides, s.test))
	}
	return nil
}

func (s *sum) roll(v *evaluation, report *Report) (err error) {
	report.echo(s.String())
	// As in BCDice, one bare die shows no working.
	g := s.expr.dice
	working := &report.line
	if !s.expr.HasDice() || (g != nil && g.count <= 1 && g.modifiers == nil) {
		working = nil
	}
	report.Total, err = v.eval(s.expr, working)
	working.then()
	report.line.number(report.Total, Plain)
	if s.judges() {
		report.line.then()
		if s.test.holds(report.Total) {
			report.judge(true, problem.Say("Success", "成功"))
		} else {
			report.judge(false, problem.Say("Failure", "失敗"))
		}
	}
	for _, note := range s.notes {
		report.line.then()
		report.line.say(note, Plain)
	}
	return err
}

// calculation is arithmetic with no dice, after a C.
type calculation struct {
	text  string
	value int
}

func (p *parser) calculation() calculation {
	p.verbatim = true
	start := p.at
	expr := p.sum()
	if expr.op != brackets {
		expr = &Expr{op: brackets, left: expr}
	}
	return calculation{"c" + expr.String(), p.valueOf(expr, start)}
}

func (c calculation) String() string { return c.text }

func (c calculation) roll(_ *evaluation, report *Report) error {
	report.Total = c.value
	report.line.add(c.text)
	report.line.then()
	report.line.number(c.value, Plain)
	return nil
}
