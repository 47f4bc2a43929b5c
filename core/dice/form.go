package dice

import (
	"regexp"
	"strconv"
	"strings"

	"sunaba/core/problem"
)

// Form is a roll that a game adds to the notation.
type Form struct {
	// Pattern is how it is typed, with a name in braces for each number: "{first} vs {second}".
	// Case, width and spaces are free, and a number may be arithmetic.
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

var patternPart = regexp.MustCompile(`\{(\w+)\}|[<>=!]+|\S`)

// CheckPattern reports a pattern that no line could match, or that would take any number for itself.
func CheckPattern(pattern string) error {
	literals := 0
	for _, part := range patternPart.FindAllStringSubmatch(pattern, -1) {
		if part[0] == "{" || part[0] == "}" {
			return problem.Say("a brace in %q holds no name; write {level}", "%q のかっこに名前がありません。{level} のように書いてください", pattern)
		} else if part[1] == "" {
			literals++
		}
	}
	if literals == 0 {
		return problem.Say("%q has no word of its own; write a pattern such as \"check {level}\"",
			"%q には決まった語がありません。\"check {level}\" のように書いてください", pattern)
	}
	return nil
}

// filledForm is a Form with its numbers.
type filledForm struct {
	Form
	numbers map[string]int
}

// read returns nil if the line is not this form. A fault that comes after a word of the form is its own.
func (f Form) read(p *parser) formula {
	filled, end, afterNumber, begun := filledForm{f, map[string]int{}}, 0, false, false
	for _, at := range patternPart.FindAllStringSubmatchIndex(f.Pattern, -1) {
		part := strings.Map(foldRune, f.Pattern[at[0]:at[1]])
		isNumber, isComparison := at[2] >= 0, strings.ContainsAny(part, "<>=")
		if p.err != nil {
			break
		}
		if isNumber && p.peek() >= 'A' && p.peek() <= 'Z' {
			return nil
		}
		if at[0] > end || isNumber || afterNumber || isComparison {
			p.skipSpaces()
		}
		switch end, afterNumber = at[1], isNumber; {
		case isNumber:
			if begun = begun || at[0] > 0; !begun && !p.atOperand() {
				return nil
			}
			filled.numbers[f.Pattern[at[2]:at[3]]] = p.constant(p.sum)
		case isComparison && p.comparison() == respelt.Replace(part):
		case isComparison || !p.take(part):
			return nil
		}
	}
	if p.err != nil && !begun {
		return nil
	}
	p.endFormula()
	return filled
}

// recorder shows a form's rolls, each run of one label after that label.
type recorder struct {
	*evaluation
	labels []string
	runs   []line
	score  int
}

func (r *recorder) Roll(request Request) (Result, error) {
	result, err := r.evaluation.Roll(request)
	if n := len(r.labels); n > 0 && r.labels[n-1] == request.Label {
		r.runs[n-1].add("+")
	} else {
		r.labels, r.runs = append(r.labels, request.Label), append(r.runs, nil)
	}
	r.score += result.Score
	r.runs[len(r.runs)-1].roll(request, result)
	return result, err
}

func (f filledForm) roll(v *evaluation, report *Report) error {
	rolls := &recorder{evaluation: v}
	verdict, err := f.Roll(f.numbers, rolls)
	if err != nil {
		return err
	}
	report.Total, report.Details = verdict.Total, verdict.Details
	report.echo(patternPart.ReplaceAllStringFunc(f.Pattern, func(part string) string {
		if n, ok := f.numbers[strings.Trim(part, "{}")]; ok && part[0] == '{' {
			return strconv.Itoa(n)
		}
		return part
	}))
	// One run of dice that makes the total reads as a sum does.
	simple := len(rolls.runs) == 1 && rolls.score == verdict.Total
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
