package dice

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sunaba/core/problem"
	"sunaba/core/text"
)

const maxChoices = 100

// choice picks items without replacement.
type choice struct {
	picks int
	items []string
	// opener and closer are the brackets that were used. For a list with no brackets they are " " and "".
	opener, closer string
}

var bracketedList = regexp.MustCompile(`^(?:\[[^\]]*[,、]|\([^)]*[,、]|\[[^\]]*\]$)`)

// choice reads what follows the word "choice".
func (p *parser) choice() *choice {
	c, picksAt := &choice{picks: 1}, p.at
	if p.atDigit() {
		c.picks = p.digits()
	}
	// "choice [a, b]" means the brackets, but "choice [a] [b]" the spaces.
	if ahead := *p; ahead.skipSpaces() && bracketedList.MatchString(string(p.folded[ahead.at:])) {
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
		p.failAt(start, problem.Say("a choice needs two or more items, or a rising range; part them with commas in brackets and "+
			"with spaces outside, as in choice[a,b,c], choice a b c or choice[A-F]",
			"項目を2つ以上か、昇順の範囲を書いてください。かっこの中はコンマ、かっこなしは空白で区切ります（choice[剣,槍,弓]、choice 剣 槍 弓、choice[A-F]）"))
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
	// A full-width bracket in an item is text, unless nothing else closes the list.
	end := p.closer(p.typed, c)
	if end < 0 {
		end = p.closer(p.folded, c)
	}
	if end < 0 {
		p.failAt(len(p.typed), problem.Say("the list is not closed; add %s", "かっこが閉じていません。%s を足してください", c.closer))
		return ""
	}
	p.at = end + 1
	return string(p.typed[start:end])
}

// closer finds the bracket that ends the list: the first that balances and has no ASCII text right after it.
// Failing that, it returns the last closing bracket, or -1.
func (p *parser) closer(line []rune, c *choice) int {
	last, depth := -1, 0
	if line[p.at-1] != rune(c.opener[0]) {
		return last
	}
	for at := p.at; at < len(line); at++ {
		switch string(line[at]) {
		case c.opener:
			depth++
		case c.closer:
			last = at
			depth--
			endsWord := at+1 == len(line) || line[at+1] == ' ' || line[at+1] > unicode.MaxASCII
			if depth < 0 && endsWord {
				return at
			}
			depth = max(0, depth)
		}
	}
	return last
}

// split parts the items at plain commas in brackets, and at spaces outside. Japanese commas part them too, unless the list has a plain one.
func (c *choice) split(list string) []string {
	hasPlainComma, bracketed := strings.Contains(list, ","), c.closer != ""
	parts := func(r rune) bool {
		switch {
		case r == ',':
			return bracketed
		case text.Rune(r) == ',':
			return !hasPlainComma
		}
		return !bracketed && unicode.IsSpace(r)
	}
	var items []string
	for _, item := range strings.FieldsFunc(list, parts) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

var letterRange = regexp.MustCompile(`^(?:[a-z][-~〜][a-z]|[A-Z][-~〜][A-Z])$`)

// expandRange lists what "A-F" or "3-7" stands for, and is nil for anything else. It stops one past the limit on items.
func expandRange(item string) (items []string) {
	if folded := text.Formula(item); letterRange.MatchString(folded) {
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
		names = append(names, left[faces[0]-1])
		picked = append(picked, left[faces[0]-1])
		left = slices.Delete(left, faces[0]-1, faces[0])
	}
	report.Details = map[string]any{"picks": picked}
	report.echo(c.String())
	report.line.add(c.join(names, ", "))
	return nil
}

// join puts comma between items, or a space if the list has no brackets.
func (c *choice) join(items []string, comma string) string {
	if c.closer == "" {
		return strings.Join(items, " ")
	}
	return strings.Join(items, comma)
}

func (c *choice) String() string {
	count := ""
	if c.picks > 1 {
		count = strconv.Itoa(c.picks)
	}
	return "choice" + count + c.opener + c.join(c.items, ",") + c.closer
}
