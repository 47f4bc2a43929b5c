package search

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/odds/internal/condition"
	"sunaba/core/policy"
)

// rule is a policy.Rule that is ready to be followed. It is never changed.
type rule struct {
	topic
	when   []condition.Condition
	answer fight.Value
}

// topic is a question as it is put to one unit or, if unit is 0, to any of the side.
type topic struct {
	unit     fight.UnitID
	question string
}

func (t topic) covers(c *stepcache.Choice) bool {
	return (t.unit == 0 || t.unit == c.Unit) && t.question == c.Question
}

// placeOf returns the place of an answer among the options, or -1.
func placeOf(answer fight.Value, c *stepcache.Choice) int {
	relative, isRelative := answer.(policy.Relative)
	switch {
	case !isRelative:
		return slices.Index(c.Options, answer)
	case relative == policy.Usual:
		return c.Usual
	}
	if _, isNumber := c.Options[0].(int); !isNumber {
		return -1
	}
	greatest := 0
	for place, option := range c.Options {
		if option.(int) > c.Options[greatest].(int) {
			greatest = place
		}
	}
	return greatest
}

// choose returns -1 if the rule does not apply.
func (r *rule) choose(c *stepcache.Choice, moment stepcache.Moment) int {
	if !r.covers(c) || !condition.AllHold(r.when, c, moment) {
		return -1
	}
	return placeOf(r.answer, c)
}

func (r *rule) with(when []condition.Condition) *rule { return &rule{r.topic, when, r.answer} }

// idea is one rule, or two that are of use only together. A plan takes or leaves it as a whole.
type idea struct {
	rules []*rule
	// key is equal for ideas that read alike.
	key string
	// evidence is what the idea gained when it was taken.
	evidence tally
}

func newIdea(rules ...*rule) *idea {
	var key strings.Builder
	for _, r := range rules {
		fmt.Fprintf(&key, "%v %#v %#v;", r.topic, condition.Plain(r.when), r.answer)
	}
	return &idea{rules: rules, key: key.String()}
}

// plan is a way to play. A later idea comes before an earlier one, and the usual answer last.
type plan []*idea

// follow returns the rule that applies and its answer, or else nil and the usual answer.
func (p plan) follow(c *stepcache.Choice, moment stepcache.Moment) (*rule, int) {
	for _, idea := range slices.Backward(p) {
		for _, r := range idea.rules {
			if place := r.choose(c, moment); place >= 0 {
				return r, place
			}
		}
	}
	return nil, c.Usual
}

// Choose implements stepcache.Chooser.
func (p plan) Choose(c *stepcache.Choice, moment stepcache.Moment) int {
	_, place := p.follow(c, moment)
	return place
}

// change adds an idea, drops one, or puts one in the place of another.
type change struct {
	dropped, added *idea
}

// on returns the changed plan. It fails if the idea to drop is not there.
func (c change) on(p plan) (changed plan, ok bool) {
	if c.dropped == nil {
		return append(slices.Clip(p), c.added), true
	}
	at := slices.Index(p, c.dropped)
	switch {
	case at < 0:
		return p, false
	case c.added == nil:
		return slices.Concat(p[:at], p[at+1:]), true
	}
	return slices.Concat(p[:at], plan{c.added}, p[at+1:]), true
}

// rules lists those that the change adds, and then those that it drops.
func (c change) rules() (rules []*rule) {
	for _, idea := range []*idea{c.added, c.dropped} {
		if idea != nil {
			rules = append(rules, idea.rules...)
		}
	}
	return rules
}

func (c change) key() (key string) {
	if c.dropped != nil {
		key = c.dropped.key + " for "
	}
	if c.added != nil {
		key += c.added.key
	}
	return key
}
