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

// Roll evaluates e, asking roller for each term's dice under label, from left to right.
func (e *Expr) Roll(label string, roller Roller) (int, error) {
	return (&evaluation{label: label, roller: roller}).eval(e, nil)
}

// evaluation rolls the dice of one command and remembers them.
type evaluation struct {
	label  string
	roller Roller
	dice   []Die
	drawn  int
}

// eval returns the value of e. Unless working is nil, it adds to it a text such as "7[3,4]+1".
func (v *evaluation) eval(e *Expr, working *line) (int, error) {
	switch e.op {
	case literal:
		working.number(e.number, Plain)
		return e.number, nil
	case rolled:
		return v.rollGroup(e.dice, working)
	case brackets:
		working.add(e.function + "(")
		defer working.add(")")
		return v.eval(e.left, working)
	case negation:
		working.add("-")
		value, err := v.eval(e.left, working)
		if err != nil {
			return 0, err
		}
		return (&Expr{op: '-'}).apply(0, value)
	case greater, lesser:
		return v.pick(e, working)
	}
	left, err := v.eval(e.left, working)
	if err != nil {
		return 0, err
	}
	working.add(string(e.op))
	right, err := v.eval(e.right, working)
	if err != nil {
		return 0, err
	}
	working.add(e.rounding)
	return e.apply(left, right)
}

// Roll implements Roller. It holds the whole command to the limit on dice.
func (v *evaluation) Roll(request Request) (Result, error) {
	if err := request.Check(); err != nil {
		return Result{}, err
	}
	if v.drawn += request.Count; v.drawn > maxDice {
		return Result{}, errTooManyDice
	}
	if request.Count == 0 {
		return Result{}, nil
	}
	result, err := v.roller.Roll(request)
	for _, face := range result.Faces {
		v.dice = append(v.dice, Die{Sides: request.Sides, Value: face})
	}
	return result, err
}

func (v *evaluation) faces(count, sides int) ([]int, error) {
	result, err := v.Roll(Request{Label: v.label, Count: count, Sides: sides, Read: Faces})
	return result.Faces, err
}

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
