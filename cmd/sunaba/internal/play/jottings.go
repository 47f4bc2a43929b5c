package play

import (
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

type (
	// AddCondition puts a free condition on a unit. It is a reminder for the GM, and no rule reads it.
	AddCondition struct {
		Unit fight.UnitID
		Name string
	}
	// LiftCondition takes one off, or all of them if Name is "".
	LiftCondition AddCondition
	// Note writes a line in the log.
	Note struct{ Text string }
	// Speech writes in the log what a unit says, or the GM if Unit is 0.
	Speech struct {
		Unit fight.UnitID
		Text string
	}
	// ChooseSpeaker makes a unit the Speaker until another is chosen. With 0, the speaker follows the turn again.
	ChooseSpeaker struct{ Unit fight.UnitID }
)

// This shows the linter why an apply that never fails still returns an error.
var _ = []Command{AddCondition{}, Note{}, Speech{}, ChooseSpeaker{}}

func (AddCondition) leavesTheFightAlone()  {}
func (LiftCondition) leavesTheFightAlone() {}
func (Note) leavesTheFightAlone()          {}
func (Speech) leavesTheFightAlone()        {}
func (ChooseSpeaker) leavesTheFightAlone() {}

// FreeConditions lists those that the GM has put on a unit.
func (s *State) FreeConditions(unit fight.UnitID) []string {
	return slices.Clip(s.jottings.Conditions[s.Roster().Unit(unit).Name])
}

func (s *State) setFreeConditions(unit fight.UnitID, conditions []string) {
	next := map[string][]string{}
	maps.Copy(next, s.jottings.Conditions)
	next[s.Roster().Unit(unit).Name] = conditions
	maps.DeleteFunc(next, func(_ string, conditions []string) bool { return len(conditions) == 0 })
	s.jottings.Conditions = next
}

func (c AddCondition) apply(e *Evening) error {
	conditions, unit := e.FreeConditions(c.Unit), e.Roster().Unit(c.Unit).Name
	if known := text.Match(c.Name, conditions, nil); slices.Contains(conditions, known) {
		e.announce(1, problem.Say("%s still has the condition %s.", "%sはすでに「%s」の状態です。", unit, known))
		return nil
	}
	e.setFreeConditions(c.Unit, append(conditions, c.Name))
	e.announce(1, problem.Say("%s gains the condition %s.", "%sに「%s」を付与した。", unit, c.Name))
	return nil
}

func (c LiftCondition) apply(e *Evening) error {
	conditions, unit := e.FreeConditions(c.Unit), e.Roster().Unit(c.Unit).Name
	lifted := conditions
	if len(conditions) == 0 {
		return problem.Say("%s has no condition that the GM put on; change one of the rules' own with set",
			"%sには、GMが付与した状態がありません。ルール上の状態は「変更」で変えられます", unit)
	}
	if c.Name != "" {
		whole, err := Whole(c.Name, conditions)
		if known := text.Match(c.Name, conditions, nil); slices.Contains(conditions, known) {
			whole, err = known, nil
		}
		if err != nil {
			return err
		} else if whole == "" {
			return problem.Say("%s has no condition %q; %s", "%sに「%s」は付与されていません。%s", unit, c.Name, problem.Suggest(c.Name, conditions))
		}
		lifted = []string{whole}
	}
	for _, name := range lifted {
		conditions = without(conditions, name)
		e.announce(1, problem.Say("%s loses the condition %s.", "%sの「%s」を解除した。", unit, name))
	}
	e.setFreeConditions(c.Unit, conditions)
	return nil
}

func (c Note) apply(e *Evening) error {
	e.announce(1, problem.Say("Note: %s", "メモ：%s", c.Text))
	return nil
}

func (c Speech) apply(e *Evening) error {
	speaker, words := "GM", c.Text
	if c.Unit != 0 {
		speaker = e.Roster().Unit(c.Unit).Name
	}
	for _, quotes := range [][2]string{{"「", "」"}, {`"`, `"`}, {"“", "”"}} {
		inner, opens := strings.CutPrefix(c.Text, quotes[0])
		if inner, closes := strings.CutSuffix(inner, quotes[1]); opens && closes && !strings.Contains(inner, quotes[1]) {
			words = inner
		}
	}
	japanese := "%s「%s」"
	if strings.HasPrefix(words, "「") {
		japanese = "%s%s"
	}
	e.announce(1, problem.Say(`%s: "%s"`, japanese, speaker, words))
	return nil
}

func (c ChooseSpeaker) apply(e *Evening) error {
	e.jottings.Speaker, e.changed = "", true
	if c.Unit != 0 {
		e.jottings.Speaker = e.Roster().Unit(c.Unit).Name
	}
	return nil
}

// Speaker returns the unit that a bare name in a palette belongs to. That is the one that was chosen, or else
// the one whose turn it is, or else the one that is being asked, or else an only unit. It may be 0.
func (s *State) Speaker() (unit fight.UnitID, isChosen bool) {
	if s.rules == nil {
		return 0, false
	}
	if chosen, err := s.Roster().FindUnit(s.jottings.Speaker); err == nil && s.isPresent(chosen) {
		return chosen, true
	}
	switch units := s.fight.Units(); {
	case len(units) == 1:
		return units[0], false
	case !s.begun || s.fight.Done():
		return 0, false
	case s.fight.View().Actor() != 0:
		return s.fight.View().Actor(), false
	}
	return s.Asked(), false
}
