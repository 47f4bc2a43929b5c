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
	// Each of answers is used once, and must be on offer. The pins last, and behave as a sheet's pins do.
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

// source is a fight.Source whose decisions come from inputs.
type source struct {
	dice.Roller
	*inputs
	roster *fight.Roster
}

func (in *inputs) play(f *fight.Fight, until stopCondition) error {
	return f.Play(source{&in.dice, in, f.Roster()}, until)
}

func (in source) Decide(q *fight.Question) (fight.Value, error) {
	if in.interrupt.Load() {
		return nil, problem.ErrInterrupted
	}
	answer, err := in.answer(q)
	// Candidates can be vetted only during the step, and f:asked reads them after it.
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
		return a.place.Say("%s was never asked %q; remove this answer, or pin it if the question may not come",
			"%s は質問「%s」をされませんでした。この回答を消すか、質問されないこともあるなら f:pin で固定してください",
			roster.Unit(a.unit).Name, a.id)
	}
	return nil
}
