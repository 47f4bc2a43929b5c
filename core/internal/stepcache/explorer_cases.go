package stepcache

import (
	"math/big"
	"slices"

	"sunaba/core/dice"
)

// picking is the part of an explorer that lets rules pick among dice.Cases.
type picking struct {
	// KeepsEvents may be set before the first path. Without it, a leaf may stand for others with different events.
	KeepsEvents bool
	negligible  float64
	// bytes is the room of a store.
	bytes int
	// cases holds the outcomes of each dice.Cases, by its number.
	cases   [][]RollOutcome
	numbers map[*dice.Cases]int32
	// outdated is set by dice.ErrAgain.
	outdated bool
}

// BeginsAgain reports that the rules now branch in another way, so that the caller must drop its steps and all that
// it has found, and begin again.
func (e *Explorer) BeginsAgain() bool {
	if !e.outdated {
		return false
	}
	e.forgetSteps()
	return true
}

func (e *Explorer) forgetSteps() {
	e.outdated, e.runs, e.calls = false, 0, 0
	e.cutting = cutting{waiting: map[string]Step{}}
	e.walker.use(newStore(e.bytes))
}

// Enumerator is for fight.Tx. It is nil unless the walker is an explorer's.
func (r *recorder) Enumerator() dice.Enumerator {
	if e, explores := r.rolls.(*Explorer); explores {
		return enumerator{e}
	}
	return nil
}

// enumerator implements dice.Enumerator.
type enumerator struct{ *Explorer }

func (e enumerator) Negligible() float64 { return e.negligible }

func (e enumerator) ListsEvents() bool { return e.KeepsEvents }

func (e enumerator) Stopped() bool { return e.stop() }

func (e enumerator) Pick(cases *dice.Cases) (int, error) {
	node := &[rollWords]int32{0: rollNode, rollCount: e.numberOf(cases), rollReading: readsCases}
	place, err := e.pickAt(node)
	e.walker.note(logEntry{input: input{roll: node, slot: e.walker.spare, value: place}})
	return int(place), err
}

func (e *Explorer) pickAt(node *[rollWords]int32) (int32, error) {
	outcome, err := e.branch(e.cases[node[rollCount]], readsCases, node[rollCount])
	return outcome.value, err
}

func (p *picking) numberOf(cases *dice.Cases) int32 {
	if number, known := p.numbers[cases]; known {
		return number
	}
	outcomes := make([]RollOutcome, len(cases.Ways))
	for place, ways := range cases.Ways {
		outcomes[place] = outcomeOf(new(big.Rat).SetFrac(ways, cases.OutOf))
		outcomes[place].value, outcomes[place].isRemote = int32(place), cases.IsRemote(place)
	}
	outcomes[0].isFirst = true
	if cutOff := cases.CutOff(); cutOff.Sign() > 0 {
		outcomes[0].cutOff = new(outcomeOf(cutOff))
	}
	p.numbers[cases] = int32(len(p.cases))
	p.cases = append(p.cases, outcomes)
	return p.numbers[cases]
}

func outcomeOf(p *big.Rat) RollOutcome {
	outcome := RollOutcome{Outcome: dice.Outcome{P: p}}
	outcome.Float, _ = p.Float64()
	return outcome
}

// visitCutOff visits what is cut off at each pick that the present path is the first to pass.
func (e *Explorer) visitCutOff(visit func([]*RollOutcome, Leaf)) {
	for at := len(e.path) - 1; at >= 0 && e.path[at].isFirst; at-- {
		if cutOff := e.path[at].cutOff; cutOff != nil {
			visit(append(slices.Clone(e.path[:at]), cutOff), nil)
		}
	}
}

// IsRemote reports that a path has picked a case of which dice.Cases.IsRemote says so.
func IsRemote(path []*RollOutcome) bool {
	return slices.ContainsFunc(path, func(outcome *RollOutcome) bool { return outcome.isRemote })
}
