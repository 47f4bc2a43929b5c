package play

import (
	"errors"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// Prompt is the open question, with what had to be worked out while its step ran.
type Prompt struct {
	*fight.Question
	// Advice is what tactics would answer, and Hints what the rules say beside each option.
	Advice fight.Value
	Hints  map[fight.Value]fight.Value
}

// Question returns the open question, or nil.
func (t *Table) Question() *Prompt {
	if pending := t.fight.Pending(); pending == nil || pending.Question == nil {
		return nil
	}
	return &t.prompt
}

// AwaitedRoll returns the roll whose faces the fight waits for, or nil.
func (t *Table) AwaitedRoll() *dice.Request {
	if pending := t.fight.Pending(); pending != nil {
		return pending.Roll
	}
	return nil
}

// Roller returns the unit that the awaited roll is for, or 0 if the rules do not say.
func (t *Table) Roller() fight.UnitID {
	if pending := t.fight.Pending(); pending != nil {
		return pending.Roller
	}
	return 0
}

// source is the fight.Source that pauses for the user.
type source struct {
	*Table
}

func (s source) Roll(request dice.Request) (dice.Result, error) {
	if s.realDice {
		return dice.Result{}, fight.ErrPending
	}
	return s.dice.Roll(request)
}

// Decide stops at each choice of action that is not left to tactics. It leaves other questions to
// their pin or only option, but stops for an only option to have the reasons against the others told.
func (s source) Decide(q *fight.Question) (fight.Value, error) {
	advice, err := q.Advise()
	if err != nil || s.delegated != nil || s.IsAuto(q.Chooser) {
		return advice, err
	}
	asks := s.config.Asks || s.kept != nil && s.kept.Name == q.ID && s.kept.Unit == s.Roster().Unit(q.Chooser).Name
	if s.fight.Mover() == 0 && (!asks || q.Pinned != nil || len(q.Options()) == 1 && len(s.Reasons(q)) == 0) {
		return advice, nil
	}
	s.prompt = Prompt{q, advice, map[fight.Value]fight.Value{}}
	for _, option := range q.Options() {
		if q.Hint != nil {
			if s.prompt.Hints[option], err = q.Hint(option); err != nil {
				return nil, err
			}
		}
	}
	return nil, fight.ErrPending
}

// Reasons lists why answers are not on offer, as events for a prompt to show. The log gives that of a pin.
func (t *Table) Reasons(q *fight.Question) (reasons []fight.Event) {
	roster := t.Roster()
	pinned, _ := roster.Parse(q.Type, q.Chooser, roster.Unit(q.Chooser).Pins[q.ID])
	for _, candidate := range q.Candidates {
		if q.Explains && candidate != pinned && !q.Allows(candidate) {
			why := q.Barred(candidate)()
			reason := bilingual(func(lang string) string { return problem.Message(why, lang) })
			reasons = append(reasons, fight.Event{ID: fight.BarredEvent, Fields: fight.Args{{Name: "reason", Value: reason}}})
		}
	}
	return reasons
}

// Proceed plays on until the fight needs the user or is over. With no fight it does nothing.
func (t *Table) Proceed() error {
	for t.begun {
		if err := t.play(nil); err != nil {
			return err
		}
		q := t.Question()
		if q == nil || len(q.Options()) > 1 || t.fight.Mover() != 0 {
			break
		}
		for _, reason := range t.Reasons(q.Question) {
			t.tellEvent(reason)
		}
		if err := t.fight.Answer(q.Default()); err != nil {
			return err
		}
	}
	return nil
}

// play runs the fight to a pause, its end, or until, which may be nil, and narrates that.
func (t *Table) play(until func(*fight.Fight) bool) error {
	t.changed = true
	t.turnStart, t.choice = t.turnStart.adopting(&t.fight, t.journalled), t.choice.adopting(&t.fight, t.journalled)
	err := t.fight.Play(source{t}, func(f *fight.Fight) bool {
		if f.AtTurnStart() {
			t.turnStart, t.choice = &moment{*f, t.dice}, nil
		} else if f.Mover() != 0 && !f.Midway() {
			t.choice = &moment{*f, t.dice}
		}
		if t.delegated != nil && t.delegated(f) {
			t.delegated = nil
		}
		return t.config.Interrupt.Load() || until != nil && until(f)
	})
	if t.config.Interrupt.Load() {
		return problem.ErrInterrupted
	}
	if err != nil && !errors.Is(err, fight.ErrPending) {
		return err
	}
	t.narrate()
	return nil
}

// narrate logs the new entries and events, and those of a paused step, so that its question makes
// sense. What a step has told before it was paused is not told again.
func (t *Table) narrate() {
	var preview []fight.Event
	if pending := t.fight.Pending(); pending != nil {
		preview = pending.Events
	}
	narrator, expected := t.Narrator("en"), t.previewed
	for _, event := range append(t.fight.Events(t.told), preview...) {
		if len(expected) == 0 || narrator.Sentence(event) != expected[0] {
			t.tellEvent(event)
		} else if expected = expected[1:]; t.rolls == nil {
			t.remember(narrator, event)
		}
	}
	// A step that another has cut in on is still to tell its events again.
	if !t.fight.Midway() || len(expected) < len(t.previewed) {
		expected = nil
	}
	t.previewed = nil
	for _, event := range preview {
		t.previewed = append(t.previewed, narrator.Sentence(event))
	}
	t.previewed = append(t.previewed, expected...)
	t.record.Journal = append(t.record.Journal, t.fight.NamedEntries(t.journalled)...)
	t.told, t.journalled = t.fight.EventCount(), t.fight.EntryCount()
}

func (t *Table) tellEvent(event fight.Event) {
	narrator := t.Narrator("en")
	if text := bilingual(func(lang string) string { return t.Narrator(lang).Sentence(event) }); text["en"] != "" {
		t.tell(narrator.Catalog.Events[event.ID].Level, text)
	}
	t.remember(narrator, event)
}

// Answer answers the open question.
func (t *Table) Answer(answer fight.Value) error {
	t.kept = nil
	return t.fight.Answer(answer)
}

// Supply gives the faces of the awaited roll. With none, the generator rolls them.
func (t *Table) Supply(faces []int) error {
	if faces == nil {
		result, err := t.dice.Roll(*t.AwaitedRoll())
		if err != nil {
			return err
		}
		faces = result.Faces
	}
	return t.fight.Supply(faces...)
}

// Act commands an action.
func (t *Table) Act(command fight.Command) error { return t.fight.Act(command) }

// Modify adds a modifier to a unit's next roll.
func (t *Table) Modify(oneOff fight.OneOff) error { return t.fight.Modify(oneOff) }

// Delegate leaves every decision to tactics, from the next Proceed until the fight satisfies until.
func (t *Table) Delegate(until func(*fight.Fight) bool) error {
	if t.fight.Done() {
		return errOver
	}
	t.delegated, t.kept = until, nil
	return nil
}
