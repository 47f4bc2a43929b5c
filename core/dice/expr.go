package dice

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"sunaba/core/problem"
)

// Expr is parsed arithmetic over numbers and dice, such as "2d6+3". It is immutable.
type Expr struct {
	// op is '#' for a number, 'D' for dice, '(' for brackets, '~' for negation, or a binary operator.
	op          rune
	number      int
	left, right *Expr
}

func number(n int) *Expr { return &Expr{op: '#', number: n} }

// String gives the canonical form.
func (e *Expr) String() string {
	switch e.op {
	case '#':
		return strconv.Itoa(e.number)
	case '(':
		return "(" + e.left.String() + ")"
	case '~':
		return "-" + e.left.String()
	}
	return e.left.String() + string(e.op) + e.right.String()
}

// HasDice reports whether evaluating e rolls anything.
func (e *Expr) HasDice() bool {
	return e != nil && (e.op == 'D' || e.left.HasDice() || e.right.HasDice())
}

// Roll evaluates e, asking roller for each term's dice under label, from left to right.
func (e *Expr) Roll(label string, roller Roller) (int, error) {
	total, _, err := (&evaluation{label: label, roller: roller}).eval(e)
	return total, err
}

// Span returns the least and greatest values of e, and its mean. The mean ignores division's rounding.
func (e *Expr) Span() (low, high, mean float64) {
	if e.op == '#' {
		return float64(e.number), float64(e.number), float64(e.number)
	}
	aLow, aHigh, aMean := e.left.Span()
	switch e.op {
	case '(':
		return aLow, aHigh, aMean
	case '~':
		return -aHigh, -aLow, -aMean
	}
	bLow, bHigh, bMean := e.right.Span()
	apply := func(a, b float64) float64 { return a * b }
	switch e.op {
	case 'D':
		return aLow, aHigh * bHigh, aMean * (bMean + 1) / 2
	case '+':
		return aLow + bLow, aHigh + bHigh, aMean + bMean
	case '-':
		return aLow - bHigh, aHigh - bLow, aMean - bMean
	case '/':
		apply, mean = func(a, b float64) float64 { return math.Floor(a / b) }, aMean/bMean
	default:
		mean = aMean * bMean
	}
	w, x, y, z := apply(aLow, bLow), apply(aLow, bHigh), apply(aHigh, bLow), apply(aHigh, bHigh)
	if !e.HasDice() {
		mean = w
	}
	return min(w, x, y, z), max(w, x, y, z), mean
}

// evaluation rolls the dice of one command and remembers them.
type evaluation struct {
	label  string
	roller Roller
	dice   []Die
	drawn  int
}

// eval returns the value of e and its working, such as "7[3,4]+1".
func (v *evaluation) eval(e *Expr) (int, string, error) {
	if e.op == '#' {
		return e.number, e.String(), nil
	}
	left, leftText, err := v.eval(e.left)
	if err != nil {
		return 0, "", err
	}
	switch e.op {
	case '(':
		return left, "(" + leftText + ")", nil
	case '~':
		negated, err := calculate(0, '-', left)
		return negated, "-" + leftText, err
	}
	right, rightText, err := v.eval(e.right)
	if err != nil {
		return 0, "", err
	}
	if e.op == 'D' {
		result, err := v.roll(left, right, Sum)
		return result.Score, fmt.Sprintf("%d[%s]", result.Score, joinFaces(result.Faces)), err
	}
	value, err := calculate(left, e.op, right)
	return value, leftText + string(e.op) + rightText, err
}

func (v *evaluation) roll(count, sides int, read Reading) (Result, error) {
	request := Request{Label: v.label, Count: count, Sides: sides, Read: read}
	if err := request.Check(); err != nil {
		return Result{}, err
	}
	if v.drawn += count; v.drawn > maxDice {
		return Result{}, problem.Limitf("the roll draws more than the limit of %d dice; roll fewer", maxDice)
	}
	result, err := v.roller.Roll(request)
	for _, face := range result.Faces {
		v.dice = append(v.dice, Die{Sides: sides, Value: face})
	}
	return result, err
}

func calculate(left int, op rune, right int) (int, error) {
	a, b := big.NewInt(int64(left)), big.NewInt(int64(right))
	switch op {
	case '+':
		a.Add(a, b)
	case '-':
		a.Sub(a, b)
	case '*':
		a.Mul(a, b)
	default:
		if right == 0 {
			return 0, errors.New("cannot divide by 0; change the divisor")
		}
		// Div floors only when the divisor is positive.
		if right < 0 {
			a.Neg(a)
			b.Neg(b)
		}
		a.Div(a, b)
	}
	if !a.IsInt64() {
		return 0, problem.Limitf("the result is past the limit of 64 bits; use smaller numbers")
	}
	return int(a.Int64()), nil
}

func joinFaces(faces []int) string {
	texts := make([]string, len(faces))
	for i, face := range faces {
		texts[i] = strconv.Itoa(face)
	}
	return strings.Join(texts, ",")
}
