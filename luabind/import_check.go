package luabind

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// addImported checks a draft against the rules, leaves out what they refuse, and adds it with its report.
func (r *Rules) addImported(imported *ruleset.Import, d *draft, file ruleset.File, given ruleset.Table) error {
	root := nodeOf(d.values, ruleset.Node{Place: d.Place, Dir: file.Dir()})
	values, err := root.Value.(ruleset.Table).Respelled(sheetSpeller{r})
	if err != nil {
		return err
	}
	name, err := values["name"].Label("name")
	if err != nil {
		return err
	}
	isGiven := func(key string) bool {
		return slices.ContainsFunc(given.Keys(), func(written string) bool { return r.SheetKey(written) == key })
	}
	t := trial{Rules: r, draft: d, name: name, sheet: values}
	if err := t.run(); err != nil {
		return err
	}
	if values["side"] == nil {
		t.lacking = append([]string{"side"}, t.lacking...)
	}
	if lacking := slices.DeleteFunc(t.lacking, isGiven); len(lacking) > 0 {
		d.missing = append(d.missing, r.keyWords(lacking))
	}
	itemKeys := slices.DeleteFunc(slices.Clone(r.sheetKeys.names), func(key string) bool { return r.sheetKeys.entries[key].itemKind == "" })
	if t.carriesNothing && len(itemKeys) > 0 && !slices.ContainsFunc(itemKeys, isGiven) {
		d.missing = append(d.missing, problem.Say("anything to fight with; give it %s", "戦うための装備（%s に書きます）", r.keyWords(itemKeys[:1])))
	}
	imported.Units = append(imported.Units, ruleset.ImportedUnit{
		Place: d.Place, Name: name, Values: values, Took: r.took(values), Skipped: d.skipped, Missing: d.missing,
	})
	return nil
}

// nodeOf gives every value the place of like. Lua cannot tell an empty table from an empty list, and a list is what it means.
func nodeOf(value any, like ruleset.Node) *ruleset.Node {
	node := like
	node.Value = value
	switch v := value.(type) {
	case []any:
		node.Value = converted(v, func(entry any) *ruleset.Node { return nodeOf(entry, like) })
	case map[string]any:
		table := ruleset.Table{}
		for key, entry := range v {
			table[key] = nodeOf(entry, like)
		}
		if node.Value = table; len(table) == 0 {
			node.Value = []*ruleset.Node{}
		}
	}
	return &node
}

// RemarksOnImport is Remarks for a unit that Import has given, even one that still lacks some keys.
func (r *Rules) RemarksOnImport(unit ruleset.ImportedUnit) []*problem.Error {
	t := trial{Rules: r, draft: &draft{Place: unit.Place}, name: unit.Name, sheet: unit.Values}
	f, err := t.start()
	if err != nil {
		// The import has already reported this as missing.
		return nil
	}
	return converted(r.Remarks(f.Roster()), func(remark *problem.Error) *problem.Error {
		return unit.Say("%s: %s", "%s：%s", unit.Name, remark.Err)
	})
}

// trial puts an imported unit alone in a fight, to learn what the rules make of it.
type trial struct {
	*Rules
	*draft
	name  string
	sheet ruleset.Table

	lacking        []string
	carriesNothing bool
	// removals holds a way to leave out each value that is on trial. The line of a value's place is its position here.
	removals []func(cause error)
}

const trialFile = "\x00trial"

func (t *trial) run() error {
	const mostRefusals = 100
	for range mostRefusals {
		f, err := t.start()
		if err == nil {
			t.carriesNothing = len(f.Roster().Unit(1).Items) == 0
			return nil
		}
		fault, isPlaced := errors.AsType[*problem.Error](err)
		switch {
		case isPlaced && fault.File == trialFile:
			t.removals[fault.Line](fault.Err)
		case isPlaced && fault.Place == t.Place:
			// No one value is at fault, so keys beside the file's name may still mend it.
			t.missing = append(t.missing, problem.Say("%s", "%s", fault.Err))
			return nil
		default:
			return err
		}
	}
	return t.Say("the rules refuse more than %d values of %s; check that it is a character of this game",
		"%[2]sの値のうち、%[1]d個以上がルールに合いません。このゲームのキャラクターか確かめてください", mostRefusals, t.name)
}

func (t *trial) start() (fight.Fight, error) {
	t.lacking, t.removals = nil, nil
	sheet := ruleset.Sheet{Place: t.Place, Name: t.name, Side: t.name, Values: ruleset.Table{}}
	sheet.Lacking = func(key string, _ any) { t.lacking = append(t.lacking, key) }
	for key, node := range t.sheet {
		if !slices.Contains([]string{"name", "side", "count"}, key) {
			sheet.Values[key] = t.onTrial(key, node)
		}
	}
	return t.Start(&ruleset.Encounter{MaxRounds: 1, Sheets: []ruleset.Sheet{sheet}}, nil)
}

// onTrial copies the value of a key. Each entry of a list, and each skill, can be left out by itself.
func (t *trial) onTrial(key string, node *ruleset.Node) *ruleset.Node {
	whole := t.removable(key, node, func() { delete(t.sheet, key) })
	switch held := node.Value.(type) {
	case []*ruleset.Node:
		for at, entry := range held {
			whole.Value.([]*ruleset.Node)[at] = t.removable(key, entry, func() {
				if node.Value = slices.Delete(slices.Clone(held), at, at+1); len(held) == 1 {
					delete(t.sheet, key)
				}
			})
		}
	case ruleset.Table:
		if key == "skills" {
			for name, level := range held {
				whole.Value.(ruleset.Table)[name] = t.removable(key, level, func() { delete(held, name) })
			}
		}
	}
	return whole
}

func (t *trial) removable(key string, node *ruleset.Node, remove func()) *ruleset.Node {
	place := problem.Place{File: trialFile, Line: len(t.removals)}
	t.removals = append(t.removals, func(cause error) {
		what := t.keyWords([]string{key})
		if item, _ := node.Value.(ruleset.Table); item["name"] != nil {
			what = problem.Say("%s %q", "%sの「%s」", what, fmt.Sprint(item["name"].Value))
		}
		t.skipped = append(t.skipped, t.refusal(problem.Say("%s: %s", "%s：%s", what, cause), key, node, cause))
		remove()
	})
	var copied func(*ruleset.Node) *ruleset.Node
	copied = func(node *ruleset.Node) *ruleset.Node {
		placed := &ruleset.Node{Place: place, Dir: node.Dir, Value: node.Value}
		switch v := node.Value.(type) {
		case []*ruleset.Node:
			placed.Value = converted(v, copied)
		case ruleset.Table:
			table := maps.Clone(v)
			for key, entry := range v {
				table[key] = copied(entry)
			}
			placed.Value = table
		}
		return placed
	}
	return copied(node)
}

// keyWords lists keys of a unit as they are written in each language.
func (r *Rules) keyWords(keys []string) problem.Wording {
	japanese := converted(keys, func(key string) string { return r.keyIn("ja", nil, key) })
	return fight.Text{"en": strings.Join(keys, ", "), "ja": strings.Join(japanese, "、")}
}

// took lists the keys that an import has filled, with the size of each list. A few skills are named, since
// a misspelt heading ends up among them.
func (r *Rules) took(values ruleset.Table) (took []problem.Wording) {
	const mostNamed = 8
	for _, key := range r.InLanguage(values, "en").Keys() {
		word := r.keyWords([]string{key})
		switch v := values[key].Value.(type) {
		case []*ruleset.Node:
			word = problem.Say("%s (%d)", "%s（%d）", word, len(v))
		case ruleset.Table:
			if key == "skills" && len(v) <= mostNamed {
				word = problem.Say("%s (%s)", "%s（%s）", word, fight.Text{"en": strings.Join(v.Keys(), ", "), "ja": strings.Join(v.Keys(), "、")})
			} else if key == "skills" {
				word = problem.Say("%s (%d)", "%s（%d）", word, len(v))
			}
		}
		took = append(took, word)
	}
	return took
}
