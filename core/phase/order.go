package phase

import (
	"cmp"
	"slices"
)

// Order sorts units by descending key, level after level, and keeps the given order on a full tie.
// A later level is asked for only among units that are still tied, so that ordering reads as little
// of the fight as it can.
func Order[Unit any](units []Unit, levels int, key func(unit Unit, level int) (float64, error)) ([]Unit, error) {
	type entry struct {
		unit Unit
		key  float64
	}
	ordered := slices.Clone(units)
	var settle func(tied []Unit, level int) error
	settle = func(tied []Unit, level int) error {
		if len(tied) < 2 || level == levels {
			return nil
		}
		entries := make([]entry, len(tied))
		for i, unit := range tied {
			value, err := key(unit, level)
			if err != nil {
				return err
			}
			entries[i] = entry{unit, value}
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.key, a.key) })
		start := 0
		for i, e := range entries {
			tied[i] = e.unit
			if i+1 == len(entries) || entries[i+1].key != e.key {
				if err := settle(tied[start:i+1], level+1); err != nil {
					return err
				}
				start = i + 1
			}
		}
		return nil
	}
	return ordered, settle(ordered, 0)
}
