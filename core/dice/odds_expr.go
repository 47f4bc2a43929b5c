package dice

import (
	"math"

	"sunaba/core/dice/internal/exact"
)

func (c calculator) expr(e *Expr) exact.Dist {
	return c.Scope(func() exact.Dist {
		switch {
		case e.op == literal || c.Err() != nil:
			return exact.Certain(e.number)
		case e.op == rolled:
			return c.group(e.dice)
		case e.op == brackets:
			return c.expr(e.left)
		case e.op == negation:
			return c.operate(minus, exact.Certain(0), c.expr(e.left))
		}
		return c.operate(e, c.expr(e.left), c.expr(e.right))
	})
}

// operate applies the binary operator of e.
func (c calculator) operate(e *Expr, left, right exact.Dist) exact.Dist {
	switch {
	case e.op == '+':
		c.checkEnds(e, left, right)
		return c.Add(left, right)
	case e.op == '-' && right.Between(math.MinInt, math.MinInt).Empty():
		c.checkEnds(e, left, right)
		return c.Add(left, c.Negate(right))
	case e.op == '/' && !right.Between(0, 0).Empty():
		c.Fail(errDivideByZero)
	case e.op == greater || e.op == lesser:
		return c.Extreme(left, right, e.op == greater)
	case e.op == '*':
		c.checkEnds(e, left, right)
	}
	return c.Combine(left, right, e.apply)
}

// checkEnds fails as a roll does if the operator of e overflows at the least or greatest operands.
func (c calculator) checkEnds(e *Expr, left, right exact.Dist) {
	if left.Empty() || right.Empty() {
		return
	}
	ends := func(totals []int) []int { return []int{totals[0], totals[len(totals)-1]} }
	_, err := e.combine(ends(left.Totals()), ends(right.Totals()))
	c.Fail(err)
}

func tailsOf(low, high float64) exact.Tails {
	return exact.Tails{Low: math.IsInf(low, -1), High: math.IsInf(high, 1)}
}

func (e *Expr) tails() exact.Tails {
	low, high, _ := e.span(noMean)
	return tailsOf(low, high)
}
