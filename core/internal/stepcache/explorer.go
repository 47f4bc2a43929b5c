package stepcache

import (
	"cmp"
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
	// mostRolls stops a step that rerolls without end and picks no dice.Cases, which has no last path.
	mostRolls = 50
	// mostPaths is the most paths that one step may have from one state.
	mostPaths = 100_000
	// callsPerRun is how many calls that run alone count as one run of a step.
	callsPerRun = 8
)

// RollOutcome is one way that a roll can come out.
type RollOutcome struct {
	dice.Outcome
	// Float is P as a float.
	Float float64
	value int32
	// isFirst marks the first outcome of its roll.
	isFirst  bool
	isRemote bool
	// cutOff is set on the first outcome of dice.Cases that leave some chance over.
	cutOff *RollOutcome
}

// Explorer goes down every path of a step. Any state will do.
type Explorer struct {
	Numbering
	walker walker
	stop   func() bool
	// runs counts the times that it has run a step in the rules, and calls the times that it has run a call alone.
	runs, calls, mostRuns int
	// step is the one whose paths it is going down.
	step Step
	cutting
	picking

	known    map[dice.Request][]RollOutcome
	odometer odometer.Odometer
	path     []*RollOutcome
	// ways is the number of paths if all of them make the same rolls as this one.
	ways int
}

// NewExplorer takes a fight, a budget, and the chance below which endless rerolls are cut off. When stop returns true,
// it gives up with problem.ErrInterrupted.
func NewExplorer(f fight.Fight, runs, bytes int, negligible float64, stop func() bool) *Explorer {
	e := &Explorer{stop: stop, mostRuns: runs, known: map[dice.Request][]RollOutcome{}}
	e.picking = picking{negligible: negligible, bytes: bytes, numbers: map[*dice.Cases]int32{}}
	e.walker = walker{numbering: &e.Numbering, fight: &f, rolls: e, beforeRun: e.countRun, state: newState(f.Pack().Slots, f.Roster().Len(), nil)}
	// The caller has to hear of every read.
	for slot := range e.walker.spare {
		e.walker.letVary(slot)
	}
	e.forgetSteps()
	return e
}

// Name returns the name of a step.
func (e *Explorer) Name(step Step) string { return e.walker.store.step(e.partOf(step).step).Name }

// Paths calls visit for each path of a step, with the rolls that lead down it. It calls read for each slot that
// is read, even on a path that fails. Those come in no fixed order, and may include some that did not matter. Neither function may call Paths.
// A path that is cut off has a nil Leaf.
func (e *Explorer) Paths(step Step, slots []int32, read func(slot int32), visit func([]*RollOutcome, Leaf)) error {
	if e.outdated {
		return dice.ErrAgain
	}
	e.begin(step, slots)
	for range mostPaths {
		e.rewind()
		leaf, err := e.walker.play(e.step)
		if err = cmp.Or(err, e.walker.listTrail(read, func(input) {})); err != nil {
			return e.explain(err)
		}
		if e.cut != 0 {
			leaf = queuing(e.cut)
		}
		visit(e.path, leaf)
		e.visitCutOff(visit)
		if !e.odometer.Advance() {
			return nil
		}
	}
	return e.tooManyWays()
}

// begin comes before the first path of a step.
func (e *Explorer) begin(step Step, slots []int32) {
	e.odometer = odometer.Odometer{}
	e.step, e.given = e.partOf(step).step, e.partOf(step).given
	copy(e.walker.slots, slots)
	e.walker.catchUp()
}

func (e *Explorer) tooManyWays() error {
	return TooLarge(problem.Say("the dice of the step %q can fall in too many ways, as when a rule that rerolls keeps a list of its rolls or asks a question, or when it sorts many dice",
		"処理「%s」の出目の組み合わせが多すぎます（振り足しの途中で出目をリストに残したり質問したりするルールや、多数のダイスを並べ替えるルールが原因です）", e.Name(e.step)))
}

func (e *Explorer) rewind() {
	e.odometer.Rewind()
	e.path, e.ways = e.path[:0], 1
	e.places, e.history, e.cut = e.places[:0], e.history[:0], 0
}

func (e *Explorer) countRun(isCall bool) error {
	if e.stop() {
		return problem.ErrInterrupted
	}
	if isCall {
		e.calls++
	} else {
		e.runs++
	}
	if e.runs+e.calls/callsPerRun > e.mostRuns {
		return OverBudget(problem.Say("its rules meet more than %d different situations", "ルールが出会う状況が %d 通りを超えます", e.mostRuns))
	}
	return nil
}

func (e *Explorer) explain(err error) error {
	switch {
	case errors.Is(err, dice.ErrAgain):
		e.outdated = true
	case errors.Is(err, ErrFull) && e.walker.store.starved != nil:
		return e.walker.store.starved
	case errors.Is(err, ErrFull):
		return TooLarge(problem.Say("what its steps can do fills the room that there is for that", "各処理の結果が多すぎて、記憶しきれません"))
	case errors.Is(err, ErrUnfit):
		return e.tooManyWays()
	case err != nil && !Stops(err) && IsRemote(e.path):
		return TooLarge(problem.Say("after an extremely unlikely run of rerolls, a rule fails: %s", "ごくまれに振り足しが続いた場合に、ルールがエラーになります：%s", err))
	}
	return err
}

func (e *Explorer) rollAt(node *[rollWords]int32) (int32, error) {
	if node[rollReading] == readsChoice {
		return e.choose(node)
	}
	if node[rollReading] == readsCases {
		return e.pickAt(node)
	}
	outcome, err := e.roll(requestAt(node[:]))
	return outcome.value, err
}

// Roll implements dice.Roller with the current path.
func (e *Explorer) Roll(request dice.Request) (dice.Result, error) {
	outcome, err := e.roll(request)
	return outcome.Result, err
}

func (e *Explorer) roll(request dice.Request) (RollOutcome, error) {
	return e.branch(e.outcomesOf(request), readingOf(request), int32(request.Count), int32(request.Sides))
}

// branch gives the path's outcome of a roll. what tells the roll from others.
func (e *Explorer) branch(outcomes []RollOutcome, what ...int32) (RollOutcome, error) {
	place, isGiven := e.givenPlace()
	branches := !isGiven && e.cut == 0
	if branches {
		e.ways *= len(outcomes)
	}
	if place >= len(outcomes) || len(e.places) == mostRolls || e.ways > 10*mostPaths {
		return RollOutcome{}, e.tooManyWays()
	}
	if branches {
		place = e.odometer.Choose(len(outcomes))
		e.path = append(e.path, &outcomes[place])
	}
	e.remember(place, what...)
	return outcomes[place], nil
}

// outcomesOf gives none if there are too many.
func (e *Explorer) outcomesOf(request dice.Request) []RollOutcome {
	request.Label = ""
	if e.known[request] == nil {
		outcomes, _ := request.Outcomes()
		for _, exact := range outcomes {
			outcome := RollOutcome{Outcome: exact, isFirst: len(e.known[request]) == 0}
			outcome.Float, _ = exact.P.Float64()
			outcome.value, _ = valueOf(request, exact.Result)
			e.known[request] = append(e.known[request], outcome)
		}
	}
	return e.known[request]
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
