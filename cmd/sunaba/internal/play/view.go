package play

import (
	"cmp"
	"fmt"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// View is all that a front end shows of a fight at one moment.
type View struct {
	Round int
	// Outcome is "" until the fight is decided, and Over says that its last step has run as well.
	Outcome string
	Over    bool
	// Units are in turn order.
	Units []Unit
	Wait
}

// Unit is one that is in the fight, with the bars, conditions and place that the rules give it.
type Unit struct {
	fight.Status
	ID         fight.UnitID
	Name, Side string
	// Acting marks the unit whose turn it is, Auto those that tactics play, and Hidden those whose numbers the players are not shown.
	Acting, Auto, Hidden bool
	// Modifier is the GM's, to the unit's next roll.
	Modifier int
	// FreeConditions are those that the GM has put on it, in the GM's own words.
	FreeConditions []string
}

// NextRoll words the Modifier.
func (u Unit) NextRoll() problem.Wording {
	return problem.Say("next roll %+d", "次の判定%+d", u.Modifier)
}

// Wait is what a fight waits for. Question and Roll may both be nil.
type Wait struct {
	Question *Question
	Roll     *AwaitedRoll
	// Narrator words the values in all of these, once it is given a Lang.
	Narrator narrate.Narrator
}

// Question is the open question, with all that had to be worked out while its step ran.
type Question struct {
	*fight.Question
	Choices []Choice
	// Advice is the answer of tactics, which is the default.
	Advice fight.Value
	// Reasons says why other answers are not on offer.
	Reasons []fight.Event
	// IsMove says that the choices are actions.
	IsMove bool
	// Gathered, if not nil, stands for this question and those like it that follow. Pick answers it, and Answer only the first.
	Gathered *Gathered
}

// Refusal is an answer that is not on offer, and why.
type Refusal struct {
	Value  fight.Value
	Reason error
}

// Refusals lists every candidate that is not on offer, also where the rules do not ask for their Reasons to be told.
func (q *Question) Refusals() (refusals []Refusal) {
	for _, candidate := range q.Candidates {
		if reason := q.Barred(candidate); reason != nil {
			refusals = append(refusals, Refusal{candidate, reason()})
		}
	}
	return refusals
}

// Choice is an answer that is on offer.
type Choice struct {
	Value fight.Value
	// Spelling is how it can be typed.
	Spelling string
	// Hint is what the rules say beside it, or nil.
	Hint fight.Value
}

// AwaitedRoll is a roll of real dice whose faces are wanted.
type AwaitedRoll struct {
	dice.Request
	// Roller is the unit that the roll is for, or 0 if the rules do not say.
	Roller   fight.UnitID
	narrator narrate.Narrator
}

// In implements problem.Wording: it asks for the faces.
func (r AwaitedRoll) In(lang string) string {
	what, whose := problem.Say("%s", "%s", r.Request), problem.Say("", "")
	if r.Label != "" {
		what = problem.Say("%s (%s)", "%s（%s）", r.Request, r.narrator.Catalog.Label(r.Label))
	}
	if r.Roller != 0 {
		whose = problem.Say(" for %s", "%sの", r.narrator.Value(r.Roller))
	}
	return problem.Say("Roll %s%s, and type the faces.", "%[2]s%[1]sを振って、出目を入力してください。", what, whose).In(lang)
}

// ViewOf describes a fight that needs no evening, since tactics play all of it.
func ViewOf(f *fight.Fight, narrator narrate.Narrator) (View, error) {
	view := View{Round: f.Round(), Outcome: f.Outcome(), Over: f.Done(), Wait: Wait{Narrator: narrator}}
	for _, id := range f.Order() {
		status, err := f.Status(id)
		if err != nil {
			return View{}, err
		}
		unit := f.Roster().Unit(id)
		view.Units = append(view.Units, Unit{
			Status: status, ID: id, Name: unit.Name, Side: unit.Side,
			Acting: id == f.View().Actor() && !f.Done(), Modifier: f.View().OneOff(id),
		})
	}
	return view, nil
}

// View describes the fight. It fails if none has begun, or if the rule for a unit's status does.
func (s *State) View() (View, error) {
	if err := s.NeedFight(); err != nil {
		return View{}, err
	}
	view, err := ViewOf(&s.fight, s.Narrator(""))
	view.Wait = s.Wait()
	for i, unit := range view.Units {
		view.Units[i] = s.withEvening(unit)
	}
	return view, err
}

// ViewOrGathering is View, but before a fight it lists any units that have been gathered, with no status.
func (s *State) ViewOrGathering() (view View, err error) {
	if s.begun {
		return s.View()
	}
	for i, sheet := range s.setup.Sheets {
		view.Units = append(view.Units, s.withEvening(Unit{ID: fight.UnitID(i + 1), Name: sheet.Name, Side: sheet.Side}))
	}
	return view, nil
}

// withEvening adds to a unit what the fight does not hold.
func (s *State) withEvening(unit Unit) Unit {
	unit.Auto, unit.FreeConditions = s.IsAuto(unit.ID), s.FreeConditions(unit.ID)
	unit.Hidden = s.jottings.Hidden.has(s.Roster().Unit(unit.ID))
	return unit
}

// Wait is the part of the View that runs no rule.
func (s *State) Wait() Wait {
	wait := Wait{Narrator: s.Narrator("")}
	switch pending := s.fight.Pending(); {
	case pending == nil:
	case pending.Question != nil:
		wait.Question = s.question
	case pending.Roll != nil:
		wait.Roll = &AwaitedRoll{*pending.Roll, pending.Roller, wait.Narrator}
	}
	return wait
}

// Asked returns the unit that is being asked or is rolling, or else whose turn it is, or 0.
func (s *State) Asked() fight.UnitID {
	switch wait := s.Wait(); {
	case !s.begun:
		return 0
	case wait.Question != nil:
		return wait.Question.Chooser
	case wait.Roll != nil:
		return cmp.Or(wait.Roll.Roller, s.fight.View().Actor())
	}
	return s.fight.View().Actor()
}

// describe works out what a front end needs of a question. It runs while the question's step does.
func (s *State) describe(q *fight.Question, advice fight.Value) (_ *Question, err error) {
	described := &Question{Question: q, Advice: advice, Reasons: s.reasons(q), IsMove: s.fight.Mover() != 0}
	for _, option := range q.Options() {
		choice := Choice{Value: option, Spelling: s.Spelling(option)}
		if q.Hint != nil {
			if choice.Hint, err = q.Hint(option); err != nil {
				return nil, err
			}
		}
		described.Choices = append(described.Choices, choice)
	}
	return described, nil
}

// Spelling gives an answer as it can be typed.
func (s *State) Spelling(answer fight.Value) string {
	switch answer {
	case true:
		return "yes"
	case false:
		return "no"
	}
	return fmt.Sprint(s.Roster().Plain(answer))
}

// reasons leaves out the reason against a pinned answer, which the log gives.
func (s *State) reasons(q *fight.Question) (reasons []fight.Event) {
	roster := s.Roster()
	pinned, _ := roster.Parse(q.Type, q.Chooser, roster.Unit(q.Chooser).Pins[q.ID])
	for _, candidate := range q.Candidates {
		if q.Explains && candidate != pinned && !q.Allows(candidate) {
			why := q.Barred(candidate)()
			reason := bilingual(func(lang string) string { return problem.Message(why, lang) })
			reasons = append(reasons, fight.Event{ID: fight.BarredEvent, Fields: fight.Args{{Name: "answer", Value: candidate}, {Name: "reason", Value: reason}}})
		}
	}
	return reasons
}
