package luabind

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/foreign"
	"sunaba/luabind/internal/handle"
)

var paletteReference = regexp.MustCompile(`\{([^{}]+)\}|(?m)^:([^-+=\s]+)[-+=]`)

// Export writes a unit of a fight as a character of ココフォリア, which Import reads back. sheet is the unit's own.
// Its resources are as they stand in the fight. Labels are in lang, or else as the unit's palette spells them.
func (r *Rules) Export(f *fight.Fight, id fight.UnitID, sheet ruleset.Sheet, lang string) ([]byte, error) {
	sheet, err := sheet.Respelled(sheetSpeller{r})
	if err != nil {
		return nil, err
	}
	own := CharacterOf(f.Roster(), id)
	c := foreign.Character{Name: sheet.Name, Notes: own.Notes, Palette: strings.Join(own.Palette, "\n")}
	inPalette := map[string]string{}
	for _, match := range paletteReference.FindAllStringSubmatch(c.Palette, -1) {
		inPalette[r.SheetKey(match[1]+match[2])] = match[1] + match[2]
	}
	add := func(label string, value any) {
		c.Entries = append(c.Entries, foreign.Entry{Label: label, Value: fmt.Sprint(value)})
	}
	constants := handle.SheetOf(f.Roster(), id).Constants
	for _, key := range r.sheetKeys.all() {
		name, node := key.name, sheet.Values[key.name]
		label := cmp.Or(inPalette[name], r.keyIn(lang, nil, name))
		if word := r.catalog.Words[name]["en"]; label == name && inPalette[name] == "" && word != "" && r.SheetKey(word) == name {
			label = word
		}
		number, isNumber := constants[name].(int)
		ref := fight.Ref{Unit: id, Field: name}
		switch {
		case number != 0 && r.isResourceKey(name) && slices.Contains(f.Roster().Refs(), ref):
			c.Entries = append(c.Entries, foreign.Entry{Label: label, Value: fmt.Sprint(f.Get(ref)), Max: fmt.Sprint(number)})
		case isNumber && (inPalette[name] != "" || slices.ContainsFunc(skillNames(sheet), func(skill string) bool { return r.SheetKey(skill) == name })):
			add(label, number)
		case node == nil:
		case key.spec.Index != nil:
			entries, _ := node.Value.(ruleset.Table)
			for _, index := range key.spec.Index {
				if entry := entries[index]; entry != nil {
					add(label+"."+r.keyIn(lang, []string{name}, index), entry.Value)
				}
			}
		default:
			add(label, cellOf(r.nodeIn(lang, []string{name}, node)))
		}
	}
	for _, skill := range own.Skills {
		add(skill.Name, skill.Level)
	}
	add(r.keyIn(lang, nil, "side"), sheet.Side)
	return c.Ccfolia()
}

func skillNames(sheet ruleset.Sheet) []string {
	skills, _ := sheet.Values["skills"].Table("skills")
	return skills.Keys()
}

// cellOf writes a value as a spreadsheet's cell would hold it: plainly if it can, and otherwise as TOML.
func cellOf(node *ruleset.Node) string {
	switch v := node.Value.(type) {
	case ruleset.Table:
		return node.TOML()
	case []*ruleset.Node:
		var names []string
		for _, entry := range v {
			if name, isName := entry.Value.(string); isName {
				names = append(names, name)
			}
		}
		if plain := strings.Join(names, ", "); len(v) > 0 && len(names) == len(v) && slices.Equal(splitList(plain), names) {
			return plain
		}
		return node.TOML()
	}
	return fmt.Sprint(node.Value)
}
