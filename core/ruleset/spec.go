package ruleset

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// Kind is what a Spec accepts.
type Kind string

// The kinds of value on a sheet or in an option.
const (
	Integer  Kind = "integer"
	Fraction Kind = "number"
	Boolean  Kind = "boolean"
	Enum     Kind = "enum"
	// Text also takes a whole number, as its digits.
	Text Kind = "text"
	// Dice is a sum such as "2d6+1", or a whole number. It is kept as text.
	Dice Kind = "dice"
)

// Spec describes a typed, bounded constant.
type Spec struct {
	Kind Kind
	// Min and Max bound a number. Nil is no bound.
	Min, Max *float64
	// Values lists the words of an Enum.
	Values []string
	// Index makes the constant a table with these keys, any of which may be left out.
	Index []string
	// List makes the constant a list.
	List bool
}

// Check returns the value of node, or an error that calls it name. A table comes back as a
// map[string]any, and a list as a []any. Case and width do not matter, nor quotes around a number or a truth.
func (s Spec) Check(name string, node *Node) (any, error) {
	switch {
	case s.Index != nil:
		return s.checkTable(name, node)
	case s.List:
		return s.checkList(name, node)
	}
	switch v := node.Value.(type) {
	case int:
		if s.Kind == Dice || s.Kind == Text {
			return strconv.Itoa(v), nil
		}
		if (s.Kind == Integer || s.Kind == Fraction) && s.within(float64(v)) {
			return v, nil
		}
	case float64:
		if s.Kind == Fraction && s.within(v) {
			return v, nil
		}
	case bool:
		if s.Kind == Boolean {
			return v, nil
		}
	case string:
		return s.checkText(name, node, v)
	}
	return nil, node.Wrong(name, s)
}

func (s Spec) within(n float64) bool {
	return math.Abs(n) <= math.MaxInt32 && (s.Min == nil || n >= *s.Min) && (s.Max == nil || n <= *s.Max)
}

var decimal = regexp.MustCompile(`^[-+]?\d+(\.\d+)?$`)

func (s Spec) checkText(name string, node *Node, written string) (any, error) {
	switch s.Kind {
	case Text:
		return narrowFormula(written), nil
	case Integer, Fraction:
		digits := text.Formula(written)
		if n, err := strconv.ParseFloat(digits, 64); err == nil && decimal.MatchString(digits) {
			return s.Check(name, node.holding(Number(n)))
		}
	case Boolean:
		if truth, err := new(fight.Roster).Parse(fight.Type{Kind: fight.Boolean}, 0, written); err == nil {
			return truth, nil
		}
	case Enum:
		if word := text.Match(written, s.Values, nil); slices.Contains(s.Values, word) {
			return word, nil
		}
		return nil, node.Say("%s cannot be %q; %s", "%s は「%s」にできません。%s", term(name), written, enumAdvice{problem.Suggest(written, s.Values)})
	case Dice:
		formula := narrowFormula(written)
		expr, err := dice.ParseExpr(formula)
		if err == nil {
			// A trial roll finds what parses but cannot be rolled, such as "2d0".
			_, err = expr.Roll(name, dice.NewGenerator(0))
		}
		if err != nil {
			return nil, node.Say("%s: %w", "%s：%w", term(name), err)
		}
		return formula, nil
	}
	return nil, node.Wrong(name, s)
}

// narrowFormula gives a text in half width if that makes all of it ASCII, as it does for dice. Prose stays as
// it is, and so does a text with ÷, since rules may compare it with that spelling.
func narrowFormula(written string) string {
	narrowed := text.Formula(written)
	if isASCII(written) || !isASCII(narrowed) || strings.Contains(written, "÷") {
		return written
	}
	return narrowed
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

func (s Spec) checkTable(name string, node *Node) (any, error) {
	table, ok := node.Value.(Table)
	if !ok {
		return nil, node.Wrong(name, problem.Say("a table, such as { %s = ... }", "{ %s = … } のようなテーブル", term(s.Index[0])))
	}
	if err := table.Only(term(name), s.Index...); err != nil {
		return nil, err
	}
	s.Index = nil
	values := map[string]any{}
	for _, key := range table.Keys() {
		value, err := s.Check(name+"."+key, table[key])
		if err != nil {
			return nil, err
		}
		values[key] = value
	}
	return values, nil
}

func (s Spec) checkList(name string, node *Node) (any, error) {
	elements, err := node.List(name)
	if err != nil {
		return nil, err
	}
	s.List = false
	values := make([]any, len(elements))
	for i, element := range elements {
		if values[i], err = s.Check(entryOf+name, element); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// String says what one value of the spec must be.
func (s Spec) String() string { return s.In("en") }

// In implements problem.Wording.
func (s Spec) In(lang string) string { return s.wanted().In(lang) }

// Translated implements problem.Translatable.
func (s Spec) Translated(japanese problem.Glossary) problem.Wording {
	return enumAdvice{s.wanted()}.Translated(japanese)
}

// enumAdvice is a phrase whose terms are values. It asks a glossary for "=ID", since a key of the same id may have another word.
type enumAdvice struct{ problem.Wording }

func (a enumAdvice) Translated(japanese problem.Glossary) problem.Wording {
	asValue := func(id string) string { return japanese("=" + id) }
	return enumAdvice{problem.Say("%s", "%s", problem.Translated(a.Wording.(error), asValue))}
}

func (s Spec) wanted() *problem.Phrase {
	noun := problem.Say("a whole number", "整数")
	switch s.Kind {
	case Boolean:
		return problem.Say("true or false", `"はい" か "いいえ"`)
	case Text:
		return problem.Say("some text in quotes", "引用符で囲んだ文字列")
	case Enum:
		return problem.Say(`one of "%s"`, `"%s" のどれか`, problem.Terms(s.Values, `", "`))
	case Dice:
		return problem.Say(`dice in quotes, such as "2d6+1", or a whole number`, `"2d6+1" のようなダイスか整数`)
	case Fraction:
		noun = problem.Say("a number", "数値")
	}
	switch {
	case s.Min != nil && s.Max != nil:
		return problem.Say("%s from %v to %v", "%[2]vから%[3]vの%[1]s", noun, Number(*s.Min), Number(*s.Max))
	case s.Min != nil:
		return problem.Say("%s of at least %v", "%[2]v以上の%[1]s", noun, Number(*s.Min))
	case s.Max != nil:
		return problem.Say("%s of at most %v", "%[2]v以下の%[1]s", noun, Number(*s.Max))
	}
	return noun
}

func wholeNumber(name string, node *Node, low, high float64) (int, error) {
	value, err := Spec{Kind: Integer, Min: &low, Max: &high}.Check(name, node)
	n, _ := value.(int)
	return n, err
}

// Least returns the plainest value that the spec takes: the number nearest to 0, false, the first
// word, or an empty list. For text it is "".
func (s Spec) Least() any {
	switch {
	case s.List:
		return []any{}
	case s.Kind == Boolean:
		return false
	case s.Kind == Enum:
		return s.Values[0]
	case s.Kind == Text:
		return ""
	case s.Kind == Dice:
		return "0"
	}
	return s.Nearest(0)
}

// Nearest returns the number within the spec's bounds that is closest to n.
func (s Spec) Nearest(n float64) any {
	if s.Min != nil {
		n = max(n, *s.Min)
	}
	if s.Max != nil {
		n = min(n, *s.Max)
	}
	return Number(n)
}
