package fight

import (
	"fmt"
	"slices"

	"sunaba/core/problem"
)

// Edit is a value that was set from outside the rules.
type Edit struct {
	Ref   Ref
	Value Value
}

// Set changes a field by hand. Units and items may be given by name, or as "none". If the change sets off a rule,
// its steps go on the agenda.
func (f *Fight) Set(ref Ref, written Value) error {
	slot := f.roster.Slot(ref)
	if slot == nil {
		return fmt.Errorf("there is no field %s", f.roster.Path(ref))
	}
	value := written
	word, isWord := written.(string)
	canBeNone := slot.Kind == UnitKind || slot.Kind == ItemKind
	if canBeNone && (word == "none" || word == "なし") {
		value = nil
	} else if isWord {
		var err error
		if value, err = f.roster.Parse(slot.Type, ref.Unit, word); err != nil {
			return problem.Say("%s: %w", "%s：%w", problem.Term(f.roster.Path(ref)), err)
		}
	}
	if n, ok := value.(int); ok && slot.Kind == Integer && (n < slot.Min || n > slot.Max) {
		return problem.Say("%s cannot be %d; give a number from %d to %d", "%s は %d にできません。%d から %d にしてください",
			problem.Term(f.roster.Path(ref)), n, slot.Min, slot.Max)
	}
	tx := &Tx{next: *f}
	if err := tx.Set(ref, value); err != nil {
		return err
	}
	if len(tx.queued) > 0 {
		tx.queued = append(tx.queued, tx.afterChange(ref.Unit)...)
	}
	tx.emit(SetEvent, Arg{"field", f.roster.Path(ref)}, Arg{"from", f.Get(ref)}, Arg{"to", value})
	f.intervene(tx, Entry{Edit: &Edit{ref, value}})
	return nil
}

// FollowStarts is for a fight that was restored on changed sheets. A unit's field that was at its old
// starting value in before is set to its new starting value.
func (f *Fight) FollowStarts(before *Fight) error {
	for _, ref := range f.roster.Refs() {
		old, slot := before.roster.Slot(ref), f.roster.Slot(ref)
		wasAtStart := ref.Item == 0 && old != nil && before.Get(ref) == old.Start
		if wasAtStart && old.Start != slot.Start && f.Get(ref) != slot.Start {
			if err := f.Set(ref, slot.Start); err != nil {
				return err
			}
		}
	}
	return nil
}

// Add brings a unit into the fight. It takes turns from the next time that the order is fixed.
func (f *Fight) Add(unit *Unit) error {
	if f.outcome != "" {
		return errOver
	}
	roster, err := f.roster.With(unit)
	if err != nil {
		return err
	}
	tx := &Tx{next: *f}
	tx.next.roster = roster
	tx.next.slots = slices.Clone(f.slots)
	for _, slot := range roster.slots[len(f.slots):] {
		tx.next.slots = append(tx.next.slots, slot.start)
	}
	id := UnitID(roster.Len())
	tx.queued = unitSteps(id, f.rules.Schedule().Joining)
	tx.emit(JoinEvent, Arg{"unit", id})
	f.intervene(tx, Entry{Join: unit})
	return nil
}

// Remove marks a unit absent, drops the steps that concern it and clears the fields that point to it.
func (f *Fight) Remove(unit UnitID) error {
	if f.outcome != "" {
		return errOver
	}
	tx := &Tx{next: *f}
	if !tx.Present(unit) {
		return problem.Say("%s has already left the fight", "%sはすでに戦場を去っています", f.roster.Unit(unit).Name)
	}
	concerns := func(step Step) bool {
		return slices.ContainsFunc(step.Args, func(arg Arg) bool {
			item, _ := arg.Value.(ItemID)
			return arg.Value == unit || item.Owner == unit
		})
	}
	tx.next.agenda = agendaOf(slices.DeleteFunc(slices.Collect(f.agenda.All()), concerns))
	tx.store(tx.engineSlot(unit, presentSlot), 0)
	for at, slot := range f.roster.slots {
		if slot.Kind == UnitKind && f.slots[at] == int32(unit) {
			tx.store(at, 0)
		}
	}
	tx.queued = tx.afterChange(unit)
	tx.emit(LeaveEvent, Arg{"unit", unit})
	f.intervene(tx, Entry{Leave: unit})
	return nil
}

// afterChange gives the schedule's AfterAction step, to follow a change or a free action by unit.
// It gives nothing while an action is under way, since that action has queued the step already.
func (tx *Tx) afterChange(unit UnitID) []Step {
	name := tx.next.rules.Schedule().AfterAction
	for step := range tx.next.agenda.All() {
		if step.Name == OfferStep || step.Name == turnStep {
			break
		}
		if step.Name == name && step.Args.Get(UnitArg) != nil {
			return nil
		}
	}
	return unitSteps(unit, name)
}

// intervene commits a change made between steps. Its own steps come first. A paused step then runs
// again, with the dice and answers that it had.
func (f *Fight) intervene(tx *Tx, entry Entry) {
	entry.At = f.steps
	f.commit(tx, entry)
	f.settledAt = tx.next.agenda.Len()
}
