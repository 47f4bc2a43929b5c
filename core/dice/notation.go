package dice

import (
	"fmt"
	"strings"
	"unicode"

	"sunaba/core/problem"
)

const maxRepeats = 100

// Notation reads rolls. The zero value knows plain notation.
type Notation struct {
	Forms      []Form
	Aliases    []Alias
	Shorthands []Shorthand
	// Tables are rolled by name. Of two with one name, the later wins.
	Tables []*Table
}

// Command is a roll as a player types it. It is immutable.
type Command struct {
	hint    problem.Wording
	formula formula
	// repeats is 0 for a roll that is not repeated.
	repeats int
	secret  bool
	comment string
}

// formula is one kind of roll.
type formula interface {
	// roll fills in the report's result and its line.
	roll(v *evaluation, report *Report) error
}

// Parse reads one line. A fault has a caret under the character that caused it.
func (n Notation) Parse(text string) (*Command, error) {
	p, c := newParser(text), &Command{}
	p.shorthands = n.Shorthands
	n.read(p, c)
	p.refuseOperator()
	if p.err != nil {
		return nil, p.err
	}
	if form, ok := c.formula.(filledForm); ok {
		c.hint = form.hint
	}
	c.comment = strings.TrimSpace(string(p.typed[p.at:]))
	if c.hint == nil {
		c.hint = commentHint(c.comment)
	}
	return c, nil
}

// Comment returns the text after the roll, and a hint if that may have been meant as part of it.
func (c *Command) Comment() (text string, hint problem.Wording) { return c.comment, c.hint }

// Understood gives the roll as it was read, without its comment, and what any shorthands said besides their dice.
func (c *Command) Understood(lang string) (text string, notes []string) {
	switch f := c.formula.(type) {
	case *Table:
		text = f.Title.In(lang)
	case fmt.Stringer:
		text = f.String()
	}
	if s, ok := c.formula.(*sum); ok {
		for _, note := range s.notes {
			notes = append(notes, note.In(lang))
		}
	}
	if c.repeats > 0 {
		text = fmt.Sprintf("x%d %s", c.repeats, text)
	}
	return text, notes
}

// Claims reports whether text is meant as a roll, even if it has a fault: it names a form or a
// table, or begins as notation does.
func (n Notation) Claims(text string) bool {
	p := newParser(text)
	return p.err != nil || n.begins(*p) || (p.take("S") && n.begins(*p))
}

// begins reports whether a roll begins at p.
func (n Notation) begins(p parser) bool {
	if p.atRepeat() || p.sees("CHOICE") || (p.atOperand() && !p.sees("?")) {
		return true
	}
	found, fault := n.named(new(p))
	return found != nil || fault != nil || (p.take("C") && p.atOperand())
}

// read parses a roll into c. A name is tried first, then an S for secret, then a repeat, and last plain notation.
func (n Notation) read(p *parser, c *Command) {
	var fault *parser
	c.formula, fault = n.named(p)
	if c.formula != nil {
		return
	}
	if rest := *p; fault == nil && rest.take("S") && n.begins(rest) {
		*p, c.secret = rest, true
		c.formula, fault = n.named(p)
		if c.formula != nil {
			return
		}
	}
	switch {
	case p.atRepeat():
		p.repeat(c)
		n.read(p, c)
		return
	case unicode.IsLetter(p.peek()) && !n.begins(*p) && !p.sees("D"):
		p.fail(n.unknown(string(p.typed[p.at:])))
	}
	c.formula = p.formula()
	// If a form and plain notation both failed, the fault that is further along the line is reported.
	if fault != nil && p.err != nil && fault.errAt >= p.errAt {
		*p = *fault
	}
	if s, ok := c.formula.(*sum); ok && p.err == nil {
		if form := n.formOf(s); form != nil && s.notes == nil {
			c.formula = form
		} else {
			c.hint = s.hint()
		}
	}
}

// named reads the longest form or name of a table that comes next. If there is none, fault is the
// parser that got furthest into a form that was begun, or nil.
func (n Notation) named(p *parser) (found formula, fault *parser) {
	end := *p
	consider := func(read func(*parser) formula) {
		ahead := *p
		switch f := read(&ahead); {
		case f == nil || p.err != nil:
		case ahead.err == nil && ahead.at > p.at && ahead.at >= end.at:
			found, end = f, ahead
		case ahead.err != nil && (fault == nil || ahead.errAt > fault.errAt):
			fault = &ahead
		}
	}
	for _, alias := range n.Aliases {
		consider(alias.read)
	}
	for _, form := range n.Forms {
		consider(form.read)
	}
	for _, table := range n.Tables {
		for _, name := range table.Names {
			consider(func(p *parser) formula {
				if p.takeName(name) && (p.peek() == 0 || p.peek() == ' ') {
					return table
				}
				return nil
			})
		}
	}
	*p = end
	return found, fault
}

// takeName takes name, in any case and width, with or without its spaces and underscores.
func (p *parser) takeName(name string) bool {
	for _, r := range strings.Map(foldRune, name) {
		if r == ' ' || r == '_' {
			for p.takeAny(" ", "_") != "" {
			}
		} else if !p.take(string(r)) {
			return false
		}
	}
	return true
}

var repeatWords = []string{"REPEAT", "REP", "X", "*"}

func (p parser) atRepeat() bool { return p.takeAny(repeatWords...) != "" && p.atDigit() }

func (p *parser) repeat(c *Command) {
	if c.repeats > 0 {
		p.fail(problem.Say("a repeat cannot hold another; write one with a greater count", "繰り返しは入れ子にできません。1つにまとめてください"))
	}
	p.takeAny(repeatWords...)
	start := p.at
	c.repeats = p.digits()
	if !p.skipSpaces() {
		p.fail(problem.Say("a repeat needs a space and then a roll, as in x3 2d6", "繰り返しは x3 2d6 のように、空白に続けてダイスを書いてください"))
	}
	if c.repeats < 1 || c.repeats > maxRepeats {
		p.failAt(start, problem.Say("a roll can be repeated from 1 to %d times; change the count", "繰り返しの回数は1から%dまでにしてください", maxRepeats))
	}
}

func (p *parser) formula() formula {
	if p.take("CHOICE") {
		return p.choice()
	}
	defer p.endFormula()
	if p.take("C") {
		return p.calculation()
	}
	switch p.poolLetter() {
	case "B":
		return &countedPool{pools: p.pools("B"), target: p.poolTarget()}
	case "R":
		return p.rerollPool()
	case "U":
		return p.upperPool()
	case "TY", "TZ":
		return p.tally()
	}
	return p.testedSum()
}

// Roll rolls the command.
func (c *Command) Roll(roller Roller) (Report, error) {
	v := &evaluation{roller: roller}
	var report Report
	for range max(1, c.repeats) {
		run, first := Report{}, len(v.dice)
		err := c.formula.roll(v, &run)
		if err == nil {
			report.Total, err = plus.apply(report.Total, run.Total)
		}
		if err != nil {
			return Report{}, err
		}
		run.Dice = v.dice[first:]
		report.Runs = append(report.Runs, run)
	}
	if c.repeats == 0 {
		report = report.Runs[0]
	}
	report.Comment, report.Secret, report.Dice = c.comment, c.secret, v.dice
	report.Hint = c.hint
	return report, nil
}
