package stepcache

import (
	"slices"

	"sunaba/core/fight"
)

// A stance says how a unit's questions are answered. Each unit has a slot for it, which its questions test, so
// players with different stances share a store. The stance 0 leaves them to pins and tactics, which vet only the answers that they consider.
const (
	// countingOffers does too, but vets every answer and counts those that are on offer.
	countingOffers int32 = iota + 1
	// open makes a Choice of each one that is not pinned and has several answers on offer.
	open
)

// stancesOf gives a stance to the units of a side, or with "" to all.
func stancesOf(roster *fight.Roster, side string, stance int32) []int32 {
	stances := make([]int32, roster.Len())
	for i := range stances {
		if side == "" || roster.Unit(fight.UnitID(i+1)).Side == side {
			stances[i] = stance
		}
	}
	return stances
}

// Choice is a question whose answer is left open. In a tree it is a roll whose value is the place of the answer.
// An item is given as the roster's first of that name, so that items which read alike are equal.
type Choice struct {
	Question string
	Unit     fight.UnitID
	// Options holds the answers on offer, and Usual the place of the one that the unit's tactics give.
	Options []fight.Value
	Usual   int
	About   fight.Args
}

func choiceOf(q *fight.Question, roster *fight.Roster, options []fight.Value, usual fight.Value) Choice {
	c := Choice{Question: q.ID, Unit: q.Chooser, Usual: slices.Index(options, usual)}
	for _, option := range options {
		c.Options = append(c.Options, firstNamesake(roster, option))
	}
	for _, arg := range q.About {
		c.About = append(c.About, fight.Arg{Name: arg.Name, Value: firstNamesake(roster, arg.Value)})
	}
	return c
}

func firstNamesake(roster *fight.Roster, value fight.Value) fight.Value {
	if id, isItem := value.(fight.ItemID); isItem {
		value, _ = FirstItem(roster, roster.Item(id).Name)
	}
	return value
}

// FirstItem finds the roster's first item of a name.
func FirstItem(roster *fight.Roster, name string) (first fight.ItemID, ok bool) {
	for owner := fight.UnitID(1); int(owner) <= roster.Len(); owner++ {
		for i, item := range roster.Unit(owner).Items {
			if item.Name == name {
				return fight.ItemID{Owner: owner, Index: i + 1}, true
			}
		}
	}
	return first, false
}

func (c *Choice) key() string {
	args := fight.Args{{Value: c.Unit}, {Value: c.Usual}}
	for _, option := range c.Options {
		args = append(args, fight.Arg{Value: option})
	}
	return fight.Step{Name: c.Question, Args: append(args, c.About...)}.Key()
}

// Chooser answers the open choices of a trial. It may be asked about one moment several times, and must answer alike.
type Chooser interface {
	// Choose returns a place in the choice's Options.
	Choose(*Choice, Moment) int
}

// Moment is the fight as a choice finds it. The one that a Chooser is given holds only during that call.
type Moment struct {
	// Earlier counts the trial's choices before this one.
	Earlier int
	// writes holds pairs of a slot and a value that slots does not have yet.
	slots, writes []int32
}

// MomentOf makes a moment that keeps.
func MomentOf(slots []int32) Moment { return Moment{slots: slots} }

// AppendTo appends all the slots.
func (m Moment) AppendTo(slots []int32) []int32 {
	first := len(slots)
	slots = append(slots, m.slots...)
	for write := range slices.Chunk(m.writes, 2) {
		slots[first+int(write[0])] = write[1]
	}
	return slots
}

// Word returns a slot as fight.Packed has it.
func (m Moment) Word(slot int) int32 {
	for i := len(m.writes) - 2; i >= 0; i -= 2 {
		if int(m.writes[i]) == slot {
			return m.writes[i+1]
		}
	}
	return m.slots[slot]
}

// answering is what a step that runs in the rules needs to answer questions, with the cache or without.
type answering struct {
	numbering *Numbering
	roster    *fight.Roster
	// choose answers the open choice with this number.
	choose func(number int32) (int32, error)
	// count, if not nil, takes the number of each Kind that a question gives rise to.
	count func(kind int32)
}

func (a answering) answer(q *fight.Question, stance int32) (fight.Value, error) {
	answer, err := q.Advise()
	if err != nil || !q.Allows(answer) {
		// The engine refuses the answer, or reads it as it would a user's.
		return answer, err
	}
	if stance == open && q.Pinned == nil {
		if options := q.Options(); len(options) > 1 {
			place, err := a.choose(a.numbering.choice(choiceOf(q, a.roster, options, answer)))
			if err != nil {
				return nil, err
			}
			answer = options[place]
		}
	}
	if a.count == nil {
		return answer, nil
	}
	a.count(a.numbering.answer(a.chosen(q, answer)))
	if stance == countingOffers {
		for _, kind := range a.passedOver(q, answer) {
			a.count(a.numbering.answer(kind))
		}
	}
	return answer, nil
}

func (a answering) kindOf(q *fight.Question, answer fight.Value) Answer {
	return Answer{Question: q.ID, Unit: a.roster.Unit(q.Chooser).Name, Value: a.roster.Plain(answer)}
}

func (a answering) chosen(q *fight.Question, answer fight.Value) Answer {
	kind := a.kindOf(q, answer)
	taken := answer
	for _, arg := range q.About {
		if item, ok := arg.Value.(fight.ItemID); ok && item.Owner == q.Chooser && answer == true {
			taken = item
		}
	}
	if item, ok := taken.(fight.ItemID); ok {
		kind.Item = a.roster.Item(item).Name
	}
	return kind
}

// passedOver lists the other answers on offer. Those that read alike count as one.
func (a answering) passedOver(q *fight.Question, answer fight.Value) (kinds []Answer) {
	for _, option := range q.Options() {
		kind := a.kindOf(q, option)
		kind.PassedOver = true
		if kind.Value != a.roster.Plain(answer) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
