package dice

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sunaba/core/problem"
)

// Shorthand reads a game's own way of writing dice, which may stand wherever dice do in a sum.
// It gets the rest of the line, from the start of some dice or from a bracket just before them. The text is in half
// width and lower case, with one spelling for each sign. It returns nil to leave those dice to plain notation.
type Shorthand func(text string) (*Expansion, error)

// Expansion is what a Shorthand made of the start of a text.
type Expansion struct {
	// Sum is the same dice in plain notation.
	Sum *Expr
	// Rest is the end of the text that was not read.
	Rest string
	// Note, if not nil, tells what the shorthand said besides its dice.
	Note problem.Wording
}

// shorthand reads dice as the last Shorthand that takes them does, or returns nil.
func (p *parser) shorthand() *Expr {
	if len(p.shorthands) == 0 || !p.atDice() {
		return nil
	}
	text := strings.ToLower(string(p.folded[p.at:]))
	for _, expand := range slices.Backward(p.shorthands) {
		expansion, err := expand(text)
		p.fail(err)
		if err != nil {
			return nil
		}
		if expansion == nil {
			continue
		}
		p.at = max(p.at, len(p.folded)-utf8.RuneCountInString(expansion.Rest))
		if expansion.Note != nil {
			// A copy of the parser that looks ahead must not share the list.
			p.notes = append(slices.Clip(p.notes), expansion.Note)
		}
		if expansion.Sum.op == rolled {
			return expansion.Sum
		}
		return &Expr{op: brackets, left: expansion.Sum, implied: true}
	}
	return nil
}

func (p parser) atDice() bool {
	p.take("(")
	for p.atDigit() {
		p.at++
	}
	return p.sees("D")
}
