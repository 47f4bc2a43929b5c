package ruleset

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"sunaba/core/problem"
)

const maxTOMLBytes = 1 << 20

// readTOML reads a file into nodes. The library's own decoding into structs is not used: it loses
// lines, and ignores or confuses some keys.
func readTOML(file File) (*Node, error) {
	if err := file.CheckSuffix(".toml"); err != nil {
		return nil, err
	}
	text, err := file.Read(maxTOMLBytes)
	if err != nil {
		return nil, err
	}
	return parseFile(file, text)
}

// parseFile reads text as if file held it.
func parseFile(file File, text string) (*Node, error) {
	root, fault := parseTOML(text, Node{Place: problem.Place{File: file.String(), Line: 1}, Dir: file.Dir()}, true)
	if fault != nil {
		fault.File = file.String()
		return nil, fault.Quote(text)
	}
	return root, nil
}

// parseTOML reads text into nodes that have the file and folder of top. If numbered, each node has its own line.
func parseTOML(text string, top Node, numbered bool) (*Node, *problem.Error) {
	text, fault := normalize(text)
	if fault != nil {
		return nil, fault
	}
	shape := outline(text)
	if shape.tooDeep > 0 {
		return nil, tooDeep(shape.tooDeep)
	}
	var decoded map[string]any
	if _, err := toml.Decode(text, &decoded); err != nil {
		return nil, explainTOML(err, shape.repeats)
	}
	if !numbered {
		shape.root = nil
	}
	return toNode(decoded, shape.root, top)
}

func tooDeep(line int) *problem.Error {
	return &problem.Error{Place: problem.Place{Line: line}, Err: problem.Limit(problem.Say(
		"values nest deeper than the limit of %d levels; flatten them", "値の入れ子が上限の%d段を超えています。浅くしてください", maxTOMLDepth))}
}

func toNode(value any, lines *outlineNode, node Node) (*Node, *problem.Error) {
	if lines == nil {
		lines = &outlineNode{}
	}
	if lines.line > 0 {
		node.Line = lines.line
	}
	switch v := value.(type) {
	case map[string]any:
		table := Table{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			child, err := toNode(v[key], lines.keys[key], node)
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
	return nil, node.Say("a date or time has no use here; put it in quotes if it is text",
		"日付や時刻は使えません。文字列なら引用符で囲んでください")
}

func toList[T any](values []T, lines *outlineNode, node Node) (*Node, *problem.Error) {
	list := make([]*Node, len(values))
	for i, value := range values {
		var elementLines *outlineNode
		if i < len(lines.elements) {
			elementLines = lines.elements[i]
		}
		var err *problem.Error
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

var errBackslash = problem.Say("a backslash (\\ or ¥) in quotes was read as an escape; write / instead of a backslash",
	"引用符の中の \\（¥）はエスケープとして読まれます。代わりに / を書いてください")

// explainTOML words an error of the library. repeats is as in outliner.
func explainTOML(err error, repeats map[int]int) *problem.Error {
	place, cause := problem.Place{Line: 1}, err.Error()
	var parseErr toml.ParseError
	if errors.As(err, &parseErr) {
		place.Line, cause = max(1, parseErr.Position.Line), strings.TrimSuffix(parseErr.Message, ".")
	}
	says := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(cause, part) })
	}
	switch {
	case says("'unit'"):
		return place.Say("unit is given both as a list and as one value; head every unit with [[unit]], in double brackets",
			"unit の書き方が揃っていません。どのユニットも、二重の角かっこの [[unit]] で始めてください")
	case says("already") && repeats[place.Line] > 0:
		return place.Say("this key is already given on line %d; remove one of the two, or add the missing [[unit]] if this begins another unit",
			"この項目は%d行目にもあります。どちらかを消すか、別のユニットならその前に [[unit]] を足してください", repeats[place.Line])
	case says("escape", "hexadecimal digits after", "Escaped character"):
		return &problem.Error{Place: place, Err: errBackslash}
	case says("out of range"):
		return place.Say("the number is too large; make it smaller", "数値が大きすぎます。小さくしてください")
	case says("leading zero"):
		return place.Say("a number cannot begin with 0; remove the 0", "数値の先頭に 0 は付けられません。0 を消してください")
	case says("expected a comma"):
		return place.Say("a comma or a closing bracket is missing; put commas between entries, and end [ with ] and { with }",
			"カンマか閉じかっこが足りません。項目はカンマで区切り、[ は ] で、{ は } で閉じてください")
	case says("expected value"):
		return place.Say("a value is missing; write one after the =, or remove the entry", "値がありません。= の後に書くか、項目ごと消してください")
	case says("top-level item to end"):
		return place.Say("something follows the value; write a number without commas, a list in [brackets], and # before a comment",
			"値の後に余分なものがあります。数値はカンマなしで、リストは [ ] で囲んで書き、コメントの前には # を付けてください")
	}
	return place.Say(`%s; write each entry as key = value, with text in "quotes"`,
		`この行が読めません（%s）。「項目 = 値」の形で書き、文字列は "…" で囲んでください`, cause)
}
