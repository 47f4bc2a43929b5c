// Package moves lists what a unit can do at a fight's next choice: the answers to a question, or the whole actions on offer.
package moves

import (
	"errors"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// Choice is a question that a fight has reached with no dice on the way.
type Choice struct {
	Unit     fight.UnitID
	Question string
	Moves    []Move
	// Abridged says that some arguments were left to tactics, to keep the moves few.
	Abridged bool
}

// Move is one thing that the unit can do.
type Move struct {
	// Answers has the answer, and then those that give an action's arguments, whether or not there was any other.
	Answers []fight.Answer
	Usual   bool
	// After is the fight with the answers given. Those of all the moves differ only in their agendas.
	After fight.Fight
	// given holds the answers that were open.
	given []fight.Value
}

// pausing is the source that pauses at the questions which stopsAt picks, and at any roll.
type pausing struct {
	stopsAt func(*fight.Question) bool
	// usual is the answer of pins and tactics to the question at which it has paused.
	usual fight.Value
	// answered lists the answers that it has given itself.
	answered []fight.Answer
}

func (*pausing) Roll(dice.Request) (dice.Result, error) { return dice.Result{}, fight.ErrPending }

func (p *pausing) Decide(q *fight.Question) (usual fight.Value, err error) {
	if usual, err = q.Advise(); err != nil || !p.stopsAt(q) {
		p.answered = append(p.answered, fight.Answer{ID: q.ID, Chooser: q.Chooser, Value: usual})
		return usual, err
	}
	p.usual = usual
	return nil, fight.ErrPending
}

func isOpen(q *fight.Question) bool { return q.Pinned == nil && len(q.Options()) > 1 }

var errNoChoice = problem.Say("no one has such a choice to make before the next dice are rolled; play on to one",
	"次にダイスを振るまでの間に、該当する選択がありません。選択の場面まで進めてください")

// reach plays on to a choice, and returns the fight paused there and the usual answer.
func reach(f fight.Fight, unit fight.UnitID, question string) (fight.Fight, fight.Value, error) {
	source := &pausing{stopsAt: func(q *fight.Question) bool {
		fits := (unit == 0 || q.Chooser == unit) && (question == "" || q.ID == question)
		return fits && (unit != 0 && question != "" || isOpen(q))
	}}
	err := f.Play(source, func(now *fight.Fight) bool { return now.Outcome() != "" })
	if err == nil || errors.Is(err, fight.ErrPending) && f.Pending().Question == nil {
		return f, nil, errNoChoice
	} else if !errors.Is(err, fight.ErrPending) {
		return f, nil, err
	}
	return f, source.usual, nil
}

// Next finds the next choice. unit and question may each be zero, for any. With both, the question need not be open.
func Next(start fight.Fight, unit fight.UnitID, question string) (Choice, error) {
	f, usual, err := reach(start, unit, question)
	if err != nil {
		return Choice{}, err
	}
	q := f.Pending().Question
	choice := Choice{Unit: q.Chooser, Question: q.ID}
	drafts, err := draft{Move: Move{Usual: true, After: f}, usual: usual}.branches(f)
	// The drafts are completed breadth first, so that it is the last arguments that are left to tactics.
	most := mostMoves(f.Roster().Len())
	for ; err == nil && len(drafts) > 0; drafts = drafts[1:] {
		d := drafts[0]
		if d.usual == nil {
			choice.Moves = append(choice.Moves, d.Move)
			continue
		}
		var more []draft
		if len(choice.Moves)+len(drafts)-1+len(d.After.Pending().Question.Options()) <= most {
			more, err = d.branches(f)
		} else {
			choice.Abridged = true
			d, err = d.answering(f, d.usual)
			more = []draft{d}
		}
		drafts = append(drafts, more...)
	}
	return choice, err
}

// mostMoves is lower for a large fight, whose trials take longer.
func mostMoves(units int) int {
	if units <= 3 {
		return 48
	}
	return 24
}

// On gives the fight after each move, from the fight that Next was given but on other rules.
func (c Choice) On(start fight.Fight) (after []fight.Fight, err error) {
	f, _, err := reach(start, c.Unit, c.Question)
	for _, move := range c.Moves {
		d := draft{Move: Move{After: f}}
		for i := 0; i < len(move.given) && err == nil; i++ {
			d, err = d.answering(f, move.given[i])
		}
		after = append(after, d.After)
	}
	return after, err
}

// draft is a move that may still wait for an answer.
type draft struct {
	Move
	// usual is the usual answer to the question that it waits at, or nil if it is whole.
	usual fight.Value
}

func (d draft) branches(offer fight.Fight) (drafts []draft, err error) {
	for _, option := range d.After.Pending().Question.Options() {
		branch, err := d.answering(offer, option)
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, branch)
	}
	return drafts, nil
}

// answering gives the open answer. For an action it goes on to the next argument that is open. offer is the fight at the choice.
func (d draft) answering(offer fight.Fight, answer fight.Value) (draft, error) {
	q := d.After.Pending().Question
	next := draft{Move: Move{
		Answers: append(slices.Clip(d.Answers), fight.Answer{ID: q.ID, Chooser: q.Chooser, Value: answer}),
		Usual:   d.Usual && answer == d.usual, After: d.After, given: append(slices.Clip(d.given), answer),
	}}
	if err := next.After.Answer(answer); err != nil {
		return next, err
	}
	name, _ := next.given[0].(string)
	action, err := fight.FindAction(offer.Rules(), name)
	if isAction := err == nil && offer.Mover() != 0 && slices.Contains(action.Timings, next.Answers[0].ID); !isAction {
		return next, nil
	}
	return next.withArguments(offer, action)
}

// withArguments runs the step that asks for an action's arguments, which comes right after that of the offer.
func (d draft) withArguments(offer fight.Fight, action fight.Action) (draft, error) {
	isArgument := func(id string) bool {
		return slices.ContainsFunc(action.Params, func(p fight.Param) bool { return p.Name == id })
	}
	source := &pausing{stopsAt: func(q *fight.Question) bool { return isArgument(q.ID) && isOpen(q) }}
	f := d.After
	if len(d.given) == 1 {
		hasRun := f.Step(source) == nil
		if !hasRun || !slices.Equal(f.Pack().Slots, offer.Pack().Slots) || f.Done() {
			// These rules do more in an offer than queue the action, so its arguments are left to tactics. A fault is met again later.
			return d, nil
		}
	}
	err := f.Step(source)
	for _, answer := range source.answered {
		if isArgument(answer.ID) {
			d.Answers = append(d.Answers, answer)
		}
	}
	if errors.Is(err, fight.ErrPending) && f.Pending().Question != nil {
		d.After, d.usual = f, source.usual
	}
	return d, nil
}
