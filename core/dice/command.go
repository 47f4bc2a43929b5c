package dice

import (
	"strings"

	"sunaba/core/problem"
)

const maxRepeats = 100

// Notation reads rolls. The zero value knows plain notation.
type Notation struct {
	Forms []Form
	// Tables are rolled by name. Of two with one name, the later wins.
	Tables []*Table
}

// Command is a roll as a player types it. It is immutable.
type Command struct {
	// Hint, if not nil, says what may have been meant instead.
	Hint problem.Wording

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
	n.read(p, c)
	if p.err != nil {
		return nil, p.err
	}
	c.comment = strings.TrimSpace(string(p.typed[p.at:]))
	return c, nil
}

// Claims reports whether text is meant as a roll, even if it has a fault: it names a form or a
// table, or begins as notation does.
func (n Notation) Claims(text string) bool {
	p := newParser(text)
	for range 2 {
		if ahead := *p; n.named(&ahead) != nil || p.atRepeat() || p.atChoice() || p.atOperand() && !p.sees("?") {
			return true
		}
		if ahead := *p; ahead.take("C") && ahead.atOperand() {
			return true
		}
		if !p.take("S") {
			break
		}
	}
	return p.err != nil
}

func (n Notation) read(p *parser, c *Command) {
	if c.formula = n.named(p); c.formula != nil {
		return
	}
	if p.take("S") {
		if c.secret, c.formula = true, n.named(p); c.formula != nil {
			return
		}
	}
	if p.atRepeat() {
		p.repeat(c)
		n.read(p, c)
		return
	}
	start := *p
	if c.formula = p.formula(); !p.atComment() {
		p.fail(p.stray())
	}
	if s, ok := c.formula.(*sum); ok && p.err == nil {
		// A game's own reading of a roll such as 3D6<=12 holds however that was spelt.
		canonical := newParser(s.String())
		if form := n.named(canonical); form != nil && canonical.peek() == 0 {
			c.formula = form
			return
		}
		c.Hint = s.hint(p, start.at)
	}
}

// named reads the longest form or name of a table that comes next. It returns nil if there is none.
func (n Notation) named(p *parser) (found formula) {
	end := *p
	consider := func(read func(*parser) formula) {
		ahead := *p
		if f := read(&ahead); f != nil && ahead.err == nil && ahead.at > p.at && ahead.at >= end.at {
			found, end = f, ahead
		}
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
	return found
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
	if p.atChoice() {
		return p.choice()
	}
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

var errNoContest = problem.Say("a contest is two numbers, as in 5 vs 4, under a ruleset that has one; choose it with -r, or ruleset at the prompt",
	"対抗判定は 5 vs 4 のように数値2つで書き、ルールセットが必要です。-r か、プロンプトの ruleset で選んでください")

// stray explains a character that no formula took.
func (p *parser) stray() error {
	switch {
	case p.sees("VS"):
		return errNoContest
	case p.sees(")"):
		return problem.Say("this bracket closes nothing; remove it", "このかっこには対応する ( がありません。消してください")
	case p.sees("."):
		return problem.Say("numbers are whole; divide instead, as in 2d6*3/2", "小数は使えません。2d6*3/2 のように割り算で書いてください")
	case p.sees("X"):
		return problem.Say("cannot read x; write * to multiply, or x3 2d6 to repeat", "x は読めません。掛け算は *、繰り返しは x3 2d6 と書いてください")
	case p.sees("D"):
		return problem.Say("cannot read d here; write dl1 or dh1 to drop a die, or + between two rolls",
			"この d は読めません。ダイスを除くなら dl1 や dh1、足すなら間に + を書いてください")
	case p.sees(comparisons...):
		return problem.Say("a comparison cannot stand here; write at most one, after the dice", "ここに比較は書けません。ダイスの後に1つだけ書いてください")
	}
	return problem.Say("cannot read this; write a roll such as 2d6+1>=8 or 5b6>=5, and a space before a comment",
		"ここが読めません。2d6+1>=8 や 5b6>=5 のように書き、コメントの前には空白を入れてください")
}

// Roll rolls the command.
func (c *Command) Roll(roller Roller) (Report, error) {
	v := &evaluation{roller: roller}
	var report Report
	for range max(1, c.repeats) {
		run, first := Report{}, len(v.dice)
		err := c.formula.roll(v, &run)
		if err == nil {
			report.Total, err = (&Expr{op: '+'}).apply(report.Total, run.Total)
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
	return report, nil
}
