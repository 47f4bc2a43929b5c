package dice

import (
	"slices"

	"sunaba/core/dice/internal/exact"
	"sunaba/core/problem"
)

// Work is in nanoseconds on a nominal core.
const (
	sampleWork   = 1.5e9
	plainDieWork = 25
)

// trialCounts are the sizes that a sample may have. A sample grows to the next size if its work so far says that this fits sampleWork.
var trialCounts = []int{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000}

// sampler is a Roller that rolls a formula, and estimates the work that it has done.
type sampler struct {
	generator *Generator
	// dice is room for the dice of any trial.
	dice []Die
	// once rolls one run, without the working where that can be left out.
	once func(*evaluation) (ending, error)
	// The work of each run, of each request and of each die.
	runWork, rollWork, dieWork float64
	work                       float64
}

func newSampler(f formula, seed uint64) *sampler {
	s := &sampler{generator: NewGenerator(seed), dice: make([]Die, 0, maxDice), runWork: 3000, rollWork: 400, dieWork: 300}
	s.once = func(v *evaluation) (ending, error) {
		var report Report
		err := f.roll(v, &report)
		return ending{total: report.Total}, err
	}
	const poolWork = 400
	switch f := f.(type) {
	case *sum:
		s.evaluate(f.expr)
	case *Table:
		s.evaluate(f.Dice)
	case tally:
		s.runWork += float64(f.sides * poolWork)
		s.dieWork += float64(10 * f.sides)
	case interface{ poolCount() int }:
		s.runWork += float64(f.poolCount() * poolWork)
	case filledForm:
		s.once, s.runWork, s.rollWork = f.end, formRunWork, formRollWork
		s.dieWork = plainDieWork
	}
	return s
}

func (s *sampler) evaluate(e *Expr) {
	s.once = func(v *evaluation) (ending, error) {
		total, err := v.eval(e, nil)
		return ending{total: total}, err
	}
	s.runWork, s.dieWork = 0, 0
	s.price(e)
}

// price adds the work of evaluating e. Every die is taken to cost as much as the most costly one.
func (s *sampler) price(e *Expr) {
	const partWork, landedDieWork, modifierWork, sortWork = 100, 200, 35, 400
	if e == nil {
		return
	}
	s.runWork += partWork
	if g := e.dice; g != nil {
		dieWork := plainDieWork
		if _, simple := g.request(""); !simple {
			dieWork = landedDieWork + modifierWork*len(g.modifiers)
		}
		if slices.ContainsFunc(g.modifiers, modifier.filters) {
			dieWork += sortWork
		}
		s.runWork += float64(partWork * len(g.modifiers))
		s.dieWork = max(s.dieWork, float64(dieWork))
	}
	s.price(e.left)
	s.price(e.right)
}

func (s *sampler) Roll(request Request) (Result, error) {
	s.work += s.rollWork + s.dieWork*float64(request.Count)
	return s.generator.Roll(request)
}

// trial rolls the runs of one command, and returns the first and the total of all.
func (s *sampler) trial(runs int) (first ending, total int, err error) {
	v := &evaluation{roller: s, dice: s.dice}
	for run := range runs {
		s.work += s.runWork
		end, err := s.once(v)
		if err == nil {
			total, err = plus.apply(total, end.total)
		}
		if err != nil {
			return ending{}, 0, err
		}
		if run == 0 {
			first = end
		}
	}
	return first, total, nil
}

func (c *Command) sampledOdds(seed uint64, interrupted func() bool) (Odds, error) {
	s, trials := newSampler(c.formula, seed), 0
	var seen endings
	byEnding, byTotal := map[int]int{}, map[int]int{}
	for _, goal := range trialCounts {
		if s.work*float64(goal) > sampleWork*float64(trials) {
			break
		}
		for ; trials < goal; trials++ {
			if interrupted != nil && interrupted() {
				return Odds{}, problem.ErrInterrupted
			}
			first, total, err := s.trial(max(1, c.repeats))
			if err != nil {
				return Odds{}, err
			}
			byEnding[seen.place(first)]++
			byTotal[total]++
		}
	}
	calc := calculator{exact.Unlimited()}
	odds, err := calc.odds(c.formula, calc.runOf(seen.list, exact.Counted(byEnding)), exact.Counted(byTotal))
	odds.Trials = trials
	return odds, err
}
