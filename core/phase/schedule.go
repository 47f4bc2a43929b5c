package phase

// Schedule names the rules that give a fight its shape. An empty name means that there is no such rule.
type Schedule struct {
	// Joining runs for each unit when the fight opens, and for a unit that is added later.
	Joining string
	// Opening runs once before the first round, and Closing once the fight has been decided.
	Opening, Closing []string
	// Round lists the phases of every round.
	Round []Phase
	// Initiative lists rules that give a unit a number. The highest acts first; later rules break ties.
	Initiative []string
	// TakesTurn returns false for a unit whose turn is skipped.
	TakesTurn string
	// AfterAction runs when all the steps of an action are done.
	AfterAction string
}

// Phase is one part of a round.
type Phase struct {
	Steps []string
	// Turns fixes the turn order as the phase begins, then runs Steps for each unit in that order.
	Turns bool
}

// Name returns the phase's first step, or "".
func (p Phase) Name() string {
	if len(p.Steps) == 0 {
		return ""
	}
	return p.Steps[0]
}
