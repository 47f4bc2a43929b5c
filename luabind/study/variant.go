package study

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind"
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

// relative matches what may be meant as a change by an amount. A name may end in ー, so that is no minus here.
var relative = regexp.MustCompile(`[-－+*/]\s*=|=\s*\+\s*[\d０-９]`)

// ParseVariant reads a house rule's name, a Lua file or KEY=VALUE, or several with + between them.
// A file is relative to the folder that dirOf gives for it.
func ParseVariant(written string, place problem.Place, dirOf func(file string) ruleset.File) (Variant, error) {
	variant := Variant{Name: strings.TrimSpace(written)}
	written = text.Unify(variant.Name, "+=")
	if relative.MatchString(written) {
		return variant, place.Say("a variant gives the new value, not an amount to add; write that value with no plus sign, as in Aster.hp=35",
			"増減ではなく、変更後の値を指定します。Aster.hp=35 のように、+ を付けずに値を書いてください")
	}
	for part := range strings.SplitSeq(joint.ReplaceAllString(written, "\n$1"), "\n") {
		if !strings.Contains(part, "=") {
			variant.Changes = append(variant.Changes, Change{House: &ruleset.Node{Place: place, Dir: dirOf(part), Value: part}})
			continue
		}
		setting, err := ruleset.ParseSetting(part, place)
		if err != nil {
			return variant, err
		}
		variant.Changes = append(variant.Changes, Change{Setting: setting})
	}
	return variant, nil
}

// Vary returns the scene with some changes. In a fight under way, a key that names a field sets that field,
// unless it is still at the value that a key of the sheet gave it. "Unit.sheet.key" is always the sheet's.
func (s Scene) Vary(changes ...Change) (Scene, error) {
	varied, _, err := s.VaryWith(s.build, changes...)
	return varied, err
}

// VaryWith is Vary with the caller's own way to build the changed encounter: its rules, and its fight before the
// first step. It also tells where a fight under way no longer fits those rules.
func (s Scene) VaryWith(build func(*ruleset.Encounter) (*luabind.Rules, fight.Fight, error), changes ...Change) (Scene, fight.Restored, error) {
	var restored fight.Restored
	e, edits, err := s.changedEncounter(changes)
	if err != nil {
		return s, restored, err
	}
	rules, start, err := build(e)
	if err != nil || s.Fight == nil {
		return Scene{Rules: rules, Encounter: e, Best: s.Best}, restored, err
	}
	if restored, err = fight.Restore(start, s.Fight.Snapshot()); err != nil {
		return s, restored, err
	}
	f := &restored.Fight
	err = f.FollowStarts(s.Fight)
	for _, edit := range edits {
		ref, _ := f.Roster().FindRef(edit.Key)
		err = cmp.Or(err, edit.Value.Wrap(f.Set(ref, edit.Value.Value)))
	}
	return Scene{Rules: rules, Encounter: e, Fight: f, Best: s.Best}, restored, err
}

// changedEncounter makes the changes to a copy of the encounter, and returns apart those that set a field instead.
func (s Scene) changedEncounter(changes []Change) (e *ruleset.Encounter, edits []ruleset.Setting, err error) {
	e = new(*s.Encounter)
	for _, change := range changes {
		setting := change.Setting
		if change.House != nil {
			err = addHouse(e, change.House)
		} else if key := s.respell(setting.Key); s.setsField(key) {
			edits = append(edits, ruleset.Setting{Key: key, Value: setting.Value})
		} else {
			err = e.Apply(ruleset.Setting{Key: strings.Replace(setting.Key, ".sheet.", ".", 1), Value: setting.Value})
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return e, edits, nil
}

func addHouse(e *ruleset.Encounter, house *ruleset.Node) error {
	file, err := e.Ruleset.House(house.Value.(string), house.Dir)
	if err != nil {
		return house.Wrap(err)
	}
	if slices.ContainsFunc(e.Houses, file.Same) {
		return house.Say("this house rule is on already, so it would change nothing; begin from a fight without it",
			"このハウスルールはすでに有効なので、何も変わりません。無効にした戦闘を基準にしてください")
	}
	e.Houses = append(slices.Clip(e.Houses), file)
	return nil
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
	hasChanged := s.Fight.Get(ref) != s.Fight.Roster().Slot(ref).Start
	return !onSheet || ref.Item != 0 || hasChanged
}
