package dice

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"sunaba/core/problem"
)

// Form is a roll that a game adds to the notation.
type Form struct {
	// Pattern is how it is typed, with a name in braces for each number: "{first} vs {second}".
	// Case, width and spaces are free, and a number may be arithmetic.
	// "{name:single}" takes no arithmetic outside brackets. "{name:signed}" is a modifier such as
	// +2 or -1+3, and is 0 if it is left out.
	Pattern string
	// Roll draws the dice and says what came of them.
	Roll func(numbers map[string]int, roller Roller) (Verdict, error)
	// Label words the label of one of its rolls.
	Label func(label string) problem.Wording
}

// Verdict is what a Form makes of its dice.
type Verdict struct {
	Total int
	// Success is nil for neither a success nor a failure.
	Success *bool
	Text    problem.Wording
	Details map[string]any
}

// filledForm is a Form with its numbers.
type filledForm struct {
	Form
	numbers map[string]int
	// hint, if not nil, says how a number was read that may have been meant otherwise.
	hint problem.Wording
}

// read returns nil if the line is not this form. Once a word of the form has matched, a fault is the form's own.
func (f Form) read(p *parser) formula {
	filled, begun := filledForm{Form: f, numbers: map[string]int{}}, false
	parts := patternParts(f.Pattern)
	for i, part := range parts {
		if p.err != nil {
			break
		}
		if part.kind == signedNumber {
			filled.numbers[part.name] = p.signedNumber()
			continue
		}
		isNumber := part.name != ""
		if isNumber && p.atLetter() && new(*p).function() == "" {
			return nil
		}
		afterNumber := i > 0 && parts[i-1].name != ""
		if part.spaced || isNumber || afterNumber || part.compares() {
			p.skipSpaces()
		}
		if !isNumber {
			if !p.takePart(part) {
				return nil
			}
			continue
		}
		begun = begun || i > 0
		if !begun && !p.atOperand() {
			return nil
		}
		filled.readNumber(p, parts, i)
	}
	if p.err != nil && !begun {
		return nil
	}
	p.endFormula()
	p.refuseOperator()
	return filled
}

func (p *parser) takePart(part patternPart) bool {
	if part.compares() {
		return p.comparison() == respelt.Replace(part.folded())
	}
	if !p.take(part.folded()) {
		return false
	}
	if part.isSign() {
		p.skipSpaces()
	}
	return true
}

// readNumber reads the number that parts[at] stands for.
func (f *filledForm) readNumber(p *parser, parts []patternPart, at int) {
	part, start := parts[at], p.at
	var expr *Expr
	switch {
	case part.kind == singleNumber:
		expr = p.term()
	case at+1 < len(parts) && parts[at+1].isSign():
		expr = p.addNumbers(p.product())
	default:
		expr = p.sum()
	}
	f.numbers[part.name] = p.valueOf(expr, start)
	// In a code such as K20@10+4, the +4 is often meant for the whole roll.
	inCode := at > 0 && !part.spaced && !parts[at-1].compares() && parts[at-1].text[0] < utf8.RuneSelf
	if inCode && (expr.op == '+' || expr.op == '-') {
		f.hint = problem.Say("%s was read as the one number %d; the roll takes no separate modifier there",
			"「%s」は1つの数値 %d として読みました。その位置に別の修正値は付けられません", expr, f.numbers[part.name])
	}
}

// addNumbers reads the rest of a sum that began with expr. It stops before an operand that has dice.
func (p *parser) addNumbers(expr *Expr) *Expr {
	for {
		ahead := *p
		op := ahead.operator("+", "-")
		if op == "" {
			return expr
		}
		operand := ahead.product()
		if operand.HasDice() {
			return expr
		}
		*p = ahead
		expr = p.addition(expr, op, operand)
	}
}

// signedNumber reads what is added or subtracted next, which may be nothing.
func (p *parser) signedNumber() int {
	return p.constant(func() *Expr { return p.addNumbers(&Expr{op: literal}) })
}

// signed writes a modifier, which is nothing if it is 0.
func signed(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", n)
}

// String gives the roll as it was understood.
func (f filledForm) String() string {
	return partOfPattern.ReplaceAllStringFunc(f.Pattern, func(text string) string {
		part := patternParts(text)[0]
		switch {
		case part.name == "":
			return text
		case part.kind == signedNumber:
			return signed(f.numbers[part.name])
		}
		return strconv.Itoa(f.numbers[part.name])
	})
}

// modifier adds up the form's signed numbers.
func (f filledForm) modifier() (total int) {
	for _, part := range patternParts(f.Pattern) {
		if part.kind == signedNumber {
			total += f.numbers[part.name]
		}
	}
	return total
}

// formRecorder rolls a form's dice and keeps their text. Rolls in a row that have the same label make one run.
type formRecorder struct {
	*evaluation
	labels []string
	runs   []line
	score  int
}

func (r *formRecorder) Roll(request Request) (Result, error) {
	result, err := r.evaluation.Roll(request)
	if n := len(r.labels); n > 0 && r.labels[n-1] == request.Label {
		r.runs[n-1].add("+")
	} else {
		r.labels = append(r.labels, request.Label)
		r.runs = append(r.runs, nil)
	}
	r.score += result.Score
	r.runs[len(r.runs)-1].roll(request, result)
	return result, err
}

func (f filledForm) roll(v *evaluation, report *Report) error {
	rolls := &formRecorder{evaluation: v}
	verdict, err := f.Roll(f.numbers, rolls)
	if err != nil {
		return err
	}
	report.Total, report.Details = verdict.Total, verdict.Details
	report.echo(f.String())
	// One run of dice that makes the total, with any modifier, reads as a sum does.
	modifier := f.modifier()
	if rolls.score == verdict.Total {
		modifier = 0
	}
	simple := len(rolls.runs) == 1 && rolls.score+modifier == verdict.Total
	for i, run := range rolls.runs {
		if i > 0 {
			report.line.add(" / ")
		}
		if !simple {
			report.line.say(f.Label(rolls.labels[i]), Plain)
			report.line.add(" ")
		}
		report.line = append(report.line, run...)
	}
	if simple {
		report.line.add(signed(modifier))
		report.line.then()
		report.line.number(verdict.Total, Plain)
	}
	if rolls.runs != nil {
		report.line.then()
	}
	if verdict.Success != nil {
		report.judge(*verdict.Success, verdict.Text)
	} else {
		report.line.say(verdict.Text, Plain)
	}
	return nil
}
