package dice

import "math"

// mostDraws is an upper bound on the dice that so many runs of f draw. It is passed with a chance of about 1e-20.
// It is 0 for a Form, whose dice are not known until it is rolled.
func mostDraws(f formula, runs int) float64 {
	switch f := f.(type) {
	case *sum:
		return f.expr.mostDraws(runs)
	case *Table:
		return f.Dice.mostDraws(runs)
	case tally:
		return float64(f.count * runs)
	case *countedPool:
		return f.mostDraws(runs, condition{})
	case *rerollPool:
		return f.mostDraws(runs, f.again)
	case *upperPool:
		return f.mostDraws(runs, f.again)
	}
	return 0
}

func (ps pools) mostDraws(runs int, again condition) (draws float64) {
	for _, p := range ps {
		draws += chainDraws(float64(p.count*runs), conditions{again}.chanceWithin(1, p.sides))
	}
	return draws
}

func (e *Expr) mostDraws(runs int) float64 {
	if e == nil {
		return 0
	}
	if e.op != rolled {
		return e.left.mostDraws(runs) + e.right.mostDraws(runs)
	}
	g := e.dice
	dice := float64(g.count * runs)
	draws := dice
	for _, m := range g.modifiers {
		switch m.name {
		case rerollOnce:
			draws += dice
		case reroll, compound:
			draws += chainDraws(dice, g.chanceOf(m.when))
		case explode:
			extra := chainDraws(dice, g.chanceOf(m.when))
			draws, dice = draws+extra, dice+extra
		}
	}
	if g.paired() {
		return 2 * draws
	}
	return draws
}

// chainDraws is Chernoff's bound on the draws that end so many chains, if each draw has the chance goesOn of another.
func chainDraws(chains, goesOn float64) float64 {
	const logOdds = 46
	if chains == 0 || goesOn == 0 {
		return chains
	}
	return (chains + logOdds + math.Sqrt(logOdds*(logOdds+2*chains))) / (1 - goesOn)
}

// chanceOf is the chance that the die meets cs.
func (d die) chanceOf(cs conditions) float64 {
	if !d.paired() {
		return cs.chanceWithin(d.span())
	}
	pairs := d.pairs()
	return float64(countOf(pairs, cs...)) / float64(len(pairs))
}
