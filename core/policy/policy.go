// Package policy describes ways to play as plain data: which answer a unit gives to a question, and when.
// core/odds finds them.
package policy

import "sunaba/core/fight"

// Rule gives an answer whenever all of its conditions hold and that answer is on offer. Pins come before any rule.
type Rule struct {
	// Unit is 0 for every unit of the side.
	Unit     fight.UnitID
	Question string
	When     []Condition
	// Answer is a value of the question's type, Most or Usual. An item stands for any item of its name.
	Answer fight.Value
	// Setting describes what the question was about where the rule was followed. It is only for wording the rule.
	Setting []Circumstance
}

// Relative is an answer that depends on what is on offer.
type Relative string

// Most is the greatest number on offer, and Usual the answer of the unit's ordinary tactics.
const (
	Most  Relative = "most"
	Usual Relative = "usual"
)

// Circumstance is one of the things that a question is about. If it Varies, Value is only an example.
type Circumstance struct {
	fight.Arg
	Varies bool
}

// Condition compares something with a value.
type Condition struct {
	Subject Subject
	// Field is set for a Field and an OwnField. The Unit of an OwnField is only an example.
	Field fight.Ref
	// About is set for an About.
	About string
	Test  Test
	Value fight.Value
}

// Subject is what a Condition looks at.
type Subject int

// The subjects.
const (
	// UsualAnswer is the answer of the unit's ordinary tactics.
	UsualAnswer Subject = iota
	// About is one of the things that the question is about.
	About
	// OwnField is a field of the unit that is asked.
	OwnField
	// Field is a field of a given unit, or of the fight.
	Field
)

// Test is how a Condition compares.
type Test int

// The tests. AtMost and Above hold only for a number.
const (
	Is Test = iota
	IsNot
	AtMost
	Above
)
