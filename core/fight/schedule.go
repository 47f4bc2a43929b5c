package fight

import (
	"fmt"

	"sunaba/core/phase"
)

// The engine's own steps, which turn the schedule into an agenda.
const (
	roundStep    = "@round"
	orderStep    = "@order" // phase
	turnStep     = "@turn"  // phase, unit
	turnsEndStep = "@turns_end"
)

func agendaOf(steps []Step) phase.Agenda[Step] { return phase.Agenda[Step]{}.Push(steps...) }

func plainSteps(names []string) []Step {
	steps := make([]Step, len(names))
	for i, name := range names {
		steps[i].Name = name
	}
	return steps
}

// unitSteps makes a step about unit for each name that is not empty.
func unitSteps(unit UnitID, names ...string) []Step {
	var steps []Step
	for _, name := range names {
		if name != "" {
			steps = append(steps, Step{Name: name, Args: Args{{UnitArg, unit}}})
		}
	}
	return steps
}

func (f *Fight) nextStep() Step {
	next, _ := f.agenda.Pop()
	return next
}

func (f *Fight) betweenTurns() bool { return f.nextStep().Name == turnStep }

// AtTurnStart reports that a unit's turn, or a round, is about to begin.
func (f *Fight) AtTurnStart() bool { return f.betweenTurns() || f.nextStep().Name == roundStep }

func (tx *Tx) run(step Step) error {
	switch step.Name {
	case roundStep:
		tx.beginRound()
		return nil
	case orderStep:
		return tx.fixOrder(step.Args.Get("phase").(int))
	case turnStep:
		return tx.beginTurn(step.Args.Get("phase").(int), step.Args.Get("unit").(UnitID))
	case lapseStep:
		tx.lapse(step.Args.Get("unit").(UnitID))
		return nil
	case turnsEndStep:
		tx.store(tx.engineSlot(0, actorSlot), 0)
		return nil
	}
	_, err := tx.next.rules.Run(tx, step)
	return err
}

func (tx *Tx) reset(owner UnitID) {
	for _, at := range tx.next.roster.resets[owner] {
		slot := &tx.next.roster.slots[at]
		tx.ReadConstant(slot.declared)
		tx.store(at, slot.start)
	}
}

func (tx *Tx) beginRound() {
	f := &tx.next
	// In a Packed, the stage comes after the slots and the outcome.
	tx.noteRead(len(f.slots) + 1)
	if f.round > 0 {
		tx.reset(0)
	}
	if StageOf(f.round, f.maxRounds) == inLastRound {
		f.outcome = Unfinished
		tx.emit(UnfinishedEvent, Arg{"rounds", f.round})
		return
	}
	f.round++
	f.roundSteps = 0
	tx.emit(RoundEvent, Arg{"number", f.round})
	for i, p := range f.rules.Schedule().Round {
		if p.Turns {
			tx.queued = append(tx.queued, Step{Name: orderStep, Args: Args{{"phase", i}}})
		} else {
			tx.queued = append(tx.queued, plainSteps(p.Steps)...)
		}
	}
	tx.queued = append(tx.queued, Step{Name: roundStep})
}

func (tx *Tx) askRule(name string, unit UnitID) (Value, error) {
	return tx.next.rules.Run(tx, unitSteps(unit, name)[0])
}

func (tx *Tx) takesTurn(unit UnitID) (bool, error) {
	name := tx.next.rules.Schedule().TakesTurn
	if name == "" {
		return true, nil
	}
	takes, err := tx.askRule(name, unit)
	return takes != false && err == nil, err
}

func (tx *Tx) fixOrder(phaseIndex int) error {
	keys := tx.next.rules.Schedule().Initiative
	order, err := phase.Order(tx.Units(), len(keys), func(unit UnitID, level int) (float64, error) {
		value, err := tx.askRule(keys[level], unit)
		switch key := value.(type) {
		case int:
			return float64(key), err
		case float64:
			return key, err
		}
		if err == nil {
			err = fmt.Errorf("the initiative rule %q gave %s; return a number", keys[level], show(value))
		}
		return 0, err
	})
	if err != nil {
		return err
	}
	var acting []Value
	for rank, unit := range order {
		tx.store(tx.engineSlot(unit, rankSlot), int32(rank))
		tx.queued = append(tx.queued, Step{Name: turnStep, Args: Args{{"phase", phaseIndex}, {"unit", unit}}})
		if takes, err := tx.takesTurn(unit); err != nil {
			return err
		} else if takes {
			acting = append(acting, unit)
		}
	}
	tx.queued = append(tx.queued, Step{Name: turnsEndStep})
	tx.emit(OrderEvent, Arg{"units", acting})
	return nil
}

func (tx *Tx) beginTurn(phaseIndex int, unit UnitID) error {
	if takes, err := tx.takesTurn(unit); !takes {
		return err
	}
	tx.next.turns++
	tx.becomeActor(unit)
	tx.queued = append(tx.queued, unitSteps(unit, tx.next.rules.Schedule().Round[phaseIndex].Steps...)...)
	return nil
}

func (tx *Tx) becomeActor(unit UnitID) {
	tx.store(tx.engineSlot(0, actorSlot), int32(unit))
	tx.reset(unit)
}
