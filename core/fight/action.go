package fight

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// Action is a command that the rules declare.
type Action struct {
	Name string
	Doc  Text
	// Timings names the offers that include the action. With none, it is free: it is never offered,
	// and may be commanded at any moment.
	Timings []string
	Params  []Param
	// WholeTurn says that the action is all of a unit's turn. Taken out of turn, it always begins a new turn.
	WholeTurn bool
}

// Usage gives the action as it is commanded: "attack [UNIT] [TARGET]".
func (a Action) Usage() string {
	usage := a.Name + " [UNIT]"
	for _, param := range a.Params {
		usage += " [" + strings.ToUpper(param.Name) + "]"
	}
	return usage
}

// Param is an argument of an action. Name is also the id of the question that asks for it.
type Param struct {
	Name string
	Type
	// Signed marks a number that may be negative.
	Signed bool
}

// Command asks for an action. Args are in the order of its Params, with units and items given by
// id or by name. The rules fill in those that are left out, or ask for them.
type Command struct {
	Action string
	Actor  UnitID
	Args   []Value
	// Modifier and Reason make a OneOff for the actor, which lapses if the action does not use it.
	Modifier int
	Reason   string
}

// Refusal is the reason why an action is not allowed.
type Refusal struct {
	Reason Text
}

func (r Refusal) Error() string { return r.Reason.In("en") }

// In implements problem.Wording.
func (r Refusal) In(lang string) string { return r.Reason.In(lang) }

func refuse(en, ja string, args ...any) Refusal {
	return Refusal{Text{"en": fmt.Sprintf(en, args...), "ja": fmt.Sprintf(ja, args...)}}
}

var (
	errOver   = refuse("the fight is over; start another", "戦闘は終了しています。次の戦闘を始めてください")
	errAbsent = refuse("that unit is not in the fight; name another", "そのユニットは戦闘に参加していません")
)

// FindAction looks an action up by name.
func FindAction(rules Rules, name string) (Action, error) {
	var names []string
	for _, action := range rules.Actions() {
		if action.Name == name {
			return action, nil
		}
		names = append(names, action.Name)
	}
	return Action{}, problem.Unknown("action", name, names)
}

// Mover returns the unit that is being offered an action, or 0.
func (f *Fight) Mover() UnitID {
	if next := f.nextStep(); next.Name == OfferStep {
		return next.Args.Get("unit").(UnitID)
	}
	return 0
}

// Act puts an action at the head of the agenda; Play carries it out.
//
// While the actor is the Mover, the action uses up its first offer with a fitting timing, and
// passes up those before it. Between turns it is taken out of turn, as if the actor's turn began
// there; the turn order goes on unchanged afterwards.
func (f *Fight) Act(command Command) error {
	action, err := FindAction(f.rules, command.Action)
	switch {
	case err != nil:
		return err
	case f.outcome != "":
		return errOver
	case !f.View().has(command.Actor):
		return errAbsent
	}
	tx := &Tx{next: *f}
	var timingErr error
	if len(action.Timings) > 0 {
		timingErr = tx.takeMove(action, command.Actor)
	}
	if timingErr != nil && f.Mover() != command.Actor {
		return timingErr
	}
	// An offer is skipped when the rules refuse all of its actions. So the rules' reason is given before the timing's.
	step, err := f.rules.Begin(tx.next.View(), command)
	if err != nil {
		return err
	}
	if timingErr != nil {
		return timingErr
	}
	tx.queued = []Step{step}
	if command.Modifier != 0 {
		if err := tx.modify(OneOff{command.Actor, command.Modifier, command.Reason}); err != nil {
			return err
		}
		tx.queued = append(tx.queued, Step{Name: lapseStep, Args: Args{{"unit", command.Actor}}})
	}
	if len(action.Timings) > 0 {
		tx.queued = append(tx.queued, unitSteps(command.Actor, f.rules.Schedule().AfterAction)...)
	} else {
		tx.queued = append(tx.queued, tx.afterChange(command.Actor)...)
	}
	command.Args = slices.Clone(command.Args)
	f.intervene(tx, Entry{Command: &command})
	return nil
}

// CutIn is like Act, but takes the action out of turn even while another unit is the Mover, another action is under
// way, or the actor has no move left for it. It is for asking what would happen, so play the fight only until it is Settled.
func (f *Fight) CutIn(command Command) error {
	if f.betweenTurns() {
		return f.Act(command)
	}
	if f.Mover() != 0 && f.Act(command) == nil {
		return nil
	}
	between := *f
	between.agenda = f.agenda.Push(Step{Name: turnStep})
	err := between.Act(command)
	if err == nil {
		*f = between
	}
	return err
}

// takeMove finds the moment for an action that has a timing.
func (tx *Tx) takeMove(action Action, actor UnitID) error {
	f := &tx.next
	name := f.roster.Unit(actor).Name
	switch mover := f.Mover(); {
	case f.betweenTurns():
		if tx.Actor() != actor || action.WholeTurn {
			tx.becomeActor(actor)
		}
		return nil
	case mover == 0 && tx.Actor() != 0 && tx.Actor() != actor:
		return refuse("%s cannot act at this moment, in %s's turn; answer the open question first",
			"今は%[2]sの手番の途中なので、%[1]sは行動できません。先に質問に答えてください", name, f.roster.Unit(tx.Actor()).Name)
	case mover == 0:
		return refuse("%s cannot act at this moment; answer the open question first",
			"%sは今は行動できません。先に質問に答えてください", name)
	case mover != actor:
		return refuse("it is %[2]s's move, not %[1]s's; finish that turn first",
			"今は%[1]sではなく%[2]sの手番です", name, f.roster.Unit(mover).Name)
	}
	for f.Mover() == actor {
		var offer Step
		offer, f.agenda = f.agenda.Pop()
		if slices.Contains(action.Timings, offer.Args.Get("timing").(string)) {
			return nil
		}
	}
	return refuse("%s has no move left for %q in this turn; choose another action",
		"%sはこの手番ではもう %q を行えません", name, action.Name)
}
