package play

import (
	"fmt"
	"maps"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// setup is what the rules and the units are made from. Nothing that it points to is changed in
// place. It keeps even what today's rules cannot use, which comes back when they can.
type setup struct {
	title     string
	ruleset   *ruleset.Ruleset
	houses    []ruleset.File
	options   map[string]any
	maxRounds int
	// units holds plain sheets. A file of tactics is relative to the working folder.
	units   []map[string]any
	tables  []ruleset.File
	carried fight.Session
	// standingHouses and standingOptions are those that the GM chose, which go on to the next fight.
	standingHouses  []ruleset.File
	standingOptions []string
}

const optionsPath = "options"

// take copies all that an encounter holds.
func (s *setup) take(e *ruleset.Encounter) {
	s.ruleset, s.houses, s.maxRounds, s.units = e.Ruleset, e.Houses, e.MaxRounds, nil
	s.options = (&ruleset.Node{Value: e.Options}).Plain().(map[string]any)
	s.addSheets(e.Sheets)
}

func (s *setup) addSheets(sheets []ruleset.Sheet) {
	s.units = slices.Clip(s.units)
	for _, sheet := range sheets {
		unit := (&ruleset.Node{Value: sheet.Values}).Plain().(map[string]any)
		unit["name"], unit["side"] = sheet.Name, sheet.Side
		if name, ok := tacticsFile(unit); ok {
			unit["tactics"] = sheet.Values["tactics"].Dir.Join(name).String()
		}
		s.units = append(s.units, unit)
	}
}

func tacticsFile(unit map[string]any) (string, bool) {
	name, _ := unit["tactics"].(string)
	return name, ruleset.HasSuffix(name, ".lua")
}

// encounter reverses take. Each value's place is its path, such as "Aster.weapons.1", and those
// for which skip holds are left out.
func (s *setup) encounter(skip func(path string) bool) (*ruleset.Encounter, error) {
	e := &ruleset.Encounter{Ruleset: s.ruleset, Houses: s.houses, MaxRounds: s.maxRounds}
	e.Options = nodeOf(s.options, optionsPath, skip).Value.(ruleset.Table)
	for _, unit := range s.units {
		sheets, err := ruleset.Sheets(nodeOf(unit, fmt.Sprint(unit["name"]), skip))
		for _, sheet := range sheets {
			if err == nil {
				err = e.AddSheet(sheet)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

// apply makes settings, which are not checked against the rules but take their spelling, if there are any.
func (s *setup) apply(rules *luabind.Rules, settings ...ruleset.Setting) error {
	e, err := s.encounter(skipNothing)
	for _, setting := range settings {
		if err == nil {
			err = e.Apply(setting)
		}
	}
	if err == nil && rules != nil {
		e, err = rules.Respelled(e)
	}
	if err == nil {
		s.take(e)
	}
	return err
}

func skipNothing(string) bool { return false }

func nodeOf(plain any, path string, skip func(path string) bool) *ruleset.Node {
	node := &ruleset.Node{Place: problem.Place{File: path}, Dir: ruleset.OnDisk("."), Value: plain}
	switch v := plain.(type) {
	case float64:
		node.Value = ruleset.Number(v)
	case map[string]any:
		table := ruleset.Table{}
		for key, entry := range v {
			if at := path + "." + key; !skip(at) {
				table[key] = nodeOf(entry, at, skip)
			}
		}
		node.Value = table
	case []any:
		list := []*ruleset.Node{}
		for i, entry := range v {
			if at := fmt.Sprintf("%s.%d", path, i+1); !skip(at) {
				list = append(list, nodeOf(entry, at, skip))
			}
		}
		node.Value = list
	}
	return node
}

// stand makes the GM's choices of an earlier setup hold in this one too.
func (s *setup) stand(earlier setup) {
	s.options = maps.Clone(s.options)
	for _, name := range earlier.standingOptions {
		s.options[name], s.standingOptions = earlier.options[name], with(s.standingOptions, name)
	}
	for _, house := range earlier.standingHouses {
		s.houses, s.standingHouses = with(s.houses, house), with(s.standingHouses, house)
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
