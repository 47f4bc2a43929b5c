package study

import (
	"math/rand/v2"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
)

// wanderer plays with some answers given at random, and notes who is offered what is sought.
type wanderer struct {
	dice.Roller
	random *rand.Rand
	roster *fight.Roster
	sought []Unchosen
	asked  int
}

// seekOffers fills in the sides that have the choice of each action or item. An item may be on offer only after some
// other answer that tactics never give, so the trials cannot show it.
func seekOffers(start fight.Fight, sought []Unchosen, stop func() bool) {
	const mostTrials, mostQuestions = 40, 1500
	w := &wanderer{random: rand.New(rand.NewPCG(1, 1)), roster: start.Roster(), sought: sought}
	isOver := func(*fight.Fight) bool { return w.asked >= mostQuestions || stop != nil && stop() }
	isUnseen := func(u Unchosen) bool { return u.Sides == nil }
	for trial := 1; trial <= mostTrials && slices.ContainsFunc(sought, isUnseen); trial++ {
		f := start
		w.Roller = odds.Dice(1, trial)
		// A fault on the way is for a search to report, since only that would meet it.
		_ = f.Play(w, isOver)
	}
}

// Decide implements fight.Source.
func (w *wanderer) Decide(q *fight.Question) (fight.Value, error) {
	const oneIn = 3
	w.asked++
	for i, u := range w.sought {
		isSought := func(value fight.Value) bool {
			_, isItem := value.(fight.ItemID)
			return isItem == (u.Kind == "item") && w.roster.Plain(value) == u.Name
		}
		isOffered := func(value fight.Value) bool { return isSought(value) && q.Allows(value) }
		isAbout := q.Kind == fight.Boolean && slices.ContainsFunc(q.About, func(arg fight.Arg) bool {
			item, isItem := arg.Value.(fight.ItemID)
			return isItem && item.Owner == q.Chooser && isSought(item)
		})
		if isAbout || slices.ContainsFunc(q.Candidates, isOffered) {
			w.sought[i].offerTo(w.roster.Unit(q.Chooser).Side, q.Pinned != nil)
		}
	}
	if q.Pinned != nil || w.random.IntN(oneIn) != 0 {
		return q.Advise()
	}
	options := q.Options()
	if len(options) == 0 {
		return q.Advise()
	}
	return options[w.random.IntN(len(options))], nil
}
