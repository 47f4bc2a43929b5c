package dice

import (
	"errors"
	"math/big"

	"sunaba/core/dice/internal/exact"
)

// Cases gives each of some things that exclude one another its chance, as its Ways out of OutOf. Whatever those leave
// of OutOf is cut off. It must not change once it has been used.
type Cases struct {
	Ways  []*big.Int
	OutOf *big.Int
}

// CutOff returns the chance that no case has.
func (c *Cases) CutOff() *big.Rat {
	left := new(big.Int).Set(c.OutOf)
	for _, ways := range c.Ways {
		left.Sub(left, ways)
	}
	return new(big.Rat).SetFrac(left, c.OutOf)
}

// IsRemote reports that a case has a chance of less than about 10⁻⁹. No one would meet a fault there in play, so such a fault
// is a reason to sample the rules and not to refuse them.
func (c *Cases) IsRemote(place int) bool {
	const bits = 30
	return c.OutOf.BitLen()-c.Ways[place].BitLen() > bits
}

// Enumerator runs some rules once for each way that their dice can fall. Where those ways are too many or have no end, the
// rules may work out the cases that they come to, and have one of those picked in place of the rolls.
type Enumerator interface {
	// Pick returns the place of the case that the present path takes. The same cases must come as the same pointer.
	Pick(*Cases) (int, error)
	// Negligible is the chance below which a path without end is to be cut off.
	Negligible() float64
	// ListsEvents reports that paths differ if their kinds of event do.
	ListsEvents() bool
	// Stopped reports that the user has given up.
	Stopped() bool
}

// ErrAgain makes an Enumerator begin again, because the rules will now pick where they rolled, or roll where they picked.
var ErrAgain = errors.New("the dice are to be gone through again")

// RollsOnce reports whether e asks for no more than one roll, which it reads for a sum or for hits.
func (e *Expr) RollsOnce() bool { return e.plainRolls() <= 1 }

// plainRolls counts any other roll as two.
func (e *Expr) plainRolls() int {
	switch {
	case e == nil:
		return 0
	case e.op != rolled:
		return e.left.plainRolls() + e.right.plainRolls()
	}
	if _, isPlain := e.dice.request(""); isPlain {
		return 1
	}
	return 2
}

// Cases returns the totals that e can have, and their chances. It returns no cases if those are too much to work out.
func (e *Expr) Cases(negligible float64) (totals []int, cases *Cases, err error) {
	draws := e.mostDraws(1)
	if draws > maxDice {
		return nil, nil, nil
	}
	calc := calculator{&exact.Calculator{Work: exactWork, Memory: exactMemory, Negligible: negligible / max(1, draws)}}
	all := calc.Trim(calc.expr(e), e.tails(), negligible)
	if errors.Is(calc.Err(), exact.ErrTooLarge) {
		return nil, nil, nil
	}
	ways, outOf := all.Ways()
	return all.Totals(), &Cases{ways, outOf}, calc.Err()
}
