package odds

import (
	"math/big"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// maxRollsInStep stops a step that rerolls without end, which has no last path.
const maxRollsInStep = 100

// odometer is a fight.Source that gives a step each path of outcomes in turn. The step is pure, so
// it asks for the same rolls again up to the wheel that was turned.
type odometer struct {
	known  map[dice.Request][]dice.Outcome
	wheels []wheel
	used   int
}

type wheel struct {
	outcomes []dice.Outcome
	at       int
}

func (o *odometer) Decide(q *fight.Question) (fight.Value, error) { return q.Advise() }

func (o *odometer) Roll(request dice.Request) (dice.Result, error) {
	if o.used == maxRollsInStep {
		return dice.Result{}, problem.Limitf("exact odds are limited to %d rolls in one step; "+
			"give the rerolls an end", maxRollsInStep)
	}
	if o.used == len(o.wheels) {
		if o.known[request] == nil {
			outcomes, err := request.Outcomes()
			if err != nil {
				return dice.Result{}, err
			}
			o.known[request] = outcomes
		}
		o.wheels = append(o.wheels, wheel{outcomes: o.known[request]})
	}
	w := o.wheels[o.used]
	o.used++
	return w.outcomes[w.at].Result, nil
}

// weigh returns p times the probability of the current path.
func (o *odometer) weigh(p *big.Rat) *big.Rat {
	for _, w := range o.wheels {
		p = new(big.Rat).Mul(p, w.outcomes[w.at].P)
	}
	return p
}

// advance moves to the next path. After the last it returns false, ready for another step.
func (o *odometer) advance() bool {
	o.used = 0
	for len(o.wheels) > 0 {
		last := &o.wheels[len(o.wheels)-1]
		if last.at++; last.at < len(last.outcomes) {
			return true
		}
		o.wheels = o.wheels[:len(o.wheels)-1]
	}
	return false
}
