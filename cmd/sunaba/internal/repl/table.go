package repl

import (
	"errors"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// table is all that a command can change. It is a plain value, so a copy is a snapshot.
type table struct {
	loaded   bool
	fight    fight.Fight
	narrator narrate.Narrator
	dice     dice.Forced
	// advice is what tactics would answer to the open question.
	advice fight.Value
	// hints holds what the rules say beside each of its options.
	hints map[fight.Value]fight.Value
	// told counts the events that have been narrated, and previewed those of a paused step.
	told, previewed int
}

// asking is the fight.Source that pauses for the user.
type asking struct {
	*repl
}

func (a asking) Roll(request dice.Request) (dice.Result, error) { return a.dice.Roll(request) }

// Decide always stops at a choice of action, so that the fight can be stepped through. It leaves
// other questions to their pin or only option, and in a pipe to tactics. It stops for an only option
// just to have the reasons against the others told.
func (a asking) Decide(q *fight.Question) (fight.Value, error) {
	advice, err := q.Advise()
	settled := q.Pinned != nil || len(q.Options()) == 1 && len(a.unexplained(q)) == 0
	if err != nil || a.fight.Mover() == 0 && (!a.interactive || settled) {
		return advice, err
	}
	a.advice, a.hints = advice, map[fight.Value]fight.Value{}
	for _, option := range q.Options() {
		if q.Hint != nil {
			if a.hints[option], err = q.Hint(option); err != nil {
				return nil, err
			}
		}
	}
	return nil, fight.ErrPending
}

func (r *repl) question() *fight.Question {
	if !r.loaded || r.fight.Pending() == nil {
		return nil
	}
	return r.fight.Pending().Question
}

// proceed plays on to the next question, and tells what happened.
func (r *repl) proceed() error {
	if err := r.fight.Play(asking{r}, nil); err != nil && !errors.Is(err, fight.ErrPending) {
		return err
	}
	r.narrate()
	if q := r.question(); q != nil && len(q.Options()) == 1 && r.fight.Mover() == 0 {
		r.sayReasons(q)
		return r.answer(q.Default())
	}
	if r.fight.Done() {
		r.say("\n")
		return r.showUnits()
	}
	r.sayQuestion()
	return nil
}

// narrate tells the new events, and those of a paused step, so that its question makes sense.
func (r *repl) narrate() {
	events := r.fight.Events(r.told)
	r.told += len(events)
	var preview []fight.Event
	if pending := r.fight.Pending(); pending != nil {
		preview = pending.Events
	}
	// A paused step emits its events again when it reruns.
	fresh := slices.DeleteFunc(slices.Concat(events, preview), func(event fight.Event) bool {
		seen := r.previewed > 0 && event.ID != fight.SetEvent
		if seen {
			r.previewed--
		}
		return seen
	})
	r.previewed = len(preview)
	r.say(r.narrator.Log(fresh))
}

func (r *repl) delegate(stop func(*fight.Fight) bool) error {
	if r.fight.Done() {
		return errors.New("the fight is over; start another with load")
	}
	if err := r.fight.Play(fight.Auto{Roller: &r.dice}, stop); err != nil {
		return err
	}
	return r.proceed()
}

// untilNextRound stops as soon as another round begins, so that the user gets its setup questions.
func (r *repl) untilNextRound() func(*fight.Fight) bool {
	round := r.fight.Round()
	return func(f *fight.Fight) bool { return f.Round() > round }
}
