package dice

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// The kinds that a number in a pattern may have after its name. With none, it is any arithmetic.
const (
	singleNumber = "single"
	signedNumber = "signed"
)

var partOfPattern = regexp.MustCompile(`\{(\w+)(?::(\w+))?\}|[<>=!]+|\S`)

// patternPart is a number, a comparison or one other character of a Form's pattern.
type patternPart struct {
	text string
	// name is "" unless the part is a number.
	name, kind string
	// spaced says that the pattern has a space before it.
	spaced bool
}

func patternParts(pattern string) (parts []patternPart) {
	end := 0
	for _, at := range partOfPattern.FindAllStringSubmatchIndex(pattern, -1) {
		part := patternPart{text: pattern[at[0]:at[1]], spaced: at[0] > end}
		if at[2] >= 0 {
			part.name, part.kind, _ = strings.Cut(strings.Trim(part.text, "{}"), ":")
		}
		parts = append(parts, part)
		end = at[1]
	}
	return parts
}

func (part patternPart) folded() string { return strings.Map(foldRune, part.text) }

func (part patternPart) compares() bool { return strings.ContainsAny(part.folded(), "<>=") }

func (part patternPart) isSign() bool { return part.text == "+" || part.text == "-" }

// CheckPattern reports a pattern that no line could match, or that would take any number for itself.
func CheckPattern(pattern string) error {
	literals, parts := 0, patternParts(pattern)
	for i, part := range parts {
		switch {
		case part.text == "{" || part.text == "}":
			return problem.Say("a brace in %q holds no name; write {level}", "%q のかっこに名前がありません。{level} のように書いてください", pattern)
		case part.name == "":
			literals++
		case part.kind != "" && part.kind != singleNumber && part.kind != signedNumber:
			return problem.Say("%s is no kind of number; write {%s}, {%[2]s:single} or {%[2]s:signed}",
				"%s という数値の種類はありません。{%s}、{%[2]s:single}、{%[2]s:signed} のどれかにしてください", part.text, part.name)
		case part.kind == signedNumber && i > 0 && parts[i-1].name != "" && parts[i-1].kind != singleNumber:
			return problem.Say("%s would take the modifier that is meant for %s; write {%s:single}",
				"%s が %s の修正値まで読んでしまいます。{%s:single} と書いてください", parts[i-1].text, part.text, parts[i-1].name)
		}
	}
	if literals == 0 {
		return problem.Say("%q has no word of its own; write a pattern such as \"check {level}\"",
			"%q には決まった語がありません。\"check {level}\" のように書いてください", pattern)
	}
	return nil
}

// Alias is another spelling of a Form. What is typed so is rolled and shown as that Form.
type Alias struct {
	Pattern string
	Form    Form
}

// Check reports a faulty pattern, or one whose numbers are not those of the Form.
func (a Alias) Check() error {
	if err := CheckPattern(a.Pattern); err != nil {
		return err
	}
	if !maps.Equal(numberNames(a.Pattern), numberNames(a.Form.Pattern)) {
		return problem.Say("%q and %q have different numbers; give both the same names in braces",
			"%q と %q の数値が一致しません。かっこの中の名前をそろえてください", a.Pattern, a.Form.Pattern)
	}
	return nil
}

func numberNames(pattern string) map[string]bool {
	names := map[string]bool{}
	for _, part := range patternParts(pattern) {
		if part.name != "" {
			names[part.name] = true
		}
	}
	return names
}

func (a Alias) read(p *parser) formula {
	filled, ok := Form{Pattern: a.Pattern}.read(p).(filledForm)
	if !ok {
		return nil
	}
	filled.Form = a.Form
	return filled
}

// formOf returns the game's own reading of a sum such as 3D6<=12, however that was spelt, or nil.
func (n Notation) formOf(s *sum) formula {
	if form := n.parseWhole(s.String()); form != nil {
		return form
	}
	// A form that takes a modifier takes it wherever in the sum it was written, as in 1+3D6<=12.
	gathered := s.expr.gathered()
	if gathered == nil || !s.judges() {
		return nil
	}
	form, ok := n.parseWhole(gathered.String() + s.test.String()).(filledForm)
	if ok && slices.ContainsFunc(patternParts(form.Pattern), func(part patternPart) bool { return part.kind == signedNumber }) {
		return form
	}
	return nil
}

// parseWhole returns the form or table that all of text stands for, or nil.
func (n Notation) parseWhole(text string) formula {
	p := newParser(text)
	found, _ := n.named(p)
	if p.peek() == 0 {
		return found
	}
	return nil
}

// gathered returns e as one group of dice plus one number, or nil if e is anything else.
func (e *Expr) gathered() *Expr {
	dice, rest := e.withoutDice()
	if dice == nil {
		return nil
	}
	added, err := rest.Roll("", nil)
	if err != nil {
		return nil
	}
	return &Expr{op: '+', left: dice, right: &Expr{op: literal, number: added}}
}

// withoutDice returns the only dice of e, and e with 0 in their place. Unless those dice are simply added, dice is nil.
func (e *Expr) withoutDice() (dice, rest *Expr) {
	switch {
	case e.op == rolled:
		return e, &Expr{op: literal}
	case e.op == brackets:
		return e.left.withoutDice()
	case (e.op == '+' || e.op == '-') && !e.right.HasDice():
		dice, rest = e.left.withoutDice()
		return dice, &Expr{op: e.op, left: rest, right: e.right}
	case e.op == '+' && !e.left.HasDice():
		dice, rest = e.right.withoutDice()
		return dice, &Expr{op: '+', left: e.left, right: rest}
	}
	return nil, nil
}
