package play

import (
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// IsAuto reports whether tactics play a unit.
func (s *State) IsAuto(id fight.UnitID) bool { return s.auto.has(s.Roster().Unit(id)) }

// Hand gives a unit, a side or everyone to tactics, or takes them back. A side's newcomers follow it.
type Hand struct {
	Name string
	Auto bool
	// Place is where the name was given, for errors. It may be left out.
	Place problem.Place
}

func (c Hand) apply(e *Evening) error { return c.Place.Wrap(e.hand(c.Name, c.Auto)) }

func (e *Evening) hand(name string, auto bool) (err error) {
	if e.auto, err = e.reselect(e.auto, name, auto); err != nil {
		return err
	}
	e.changed = true
	if !auto {
		e.delegated = nil
	}
	return nil
}
