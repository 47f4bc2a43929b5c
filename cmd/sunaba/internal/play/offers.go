package play

import "sunaba/core/fight"

// Offer is an action that concerns one unit. Refusal is nil if it can be taken now.
type Offer struct {
	fight.Action
	Act     Act
	Refusal error
}

// TakesTarget reports whether an action's first argument is a unit.
func TakesTarget(action fight.Action) bool {
	return len(action.Params) > 0 && action.Params[0].Kind == fight.UnitKind
}

// Offers lists what the unit whose move it is might do to another, and then the free actions of that other.
func (s *State) Offers(unit fight.UnitID) (onUnit, free []Offer) {
	if !s.begun || s.fight.Outcome() != "" {
		return nil, nil
	}
	offer := func(action fight.Action, act Act) Offer {
		trial := s.fight
		return Offer{action, act, trial.Act(fight.Command(act))}
	}
	for _, action := range s.rules.Actions() {
		if mover := s.fight.Mover(); len(action.Timings) == 0 {
			free = append(free, offer(action, Act{Action: action.Name, Actor: unit}))
		} else if TakesTarget(action) && mover != 0 && mover != unit {
			onUnit = append(onUnit, offer(action, Act{Action: action.Name, Actor: mover, Args: []fight.Value{unit}}))
		}
	}
	return onUnit, free
}
