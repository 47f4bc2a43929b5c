package study

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Change is one change to a scene: a house rule, or else a setting.
type Change struct {
	House   *ruleset.Node
	Setting ruleset.Setting
}

// Variant is some changes, and what they are called.
type Variant struct {
	Name    string
	Changes []Change
}

// joint is a plus sign that joins two changes, and is no part of dice or a number.
var joint = regexp.MustCompile(`[\s　]*\+[\s　]*([^\d０-９\s　dDｄＤ(（]|[dDｄＤ][^\d０-９(（%F])`)

// relative matches what may be meant as a change by an amount.
var relative = regexp.MustCompile(`[-－+*/]\s*=|=\s*\+\s*[\d０-９]`)

var halfWidthSigns = strings.NewReplacer("＋", "+", "＝", "=")

// ParseVariant reads a house rule's name, a Lua file or KEY=VALUE, or several with + between them.
// A file is relative to the folder that dirOf gives for it.
func ParseVariant(text string, place problem.Place, dirOf func(file string) ruleset.File) (Variant, error) {
	variant := Variant{Name: strings.TrimSpace(text)}
	if text = halfWidthSigns.Replace(variant.Name); relative.MatchString(text) {
		return variant, place.Say("a variant gives the new value, not an amount to add; write that value with no plus sign, as in Aster.hp=35",
			"増減ではなく、変更後の値を指定します。Aster.hp=35 のように、+ を付けずに値を書いてください")
	}
	for part := range strings.SplitSeq(joint.ReplaceAllString(text, "\n$1"), "\n") {
		change := Change{House: &ruleset.Node{Place: place, Dir: dirOf(part), Value: part}}
		if strings.Contains(part, "=") {
			setting, err := ruleset.ParseSetting(part, place)
			if change = (Change{Setting: setting}); err != nil {
				return variant, err
			}
		}
		variant.Changes = append(variant.Changes, change)
	}
	return variant, nil
}

// Vary returns the scene with some changes. In a fight under way, a key that names a field sets that field,
// unless it is still at the value that a key of the sheet gave it. "Unit.sheet.key" is always the sheet's.
func (s Scene) Vary(changes ...Change) (Scene, error) {
	e := *s.Encounter
	var edits []ruleset.Setting
	for _, change := range changes {
		if change.House != nil {
			file, err := e.Ruleset.House(change.House.Value.(string), change.House.Dir)
			if err != nil {
				return s, change.House.Wrap(err)
			}
			if slices.ContainsFunc(e.Houses, file.Same) {
				return s, change.House.Say("this house rule is on already, so it would change nothing; begin from a fight without it",
					"このハウスルールはすでに有効なので、何も変わりません。無効にした戦闘を基準にしてください")
			}
			e.Houses = append(slices.Clip(e.Houses), file)
		} else if key := s.respell(change.Setting.Key); s.setsField(key) {
			edits = append(edits, ruleset.Setting{Key: key, Value: change.Setting.Value})
		} else if err := e.Apply(ruleset.Setting{Key: strings.Replace(change.Setting.Key, ".sheet.", ".", 1), Value: change.Setting.Value}); err != nil {
			return s, err
		}
	}
	rules, err := s.Rules.Vary(e.Houses, e.Options)
	if err != nil {
		return s, err
	}
	varied := Scene{rules, &e, s.Fight}
	f, err := varied.on(rules)
	if err != nil || s.Fight == nil {
		return varied, err
	}
	varied.Fight, err = &f, f.FollowStarts(s.Fight)
	for _, edit := range edits {
		ref, _ := f.Roster().FindRef(edit.Key)
		err = cmp.Or(err, edit.Value.Wrap(f.Set(ref, edit.Value.Value)))
	}
	return varied, err
}

// respell gives Unit.key as the rules spell it, so that a translation sets the same field.
func (s Scene) respell(key string) string {
	last := strings.LastIndex(key, ".") + 1
	return key[:last] + s.Rules.SheetKey(key[last:])
}

func (s Scene) setsField(key string) bool {
	if s.Fight == nil {
		return false
	}
	ref, err := s.Fight.Roster().FindRef(key)
	if err != nil {
		return false
	}
	_, onSheet := s.Rules.SheetKeys()[ref.Field]
	return !onSheet || ref.Item != 0 || s.Fight.Get(ref) != s.Fight.Roster().Slot(ref).Start
}
