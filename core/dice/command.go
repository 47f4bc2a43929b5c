package dice

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Command is a roll as a player types it: a sum ("2d6+1>=8") or a pool ("5b6>=5"), then a comment.
type Command struct {
	sum        *Expr
	pools      []Request
	comparison string
	target     int
	comment    string
}

// Die is one rolled die.
type Die struct {
	Sides int `json:"sides"`
	Value int `json:"value"`
}

// Report is a rolled Command. Total is the count of successes for a pool with a comparison.
// Success is nil where there is no verdict.
type Report struct {
	Total   int    `json:"total"`
	Success *bool  `json:"success,omitempty"`
	Comment string `json:"comment"`
	Dice    []Die  `json:"dice"`

	stages  []string
	counted bool
}

// comparisons maps each spelling to its canonical one, longest first.
var comparisons = [][2]string{
	{"<=", "<="}, {"=<", "<="}, {">=", ">="}, {"=>", ">="}, {"==", "="}, {"<>", "<>"}, {"!=", "<>"},
	{"≦", "<="}, {"≧", ">="}, {"<", "<"}, {">", ">"}, {"=", "="},
}

// ParseCommand reads one line of notation. A fault has a caret under the character that caused it.
func ParseCommand(text string) (*Command, error) {
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	command := &Command{}
	if p.term(); p.take("B") {
		p.at = 0
		command.pools = p.pools()
	} else {
		p.at, p.depth, p.err = 0, 0, nil
		command.sum = p.sum()
	}
	for _, spelling := range comparisons {
		if p.operator(spelling[0]) != "" {
			command.comparison, command.target = spelling[1], p.constant(p.sum).number
			break
		}
	}
	if next := p.peek(); next != 0 && next != ' ' && (next <= unicode.MaxASCII || !unicode.IsLetter(next)) {
		p.fail("cannot read this; write a sum such as 2d6+1>=8 or a pool such as 5b6>=5, and a space before a comment")
	}
	if p.err != nil {
		return nil, p.err
	}
	command.comment = strings.TrimSpace(string(p.typed[p.at:]))
	return command, nil
}

func (p *parser) pools() []Request {
	var pools []Request
	for more := true; more; more = p.operator("+") != "" {
		count := p.constant(p.term).number
		if !p.take("B") {
			p.fail("only pools can be added to a pool; write 5b6+2b6")
		}
		pools = append(pools, Request{Count: count, Sides: p.constant(p.term).number})
	}
	return pools
}

// Roll rolls the command.
func (c *Command) Roll(roller Roller) (Report, error) {
	v := &evaluation{roller: roller, dice: []Die{}}
	report := Report{Comment: c.comment}
	roll := c.rollPools
	if c.sum != nil {
		roll = c.rollSum
	}
	if err := roll(v, &report); err != nil {
		return Report{}, err
	}
	report.Dice = v.dice
	return report, nil
}

func (c *Command) rollSum(v *evaluation, report *Report) error {
	total, working, err := v.eval(c.sum)
	report.Total, report.stages = total, []string{c.echo(c.sum.String())}
	// As in BCDice, one bare die shows no working.
	if oneDie := c.sum.op == 'D' && len(v.dice) == 1; !oneDie && c.sum.HasDice() {
		report.stages = append(report.stages, working)
	}
	report.stages = append(report.stages, strconv.Itoa(total))
	if c.comparison != "" {
		success := c.passes(total)
		report.Success = &success
	}
	return err
}

func (c *Command) rollPools(v *evaluation, report *Report) error {
	var names []string
	var faces []int
	for _, pool := range c.pools {
		result, err := v.roll(pool.Count, pool.Sides, Faces)
		if err != nil {
			return err
		}
		names = append(names, fmt.Sprintf("%dB%d", pool.Count, pool.Sides))
		faces = append(faces, result.Faces...)
	}
	report.stages = []string{c.echo(strings.Join(names, "+")), joinFaces(faces)}
	report.counted = c.comparison != ""
	for _, face := range faces {
		if !report.counted {
			report.Total += face
		} else if c.passes(face) {
			report.Total++
		}
	}
	return nil
}

func (c *Command) echo(formula string) string {
	if c.comparison == "" {
		return "(" + formula + ")"
	}
	return fmt.Sprintf("(%s%s%d)", formula, c.comparison, c.target)
}

// passes relies on each canonical comparison being spelt from the relations that satisfy it.
func (c *Command) passes(value int) bool {
	relation := "="
	if value < c.target {
		relation = "<"
	} else if value > c.target {
		relation = ">"
	}
	return strings.Contains(c.comparison, relation)
}

// Text gives the result line in BCDice's shape, for "ja" or "en". A comment follows on its own line.
func (r Report) Text(lang string) string {
	arrow, success, failure, count := " > ", "Success", "Failure", "Successes: %d"
	if lang == "ja" {
		arrow, success, failure, count = " ＞ ", "成功", "失敗", "成功数%d"
	}
	line := strings.Join(r.stages, arrow)
	switch {
	case r.counted:
		line += arrow + fmt.Sprintf(count, r.Total)
	case r.Success != nil && *r.Success:
		line += arrow + success
	case r.Success != nil:
		line += arrow + failure
	}
	return strings.TrimSpace(line + "\n" + r.Comment)
}
