package reroll

import (
	"math"
	"math/big"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// stepRoller rolls for a step, and has the merger measure each roll.
type stepRoller struct {
	*Merger
	tx *fight.Tx
}

// Roller returns what is to make the rolls of a step.
func (m *Merger) Roller(tx *fight.Tx) dice.Roller { return stepRoller{m, tx} }

func (s stepRoller) Roll(request dice.Request) (dice.Result, error) {
	if request.Check() != nil || request.Count == 0 {
		return s.tx.Roll(request)
	}
	count, sides := float64(request.Count), float64(request.Sides)
	bits := count * math.Log2(sides)
	switch request.Read {
	case dice.Hits:
		bits = math.Log2(count + 1)
	case dice.Sum:
		bits = math.Log2(count*(sides-1) + 1)
	}
	if err := s.widen(bits, request.Read == dice.Faces && request.Count > 1); err != nil {
		return dice.Result{}, err
	}
	if s.follower == nil {
		return s.tx.Roll(request)
	}
	roll, err := s.casesOfRoll(request)
	if err != nil {
		return dice.Result{}, err
	}
	place, err := s.tx.Pick(roll.cases)
	return roll.outcomes[place].Result, err
}

// rollCases has a case for each outcome.
type rollCases struct {
	cases    *dice.Cases
	outcomes []dice.Outcome
}

func (m *Merger) casesOfRoll(request dice.Request) (rollCases, error) {
	request.Label = ""
	if roll, known := m.requests[request]; known {
		return roll, nil
	}
	outcomes, err := request.Outcomes()
	if err != nil {
		return rollCases{}, errTooMuch
	}
	cases := &dice.Cases{OutOf: new(big.Int).Exp(big.NewInt(int64(request.Sides)), big.NewInt(int64(request.Count)), nil)}
	for _, outcome := range outcomes {
		ways := new(big.Int).Quo(cases.OutOf, outcome.P.Denom())
		cases.Ways = append(cases.Ways, ways.Mul(ways, outcome.P.Num()))
	}
	m.requests[request] = rollCases{cases, outcomes}
	return m.requests[request], nil
}

// totalCases is how a sum of dice can come out. It has no cases if that is too much to work out.
type totalCases struct {
	totals []int
	cases  *dice.Cases
}

// Total rolls a sum of dice. One that takes several rolls, as exploding dice do, is picked from its totals.
func (m *Merger) Total(tx *fight.Tx, sum *dice.Expr, label string) (int, error) {
	if sum.RollsOnce() {
		return sum.Roll(label, m.Roller(tx))
	}
	all, known := m.totals[sum.String()]
	if !known {
		var err error
		if all.totals, all.cases, err = sum.Cases(m.enumerator.Negligible()); err != nil {
			return 0, err
		}
		m.totals[sum.String()] = all
	}
	switch {
	case all.cases != nil:
		place, err := m.pick(tx, all.cases)
		return all.totals[place], err
	case m.follower != nil:
		return 0, errTooMuch
	}
	return sum.Roll(label, m.Roller(tx))
}

// Faces returns a list whose dice are rolled as Lua reads them, or a Go nil if they must all be rolled now. A loop over
// eight dice then has a few hundred states, where the dice have over a million ways to fall.
func (m *Merger) Faces(tx *fight.Tx, request dice.Request) lua.LValue {
	f := m.follower
	if f == nil || request.Count < 2 || request.Check() != nil || m.eager[request.Label] {
		return nil
	}
	list := &vm.LazyList{Kind: strconv.Itoa(request.Sides) + " " + request.Label, Known: make([]lua.LValue, request.Count)}
	f.lazyLabels = append(f.lazyLabels, request.Label)
	request.Count = 1
	latest, rolledAt := -1, 0
	list.Read = func(L *lua.LState, place int) lua.LValue {
		if list.Known[place] == nil {
			result, err := m.Roller(tx).Roll(request)
			m.vm.Must(L, err)
			list.Known[place], latest, rolledAt = vm.Number(result.Score), place, f.used
		} else if f.isTrial && (place != latest || rolledAt != f.used) {
			// Since then, this try may have come to stand for others that had another face here.
			m.vm.Raise(L, m.rollEagerly(request.Label))
		}
		return list.Known[place]
	}
	return m.vm.Lazy(list)
}

func (m *Merger) rollEagerly(labels ...string) error {
	for _, label := range labels {
		m.eager[label] = true
	}
	clear(m.known)
	return dice.ErrAgain
}
