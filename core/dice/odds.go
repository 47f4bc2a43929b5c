package dice

import (
	"errors"
	"math/big"

	"sunaba/core/dice/internal/exact"
	"sunaba/core/problem"
)

// Odds is how a Command can come out. For a repeated roll, Success and Outcomes describe one run.
type Odds struct {
	// Trials is 0 if the odds are exact. Otherwise it is the number of rolls sampled, and each P is a count over it.
	Trials int
	// Distribution is that of Report.Total, ascending and with no zero entries. It is nil for a choice.
	Distribution []TotalChance
	// Success is nil where the roll gives no verdict.
	Success *big.Rat
	// Outcomes holds a Form's outcomes from the lowest totals up, or a table's rows or a choice's items as listed.
	Outcomes []OutcomeChance
	// CutOff is the probability left out by cutting off endless dice, or nil. It and the chances in Distribution add up to exactly 1.
	CutOff *big.Rat
	// RollsUnder reports that a low total is what succeeds.
	RollsUnder bool
}

// TotalChance is the probability of one total.
type TotalChance struct {
	Total int
	P     *big.Rat
}

// OutcomeChance is the probability of one named result. ID is a Form's Details["outcome"], a row's range or an item.
type OutcomeChance struct {
	ID   string
	Text problem.Wording
	P    *big.Rat
}

const (
	// exactWork is in nanoseconds on a nominal core, and exactMemory in bytes.
	exactWork   = 1.5e9
	exactMemory = 125e6
	// Dice that explode are cut off. cutInSteps is the probability that may be lost while a roll is worked out, shared
	// among its dice. cutFromTail is then trimmed from each unbounded side of the result.
	cutInSteps  = 1e-19
	cutFromTail = 3e-19
)

// runOdds is how one run of a formula can come out.
type runOdds struct {
	totals exact.Dist
	tails  exact.Tails
	// byEnding is the distribution of places in endings. Only a Form needs them.
	endings  []ending
	byEnding exact.Dist
}

// Odds works out exact odds. If those would take too long, it samples rolls from seed.
// An error that the roll can give is returned. interrupted may be nil, and gives problem.ErrInterrupted.
func (c *Command) Odds(seed uint64, interrupted func() bool) (Odds, error) {
	if list, ok := c.formula.(*choice); ok {
		return Odds{Outcomes: list.chances()}, nil
	}
	odds, err := c.exactOdds(interrupted)
	if errors.Is(err, exact.ErrTooLarge) {
		return c.sampledOdds(seed, interrupted)
	}
	return odds, err
}

func (c *Command) exactOdds(interrupted func() bool) (Odds, error) {
	runs := max(1, c.repeats)
	draws := mostDraws(c.formula, runs)
	if draws > maxDice {
		// Only rolling tells whether the limit on dice stops this roll.
		return Odds{}, exact.ErrTooLarge
	}
	calc := calculator{&exact.Calculator{Work: exactWork, Memory: exactMemory, Negligible: cutInSteps / max(1, draws), Interrupted: interrupted}}
	run := calc.run(c.formula, runs)
	calc.checkEnds(&Expr{op: '*'}, run.totals, exact.Certain(runs))
	totals := calc.Trim(calc.Repeat(run.totals, runs, run.tails), run.tails, cutFromTail)
	if runs == 1 {
		run.totals = totals
	}
	return calc.odds(c.formula, run, totals)
}

// calculator works out the distributions of formulas.
type calculator struct {
	*exact.Calculator
}

func (c calculator) run(f formula, runs int) (run runOdds) {
	switch f := f.(type) {
	case *sum:
		return runOdds{totals: c.expr(f.expr), tails: f.expr.tails()}
	case *Table:
		return runOdds{totals: c.expr(f.Dice), tails: f.Dice.tails()}
	case calculation:
		run.totals = exact.Certain(f.value)
	case tally:
		run.totals = c.countedPool(&countedPool{pools: pools{f.pool}})
	case *countedPool:
		run.totals = c.countedPool(f)
	case *rerollPool:
		return c.rerollPool(f)
	case *upperPool:
		return c.upperPool(f)
	case filledForm:
		return c.form(f, runs)
	}
	return run
}

// odds turns distributions into fractions. totals is the distribution of all the runs together.
func (c calculator) odds(f formula, run runOdds, totals exact.Dist) (Odds, error) {
	var odds Odds
	if cut := new(big.Rat).Sub(big.NewRat(1, 1), c.Chance(totals)); cut.Sign() > 0 {
		odds.CutOff = cut
	}
	switch f := f.(type) {
	case *sum:
		odds.RollsUnder = f.test.op == "<" || f.test.op == "<="
		if f.judges() {
			odds.Success = c.Chance(c.hits(run.totals, f.test.holds).Between(1, 1))
			if odds.CutOff != nil {
				odds.Success = exact.Restore(odds.Success, odds.CutOff)
			}
		}
	case *Table:
		for _, row := range f.Rows {
			text := row.Text
			if text.In("en") == "" {
				text = problem.Say("(%s: empty)", "（%s：空欄）", row.Range)
			}
			odds.Outcomes = append(odds.Outcomes, OutcomeChance{row.String(), text, c.Chance(run.totals.Between(row.Low, row.High))})
		}
	case filledForm:
		odds.Success, odds.Outcomes = c.formSuccess(run), c.formOutcomes(f, run)
		odds.RollsUnder = rollsUnder(run.endings)
	}
	chances := c.Chances(totals)
	odds.Distribution = make([]TotalChance, len(chances))
	for i, p := range chances {
		odds.Distribution[i] = TotalChance{totals.Totals()[i], p}
	}
	if err := c.Err(); err != nil {
		return Odds{}, err
	}
	return odds, nil
}
