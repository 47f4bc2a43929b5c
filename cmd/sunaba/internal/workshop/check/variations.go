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

// batches lists the ruleset's encounters, and then their variations. There must be an encounter.
func (c *Check) batches() (batches []batch) {
	// The path of an encounter says which ruleset it is, so the flags need not.
	folder := strings.TrimRight(c.Ruleset, `/\`) + "/"
	flags := setup.Flags{}.With(c.Flags)
	names := c.set.Encounters()
	for _, name := range names {
		batches = append(batches, batch{folder + name, flags, c.Fights})
	}
	// A whole ruleset has many variations, so each gets a fifth of the fights.
	fights := max(1, c.Fights/5)
	if c.checksHouses() {
		fights = c.Fights
	}
	for i, setting := range c.optionSettings() {
		batches = append(batches, batch{folder + names[i%len(names)], flags, fights}.withSetting(setting))
	}
	sample := batch{folder + c.set.SampleEncounter(), flags, fights}
	if !c.checksHouses() {
		for _, house := range c.set.Houses() {
			batches = append(batches, sample.with(setup.Flags{Houses: []string{house}}))
		}
	}
	// A ruleset that extends no other is expected to use in its encounters all that it declares.
	if c.checksHouses() || c.set.Base != nil {
		batches = append(batches, c.equipped(sample)...)
	}
	return batches
}

func (b batch) withSetting(setting string) batch {
	return b.with(setup.Flags{Settings: []string{setting}})
}

// optionSettings gives each other value of each option that the files under check declare.
func (c *Check) optionSettings() (settings []string) {
	for _, option := range c.rules.Options() {
		if entry, ok := c.findEntry("option", option.Name); ok && c.isUnderCheck(entry.Place.File) {
			for _, value := range option.OtherValues() {
				settings = append(settings, fmt.Sprint(option.Name, "=", value))
			}
		}
	}
	return settings
}

func (c *Check) findEntry(kind, name string) (luabind.Entry, bool) {
	for _, entry := range c.rules.Entries() {
		if entry.Kind == kind && entry.Name == name {
			return entry, true
		}
	}
	return luabind.Entry{}, false
}

// equipped varies a batch once for each thing that the files under check declare, so that its first unit has the thing.
func (c *Check) equipped(base batch) (batches []batch) {
	e, err := base.flags.Encounter(c.Library, base.encounter)
	if err == nil {
		e, err = c.rules.Respelled(e)
	}
	if err != nil {
		return nil
	}
	for _, entry := range c.rules.Entries() {
		if !c.isUnderCheck(entry.Place.File) {
			continue
		}
		sheet := e.Sheets[0]
		for _, setting := range c.waysToGive(entry, sheet) {
			varied := base.withSetting(sheet.Name + "." + setting)
			if _, _, err := varied.start(c.Library, nil); err == nil {
				batches = append(batches, varied)
				break
			}
		}
	}
	return batches
}

// waysToGive lists the settings to try, in order to give a unit an item, an effect, tactics or a sheet's key.
func (c *Check) waysToGive(entry luabind.Entry, sheet ruleset.Sheet) (settings []string) {
	if entry.Kind == "tactics" {
		return []string{"tactics=" + entry.Name}
	}
	specs := c.rules.SheetKeys()
	spec := specs[entry.Name]
	holdsOneValue := !spec.List && spec.Index == nil
	if entry.Kind == "sheet_key" && holdsOneValue && spec.Kind != ruleset.Text {
		return []string{fmt.Sprint(entry.Name, "=", unusualValue(spec))}
	}
	_, isItem := c.findEntry("item_kind", entry.Kind)
	for _, key := range itemKeys(specs, sheet) {
		path, held := key, sheet.Values[key]
		if specs[key].List {
			list, _ := held.List(key)
			path, held = key+".1", nil
			if len(list) > 0 {
				held = list[0]
			}
		}
		switch {
		case entry.Kind == "effect" && held != nil:
			// Only one of the two fits, by whether the effect takes an amount.
			for _, effect := range []string{entry.Name, entry.Name + "+2"} {
				settings = append(settings, path+".effects.1="+effect, fmt.Sprintf("%s={base='%v',effects=['%s']}", path, held.Value, effect))
			}
		case isItem && slices.Contains(specs[key].Values, entry.Name):
			settings = append(settings, path+"="+entry.Name, path+".base="+entry.Name)
		}
	}
	return settings
}

// unusualValue gives a value that a sheet's key is unlikely to have by default.
func unusualValue(spec ruleset.Spec) any {
	switch spec.Kind {
	case ruleset.Boolean:
		return true
	case ruleset.Dice:
		return "1d6"
	case ruleset.Enum:
		return spec.Values[len(spec.Values)-1]
	}
	return spec.Nearest(2)
}

// itemKeys lists the keys of a sheet that can name items. Those that the sheet fills come first, and among
// them the key with the most to choose from.
func itemKeys(specs map[string]ruleset.Spec, sheet ruleset.Sheet) []string {
	mostChoicesFirst := func(a, b string) int { return cmp.Or(len(specs[b].Values)-len(specs[a].Values), cmp.Compare(a, b)) }
	var filled, empty []string
	for _, key := range slices.SortedFunc(maps.Keys(specs), mostChoicesFirst) {
		switch {
		case specs[key].Kind != ruleset.Text || specs[key].Values == nil || key == "tactics":
		case sheet.Values[key] != nil:
			filled = append(filled, key)
		default:
			empty = append(empty, key)
		}
	}
	return append(filled, empty...)
}
