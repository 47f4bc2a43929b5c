package dice

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"sunaba/core/problem"
)

const maxChoices = 100

// choice picks items without replacement.
type choice struct {
	picks int
	items []string
	// opener and closer are the brackets that were used, or a space and nothing.
	opener, closer string
}

func (p parser) atChoice() bool { return p.take("CHOICE") }

func (p *parser) choice() *choice {
	p.take("CHOICE")
	c, picksAt := &choice{picks: 1}, p.at
	if p.atDigit() {
		c.picks = p.digits()
	}
	// "choice [a, b]" means the brackets, but "choice (a) (b)" the spaces.
	if ahead := *p; ahead.skipSpaces() && ahead.sees("[") && strings.Count(string(p.folded[p.at:]), "[") == 1 {
		*p = ahead
	}
	c.opener = p.takeAny("[", "(", " ")
	c.closer = map[string]string{"[": "]", "(": ")"}[c.opener]
	start := p.at
	c.items = c.split(p.choiceList(c))
	if len(c.items) == 1 {
		c.items = expandRange(c.items[0])
	}
	switch {
	case len(c.items) == 0:
		p.failAt(start, problem.Say("a choice needs two or more items, or a rising range; write choice[a,b,c], choice a b c or choice[A-F]",
			"項目を2つ以上か、昇順の範囲を書いてください（choice[剣,槍,弓]、choice 剣 槍 弓、choice[A-F]）"))
	case len(c.items) > maxChoices:
		p.failAt(start, problem.Say("a choice holds at most %d items; list fewer", "項目は%d個までにしてください", maxChoices))
	case c.picks < 1 || c.picks > len(c.items):
		p.failAt(picksAt, problem.Say("cannot pick %d of %d items; pick from 1 to %[2]d", "%[2]d個の項目から%[1]d個は選べません。1から%[2]dにしてください",
			c.picks, len(c.items)))
	}
	return c
}

// choiceList takes the items as they were typed, and their closing bracket.
func (p *parser) choiceList(c *choice) string {
	start := p.at
	if c.opener == "" {
		return ""
	}
	if c.closer == "" {
		p.at = len(p.typed)
		return string(p.typed[start:])
	}
	for depth := 0; p.peek() != 0; {
		switch {
		case p.take(c.opener):
			depth++
		case !p.take(c.closer):
			p.at++
		case depth > 0:
			depth--
		case p.atComment():
			return string(p.typed[start : p.at-1])
		}
	}
	p.fail(problem.Say("the list is not closed; add %s, and a space before a comment", "かっこが閉じていません。%s を足し、コメントの前には空白を入れてください", c.closer))
	return ""
}

func (c *choice) split(list string) []string {
	hasComma := strings.Contains(list, ",")
	var items []string
	for _, item := range strings.FieldsFunc(list, func(r rune) bool {
		return !hasComma && strings.ContainsRune("、，､", r) || c.closer != "" && r == ',' || c.closer == "" && unicode.IsSpace(r)
	}) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

var letterRange = regexp.MustCompile(`^(?:[a-z][-~〜−ー][a-z]|[A-Z][-~〜−ー][A-Z])$`)

// expandRange lists what "A-F" or "3-7" stands for, to just past the limit. It is nil for anything else.
func expandRange(item string) (items []string) {
	if folded := width.Fold.String(item); letterRange.MatchString(folded) {
		for letter := folded[0]; letter <= folded[len(folded)-1]; letter++ {
			items = append(items, string(letter))
		}
	} else if span, ok := ParseRange(item); ok && span.Low < span.High {
		for n := span.Low; n <= span.High && len(items) <= maxChoices; n++ {
			items = append(items, strconv.Itoa(n))
		}
	}
	return items
}

// roll gives as its total the place in the list of the first item picked.
func (c *choice) roll(v *evaluation, report *Report) error {
	left := slices.Clone(c.items)
	var names []string
	var picked []any
	for range c.picks {
		faces, err := v.faces(1, len(left))
		if err != nil {
			return err
		}
		if picked == nil {
			report.Total = faces[0]
		}
		names, picked = append(names, left[faces[0]-1]), append(picked, left[faces[0]-1])
		left = slices.Delete(left, faces[0]-1, faces[0])
	}
	count, listed, joined := "", ",", ", "
	if c.picks > 1 {
		count = strconv.Itoa(c.picks)
	}
	if c.closer == "" {
		listed, joined = " ", " "
	}
	report.Details = map[string]any{"picks": picked}
	report.echo("choice" + count + c.opener + strings.Join(c.items, listed) + c.closer)
	report.line.add(strings.Join(names, joined))
	return nil
}
