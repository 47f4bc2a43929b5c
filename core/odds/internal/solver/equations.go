package solver

import (
	"cmp"
	"slices"

	"sunaba/core/internal/stepcache"
	"sunaba/core/problem"
)

const (
	// largestDense is the largest group that is solved by elimination. A larger one is iterated.
	largestDense = 400
	// tolerance is how much probability an iteration may leave unaccounted for, and mostWork how many
	// edges it may pass over to get there.
	tolerance = 1e-12
	mostWork  = 2_000_000_000
)

// equations says of each state of a group: its value is what is known, plus each edge's share of the
// value at its other end. Nothing is subtracted, so even a fight that seldom ends loses no precision.
type equations struct {
	known []float64
	// moves holds, for each state, the chance of not coming straight back to it.
	moves []float64

	// matrix holds the factors of a dense group.
	matrix []float64
	// A large group is iterated: sparse holds its edges, sorted by where they are from, and sweeps is how often.
	sparse []edge
	sweeps int
}

func zeroed(floats []float64, n int) []float64 {
	floats = slices.Grow(floats[:0], n)[:n]
	clear(floats)
	return floats
}

// prepare sets up the equations of a group that has a way out. Fill in known before each solve.
func (e *equations) prepare(group []openState, edges []edge) error {
	n := len(group)
	e.known, e.moves, e.sparse = zeroed(e.known, n), zeroed(e.moves, n), nil
	for i, m := range group {
		e.known[i] = m.leaves
	}
	if n > largestDense {
		return e.countSweeps(edges)
	}
	e.matrix = zeroed(e.matrix, n*n)
	for _, edge := range edges {
		e.matrix[int(edge.from)*n+int(edge.to)] += edge.p
	}
	for k := range n {
		pivot := e.matrix[k*n : (k+1)*n]
		e.moves[k] = e.known[k]
		for _, p := range pivot[k+1:] {
			e.moves[k] += p
		}
		for i := k + 1; i < n; i++ {
			if row := e.matrix[i*n : (i+1)*n]; row[k] != 0 {
				row[k] /= e.moves[k]
				e.known[i] += row[k] * e.known[k]
				for j := k + 1; j < n; j++ {
					row[j] += row[k] * pivot[j]
				}
			}
		}
	}
	return nil
}

// countSweeps iterates on the chance of ever leaving, which is 1, to learn how many sweeps are enough.
func (e *equations) countSweeps(edges []edge) error {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.from, a.from) })
	e.sparse = edges
	reached := make([]float64, len(e.known))
	for e.sweeps = 0; slices.Min(reached) < 1-tolerance; e.sweeps++ {
		e.sweep(reached)
		if e.sweeps*len(edges) > mostWork {
			return stepcache.TooLarge(problem.Say("it can wander among %d states for too long before it leaves them",
				"%d 個の状態の間を行き来する時間が長すぎます", len(reached)))
		}
	}
	return nil
}

// sweep is one Gauss-Seidel iteration. Every state of a group has an edge.
func (e *equations) sweep(values []float64) {
	for i := 0; i < len(e.sparse); {
		from := e.sparse[i].from
		value := e.known[from]
		for ; i < len(e.sparse) && e.sparse[i].from == from; i++ {
			value += e.sparse[i].p * values[e.sparse[i].to]
		}
		values[from] = value
	}
}

// solve returns the values, which last until the next call.
func (e *equations) solve() []float64 {
	n, values := len(e.known), e.known
	if !slices.ContainsFunc(values, func(value float64) bool { return value != 0 }) {
		return values
	}
	if e.sparse != nil {
		values = make([]float64, n)
		for range e.sweeps {
			e.sweep(values)
		}
		return values
	}
	for i := range n {
		for k, factor := range e.matrix[i*n : i*n+i] {
			values[i] += factor * values[k]
		}
	}
	for k := n - 1; k >= 0; k-- {
		for j := k + 1; j < n; j++ {
			values[k] += e.matrix[k*n+j] * values[j]
		}
		values[k] /= e.moves[k]
	}
	return values
}
