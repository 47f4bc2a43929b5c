package stepcache

import (
	"errors"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// stepperBytes is the size of a Stepper's store. One fight seldom fills it.
const stepperBytes = 32 << 20

// Stepper runs the steps of ordinary fights, which have a log and may pause. Every step runs in the
// rules, but the calls that only look at the fight are remembered. It serves one roster and one goroutine.
type Stepper struct {
	walker
	// total is the cost of the runs since ResetCost.
	total cost
}

// NewStepper serves the fights that have the rules and the roster of start.
func NewStepper(start fight.Fight) *Stepper {
	s := &Stepper{walker: walker{fight: &start, brief: true, beforeRun: func(bool) error { return nil }, state: newState(start.Pack().Slots, 0, nil)}}
	s.use(newStore(stepperBytes))
	return s
}

// recordedSource is a fight.Source and a fight.Recorder.
type recordedSource struct {
	*recorder
	fight.Source
}

func (s recordedSource) Roll(request dice.Request) (dice.Result, error) {
	return s.Source.Roll(request)
}

func (s recordedSource) Decide(q *fight.Question) (fight.Value, error) { return s.Source.Decide(q) }

// Step does what f.Step does. It may run the step twice, and calls rewind in between, to take back what source has given.
func (s *Stepper) Step(f *fight.Fight, source fight.Source, rewind func()) error {
	s.begin(f)
	next := *f
	err := next.Step(recordedSource{s.recorder, source})
	if Stops(err) {
		return err
	}
	spent := s.spent()
	s.total = s.total.beside(spent)
	if (err == nil || errors.Is(err, fight.ErrPending)) && spent.fits() {
		*f = next
		return err
	}
	// Only a run with no cache shows for certain whether the step meets a limit, or what its fault is.
	rewind()
	return f.Step(source)
}

// ResetCost starts the count for CostFits.
func (s *Stepper) ResetCost() { s.total = cost{} }

// CostFits reports that one step could do all that the runs since ResetCost did, and meet no limit.
func (s *Stepper) CostFits() bool { return s.total.fits() }

func (s *Stepper) begin(f *fight.Fight) {
	if s.store.full.Load() {
		s.use(newStore(stepperBytes))
	}
	// The last two slots of a Packed are no part of a Tx, and no call reads them without acting.
	view := f.View()
	for slot := range s.spare - 2 {
		s.set(slot, view.Word(int(slot)))
	}
	s.beginRun()
	s.trail, s.depth = s.trail[:0], 0
}

// spent is the cost of the step that has just run, with that of its calls.
func (s *Stepper) spent() cost {
	var calls cost
	for _, entry := range s.log {
		calls = calls.beside(entry.answer.cost)
	}
	return s.own.around(calls)
}
