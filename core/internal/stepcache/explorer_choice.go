package stepcache

import (
	"slices"

	"sunaba/core/fight"
)

// An explorer cuts a step at each open choice, so that the choice is made knowing the earlier rolls and not the later
// ones. Each part is a Step of its own, with a negative number. Only the last part of a path writes or queues anything else.

// part is a step with the outcomes of its first rolls and choices given.
type part struct {
	step  Step
	given []int
	// choice is set if the part waits for one. options then has the part that each answer leads to.
	choice  *Choice
	options []Step
}

// cutting is the part of an explorer that cuts steps.
type cutting struct {
	parts []part
	// waiting finds a part that waits, by its step and all that has been rolled and chosen in it.
	waiting map[string]Step

	// given is that of the part whose paths are being followed.
	given []int
	// places holds the outcome of each roll and choice of the present path so far, and history says what each was.
	places  []int
	history []int32
	// cut is the part that waits where the path has met a choice that was not given, or 0. The rest of the path then counts for nothing.
	cut Step
	// cutWrites holds pairs of a slot and the value that the step had written to it by then.
	cutWrites []int32
}

// Open must come before the first path. It leaves the choices of a side open.
func (e *Explorer) Open(side string) {
	e.walker.setStances(stancesOf(e.walker.fight.Roster(), side, open))
}

// Choice returns the choice that a step waits for and the step that each answer leads to, or else nil. Such a step has no paths.
func (e *Explorer) Choice(step Step) (*Choice, []Step) {
	p := e.partOf(step)
	return p.choice, p.options
}

func (c *cutting) partOf(step Step) part {
	if step < 0 {
		return c.parts[-step-1]
	}
	return part{step: step}
}

func (c *cutting) addPart(p part) Step {
	c.parts = append(c.parts, p)
	return Step(-len(c.parts))
}

// givenPlace returns the outcome of the path's next roll or choice, if that is given.
func (c *cutting) givenPlace() (place int, isGiven bool) {
	if len(c.places) < len(c.given) {
		return c.given[len(c.places)], true
	}
	return 0, false
}

func (c *cutting) remember(place int, what ...int32) {
	c.places = append(c.places, place)
	c.history = append(append(c.history, what...), int32(place))
}

// MomentAt gives the fight at the choice that a step waits for. slots is the fight before the first part of that step.
func (e *Explorer) MomentAt(step Step, slots []int32) (Moment, error) {
	e.begin(step, slots)
	e.rewind()
	_, err := e.walker.play(e.step)
	return MomentOf(Moment{slots: slots, writes: e.cutWrites}.AppendTo(nil)), e.explain(err)
}

func (e *Explorer) choose(node *[rollWords]int32) (int32, error) {
	number := node[choiceNumber]
	choice := e.Choices()[number]
	place, isGiven := e.givenPlace()
	if !isGiven {
		place = choice.Usual
	}
	if !isGiven && e.cut == 0 {
		e.cut, e.cutWrites = e.waitFor(number, choice), e.walker.store.list(node[choiceWrites])
	}
	if len(e.places) == mostRolls || place >= len(choice.Options) {
		return 0, e.tooManyWays()
	}
	e.remember(place, readsChoice, number)
	return int32(place), nil
}

func (e *Explorer) waitFor(number int32, choice *Choice) Step {
	key := Key([]int32{e.step, number}, e.history)
	if e.waiting[key] == 0 {
		waits := part{step: e.step, given: slices.Clone(e.places), choice: choice}
		for place := range choice.Options {
			waits.options = append(waits.options, e.addPart(part{step: e.step, given: append(slices.Clone(e.places), place)}))
		}
		e.waiting[key] = e.addPart(waits)
	}
	return e.waiting[key]
}

// queuing is the leaf that does nothing but queue a step.
func queuing(step Step) Leaf {
	return Leaf{0: leafNode, leafWrites: leafLists, leafQueued: leafLists + 1, leafEvents: leafLists + 1, leafLists: step}
}

// Stack gives the steps of an agenda, with the first last.
func (e *Explorer) Stack(agenda []fight.Step) ([]Step, error) {
	stack, err := e.walker.store.stack(nil, agenda)
	return stack, e.explain(err)
}
