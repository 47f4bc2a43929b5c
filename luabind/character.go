package luabind

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/internal/handle"
)

// characterKeys are keys of a unit in every game, except one that declares a key of the same name.
var characterKeys = []string{"skills", "notes", "palette"}

// Character is the part of a sheet that the rules of a fight do not use.
type Character struct {
	Skills []Skill
	Notes  string
	// Palette holds the lines of a chat palette.
	Palette []string
}

// Skill is a number that can be rolled against.
type Skill struct {
	Name  string
	Level int
}

// extras is what handle.Sheet.Extras holds.
type extras struct {
	Character
	// unused names the skills and items that have no effect in a fight.
	unused  []string
	remarks []*problem.Error
	// skillPlaces holds where each skill is written.
	skillPlaces map[string]problem.Place
}

func extrasOf(unit *fight.Unit) *extras { return unit.Sheet.(*handle.Sheet).Extras.(*extras) }

// CharacterOf returns the skills, notes and palette of a unit. The roster must come from Rules.
func CharacterOf(roster *fight.Roster, unit fight.UnitID) Character {
	return extrasOf(roster.Unit(unit)).Character
}

// Unused names the skills and items of a unit that have no effect in a fight.
func (r *Rules) Unused(roster *fight.Roster, unit fight.UnitID) []string {
	if unused := extrasOf(roster.Unit(unit)).unused; len(unused) > 0 {
		return unused
	}
	return nil
}

// Remarks warns of what the sheets hold that is probably a mistake, such as an art that does nothing.
func (r *Rules) Remarks(roster *fight.Roster) (remarks []*problem.Error) {
	for unit := fight.UnitID(1); int(unit) <= roster.Len(); unit++ {
		for _, remark := range extrasOf(roster.Unit(unit)).remarks {
			// The copies of a counted unit have the same remarks.
			if !slices.ContainsFunc(remarks, func(told *problem.Error) bool { return told.Err.Error() == remark.Err.Error() }) {
				remarks = append(remarks, remark)
			}
		}
	}
	return remarks
}

// characterNode returns the value of one of the characterKeys, or nil if the rules have taken the key over.
func (r *Rules) characterNode(values ruleset.Table, key string) *ruleset.Node {
	if r.sheetKeys.entries[key] != nil {
		return nil
	}
	return values[key]
}

// readCharacter reads the characterKeys. A skill that is named like a number of the rules is moved to that key of values.
func (r *Rules) readCharacter(values ruleset.Table) (e *extras, err error) {
	e = &extras{skillPlaces: map[string]problem.Place{}}
	if e.Notes, err = readLines(r.characterNode(values, "notes"), "notes"); err != nil {
		return nil, err
	}
	palette, err := readLines(r.characterNode(values, "palette"), "palette")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(palette) {
		if line = strings.TrimSpace(line); line != "" {
			e.Palette = append(e.Palette, line)
		}
	}
	return e, r.readSkills(e, values)
}

// readLines reads a text, or a list of its lines. The node may be nil.
func readLines(node *ruleset.Node, key string) (string, error) {
	if node == nil {
		return "", nil
	}
	nodes, isList := node.Value.([]*ruleset.Node)
	if !isList {
		nodes = []*ruleset.Node{node}
	}
	lines := make([]string, len(nodes))
	for i, line := range nodes {
		switch line.Value.(type) {
		case string, int, float64:
			lines[i] = fmt.Sprint(line.Value)
		default:
			return "", line.Wrong(key, ruleset.Spec{Kind: ruleset.Text})
		}
	}
	return strings.Join(lines, "\n"), nil
}

var skillLevel = ruleset.Spec{Kind: ruleset.Integer}

func (r *Rules) readSkills(e *extras, values ruleset.Table) error {
	node := r.characterNode(values, "skills")
	skills, err := node.Table("skills")
	if err != nil {
		return node.Say(`skills need their levels; write skills = { Stealth = 14, "First Aid" = 12 }`,
			"技能にはレベルが必要です。技能 = { 忍び = 14, 応急処置 = 12 } のように書いてください")
	}
	if len(skills) == 0 {
		return nil
	}
	numbers := r.numberKeys()
	for _, written := range skills.Keys() {
		node := skills[written]
		name, err := (&ruleset.Node{Place: node.Place, Value: written}).Label("skill")
		if err != nil {
			return err
		}
		level, err := skillLevel.Check(name, node)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(e.Skills, func(other Skill) bool { return text.Name(other.Name) == text.Name(name) }) {
			return node.Say("the skill %q is listed twice; remove one", "技能「%s」が2回書かれています。どちらかを消してください", name)
		}
		if key := r.spell(name, numbers); slices.Contains(numbers, key) {
			e.moveSkill(values, key, name, node)
			continue
		}
		e.Skills = append(e.Skills, Skill{name, level.(int)})
		e.unused = append(e.unused, name)
		e.skillPlaces[name] = node.Place
	}
	return nil
}

// numberKeys lists the keys of a sheet that hold one whole number.
func (r *Rules) numberKeys() []string {
	return slices.DeleteFunc(slices.Clone(r.sheetKeys.names), func(name string) bool {
		key := r.sheetKeys.entries[name]
		return key.spec.Kind != ruleset.Integer || key.itemKind != "" || key.spec.Index != nil || key.spec.List
	})
}

// remarkOnSkills warns of each skill that no item has taken, and that may have been meant as a key.
func (r *Rules) remarkOnSkills(e *extras) {
	if len(e.Skills) == 0 {
		return
	}
	spellings := r.allSpellings(r.numberKeys())
	for _, skill := range e.Skills {
		if !slices.Contains(e.unused, skill.Name) {
			continue
		}
		place := e.skillPlaces[skill.Name]
		if kind := r.kindWithKey(skill.Name); kind != nil {
			e.remarks = append(e.remarks, place.Say("%[1]q has no effect in a fight, since it is a key of %[2]s and not of a unit",
				"「%[1]s」は戦闘では効果がありません。ユニットではなく%[3]sの項目です", skill.Name, kind.one(), r.wordFor(kind.name)))
		} else {
			e.remarkOnNearMiss(place, skill.Name, spellings)
		}
	}
}

// kindWithKey finds the first kind of item that has a key of this name, or nil.
func (r *Rules) kindWithKey(written string) *itemKind {
	for _, kind := range r.itemKinds.all() {
		if keys := kind.keyNames(); slices.Contains(keys, r.spell(written, keys)) {
			return kind
		}
	}
	return nil
}

// moveSkill gives a skill's level to the key that the rules read, unless the sheet has that key too.
func (e *extras) moveSkill(values ruleset.Table, key, name string, level *ruleset.Node) {
	switch own := values[key]; {
	case own == nil:
		values[key] = level
	case fmt.Sprint(own.Value) != fmt.Sprint(level.Value):
		e.remarks = append(e.remarks, level.Say("%s is %v among the skills, but the sheet's own key gives %v, which is used; remove one of the two",
			"「%s」は技能の中では %v ですが、シートの項目にある %v のほうを使います。どちらかを消してください", name, level.Value, own.Value))
	}
}

// remarkOnNearMiss warns of a name with no effect that is very like one that has.
func (e *extras) remarkOnNearMiss(place problem.Place, name string, known []string) {
	folded := text.Name(name)
	allowed := min(2, utf8.RuneCountInString(folded)/2)
	if len(folded) == utf8.RuneCountInString(folded) {
		// Words in Latin letters are longer, and more often alike by chance.
		allowed = min(2, len(folded)/4)
	}
	distance := func(word string) int { return levenshtein.ComputeDistance(folded, text.Name(word)) }
	known = slices.DeleteFunc(slices.Clone(known), func(word string) bool { return distance(word) > allowed })
	if len(known) == 0 {
		return
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	e.remarks = append(e.remarks, place.Say("%q has no effect in a fight; did you mean %q?",
		"「%s」は戦闘では効果がありません。「%s」のことですか？", name, nearest))
}

// skillLevelsKey is where Lua reads a unit's skills. It is not "skills", which a house rule may have declared.
const skillLevelsKey = "skill_levels"

func (e *extras) skillLevels() map[string]any {
	levels := map[string]any{}
	for _, skill := range e.Skills {
		levels[skill.Name] = skill.Level
	}
	return levels
}
