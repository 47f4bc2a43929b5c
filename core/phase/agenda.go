// Package phase holds a game's schedule, its turn order and the agenda of steps still to run.
package phase

import (
	"iter"
	"slices"
)

// Agenda is an immutable list of steps, the next one first. The zero value is empty.
type Agenda[Step any] struct {
	top *link[Step]
}

type link[Step any] struct {
	step   Step
	rest   *link[Step]
	length int
}

// Len returns the number of steps.
func (a Agenda[Step]) Len() int {
	if a.top == nil {
		return 0
	}
	return a.top.length
}

// Push returns an agenda that runs steps in the order given, before those of a.
func (a Agenda[Step]) Push(steps ...Step) Agenda[Step] {
	for _, step := range slices.Backward(steps) {
		a.top = &link[Step]{step, a.top, a.Len() + 1}
	}
	return a
}

// Pop returns the next step and the agenda after it. An empty agenda gives the zero Step.
func (a Agenda[Step]) Pop() (next Step, rest Agenda[Step]) {
	if a.top == nil {
		return next, a
	}
	return a.top.step, Agenda[Step]{a.top.rest}
}

// All yields the steps in the order that they will run.
func (a Agenda[Step]) All() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for at := a.top; at != nil; at = at.rest {
			if !yield(at.step) {
				return
			}
		}
	}
}
