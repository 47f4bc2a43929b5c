package dice

import (
	"math"
	"math/big"
	"slices"

	"sunaba/core/dice/internal/exact"
)

// Span returns bounds on the value of e, which are infinite for dice that explode, and its mean.
// The mean ignores division's rounding, and for dice with modifiers may be that of a fixed sample.
func (e *Expr) Span() (low, high, mean float64) { return e.span((*Expr).mean) }

func noMean(*Expr) float64 { return 0 }

// span asks meanOf for the mean of each part whose mean does not follow from those of its operands.
func (e *Expr) span(meanOf func(*Expr) float64) (low, high, mean float64) {
	if e.op == rolled {
		low, high = e.dice.bounds()
		return low, high, meanOf(e)
	}
	if !e.HasDice() {
		value, _ := e.Roll("", nil)
		return float64(value), float64(value), float64(value)
	}
	if e.function != "" {
		low, high, _ = e.left.span(noMean)
		return low, high, meanOf(e)
	}
	aLow, aHigh, aMean := e.left.span(meanOf)
	switch e.op {
	case brackets:
		return aLow, aHigh, aMean
	case negation:
		return -aHigh, -aLow, -aMean
	}
	bLow, bHigh, bMean := e.right.span(meanOf)
	switch e.op {
	case '+':
		return aLow + bLow, aHigh + bHigh, aMean + bMean
	case '-':
		return aLow - bHigh, aHigh - bLow, aMean - bMean
	case greater:
		return max(aLow, bLow), max(aHigh, bHigh), 0
	case lesser:
		return min(aLow, bLow), min(aHigh, bHigh), 0
	case '*':
		low, high = products(aLow, aHigh, bLow, bHigh)
		return low, high, aMean * bMean
	}
	if bLow <= 0 && bHigh >= 0 {
		// A divisor is never nearer to 0 than 1.
		low, high = products(aLow, aHigh, -1, 1)
		return low, high, aMean / math.Copysign(max(1, math.Abs(bMean)), bMean)
	}
	round := math.Floor
	if e.roundsUp() {
		round = math.Ceil
	} else if e.rounding == "R" {
		round = math.Round
	}
	low, high = corners(aLow, aHigh, bLow, bHigh, func(a, b float64) float64 { return round(a / b) })
	return low, high, aMean / bMean
}

func products(aLow, aHigh, bLow, bHigh float64) (low, high float64) {
	return corners(aLow, aHigh, bLow, bHigh, func(a, b float64) float64 { return a * b })
}

// corners bounds a monotone operator over two ranges. Where infinities leave it undefined, 0 stands in.
func corners(aLow, aHigh, bLow, bHigh float64, apply func(a, b float64) float64) (low, high float64) {
	values := []float64{apply(aLow, bLow), apply(aLow, bHigh), apply(aHigh, bLow), apply(aHigh, bHigh)}
	for i, value := range values {
		if math.IsNaN(value) {
			values[i] = 0
		}
	}
	return slices.Min(values), slices.Max(values)
}

func (g *diceGroup) bounds() (low, high float64) {
	least, greatest := g.span()
	low, high = float64(least), float64(greatest)
	fewest, most := float64(g.count), float64(g.count)
	for _, m := range g.modifiers {
		n := float64(m.count)
		switch m.name {
		case "KH", "KL":
			fewest, most = min(fewest, n), min(most, n)
		case "DH", "DL":
			fewest, most = max(0, fewest-n), max(0, most-n)
		case explode:
			most = math.Inf(1)
		case compound:
			low, high = products(low, high, 1, math.Inf(1))
		case countHits:
			low, high = 0, 1
		case cancelHits:
			low = -1
		}
	}
	return products(fewest, most, low, high)
}

// mean is that of a group of dice, or of MAX or MIN.
func (e *Expr) mean() float64 {
	if g := e.dice; g != nil && g.plain() {
		return float64(g.count) * float64(g.sides+1) / 2
	}
	if e.function != "" || e.dice.when(cancelHits) != nil {
		if mean, ok := e.exactMean(); ok {
			return mean
		}
	}
	const sampledDice = 10_000
	generator, total, rolls := NewGenerator(0), 0.0, 0
	for drawn := 0; drawn < sampledDice; rolls++ {
		v := &evaluation{roller: generator}
		// A roll that runs past the limit on dice has no total, and counts as 0.
		value, _ := v.eval(e, nil)
		total += float64(value)
		drawn += 1 + v.drawn
	}
	return total / float64(rolls)
}

// exactMean gives up where the distribution would take more than a few milliseconds.
func (e *Expr) exactMean() (mean float64, ok bool) {
	const work = 5e6
	calc := calculator{&exact.Calculator{Work: work, Memory: exactMemory, Negligible: cutInSteps}}
	totals := calc.expr(e)
	sum := new(big.Rat)
	for i, p := range calc.Chances(totals) {
		sum.Add(sum, new(big.Rat).Mul(p, big.NewRat(int64(totals.Totals()[i]), 1)))
	}
	mean, _ = sum.Float64()
	return mean, calc.Err() == nil
}
