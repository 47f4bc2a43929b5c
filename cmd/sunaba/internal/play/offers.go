package play

import "sunaba/core/fight"

// Offer is an action that concerns one unit. Refusal is nil if it can be taken now.
type Offer struct {
	fight.Action
	Act Act
	// Detail is a further word of Act, without which it would be refused, or "".
	Detail  string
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
	for _, action := range s.rules.Actions() {
		if mover := s.fight.Mover(); len(action.Timings) == 0 {
			free = append(free, s.offer(action, unit))
		} else if TakesTarget(action) && mover != 0 && mover != unit {
			onUnit = append(onUnit, s.offerOn(action, mover, unit))
		}
	}
	return onUnit, free
}

func (s *State) offer(action fight.Action, actor fight.UnitID, args ...fight.Value) Offer {
	act, trial := Act{Action: action.Name, Actor: actor, Args: args}, s.fight
	return Offer{Action: action, Act: act, Refusal: trial.Act(fight.Command(act))}
}

// offerOn adds the first word that makes a refused action possible, such as a step that brings the target within reach.
func (s *State) offerOn(action fight.Action, actor, target fight.UnitID) Offer {
	plain := s.offer(action, actor, target)
	if plain.Refusal == nil {
		return plain
	}
	for _, param := range action.Params[1:] {
		for _, word := range param.Values {
			if detailed := s.offer(action, actor, target, word); detailed.Refusal == nil {
				detailed.Detail = word
				return detailed
			}
		}
	}
	return plain
}
