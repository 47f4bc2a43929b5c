package ruleset

import (
	"strconv"
	"strings"
)

const maxTOMLDepth = 32

// outlineNode mirrors a TOML value with the line on which it begins.
type outlineNode struct {
	line     int
	keys     map[string]*outlineNode
	elements []*outlineNode
}

// outline finds the line of every key and element, which the TOML library does not report. It runs
// before the library, to stop nesting that would exhaust memory there. On text that is not TOML it
// ends with a meaningless tree.
func outline(text string) *outliner {
	s := &outliner{text: text, line: 1, root: &outlineNode{}, repeats: map[int]int{}}
	table, depth := s.root, 0
	for s.skipBlank(); s.more(); s.skipBlank() {
		s.names = nil
		next := statement{first: s.line, isHeading: s.take("[")}
		if next.isHeading {
			isArray := s.take("[")
			table, depth = s.key(s.root, 0)
			if isArray {
				table = s.element(table)
			}
			s.take("]")
			s.take("]")
		} else {
			s.entry(table, depth)
		}
		next.last, next.names = s.line, s.names
		s.statements = append(s.statements, next)
	}
	return s
}

// statement is a heading or an entry, with its first and last lines. names begins with the parts of its key.
type statement struct {
	first, last int
	isHeading   bool
	names       []string
}

type outliner struct {
	text string
	line int
	root *outlineNode
	// tooDeep is the line that nests too deeply, or 0.
	tooDeep int
	// repeats gives, for a line that names a key again, the line that named it first.
	repeats map[int]int
	// statements are for rewriting the text. names holds the keys of the current statement.
	statements []statement
	names      []string
}

func (s *outliner) more() bool { return s.text != "" && s.tooDeep == 0 }

func (s *outliner) advance(n int) string {
	passed := s.text[:min(n, len(s.text))]
	s.line += strings.Count(passed, "\n")
	s.text = s.text[len(passed):]
	return passed
}

func (s *outliner) take(token string) bool {
	found := strings.HasPrefix(s.text, token)
	if found {
		s.advance(len(token))
	}
	return found
}

// until moves past at least one character, and on to the next of stops. It returns what it passed.
func (s *outliner) until(stops string) string {
	if s.text != "" {
		if n := strings.IndexAny(s.text[1:], stops); n >= 0 {
			return s.advance(n + 1)
		}
	}
	return s.advance(len(s.text))
}

// skip moves past a run of the given characters.
func (s *outliner) skip(chars string) { s.advance(len(s.text) - len(strings.TrimLeft(s.text, chars))) }

func (s *outliner) skipBlank() {
	for {
		s.skip(" \t\n")
		if !strings.HasPrefix(s.text, "#") {
			return
		}
		s.until("\n")
	}
}

// quoted moves past a string of any of the four kinds, if one comes next, and returns its contents.
func (s *outliner) quoted() (string, bool) {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if !s.take(quote) {
			continue
		}
		end := closingQuote(s.text, quote)
		if end < 0 {
			end = len(s.text)
		}
		contents := s.advance(end)
		s.take(quote)
		if len(quote) == 3 {
			s.skip(quote[:1])
		}
		if unescaped, err := strconv.Unquote(`"` + contents + `"`); err == nil && quote == `"` {
			contents = unescaped
		}
		return contents, true
	}
	return "", false
}

func (s *outliner) deeper(depth int) int {
	if depth >= maxTOMLDepth && s.tooDeep == 0 {
		s.tooDeep = s.line
	}
	return depth + 1
}

// key follows a dotted key from table. An array of tables stands for its latest element.
func (s *outliner) key(table *outlineNode, depth int) (*outlineNode, int) {
	for dotted := true; dotted && s.more(); dotted = s.take(".") {
		if n := len(table.elements); n > 0 {
			table = table.elements[n-1]
		}
		s.skipBlank()
		name, ok := s.quoted()
		if !ok {
			name = s.until(" \t\n.=[]{},#\"'")
		}
		s.names = append(s.names, name)
		if table.keys == nil {
			table.keys = map[string]*outlineNode{}
		}
		if table.keys[name] == nil {
			table.keys[name] = &outlineNode{line: s.line}
		} else {
			s.repeats[s.line] = table.keys[name].line
		}
		table = table.keys[name]
		depth = s.deeper(depth)
		s.skipBlank()
	}
	return table, depth
}

func (s *outliner) element(list *outlineNode) *outlineNode {
	element := &outlineNode{line: s.line}
	list.elements = append(list.elements, element)
	return element
}

func (s *outliner) entry(table *outlineNode, depth int) {
	node, depth := s.key(table, depth)
	if s.take("=") {
		s.skipBlank()
		s.value(node, depth)
	}
}

func (s *outliner) value(node *outlineNode, depth int) {
	switch {
	case s.take("["):
		depth = s.deeper(depth)
		s.sequence("]", func() { s.value(s.element(node), depth) })
	case s.take("{"):
		s.sequence("}", func() { s.entry(node, depth) })
	default:
		if _, ok := s.quoted(); !ok {
			s.until(",]}#\n")
		}
	}
}

func (s *outliner) sequence(closer string, member func()) {
	for s.skipBlank(); s.more() && !s.take(closer); s.skipBlank() {
		if !s.take(",") {
			member()
		}
	}
}
