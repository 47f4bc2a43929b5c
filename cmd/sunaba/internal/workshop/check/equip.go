package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// equipped varies a trial so that its first unit has each thing that the files under check declare,
// and that no encounter of the ruleset can be expected to use.
func (c *Check) equipped(base trial) (trials []trial) {
	e, err := base.flags.Encounter(c.Library, base.encounter)
	if err == nil {
		e, err = c.index.Rules.Respelled(e)
	}
	if err != nil {
		return nil
	}
	for _, entry := range c.index.Rules.Entries() {
		if !c.owns(entry.Place.File) || len(c.index.Houses) == 0 && c.index.Ruleset.Base == nil {
			continue
		}
		for _, setting := range c.waysToGive(entry, e.Sheets[0]) {
			varied := base.with(setup.Flags{Settings: []string{e.Sheets[0].Name + "." + setting}})
			if _, _, err := varied.start(c.Library, nil); err == nil {
				trials = append(trials, varied)
				break
			}
		}
	}
	return trials
}

// waysToGive lists settings of which one may give a unit an item, an effect, tactics or a sheet's key.
func (c *Check) waysToGive(entry luabind.Entry, sheet ruleset.Sheet) (settings []string) {
	specs := c.index.Rules.SheetKeys()
	switch spec := specs[entry.Name]; {
	case entry.Kind == "tactics":
		return []string{"tactics=" + entry.Name}
	case entry.Kind == "sheet_key" && !spec.List && spec.Index == nil && spec.Kind != ruleset.Text:
		return []string{fmt.Sprint(entry.Name, "=", map[ruleset.Kind]any{
			ruleset.Boolean: true, ruleset.Integer: spec.Nearest(2), ruleset.Fraction: spec.Nearest(2), ruleset.Dice: "1d6",
			ruleset.Enum: append([]string{""}, spec.Values...)[len(spec.Values)],
		}[spec.Kind])}
	}
	// Keys that the sheet fills come first, and among those the one with most to choose from.
	keys := slices.SortedFunc(maps.Keys(specs), func(a, b string) int {
		filled := func(key string) int {
			if sheet.Values[key] != nil {
				return 1
			}
			return 0
		}
		return cmp.Or(filled(b)-filled(a), len(specs[b].Values)-len(specs[a].Values), strings.Compare(a, b))
	})
	for _, key := range keys {
		slot, held := key, sheet.Values[key]
		if specs[key].List {
			list, _ := held.List(key)
			slot, held = key+".1", append(list, nil)[0]
		}
		switch {
		case specs[key].Kind != ruleset.Text || specs[key].Values == nil || key == "tactics":
		case entry.Kind == "effect" && held != nil:
			settings = append(settings, fmt.Sprintf("%s.effects.1=%s", slot, entry.Name), fmt.Sprintf("%s={base='%v',effects=['%s']}", slot, held.Value, entry.Name))
		case slices.Contains(specs[key].Values, entry.Name) && c.isItem(entry):
			settings = append(settings, slot+"="+entry.Name, slot+".base="+entry.Name)
		}
	}
	return settings
}

func (c *Check) isItem(entry luabind.Entry) bool {
	return slices.ContainsFunc(c.index.Rules.Entries(), func(e luabind.Entry) bool { return e.Kind == "item_kind" && e.Name == entry.Kind })
}
