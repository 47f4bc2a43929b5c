package fight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// Value is a plain value: nil, bool, int, float64 (for a fraction only), string, UnitID or ItemID.
// The fields of an event may also hold a []Value, a Sum or a Text.
type Value = any

// UnitID is a unit's place in the roster, from 1. Zero is no unit.
type UnitID int

// ItemID is an item's place among those that its owner carries, from 1.
type ItemID struct {
	Owner UnitID
	Index int
}

// Arg is a named value.
type Arg struct {
	Name  string
	Value Value
}

// Args are the arguments of a step or the fields of an event.
type Args []Arg

// Get returns the named value, or nil.
func (args Args) Get(name string) Value {
	for _, arg := range args {
		if arg.Name == name {
			return arg.Value
		}
	}
	return nil
}

// Text is a phrase by language, "en" or "ja".
type Text map[string]string

// In returns the phrase in lang, or else in the language that it has.
func (t Text) In(lang string) string {
	for _, choice := range []string{lang, "en", "ja"} {
		if phrase, ok := t[choice]; ok {
			return phrase
		}
	}
	return ""
}

// Modifier is one named part of a Sum.
type Modifier struct {
	Name  string
	Value int
	// Origin is nil unless causes are being recorded.
	Origin *Origin
}

// Sum is a number that can show its parts. The first is the base.
type Sum []Modifier

// Total adds up the parts.
func (s Sum) Total() int {
	total := 0
	for _, part := range s {
		total += part.Value
	}
	return total
}

// Kind is what a field or an answer holds.
type Kind string

// The kinds of field and answer.
const (
	Integer  Kind = "integer"
	Boolean  Kind = "boolean"
	Enum     Kind = "enum"
	UnitKind Kind = "unit"
	ItemKind Kind = "item"
)

// Type is a Kind with its details.
type Type struct {
	Kind Kind
	// Values lists the words of an Enum.
	Values []string
	// Of is the kind of item that an ItemKind takes; empty takes any.
	Of string
}

// String says what the type takes, for error messages.
func (t Type) String() string { return t.In("en") }

// In implements problem.Wording.
func (t Type) In(lang string) string {
	if lang == "ja" {
		return map[Kind]string{
			Integer: "整数", Boolean: "はい・いいえ", Enum: strings.Join(t.Values, "・") + " のどれか", UnitKind: "ユニット", ItemKind: "所持品",
		}[t.Kind]
	}
	switch t.Kind {
	case Integer:
		return "a whole number"
	case Boolean:
		return "true or false"
	case Enum:
		return "one of " + strings.Join(t.Values, ", ")
	case ItemKind:
		return "one of the unit's " + t.noun() + "s"
	}
	return "a unit"
}

// Translated implements problem.Translatable.
func (t Type) Translated(japanese problem.Glossary) problem.Wording {
	english := t.In("en")
	t.Values = slices.Clone(t.Values)
	for i, value := range t.Values {
		t.Values[i] = cmp.Or(japanese(value), value)
	}
	return Text{"en": english, "ja": t.In("ja")}
}

func (t Type) noun() string { return cmp.Or(t.Of, string(t.Kind)) }

func show(value Value) string {
	switch v := value.(type) {
	case nil:
		return "nil"
	case string:
		return fmt.Sprintf("%q", v)
	case UnitID:
		return "a unit"
	case ItemID:
		return "an item"
	}
	return fmt.Sprint(value)
}
