package play

import (
	"fmt"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// setup is what the rules and the units are made from. Nothing that it points to is changed in
// place. It keeps even what today's rules cannot use, which comes back when they can.
type setup struct {
	// Encounter has no Ruleset until one is chosen.
	ruleset.Encounter
	title   string
	tables  []ruleset.File
	carried fight.Session
	// standingHouses and standingOptions are those that the GM chose, which go on to the next fight.
	standingHouses  []ruleset.File
	standingOptions []string
}

const optionsPath = "options"

// placedByPath returns a copy of the encounter in which each value's place is its path, such as "Aster.weapons.1".
// By now the file that a value came from may have changed or gone. Values that keep refuses are left out.
func (s *setup) placedByPath(keep func(path string) bool) (*ruleset.Encounter, error) {
	e := &ruleset.Encounter{Ruleset: s.Ruleset, Houses: s.Houses, MaxRounds: s.MaxRounds, Options: placeTable(s.Options, optionsPath, keep)}
	for _, sheet := range s.Sheets {
		values := placeTable(sheet.Values, sheet.Name, keep)
		if file, ok := tacticsFile(sheet); ok && values["tactics"] != nil {
			values["tactics"].Value = file.String()
		}
		if err := e.AddSheet(ruleset.Sheet{Place: problem.Place{File: sheet.Name}, Name: sheet.Name, Side: sheet.Side, Values: values}); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func placeTable(table ruleset.Table, path string, keep func(path string) bool) ruleset.Table {
	placed := ruleset.Table{}
	for key, node := range table {
		if at := path + "." + key; keep(at) {
			placed[key] = placeNode(node, at, keep)
		}
	}
	return placed
}

func placeNode(node *ruleset.Node, path string, keep func(path string) bool) *ruleset.Node {
	placed := &ruleset.Node{Place: problem.Place{File: path}, Dir: here, Value: node.Value}
	switch value := node.Value.(type) {
	case ruleset.Table:
		placed.Value = placeTable(value, path, keep)
	case []*ruleset.Node:
		list := []*ruleset.Node{}
		for i, entry := range value {
			if at := fmt.Sprintf("%s.%d", path, i+1); keep(at) {
				list = append(list, placeNode(entry, at, keep))
			}
		}
		placed.Value = list
	}
	return placed
}

// tacticsFile returns the file of a unit's tactics, if its sheet names one.
func tacticsFile(sheet ruleset.Sheet) (ruleset.File, bool) {
	node := sheet.Values["tactics"]
	if node == nil {
		return here, false
	}
	name, _ := node.Value.(string)
	return node.Dir.Join(name), ruleset.HasSuffix(name, ".lua")
}

// keepChoicesOf makes the house rules and options that the GM chose in an earlier setup hold in this one too.
func (s *setup) keepChoicesOf(earlier setup) {
	for _, name := range earlier.standingOptions {
		if node := earlier.Options[name]; node != nil {
			s.Options = ruleset.Table{name: node}.Over(s.Options)
			s.standingOptions = with(s.standingOptions, name)
		}
	}
	for _, house := range earlier.standingHouses {
		s.Houses = with(s.Houses, house)
		s.standingHouses = with(s.standingHouses, house)
	}
}

// with returns a list that holds entry once, and without one that lacks it. Neither changes list.
func with[T comparable](list []T, entry T) []T {
	if slices.Contains(list, entry) {
		return list
	}
	return append(slices.Clip(list), entry)
}

func without[T comparable](list []T, entry T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == entry })
}
