package luabind

import (
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// This file gives an item the level of one of its owner's skills.

// skillWordPrefix marks a word that holds the names of the skill that a defined item, or a kind of item, is used with.
const skillWordPrefix = "skill."

// skillNamesOf lists the names that a skill with an item may have, the most particular first.
func (r *Rules) skillNamesOf(kind *itemKind, name string, written ruleset.Table) []string {
	base := written["base"]
	if base == nil {
		return slices.Concat([]string{name}, r.allSpellings([]string{skillWordPrefix + kind.name}))
	}
	id := r.itemNamed(kind, base.Value.(string))
	label := kind.defined.entries[id].label
	return slices.Concat([]string{name, id, label["en"], label["ja"]}, r.allSpellings([]string{skillWordPrefix + id}), r.catalog.Also[id])
}

// lendSkill fills in a key that an item leaves out, from the first of names that is a skill of the unit. The key
// may also hold the name of a skill, in place of a number.
func (e *extras) lendSkill(written ruleset.Table, key string, names []string) error {
	own := written[key]
	if own != nil {
		name, isText := own.Value.(string)
		if _, isNumber := wholeNumberIn(name); !isText || isNumber {
			return nil
		}
		names = []string{name}
	}
	for _, name := range names {
		at := slices.IndexFunc(e.Skills, func(skill Skill) bool { return foldSkill(skill.Name) == foldSkill(name) })
		if at >= 0 && foldSkill(name) != "" {
			skill := e.Skills[at]
			written[key] = &ruleset.Node{Place: e.skillPlaces[skill.Name], Value: skill.Level}
			e.unused = slices.DeleteFunc(e.unused, func(unused string) bool { return unused == skill.Name })
			return nil
		}
	}
	if own == nil {
		return nil
	}
	return own.Say("%s is %q, which is not among the unit's skills; write a whole number, or add that skill with its level to skills",
		"%s の「%s」は、ユニットの 技能 にありません。整数で書くか、その技能とレベルを 技能 に足してください", problem.Term(key), own.Value)
}

// foldSkill drops the signs that people write a skill with, as in "〈斧／メイス〉".
func foldSkill(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(labelSigns, r) {
			return -1
		}
		return r
	}, text.Name(name))
}
