package handle

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
)

// Sheet is what fight.Unit.Sheet holds for a unit of Lua rules.
type Sheet struct {
	Constants
	// Items is parallel to fight.Unit.Items.
	Items []Item
	// Tactics holds the unit's own tactics, and then those that each names as its usual ones. Each has answers by question id.
	Tactics []*lua.LTable
	// Extras holds what the rules of a fight never read.
	Extras any
}

// Constants holds a sheet's values: scalars, []any, map[string]any and ItemIndex.
// Every declared key is present, with nil if it has no value.
type Constants map[string]any

// Item is the constant part of an item.
type Item struct {
	Constants
	Effects []string
}

// ItemIndex stands in Constants for one of the unit's own items, from 1.
type ItemIndex int

// SheetOf returns a unit's sheet.
func SheetOf(roster *fight.Roster, unit fight.UnitID) *Sheet { return roster.Unit(unit).Sheet.(*Sheet) }
