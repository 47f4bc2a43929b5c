package scenario

import (
	"slices"
	"sync/atomic"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// inputs holds what a script has supplied to its fight. A copy is a snapshot: its lists are only
// appended to or replaced.
type inputs struct {
	dice     dice.Forced
	forcedAt problem.Place
	// answers are each used once, and must be on offer. Pins last, and behave as a sheet's do.
	answers, pins []scriptedAnswer
	asked         []askedQuestion
	interrupt     *atomic.Bool
}

type scriptedAnswer struct {
	place problem.Place
	unit  fight.UnitID
	id    string
	value fight.Value
}

type askedQuestion struct {
	*fight.Question
	answer fight.Value
}

// source is the fight.Source that draws on inputs.
type source struct {
	*inputs
	roster *fight.Roster
}

// replaySource is a source with other dice.
type replaySource struct {
	source
	roller dice.Roller
}

func (r replaySource) Roll(request dice.Request) (dice.Result, error) { return r.roller.Roll(request) }

func (in *inputs) play(f *fight.Fight, until stopCondition) error {
	return f.Play(source{in, f.Roster()}, until)
}

func (in source) Roll(request dice.Request) (dice.Result, error) { return in.dice.Roll(request) }

func (in source) Decide(q *fight.Question) (fight.Value, error) {
	if in.interrupt.Load() {
		return nil, problem.ErrInterrupted
	}
	answer, err := in.answer(q)
	// The question outlives its step, so nothing may be left to vet.
	q.Options()
	in.asked = append(in.asked, askedQuestion{q, answer})
	return answer, err
}

func (in source) answer(q *fight.Question) (fight.Value, error) {
	fits := func(a scriptedAnswer) bool { return a.unit == q.Chooser && a.id == q.ID }
	if at := slices.IndexFunc(in.answers, fits); at >= 0 {
		scripted := in.answers[at]
		in.answers = slices.Concat(in.answers[:at], in.answers[at+1:])
		answer, err := in.roster.Choose(q, scripted.value)
		return answer, scripted.place.Wrap(err)
	}
	for _, pin := range slices.Backward(in.pins) {
		if fits(pin) {
			q.Pinned = in.roster.Pin(q, pin.value)
			break
		}
	}
	return q.Advise()
}

// unused reports forced dice and answers that the fight never asked for.
func (in *inputs) unused(roster *fight.Roster) error {
	if err := in.dice.Unused(); err != nil {
		return in.forcedAt.Wrap(err)
	}
	if len(in.answers) > 0 {
		a := in.answers[0]
		return a.place.Errorf("%s was never asked %q; remove this answer, or pin it if the question may not come",
			roster.Unit(a.unit).Name, a.id)
	}
	return nil
}
