package luabind

import (
	"fmt"
	"strings"

	"sunaba/core/fight"
	"sunaba/luabind/internal/handle"
)

func optionRef(name string) fight.Ref { return fight.Ref{Field: "@option", Key: name} }

// Constants implements fight.SharingRules. The constants are the options and the values on the sheets.
func (r *Rules) Constants(roster *fight.Roster) (frame string, constants map[fight.Ref]string) {
	constants = map[fight.Ref]string{}
	for _, o := range r.options.all() {
		constants[optionRef(o.Name)] = describeConstant(o.Value)
	}
	var rest strings.Builder
	fmt.Fprintln(&rest, r.vm.Fingerprint(), r.Measures())
	if len(r.tacticsFiles) > 0 {
		// Such a file loads once the options are settled, so what it made may depend on any of them.
		fmt.Fprintln(&rest, constants)
	}
	add := func(unit fight.UnitID, item int, values handle.Constants) {
		for key, value := range values {
			constants[fight.Ref{Unit: unit, Item: item, Field: key}] = describeConstant(value)
		}
	}
	for unit := fight.UnitID(1); int(unit) <= roster.Len(); unit++ {
		sheet := handle.SheetOf(roster, unit)
		add(unit, 0, sheet.Constants)
		for _, tactics := range sheet.Tactics {
			fmt.Fprintln(&rest, unit, "has the tactics", r.vm.FrozenNumber(tactics))
		}
		for i, item := range sheet.Items {
			add(unit, i+1, item.Constants)
			fmt.Fprintf(&rest, "%q\n", item.Effects)
		}
	}
	return rest.String(), constants
}

// describeConstant gives equal texts only for equal values. Without the types, an item in a list would look like its number.
func describeConstant(value any) string {
	switch v := value.(type) {
	case []any:
		return fmt.Sprintf("%q", converted(v, describeConstant))
	case map[string]any:
		entries := map[string]string{}
		for key, entry := range v {
			entries[key] = describeConstant(entry)
		}
		return fmt.Sprintf("%q", entries)
	}
	return fmt.Sprintf("%T %#[1]v", value)
}
