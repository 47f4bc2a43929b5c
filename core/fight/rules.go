package fight

import "sunaba/core/phase"

// Rules is a game. Its methods must be pure: they remember nothing between calls, and reach the
// fight only through tx. They need not be safe for concurrent use.
type Rules interface {
	Schedule() phase.Schedule
	Actions() []Action
	// Run performs one step. The result matters only for the Initiative and TakesTurn rules of the
	// schedule. An error from tx must be returned, wrapped or not.
	Run(tx *Tx, step Step) (Value, error)
	// Begin checks a command against a read-only tx, and returns the step that carries it out.
	// The error is a Refusal if the rules forbid it.
	Begin(tx *Tx, command Command) (Step, error)
	// Knows reports whether a step that other rules queued can run under these.
	Knows(step Step) bool
	// Status says what a display shows for a unit, from a read-only tx.
	Status(tx *Tx, unit UnitID) (Status, error)
}

// Step is an entry of the agenda: the name of a rule, and plain arguments.
// Names that begin with "@" belong to the engine.
type Step struct {
	Name string
	Args Args
	// received holds the dice and answers that the step has had so far, if it has been paused.
	received []Entry
	// paused says that it has run as far as a roll or a question. omitsPast is set by OmitPastEvents.
	paused, omitsPast bool
}

// UnitArg is the only argument of a step whose whole subject is one unit, such as those of the
// schedule's turns.
const UnitArg = "@unit"

// OfferStep is the step, made by Offer, in which Rules let a unit choose an action.
const OfferStep = "@offer"

// Offer returns the step in which unit may take one action of the given timing.
// While it is next on the agenda, Fight.Act takes its place.
func Offer(timing string, unit UnitID) Step {
	return Step{Name: OfferStep, Args: Args{{"timing", timing}, {"unit", unit}}}
}

// Status is what a display shows for one unit. Its strings are words for narration to translate.
type Status struct {
	Bars []Bar
	// Conditions holds strings and Texts.
	Conditions []Value
	// Place is where the unit stands, or nil. Units with equal places stand together.
	Place Value
	// Facing is "left" or "right" if Place is a whole number along a line, and otherwise "".
	Facing string
	// Marks is like Conditions, but holds the few that a picture of the places shows beside the unit's name.
	Marks []Value
	// Out says that the unit takes no more part in the fight, so a display may draw it faintly.
	Out bool
}

// Bar is a gauge in a Status.
type Bar struct {
	Name       string
	Value, Max int
}
