package play

import (
	"errors"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

type (
	// Answer answers the open question, with one of its choices or with a word for one.
	Answer struct{ Value fight.Value }
	// Supply gives the faces of the awaited roll. With none, the generator rolls them.
	Supply struct{ Faces []int }
	// Act commands an action.
	Act fight.Command
	// Modify adds a modifier to a unit's next roll.
	Modify fight.OneOff
	// Delegate leaves every decision to tactics, until a point of the fight.
	Delegate struct{ Until Point }
)

// Point is a point that a fight has still to reach.
type Point int

// The points.
const (
	EndOfTurn Point = iota
	// NextRound is the very start of one, so that the user gets its setup questions.
	NextRound
	EndOfFight
	// NextMove is the next choice of an action.
	NextMove
)

func (c Answer) apply(e *Evening) error {
	e.kept = nil
	return e.fight.Answer(c.Value)
}

func (c Supply) apply(e *Evening) error {
	if awaited := e.Wait().Roll; c.Faces == nil && awaited != nil {
		result, err := e.dice.Roll(awaited.Request)
		if err != nil {
			return err
		}
		c.Faces = result.Faces
	}
	return e.fight.Supply(c.Faces...)
}

func (c Act) apply(e *Evening) error {
	if err := e.NeedFight(); err != nil {
		return err
	}
	meant, err := e.rules.Meant(e.fight.View(), fight.Command(c))
	if err != nil {
		return err
	}
	return e.fight.Act(meant)
}

func (c Modify) apply(e *Evening) error {
	if err := e.NeedFight(); err != nil {
		return err
	}
	return e.fight.Modify(fight.OneOff(c))
}

func (c Delegate) apply(e *Evening) error {
	if err := e.NeedFight(); err != nil {
		return err
	}
	if e.fight.Done() {
		return errOver
	}
	round := max(1, e.fight.Round())
	e.kept = nil
	e.delegated = map[Point]func(*fight.Fight) bool{
		EndOfTurn:  e.fight.AfterTurn(),
		NextRound:  func(now *fight.Fight) bool { return now.Round() > round },
		EndOfFight: (*fight.Fight).Done,
		NextMove:   func(now *fight.Fight) bool { return now.Mover() != 0 },
	}[c.Until]
	return nil
}

// source is the fight.Source that pauses for the user.
type source struct {
	*State
}

func (s source) Roll(request dice.Request) (dice.Result, error) {
	if s.realDice {
		return dice.Result{}, fight.ErrPending
	}
	return s.dice.Roll(request)
}

func (s source) Decide(q *fight.Question) (fight.Value, error) {
	advice, err := q.Advise()
	if err != nil || !s.stopsFor(q) {
		return advice, err
	}
	if s.question, err = s.describe(q, advice); err != nil {
		return nil, err
	}
	return nil, fight.ErrPending
}

// stopsFor reports whether a question is put to the user.
func (s source) stopsFor(q *fight.Question) bool {
	if s.delegated != nil || s.IsAuto(q.Chooser) {
		return false
	}
	if choosesAnAction := s.fight.Mover() != 0; choosesAnAction {
		return true
	}
	wasOpenInSave := s.kept != nil && s.kept.Name == q.ID && s.kept.Unit == s.Roster().Unit(q.Chooser).Name
	if q.Pinned != nil || !s.run.Asks && !wasOpenInSave && s.answering != q.Chooser {
		return false
	}
	// It stops even for an only option if there are reasons against the others, so that proceed can tell them.
	return len(q.Options()) != 1 || len(s.reasons(q)) > 0
}

// proceed plays on until the fight needs the user or is over. With no fight it does nothing.
func (s *State) proceed() error {
	if !s.begun {
		return nil
	}
	wasOver := s.fight.Done()
	for {
		if err := s.play(nil); err != nil {
			return err
		}
		q := s.Wait().Question
		if q == nil || len(q.Choices) > 1 || s.fight.Mover() != 0 {
			break
		}
		for _, reason := range q.Reasons {
			s.emit(Narrated{reason, s.Narrator("")})
		}
		if err := s.fight.Answer(q.Default()); err != nil {
			return err
		}
	}
	s.gather()
	if wasOver || !s.fight.Done() {
		return nil
	}
	view, err := s.View()
	s.emit(Ended{view})
	return err
}

// play runs the fight to a pause, its end, or until, which may be nil, and narrates that.
func (s *State) play(until func(*fight.Fight) bool) error {
	s.changed = true
	s.turnStart = s.turnStart.adopting(&s.fight, s.journalled)
	s.choice = s.choice.adopting(&s.fight, s.journalled)
	err := s.fight.Play(source{s}, func(f *fight.Fight) bool {
		if f.AtTurnStart() {
			s.turnStart, s.choice = &moment{*f, s.dice}, nil
		} else if f.Mover() != 0 && !f.Midway() {
			s.choice = &moment{*f, s.dice}
		}
		if s.delegated != nil && s.delegated(f) {
			s.delegated = nil
		}
		return s.run.interrupted.Load() || until != nil && until(f)
	})
	if s.run.interrupted.Load() {
		return problem.ErrInterrupted
	}
	if err != nil && !errors.Is(err, fight.ErrPending) {
		return err
	}
	s.narrate()
	return nil
}
