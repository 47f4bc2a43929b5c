package solver

import (
	"iter"
	"slices"
)

// components finds the strongly connected parts of a graph that is held whole, by Tarjan's algorithm. It keeps its memory between uses.
type components struct {
	// marks holds 0 for a node that is unvisited, -1 for one whose component is done, and otherwise its place on the stack from 1.
	marks, stack []int32
	// first is the place on the stack of the component that is being yielded.
	first int32
}

// inOrder yields each component after all those that it leads to.
func (c *components) inOrder(nodes int, edgesOf func(int32) []edge) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		c.marks = slices.Grow(c.marks[:0], nodes)[:nodes]
		clear(c.marks)
		stopped := false
		var visit func(node int32) (low int32)
		visit = func(node int32) (low int32) {
			place := int32(len(c.stack))
			c.stack = append(c.stack, node)
			c.marks[node], low = place+1, place
			for _, e := range edgesOf(node) {
				if mark := c.marks[e.to]; mark == 0 {
					low = min(low, visit(e.to))
				} else if mark > 0 {
					low = min(low, mark-1)
				}
			}
			if low == place {
				c.first = place
				stopped = stopped || !yield(c.stack[place:])
				for _, member := range c.stack[place:] {
					c.marks[member] = -1
				}
				c.stack = c.stack[:place]
			}
			return low
		}
		for node := int32(0); int(node) < nodes && !stopped; node++ {
			if c.marks[node] == 0 {
				visit(node)
			}
		}
	}
}

// placeInComponent is for a node that the component which is being yielded leads to.
func (c *components) placeInComponent(node int32) (place int32, isMember bool) {
	return c.marks[node] - 1 - c.first, c.marks[node] > 0
}
