package fight

import (
	"errors"
	"fmt"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/problem"
)

// Source is the one way in which dice and decisions enter a fight.
// Either method may return ErrPending to pause it.
type Source interface {
	dice.Roller
	Decide(*Question) (Value, error)
}

// ErrPending says that the fight waits for an answer or for dice: see Fight.Pending.
var ErrPending = errors.New("the fight is waiting for an answer")

// Question is a decision that a unit has to make.
type Question struct {
	ID      string
	Chooser UnitID
	Type
	// Options is never empty, and holds Default.
	Options []Value
	Default Value
	// Barred holds the answers that the rules refuse at this moment.
	Barred []Barred
	// Explains asks for their reasons to be shown unprompted: at a prompt, and when one is pinned.
	Explains bool
	// About holds the circumstances, for the prompt.
	About Args
	// Pinned is the sheet's answer if that is on offer, and otherwise nil.
	Pinned Value
	// Tactics works out the chooser's own answer. It may be called only during Source.Decide.
	// Nil stands for Default.
	Tactics func() (Value, error)
}

// Barred is an answer that is not on offer.
type Barred struct {
	Value Value
	// Why returns the Refusal, or else a fault in the rules' wording of it. It may be called at any time.
	Why func() error
}

// WhyBarred returns the reason why what a user wrote is not on offer, or nil if the rules gave none.
func (r *Roster) WhyBarred(q *Question, written Value) error {
	if answer, err := r.Parse(q.Type, q.Chooser, written); err == nil {
		for _, barred := range q.Barred {
			if barred.Value == answer {
				return barred.Why()
			}
		}
	}
	return nil
}

// Advise returns the pinned answer, or else that of the chooser's tactics.
func (q *Question) Advise() (Value, error) {
	switch {
	case q.Pinned != nil:
		return q.Pinned, nil
	case len(q.Options) == 1 || q.Tactics == nil:
		return q.Default, nil
	}
	return q.Tactics()
}

// Pin returns the option that a pinned answer selects, or nil if it is not on offer.
// A number above what is on offer selects the greatest.
func (r *Roster) Pin(q *Question, written Value) Value {
	if written == nil {
		return nil
	}
	answer, err := r.Parse(q.Type, q.Chooser, written)
	if err != nil {
		return nil
	}
	if slices.Contains(q.Options, answer) {
		return answer
	}
	if n, ok := answer.(int); ok {
		if greatest := slices.MaxFunc(q.Options, func(a, b Value) int { return a.(int) - b.(int) }); n > greatest.(int) {
			return greatest
		}
	}
	return nil
}

// Choose returns the option that a user wrote, or an error that says why not, or what is on offer.
func (r *Roster) Choose(q *Question, written Value) (Value, error) {
	if answer, err := r.Parse(q.Type, q.Chooser, written); err == nil && slices.Contains(q.Options, answer) {
		return answer, nil
	}
	if err := r.WhyBarred(q, written); err != nil {
		return nil, err
	}
	options := make([]string, len(q.Options))
	for i, option := range q.Options {
		options[i] = fmt.Sprint(r.Plain(option))
	}
	word := fmt.Sprint(r.Plain(written))
	return nil, fmt.Errorf("%q is not on offer for %s's question %q; %s",
		word, r.Unit(q.Chooser).Name, q.ID, problem.Suggest(word, options))
}

// Auto is the Source that leaves every decision to pins and tactics.
type Auto struct {
	dice.Roller
}

// Decide implements Source.
func (Auto) Decide(q *Question) (Value, error) { return q.Advise() }
