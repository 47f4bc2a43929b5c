package fight

// Measure is a figure that a simulation finds for each unit and each side, up to the moment that the fight is decided.
// It is taken from either Events or a Field.
type Measure struct {
	Name  string
	Label Text
	// Chance says that the figure is whether something is so, and a side's is whether it is so for any of its units.
	// Otherwise it is a number, and a side's is the sum.
	Chance bool

	// Group, if not "", leaves out the units of which IsInGroup says no.
	Group string

	// Events holds ids as a simulation counts them, so one may be "EVENT:GRADE" or "TABLE:ROW".
	Events []string
	// Who names the event's field that holds the unit. If it is "", that is the field "unit", or else the first that holds one.
	Who string
	// Amount names the event's field to add up. If it is "", each event counts as 1.
	Amount string

	// Field names a field of a unit. For an enum, Words lists the values that count.
	Field string
	Words []string
}

// MeasuringRules are Rules that say what is worth measuring.
type MeasuringRules interface {
	Rules
	Measures() []Measure
}

// Measures lists those of the fight's rules.
func (f *Fight) Measures() []Measure {
	if rules, ok := f.rules.(MeasuringRules); ok {
		return rules.Measures()
	}
	return nil
}
