package form

import (
	"cmp"
	"errors"
	"maps"
	"reflect"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

// Fault is something wrong with a draft. Unit counts the draft's units from 1, and is 0 if no one is at fault. Key may be "".
type Fault struct {
	Unit    int
	Key     string
	Message string
	// IsWarning marks one that does not keep the fight from starting.
	IsWarning bool
}

// Text gives what a draft's file should hold, and the faults in that. Base keeps its comments, and all that has not changed.
func (e Editor) Text(d Draft) (text string, faults []Fault, err error) {
	index, err := e.Index(d)
	if err != nil {
		return "", nil, err
	}
	rules := index.Rules
	file := here.Join(cmp.Or(d.File, "new.toml"))
	base, err := ruleset.ParseEncounterText(file, d.Base)
	if err != nil {
		return "", nil, err
	}
	units := make([]ruleset.Table, len(base.Units))
	for _, unit := range d.Units {
		if unit.From < 1 || unit.From > len(base.Units) || units[unit.From-1] != nil {
			units = append(units, e.edited(rules, nil, unit.Values))
		} else {
			units[unit.From-1] = e.edited(rules, base.Units[unit.From-1].Value.(ruleset.Table), unit.Values)
		}
	}
	if text, err = base.Rewritten(e.top(base.Top, d), units, e.engineKey("unit")); err != nil {
		return "", nil, err
	}
	faults, err = e.faults(rules, file, text)
	return text, faults, err
}

func (e Editor) engineKey(key string) string {
	if e.Lang == "ja" {
		return ruleset.JapaneseKey(key)
	}
	return key
}

func (e Editor) top(old ruleset.Table, d Draft) ruleset.Table {
	top := old.Over(nil)
	if writtenKey(old, "ruleset") == "" {
		top[e.engineKey("ruleset")] = &ruleset.Node{Value: d.Ruleset}
	}
	if key := writtenKey(old, "house"); key != "" || len(d.Houses) > 0 {
		houses := []*ruleset.Node{}
		for _, house := range d.Houses {
			houses = append(houses, &ruleset.Node{Value: house})
		}
		// The line puts it after the ruleset.
		top[cmp.Or(key, e.engineKey("house"))] = &ruleset.Node{Place: problem.Place{Line: 1}, Value: houses}
	}
	return top
}

// edited gives a unit's table with other values. A key keeps its spelling, and so does a value that has not changed.
func (e Editor) edited(rules *luabind.Rules, old ruleset.Table, values map[string]any) ruleset.Table {
	wanted := ruleset.NodeOf(values).Value.(ruleset.Table)
	// Two spellings of one key would have kept the file from opening.
	before, _ := respelled(rules, old)
	worded := rules.InLanguage(wanted, e.Lang)
	table := maps.Clone(worded)
	for written, node := range old {
		key := rules.SheetKey(written)
		for spelling, now := range worded {
			if rules.SheetKey(spelling) != key {
				continue
			}
			delete(table, spelling)
			table[written] = now
			if before[key] != nil && wanted[key] != nil && reflect.DeepEqual(before[key].Plain(), wanted[key].Plain()) {
				table[written] = node
			}
		}
	}
	return table
}

// faults starts the fight of a text, as its file would.
func (e Editor) faults(rules *luabind.Rules, file ruleset.File, text string) (faults []Fault, err error) {
	written, err := ruleset.ParseEncounterText(file, text)
	if err != nil {
		return nil, err
	}
	found, err := e.start(written, file)
	if err != nil {
		return []Fault{e.locate(rules, written, file, err)}, nil
	}
	for _, remark := range found {
		fault := e.locate(rules, written, file, remark)
		fault.IsWarning = true
		faults = append(faults, fault)
	}
	return faults, nil
}

func (e Editor) start(written *ruleset.EncounterText, file ruleset.File) (remarks []*problem.Error, err error) {
	library, err := e.Library.Around(file)
	if err != nil {
		return nil, err
	}
	encounter, err := library.Encounter(written.Root, ruleset.Overrides{})
	if err != nil {
		return nil, err
	}
	scene, err := study.Load(encounter)
	if err != nil {
		return nil, err
	}
	f, err := scene.Rules.Start(encounter, nil)
	if err != nil {
		return nil, err
	}
	return scene.Rules.Remarks(f.Roster()), nil
}

// locate turns the line of an error into the unit and the key that stand there, since the form shows no lines.
func (e Editor) locate(rules *luabind.Rules, written *ruleset.EncounterText, file ruleset.File, err error) Fault {
	placed, isPlaced := errors.AsType[*problem.Error](err)
	if !isPlaced || placed.File != file.String() {
		return Fault{Message: problem.Message(err, e.Lang)}
	}
	fault := Fault{Message: problem.Message(placed.Err, e.Lang)}
	for i, unit := range written.Units {
		if unit.Line > placed.Line {
			break
		}
		fault.Unit, fault.Key = i+1, ""
		values := unit.Value.(ruleset.Table)
		for _, key := range values.Keys() {
			if values[key].Line <= placed.Line {
				fault.Key = rules.SheetKey(key)
			}
		}
	}
	return fault
}
