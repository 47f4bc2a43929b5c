package dice

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"sunaba/core/problem"
	"sunaba/core/text"
)

const maxNotationBytes = 4096

// parser reads notation by recursive descent. After the first fault it yields zeros and keeps err.
// It is a plain value, so a copy can look ahead.
type parser struct {
	// folded is parallel to typed: half-width, in capitals, with one spelling for each sign.
	typed, folded []rune
	at, depth     int
	// verbatim keeps signs as they were typed, as a calculation's echo does.
	verbatim bool
	// inDivisor says that a bare R after dice is the division's rounding.
	inDivisor bool
	// shorthands are tried wherever dice begin, and notes holds what they have said so far.
	shorthands []Shorthand
	notes      []problem.Wording
	err        error
	// errAt is where err's caret stands.
	errAt int
}

// foldRune gives a character as the parser sees it. Japanese punctuation stays as it is, since it belongs to a comment or a name.
func foldRune(r rune) rune {
	folded := text.Rune(r)
	switch {
	case unicode.IsSpace(r):
		return ' '
	case folded == '.' || folded == ',':
		return text.Width(r)
	case 'a' <= folded && folded <= 'z':
		return unicode.ToUpper(folded)
	}
	return folded
}

// printable keeps what is echoed from moving the cursor or colouring a terminal.
func printable(r rune) rune {
	switch {
	case !unicode.IsControl(r):
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ReplacementChar
}

func newParser(text string) *parser {
	if len(text) > maxNotationBytes {
		return &parser{err: problem.Limit(problem.Say("the roll is longer than the limit of %d bytes; shorten it",
			"入力が上限の%dバイトを超えています。短くしてください", maxNotationBytes))}
	}
	typed := strings.TrimSpace(strings.Map(printable, text))
	return &parser{typed: []rune(typed), folded: []rune(strings.Map(foldRune, typed))}
}

// peek returns the next folded character, or 0 at the end or after a fault.
func (p *parser) peek() rune {
	if p.err != nil || p.at >= len(p.folded) {
		return 0
	}
	return p.folded[p.at]
}

// skipSpaces reports whether there were any.
func (p *parser) skipSpaces() bool {
	start := p.at
	for p.peek() == ' ' {
		p.at++
	}
	return p.at > start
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

// takeAny takes the first of tokens that comes next, and returns it or "".
func (p *parser) takeAny(tokens ...string) string {
	for _, token := range tokens {
		if p.take(token) {
			return token
		}
	}
	return ""
}

func (p parser) sees(tokens ...string) bool { return p.takeAny(tokens...) != "" }

// operator is like takeAny, but also skips spaces on either side. After a space, a token counts only if an
// operand follows it. Otherwise the space begins a comment.
func (p *parser) operator(tokens ...string) string {
	start := p.at
	spaced := p.skipSpaces()
	if token := p.takeAny(tokens...); token != "" {
		p.skipSpaces()
		if !spaced || p.atOperand() {
			return token
		}
	}
	p.at = start
	return ""
}

func (p *parser) atDigit() bool { return p.peek() >= '0' && p.peek() <= '9' }

func (p *parser) atLetter() bool { return p.peek() >= 'A' && p.peek() <= 'Z' }

func (p *parser) atTerm() bool { return p.peek() == '(' || p.atDigit() }

// atOperand reports whether a number, dice or an unknown target comes next, after any signs.
func (p parser) atOperand() bool {
	for p.takeAny("-", "+", "(") != "" {
		p.skipSpaces()
	}
	if p.takeAny("?", "DF", "D%") != "" {
		return !p.atLetter() || p.sees(modifierNames...)
	}
	if p.function() != "" {
		return true
	}
	p.take("D")
	return p.atTerm()
}

// atComment reports whether the formula may end here: only a non-ASCII letter may follow it without a space.
func (p *parser) atComment() bool {
	next := p.peek()
	return next == 0 || next == ' ' || (next > unicode.MaxASCII && unicode.IsLetter(next))
}

// closeBracket takes a closing bracket, and fails if that does not come next.
func (p *parser) closeBracket(closer string) {
	if !p.take(closer) {
		p.fail(problem.Say("a bracket is not closed; add %s", "かっこが閉じていません。%s を足してください", closer))
	}
}

func (p *parser) fail(err error) { p.failAt(p.at, err) }

// failAt records the first fault, with a caret under a character. It ignores a nil err.
func (p *parser) failAt(at int, err error) {
	if p.err == nil && err != nil {
		caret := strings.Repeat(" ", runewidth.StringWidth(string(p.typed[:at]))) + "^"
		p.errAt = at
		p.err = &problem.Error{Err: err, Notes: []string{string(p.typed), caret}}
	}
}
