package stepcache

import (
	"fmt"
	"math"
	"slices"

	"sunaba/core/fight"
)

// A tally adds up the events of one measure for one unit. Among the events of a leaf, it is the complement of its
// place in Result.Tallies, and then the amount.

// tallying finds the tallies of one fight's events.
type tallying struct {
	measures []fight.Measure
	units    int
}

func tallyingOf(f *fight.Fight) tallying { return tallying{f.Measures(), f.Roster().Len()} }

// TallyOf gives the place of a unit's tally among those of a fight with so many units. The unit 0 counts the events
// that named no unit or no amount.
func TallyOf(measure int, unit fight.UnitID, units int) int { return measure*(units+1) + int(unit) }

func (t tallying) size() int { return TallyOf(len(t.measures), 0, t.units) }

func (t tallying) appendTo(words []int32, events []fight.Event) []int32 {
	for i := 0; i < len(events) && t.measures != nil; i++ {
		ids := idsOf(events[i])
		for place, measure := range t.measures {
			if slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(measure.Events, id) }) {
				unit, amount := readTally(measure, events[i])
				words = append(words, ^int32(TallyOf(place, unit, t.units)), int32(min(max(amount, math.MinInt32), math.MaxInt32)))
			}
		}
	}
	return words
}

// idsOf lists the ids under which an event is counted.
func idsOf(event fight.Event) []string {
	if kind, _ := kindOf(event); kind.Row > 0 {
		return []string{fmt.Sprintf("%s:%d", kind.ID, kind.Row)}
	} else if grade := gradeOf(event); grade != "" {
		return []string{event.ID, event.ID + ":" + grade}
	}
	return []string{event.ID}
}

func readTally(measure fight.Measure, event fight.Event) (unit fight.UnitID, amount int) {
	if measure.Who != "" {
		unit, _ = event.Fields.Get(measure.Who).(fight.UnitID)
	} else {
		unit = unitOf(event)
	}
	if measure.Amount == "" {
		return unit, 1
	}
	switch value := event.Fields.Get(measure.Amount).(type) {
	case int:
		amount = value
	case fight.Sum:
		amount = value.Total()
	default:
		unit = 0
	}
	if unit == 0 {
		return 0, 1
	}
	return unit, amount
}

func unitOf(event fight.Event) fight.UnitID {
	if unit, ok := event.Fields.Get("unit").(fight.UnitID); ok {
		return unit
	}
	for _, field := range event.Fields {
		if unit, ok := field.Value.(fight.UnitID); ok {
			return unit
		}
	}
	return 0
}
