package dice

import (
	"math/big"
	"strconv"

	"sunaba/core/problem"
)

// Expr is parsed arithmetic over numbers and dice, such as "2d6+3". It is immutable.
type Expr struct {
	// op is one of the constants below, or a binary operator.
	op          rune
	number      int
	dice        *diceGroup
	left, right *Expr
	// rounding is the letter after a divisor, or "".
	rounding string
	// function is MAX or MIN before brackets that hold its arguments, or "".
	function string
	// implied marks brackets that were not typed, and that only keep the sum of a Shorthand together.
	implied bool
}

const (
	literal  = '#'
	rolled   = 'D'
	brackets = '('
	negation = '~'
	// greater and lesser are the binary operators that join the arguments of MAX and MIN.
	greater = '>'
	lesser  = '<'
)

var (
	// plus and minus are bare operators, for arithmetic that is checked for overflow.
	plus, minus = &Expr{op: '+'}, &Expr{op: '-'}

	errDivideByZero = problem.Say("cannot divide by 0; change the divisor", "0では割れません。割る数を変えてください")
	errTooLarge     = problem.Limit(problem.Say("the number is past the limit of 64 bits; use smaller numbers",
		"数値が上限の64ビットを超えています。小さくしてください"))
	errTooManyDice = problem.Limit(problem.Say("the roll draws more than the limit of %d dice; roll fewer",
		"振るダイスが上限の%d個を超えます。減らしてください", maxDice))
)

// String gives the canonical form.
func (e *Expr) String() string {
	switch e.op {
	case literal:
		return strconv.Itoa(e.number)
	case rolled:
		return e.dice.String()
	case brackets:
		return e.function + "(" + e.left.String() + ")"
	case negation:
		return "-" + e.left.String()
	case greater, lesser:
		return e.left.String() + "," + e.right.String()
	}
	return e.left.String() + string(e.op) + e.right.String() + e.rounding
}

// HasDice reports whether evaluating e rolls anything.
func (e *Expr) HasDice() bool {
	return e != nil && (e.op == rolled || e.left.HasDice() || e.right.HasDice())
}

func (e *Expr) roundsUp() bool { return e.rounding == "U" || e.rounding == "C" }

// apply works out the binary operator of e.
func (e *Expr) apply(left, right int) (int, error) {
	a, b := big.NewInt(int64(left)), big.NewInt(int64(right))
	switch e.op {
	case '+':
		a.Add(a, b)
	case '-':
		a.Sub(a, b)
	case '*':
		a.Mul(a, b)
	case greater:
		return max(left, right), nil
	case lesser:
		return min(left, right), nil
	default:
		if right == 0 {
			return 0, errDivideByZero
		}
		e.divide(a, b)
	}
	if !a.IsInt64() {
		return 0, errTooLarge
	}
	return int(a.Int64()), nil
}

// divide leaves the rounded quotient in a.
func (e *Expr) divide(a, b *big.Int) {
	// QuoRem rounds toward zero, and away is the step in the other direction.
	away, rest := int64(a.Sign()*b.Sign()), new(big.Int)
	a.QuoRem(a, b, rest)
	var roundsAway bool
	switch {
	case rest.Sign() == 0:
	case e.rounding == "R":
		roundsAway = rest.Lsh(rest, 1).CmpAbs(b) >= 0
	default:
		roundsAway = e.roundsUp() == (away > 0)
	}
	if roundsAway {
		a.Add(a, big.NewInt(away))
	}
}
