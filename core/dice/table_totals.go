package dice

import (
	"maps"
	"slices"

	"sunaba/core/problem"
)

const maxTotals = 1_000_000

var errTooManyTotals = problem.Say("these dice have too many totals for a table; use fewer, and none that explode",
	"このダイスは出目の種類が多すぎて、表には使えません。数を減らし、振り足しは外してください")

// totals lists in ascending order what e can come to. Dice with modifiers count as showing every
// number within their bounds.
func (e *Expr) totals() ([]int, error) {
	switch e.op {
	case literal:
		return []int{e.number}, nil
	case rolled:
		return e.dice.totals()
	}
	left, err := e.left.totals()
	switch {
	case err != nil || e.op == brackets:
		return left, err
	case e.op == negation:
		return minus.combine([]int{0}, left)
	}
	right, err := e.right.totals()
	if err != nil {
		return nil, err
	}
	return e.combine(left, right)
}

func (e *Expr) combine(left, right []int) ([]int, error) {
	if len(left)*len(right) > maxTotals {
		return nil, errTooManyTotals
	}
	found := map[int]bool{}
	for _, a := range left {
		for _, b := range right {
			value, err := e.apply(a, b)
			if err != nil {
				return nil, err
			}
			found[value] = true
		}
	}
	return slices.Sorted(maps.Keys(found)), nil
}

func (g *diceGroup) totals() ([]int, error) {
	low, high := g.bounds()
	if high-low >= maxTotals {
		return nil, errTooManyTotals
	}
	var totals []int
	for value := int(low); value <= int(high); value++ {
		if g.count != 1 || g.modifiers != nil || g.shows(value) {
			totals = append(totals, value)
		}
	}
	return totals, nil
}
