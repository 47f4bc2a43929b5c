// Package condition tests the conditions of a policy, and finds those under which an answer gains.
package condition

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/policy"
)

// Condition is a policy.Condition that is ready to be tested on one roster.
type Condition struct {
	policy.Condition
	// slots holds, for a field, its slot by the unit that is asked. word is Value as that slot would hold it.
	slots []int
	word  int32
}

// On makes the condition that the usual answer is a value or, given a name, that the question is about that value.
func On(about string, value fight.Value) Condition {
	if about == "" {
		return Condition{Condition: policy.Condition{Subject: policy.UsualAnswer, Value: value}}
	}
	return Condition{Condition: policy.Condition{Subject: policy.About, About: about, Value: value}}
}

// Holds tests the condition.
func (c *Condition) Holds(choice *stepcache.Choice, moment stepcache.Moment) bool {
	if c.slots != nil {
		return c.holdsFor(moment.Word(c.slots[choice.Unit]))
	}
	value := c.valueIn(choice)
	if !c.IsThreshold() {
		return (value == c.Value) == (c.Test == policy.Is)
	}
	switch number := value.(type) {
	case int:
		return (number > c.Value.(int)) == (c.Test == policy.Above)
	case float64:
		return (number > float64(c.Value.(int))) == (c.Test == policy.Above)
	}
	return false
}

// AllHold tests some conditions together.
func AllHold(conditions []Condition, choice *stepcache.Choice, moment stepcache.Moment) bool {
	for i := range conditions {
		if !conditions[i].Holds(choice, moment) {
			return false
		}
	}
	return true
}

func (c *Condition) holdsFor(word int32) bool {
	switch c.Test {
	case policy.Is:
		return word == c.word
	case policy.IsNot:
		return word != c.word
	case policy.AtMost:
		return word <= c.word
	}
	return word > c.word
}

// valueIn is for a condition that is not on a field.
func (c *Condition) valueIn(choice *stepcache.Choice) fight.Value {
	if c.Subject == policy.UsualAnswer {
		return choice.Options[choice.Usual]
	}
	return choice.About.Get(c.About)
}

// IsThreshold reports whether the condition compares the sizes of numbers.
func (c *Condition) IsThreshold() bool { return c.Test == policy.AtMost || c.Test == policy.Above }

// IsContext reports whether the condition is that the question is about one thing, or has one usual answer.
func (c *Condition) IsContext() bool { return c.slots == nil && c.Test == policy.Is }

// Shifted returns a threshold that is higher by an amount.
func (c *Condition) Shifted(amount int) Condition {
	shifted := *c
	shifted.Value = c.Value.(int) + amount
	shifted.word += int32(amount)
	return shifted
}

// Plain leaves out all that serves to test some conditions.
func Plain(conditions []Condition) (plain []policy.Condition) {
	for _, c := range conditions {
		plain = append(plain, c.Condition)
	}
	return plain
}

// Setting sums up what some choices were about. The zero value has seen none.
type Setting struct {
	seen          bool
	Circumstances []policy.Circumstance
}

// Add takes in one more choice.
func (s *Setting) Add(about fight.Args) {
	for i, known := range s.Circumstances {
		s.Circumstances[i].Varies = known.Varies || about.Get(known.Name) != known.Value
	}
	for _, arg := range about {
		if !slices.ContainsFunc(s.Circumstances, func(known policy.Circumstance) bool { return known.Name == arg.Name }) {
			s.Circumstances = append(s.Circumstances, policy.Circumstance{Arg: arg, Varies: s.seen})
		}
	}
	s.seen = true
}
