package fight

import (
	"fmt"
	"slices"

	"sunaba/core/problem"
)

// Question is a decision that a unit has to make.
//
// A candidate is vetted only when it is asked about, since tactics that know their answer need no others.
// Vetting works only during Source.Decide, so a source that keeps the question must call Options first.
type Question struct {
	ID      string
	Chooser UnitID
	Type
	// Candidates holds every answer that might be on offer. At least one of them is.
	Candidates []Value
	// Vet returns why a candidate is not on offer, or nil. With no Vet, all are.
	Vet func(candidate Value) (Reason, error)
	// Explains asks for the reasons to be shown unprompted: at a prompt, and when a barred answer is pinned.
	Explains bool
	// Preferred is the default, if it is on offer.
	Preferred Value
	// About holds the circumstances, for the prompt.
	About Args
	// Pinned is the sheet's answer if that is on offer, and otherwise nil.
	Pinned Value
	// Tactics works out the chooser's own answer. It may be called only during Source.Decide.
	// Nil stands for Default.
	Tactics func() (Value, error)
	// Hint, if set, gives what a prompt shows beside an option, or nil. It too may be called only during Source.Decide.
	Hint func(option Value) (Value, error)

	verdicts map[Value]Reason
	// fault is the first error of Vet. It fails the step.
	fault error
}

// Reason returns a Refusal, or else a fault in the rules' wording of it. It may be called at any time.
type Reason func() error

// Barred returns why a candidate is not on offer. It is nil for an answer that is on offer, or is no candidate.
func (q *Question) Barred(answer Value) Reason {
	reason, vetted := q.verdicts[answer]
	if vetted || q.Vet == nil || q.fault != nil || !slices.Contains(q.Candidates, answer) {
		return reason
	}
	reason, err := q.Vet(answer)
	q.fault = err
	if q.verdicts == nil {
		q.verdicts = map[Value]Reason{}
	}
	q.verdicts[answer] = reason
	return reason
}

// Allows reports whether an answer is on offer.
func (q *Question) Allows(answer Value) bool {
	return slices.Contains(q.Candidates, answer) && q.Barred(answer) == nil
}

// Options lists the answers that are on offer.
func (q *Question) Options() []Value {
	return slices.DeleteFunc(slices.Clone(q.Candidates), func(answer Value) bool { return q.Barred(answer) != nil })
}

// Default returns the preferred answer if that is on offer, and otherwise the first that is, or nil.
func (q *Question) Default() Value {
	if q.Allows(q.Preferred) {
		return q.Preferred
	}
	if at := slices.IndexFunc(q.Candidates, q.Allows); at >= 0 {
		return q.Candidates[at]
	}
	return nil
}

// Err returns the fault that vetting has met, if any.
func (q *Question) Err() error { return q.fault }

// Advise returns the pinned answer, or else that of the chooser's tactics.
func (q *Question) Advise() (Value, error) {
	switch {
	case q.Pinned != nil:
		return q.Pinned, nil
	case len(q.Candidates) == 1 || q.Tactics == nil:
		return q.Default(), nil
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
	if q.Allows(answer) {
		return answer
	}
	if n, ok := answer.(int); ok && q.Default() != nil {
		if greatest := slices.MaxFunc(q.Options(), func(a, b Value) int { return a.(int) - b.(int) }); n > greatest.(int) {
			return greatest
		}
	}
	return nil
}

// WhyBarred returns the reason why what a user wrote is not on offer, or nil if the rules give none.
func (r *Roster) WhyBarred(q *Question, written Value) error {
	if answer, err := r.Parse(q.Type, q.Chooser, written); err == nil && q.Barred(answer) != nil {
		return q.Barred(answer)()
	}
	return nil
}

// Choose returns the option that a user wrote, or an error that says why not, or what is on offer.
func (r *Roster) Choose(q *Question, written Value) (Value, error) {
	if answer, err := r.Parse(q.Type, q.Chooser, written); err == nil && q.Allows(answer) {
		return answer, nil
	}
	if err := r.WhyBarred(q, written); err != nil {
		return nil, err
	}
	var options []string
	for _, option := range q.Options() {
		options = append(options, fmt.Sprint(r.Plain(option)))
	}
	word := fmt.Sprint(r.Plain(written))
	return nil, problem.Say("%q is not on offer for %s's question %q; %s", "「%[1]s」は%[2]sへの質問の答えにできません。%[4]s",
		word, r.Unit(q.Chooser).Name, q.ID, problem.Suggest(word, options))
}
