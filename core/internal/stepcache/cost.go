package stepcache

import "sunaba/core/fight"

// cost is a fight.Cost that stops growing just past its limits.
type cost struct {
	work, depth int32
}

// These are the limits that fight.Cost names.
const mostWork, mostDepth = 4_000_000, 150

var tooCostly = cost{work: mostWork + 1}

func costOf(c fight.Cost) cost {
	return cost{int32(min(c.Work, mostWork+1)), int32(min(c.Depth, mostDepth+1))}
}

func (c cost) fits() bool { return c.work <= mostWork && c.depth <= mostDepth }

// beside adds the cost of work that comes before or after.
func (c cost) beside(other cost) cost {
	return cost{min(c.work+other.work, mostWork+1), max(c.depth, other.depth)}
}

// around adds the cost of inner calls.
func (c cost) around(inner cost) cost {
	return cost{min(c.work+inner.work, mostWork+1), min(c.depth+inner.depth, mostDepth+1)}
}

func (c cost) times(n int32) cost {
	return cost{int32(min(int64(c.work)*int64(n), mostWork+1)), c.depth}
}
