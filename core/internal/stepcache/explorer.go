package stepcache

import (
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/odometer"
	"sunaba/core/problem"
)

const (
	// mostRolls stops a step that rerolls without end, which has no last path.
	mostRolls = 50
	// mostPaths is the most paths that one step may have from one state.
	mostPaths = 100_000
)

// RollOutcome is one way that a roll can come out.
type RollOutcome struct {
	dice.Outcome
	// Float is P as a float.
	Float float64
	value int32
}

// Explorer goes down every path of a step. Its trees leave out no slot, so any state will do.
type Explorer struct {
	Numbering
	fight fight.Fight
	store *store
	stop  func() bool
	// runs counts the times that it has run a step in the rules.
	runs, mostRuns int
	// step is the one whose paths it is going down.
	step Step

	known    map[dice.Request][]RollOutcome
	odometer odometer.Odometer
	path     []*RollOutcome
	// ways is the number of paths if all of them make the same rolls as this one.
	ways int
}

// NewExplorer takes a fight, the steps to begin with, and a budget. When stop returns true, it gives up
// with problem.ErrInterrupted.
func NewExplorer(f fight.Fight, agenda []fight.Step, runs, bytes int, stop func() bool) *Explorer {
	e := &Explorer{fight: f, stop: stop, mostRuns: runs, known: map[dice.Request][]RollOutcome{}}
	opening := f.Pack().Slots
	e.store = newStore(opening, agenda, slices.Repeat([]bool{true}, len(opening)), &e.Numbering, bytes)
	return e
}

// Agenda returns the steps to begin with, as a stack.
func (e *Explorer) Agenda() []Step { return e.store.agenda }

// Name returns the name of a step.
func (e *Explorer) Name(step Step) string { return e.store.step(step).Name }

// Paths calls visit for each path of a step, with the rolls that lead down it. It calls read for each slot that
// is read, even on a path that fails. Neither function may call Paths.
func (e *Explorer) Paths(step Step, slots []int32, read func(slot int32), visit func([]*RollOutcome, Leaf)) error {
	e.odometer = odometer.Odometer{}
	e.step = step
	for range mostPaths {
		leaf, err := e.walk(slots, read)
		if leaf == nil && err == nil {
			if err = e.learn(slots, read); err == nil {
				leaf, err = e.walk(slots, read)
			}
		}
		if err != nil {
			return err
		}
		visit(e.path, leaf)
		if !e.odometer.Advance() {
			return nil
		}
	}
	return e.tooManyWays()
}

func (e *Explorer) tooManyWays() error {
	return TooLarge(problem.Say("the dice of the step %q can fall in too many ways, as when a rule rerolls without end or reads the faces of many dice",
		"処理「%s」の出目の組み合わせが多すぎます（際限のない振り足しや、多数のダイスの目を1つずつ調べるルールが原因です）", e.Name(e.step)))
}

func (e *Explorer) rewind() {
	e.odometer.Rewind()
	e.path, e.ways = e.path[:0], 1
}

// walk returns nil if the current path has not been seen.
func (e *Explorer) walk(slots []int32, read func(slot int32)) (Leaf, error) {
	e.rewind()
	words := *e.store.words.Load()
	for at := words[e.step]; at != 0; {
		switch slot := words[at]; {
		case slot == leafNode:
			return words[at:], nil
		case slot == rollNode:
			if _, err := e.Roll(requestAt(words[at:])); err != nil {
				return nil, err
			}
			at = words[at+rollNext]
		case int(slot) == len(slots):
			at = follow(words, at, e.path[len(e.path)-1].value)
		default:
			read(slot)
			at = follow(words, at, slots[slot])
		}
	}
	return nil, nil
}

func (e *Explorer) learn(slots []int32, read func(slot int32)) error {
	if e.stop() {
		return problem.ErrInterrupted
	}
	e.runs++
	if e.runs > e.mostRuns {
		return OverBudget(problem.Say("its rules meet more than %d different situations", "ルールが出会う状況が %d 通りを超えます", e.mostRuns))
	}
	e.rewind()
	inputs, err := e.store.learn(&e.fight, e.step, slots, e)
	if errors.Is(err, ErrFull) {
		return TooLarge(problem.Say("what its steps can do fills the room that there is for that", "各処理の結果が多すぎて、記憶しきれません"))
	}
	if errors.Is(err, ErrUnfit) {
		return e.tooManyWays()
	}
	for _, in := range inputs {
		if in.roll == nil {
			read(in.slot)
		}
	}
	return err
}

// Roll implements dice.Roller with the current path.
func (e *Explorer) Roll(request dice.Request) (dice.Result, error) {
	request.Label = ""
	if e.known[request] == nil {
		outcomes, err := request.Outcomes()
		if err != nil {
			return dice.Result{}, e.tooManyWays()
		}
		for _, exact := range outcomes {
			outcome := RollOutcome{Outcome: exact}
			outcome.Float, _ = exact.P.Float64()
			outcome.value, _ = valueOf(request, exact.Result)
			e.known[request] = append(e.known[request], outcome)
		}
	}
	choices := e.known[request]
	e.ways *= len(choices)
	if len(e.path) == mostRolls || e.ways > 10*mostPaths {
		return dice.Result{}, e.tooManyWays()
	}
	e.path = append(e.path, &choices[e.odometer.Choose(len(choices))])
	return e.path[len(e.path)-1].Result, nil
}

// Key packs lists of words into a key for a map. It does not mark where one list ends.
func Key(lists ...[]int32) string {
	var key []byte
	for _, word := range slices.Concat(lists...) {
		key = binary.AppendVarint(key, int64(word))
	}
	return string(key)
}

// Weigh returns p times the probability of a path.
func Weigh(p *big.Rat, path []*RollOutcome) *big.Rat {
	for _, outcome := range path {
		p = new(big.Rat).Mul(p, outcome.P)
	}
	return p
}
