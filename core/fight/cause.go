package fight

import "sunaba/core/problem"

// Origin says where a number or a ruling comes from.
type Origin struct {
	Rule  string
	Place problem.Place
	// House marks a place in a house rule.
	House bool
}

// Cause is a rule that ran on the way to an event. Rules record causes only when asked to.
type Cause struct {
	Origin
	// Unit is the rule's subject, or its subject's "unit", or 0.
	Unit UnitID
	// Result is nil unless it is a plain value, or the total of a Sum.
	Result Value
	// Rolled says that the rule itself drew dice.
	Rolled bool
	Hooks  []Hook
}

// Hook is a change that was made to a rule as it ran.
type Hook struct {
	Origin
	// Verb is before, replace, adjust or after. Effect names the effect that carried it, if any.
	Verb, Effect string
	// From and To are an adjustment's values, as in Cause.Result.
	From, To Value
}

// Explain records a cause for the step's later events. The rule may fill it in until it returns.
// What runs only to look at the fight, as tactics do, is left out.
func (tx *Tx) Explain(cause *Cause) {
	if !tx.readOnly {
		tx.causes = append(tx.causes, cause)
	}
}
