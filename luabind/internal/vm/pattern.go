package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 5000
	noMatch         = -1
)

// matcher matches Lua patterns by backtracking. Unlike gopher-lua's, it charges the budget for each
// try, and it knows the frontier %f.
type matcher struct {
	vm               *VM
	L                *lua.LState
	subject, pattern string
	depth            int
	// After a successful find, the match is subject[start:end].
	start, end int
	captures   []capture
}

type capture struct {
	start, end int
	open       bool
	position   bool
}

func (m *matcher) fail(cause string) {
	m.vm.Raisef(m.L, "malformed pattern %q: %s; put %% before a special character to match it as it is", m.pattern, cause)
}

// find looks for the first match at or after from.
func (m *matcher) find(from int, anchored bool) bool {
	for m.start = from; m.start <= len(m.subject); m.start++ {
		m.captures, m.depth = m.captures[:0], 0
		m.end = m.match(m.start, 0)
		if m.end != noMatch || anchored {
			return m.end != noMatch
		}
	}
	return false
}

// results gives the captures, or the whole match if there are none.
func (m *matcher) results() []lua.LValue {
	if len(m.captures) == 0 {
		return []lua.LValue{lua.LString(m.subject[m.start:m.end])}
	}
	values := make([]lua.LValue, len(m.captures))
	for i, c := range m.captures {
		switch {
		case c.open:
			m.fail("a ( is not closed")
		case c.position:
			values[i] = lua.LNumber(c.start + 1)
		default:
			values[i] = lua.LString(m.subject[c.start:c.end])
		}
	}
	return values
}

// match returns where a match of pattern[p:] that begins at subject[s:] ends, or noMatch.
func (m *matcher) match(s, p int) int {
	m.depth++
	if m.depth > maxPatternDepth {
		m.vm.Raise(m.L, problem.Limitf("the pattern has more than the limit of %d parts; shorten it", maxPatternDepth))
	}
	defer func() { m.depth-- }()
	for s != noMatch {
		m.vm.Charge(m.L, 1)
		switch rest := m.pattern[p:]; {
		case rest == "":
			return s
		case rest == "$":
			if s == len(m.subject) {
				return s
			}
			return noMatch
		case rest[0] == '(':
			return m.openCapture(s, p)
		case rest[0] == ')':
			return m.closeCapture(s, p)
		case strings.HasPrefix(rest, "%b"):
			s, p = m.balanced(s, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			s, p = m.frontier(s, p+2)
		case len(rest) > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9':
			s, p = m.backReference(s, int(rest[1])-'1'), p+2
		default:
			class := m.class(p)
			p += len(class)
			if p < len(m.pattern) && strings.IndexByte("?*+-", m.pattern[p]) >= 0 {
				return m.repetition(s, class, p)
			}
			if !m.accepts(s, class) {
				return noMatch
			}
			s++
		}
	}
	return noMatch
}

func (m *matcher) openCapture(s, p int) int {
	if len(m.captures) == maxCaptures {
		m.fail("too many captures")
	}
	position := strings.HasPrefix(m.pattern[p:], "()")
	m.captures = append(m.captures, capture{start: s, open: !position, position: position})
	if position {
		p++
	}
	end := m.match(s, p+1)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) closeCapture(s, p int) int {
	for i := len(m.captures) - 1; i >= 0; i-- {
		if m.captures[i].open {
			m.captures[i].end, m.captures[i].open = s, false
			end := m.match(s, p+1)
			m.captures[i].open = end == noMatch
			return end
		}
	}
	m.fail("a ) has no (")
	return noMatch
}

func (m *matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		m.fail("%b needs two characters after it")
	}
	if s == len(m.subject) || m.subject[s] != pair[0] {
		return noMatch
	}
	for open := 1; s+1 < len(m.subject); s++ {
		m.vm.Charge(m.L, 1)
		if c := m.subject[s+1]; c == pair[1] {
			open--
			if open == 0 {
				return s + 2
			}
		} else if c == pair[0] {
			open++
		}
	}
	return noMatch
}

func (m *matcher) frontier(s, p int) (int, int) {
	if !strings.HasPrefix(m.pattern[p:], "[") {
		m.fail("%f needs a [set] after it")
	}
	set := m.class(p)
	var before, here byte
	if s > 0 {
		before = m.subject[s-1]
	}
	if s < len(m.subject) {
		here = m.subject[s]
	}
	if inSet(before, set) || !inSet(here, set) {
		s = noMatch
	}
	return s, p + len(set)
}

func (m *matcher) backReference(s, index int) int {
	if index < 0 || index >= len(m.captures) || m.captures[index].open {
		m.fail("invalid capture index")
	}
	c := m.captures[index]
	if c.position {
		return noMatch
	}
	m.vm.Charge(m.L, (c.end-c.start)/bytesPerInstruction)
	if !strings.HasPrefix(m.subject[s:], m.subject[c.start:c.end]) {
		return noMatch
	}
	return s + c.end - c.start
}

// repetition matches class as the quantifier at pattern[p] allows, and then the rest of the pattern.
func (m *matcher) repetition(s int, class string, p int) int {
	least, most := s, len(m.subject)
	switch m.pattern[p] {
	case '-':
		for ; ; s++ {
			if end := m.match(s, p+1); end != noMatch || !m.accepts(s, class) {
				return end
			}
		}
	case '+':
		least++
	case '?':
		most = s + 1
	}
	for s < most && m.accepts(s, class) {
		s++
	}
	for ; s >= least; s-- {
		if end := m.match(s, p+1); end != noMatch {
			return end
		}
	}
	return noMatch
}

// class returns the item at pattern[p] that stands for one character: "a", ".", "%d" or "[^a-z]".
func (m *matcher) class(p int) string {
	rest := m.pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.fail("it ends with %")
		}
		return rest[:2]
	case '[':
		first := 1
		if strings.HasPrefix(rest, "[^") {
			first++
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				return rest[:i+1]
			}
		}
		m.fail("a [ is not closed")
	}
	return rest[:1]
}

func (m *matcher) accepts(s int, class string) bool {
	if s >= len(m.subject) {
		return false
	}
	m.vm.Charge(m.L, 1+len(class)/bytesPerInstruction)
	switch c := m.subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(c, class[1])
	case '[':
		return inSet(c, class)
	default:
		return c == class[0]
	}
}

func inSet(c byte, set string) bool {
	members, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for i := 0; i < len(members); i++ {
		found := c == members[i]
		if members[i] == '%' && i+1 < len(members) {
			found = inNamedClass(c, members[i+1])
			i++
		} else if i+2 < len(members) && members[i+1] == '-' {
			found = members[i] <= c && c <= members[i+2]
			i += 2
		}
		if found {
			return !negated
		}
	}
	return negated
}

// namedClasses gives each class as pairs of first and last characters.
var namedClasses = map[byte]string{
	'a': "azAZ", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'l': "az", 'p': "!/:@[`{~", 's': "\t\r  ", 'u': "AZ",
	'w': "azAZ09", 'x': "09afAF", 'z': "\x00\x00",
}

func inNamedClass(c, letter byte) bool {
	negated := letter >= 'A' && letter <= 'Z'
	lower := letter
	if negated {
		lower += 'a' - 'A'
	}
	ranges, named := namedClasses[lower]
	if !named {
		return c == letter
	}
	for i := 0; i < len(ranges); i += 2 {
		if ranges[i] <= c && c <= ranges[i+1] {
			return !negated
		}
	}
	return negated
}
