package fight

import (
	"fmt"
	"strings"
)

// SharingRules are Rules whose variants can share what a simulation has learned of their steps.
type SharingRules interface {
	Rules
	// Constants describes the rules and the sheets of a roster, in two parts. The constants are what a step may use
	// only after Tx.ReadConstant. The frame is all else, and is "" if nothing may be shared.
	Constants(*Roster) (frame string, constants map[Ref]string)
}

// Constants is as in SharingRules, for the whole fight. In two fights of one process that have the same frame, a step
// does the same as long as it reads equal slots, constants and rolls.
func (f *Fight) Constants() (frame string, constants map[Ref]string) {
	rules, ok := f.rules.(SharingRules)
	if !ok {
		return "", nil
	}
	frame, constants = rules.Constants(f.roster)
	if frame == "" {
		return "", nil
	}
	var layout strings.Builder
	for i, unit := range f.roster.units {
		fmt.Fprintf(&layout, "%q %q %#v\n", unit.Name, unit.Side, unit.Items)
		for question, pin := range unit.Pins {
			constants[pinRef(UnitID(i+1), question)] = fmt.Sprintf("%T %#[1]v", pin)
		}
	}
	for _, slot := range f.roster.slots {
		fmt.Fprintf(&layout, "%#v %#v\n", slot.ref, *slot.Field)
		constants[slot.declared] = fmt.Sprint(slot.Min, slot.Max, slot.start)
	}
	return frame + layout.String(), constants
}

func pinRef(unit UnitID, question string) Ref { return Ref{Unit: unit, Field: "@pin", Key: question} }

// ReadConstant says that the step is about to use one of the constants of SharingRules.
func (tx *Tx) ReadConstant(ref Ref) {
	if tx.recorder != nil {
		tx.recorder.ReadConstant(ref)
	}
}
