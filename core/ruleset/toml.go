package ruleset

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/BurntSushi/toml"

	"sunaba/core/problem"
)

const maxTOMLBytes = 1 << 20

// readTOML reads a file into nodes. The library's own decoding into structs is not used: it loses
// lines, and ignores or confuses some keys.
func readTOML(file File) (*Node, error) {
	text, err := file.Read(maxTOMLBytes)
	if err != nil {
		return nil, err
	}
	lines, tooDeep := outline(text)
	if tooDeep > 0 {
		return nil, problem.Place{File: file.String(), Line: tooDeep}.Wrap(
			problem.Limitf("values nest deeper than the limit of %d levels; flatten them", maxTOMLDepth))
	}
	var decoded map[string]any
	if _, err := toml.Decode(text, &decoded); err != nil {
		return nil, explainTOML(file, text, err)
	}
	return toNode(decoded, lines, Node{Place: problem.Place{File: file.String(), Line: 1}, Dir: file.Dir()})
}

func toNode(value any, lines *outlineNode, node Node) (*Node, error) {
	if lines == nil {
		lines = &outlineNode{}
	}
	if lines.line > 0 {
		node.Line = lines.line
	}
	switch v := value.(type) {
	case map[string]any:
		table := Table{}
		for key, entry := range v {
			child, err := toNode(entry, lines.keys[key], node)
			if err != nil {
				return nil, err
			}
			table[key] = child
		}
		return node.holding(table), nil
	case []map[string]any:
		return toList(v, lines, node)
	case []any:
		return toList(v, lines, node)
	case int64:
		return node.holding(int(v)), nil
	case float64:
		return node.holding(Number(v)), nil
	case bool, string:
		return node.holding(v), nil
	}
	return nil, node.Errorf("a date or time has no use here; put it in quotes if it is text")
}

func toList[T any](values []T, lines *outlineNode, node Node) (*Node, error) {
	list := make([]*Node, len(values))
	for i, value := range values {
		var elementLines *outlineNode
		if i < len(lines.elements) {
			elementLines = lines.elements[i]
		}
		var err error
		if list[i], err = toNode(value, elementLines, node); err != nil {
			return nil, err
		}
	}
	return node.holding(list), nil
}

// Number returns n as an int if it is whole, and otherwise as a float64.
func Number(n float64) any {
	if n == math.Trunc(n) && math.Abs(n) <= 1<<53 {
		return int(n)
	}
	return n
}

func explainTOML(file File, text string, err error) error {
	place, cause := problem.Place{File: file.String(), Line: 1}, err.Error()
	mend := `write each entry as key = value, with text in "quotes"`
	var parseErr toml.ParseError
	if errors.As(err, &parseErr) {
		place.Line, cause = max(1, parseErr.Position.Line), strings.TrimSuffix(parseErr.Message, ".")
	}
	var line string
	if lines := strings.Split(text, "\n"); place.Line <= len(lines) {
		line = lines[place.Line-1]
	}
	switch wide, hasWide := firstBareWide(line); {
	case strings.Contains(cause, "'unit'"):
		mend = "head every unit with [[unit]], in double brackets"
	case strings.Contains(cause, "already"):
		mend = "remove one of the two, or add the missing [[unit]] if this begins another unit"
	case strings.Contains(cause, "escape"):
		mend = "write / instead of a backslash"
	case hasWide:
		cause = fmt.Sprintf("%q (U+%04X) cannot stand outside quotes", string(wide), wide)
		mend = `type numbers, signs, spaces and keys in half-width, and put other text in straight "quotes"`
	}
	return place.Errorf("%s; %s", cause, mend).Quote(text)
}

// firstBareWide finds a non-ASCII character that is neither quoted nor in a comment.
func firstBareWide(line string) (rune, bool) {
	var quote rune
	for _, r := range line {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '#':
			return 0, false
		case r > 127:
			return r, true
		}
	}
	return 0, false
}
