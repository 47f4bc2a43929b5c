// Package study prepares fights on Lua rules for core/odds: as they are, varied, or over a range of values.
package study

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// The default and the limits of what a user may ask for.
const (
	DefaultTrials = 10_000
	// MostCount is that of trials, and of states.
	MostCount         = 1_000_000_000
	FinestPrecision   = 0.00001
	CoarsestPrecision = 0.1
)

// Scene is a fight that can be made again on rules of its own.
type Scene struct {
	// Rules were loaded for Encounter, which has a sheet for each unit of the fight.
	Rules     *luabind.Rules
	Encounter *ruleset.Encounter
	// Fight is nil for one that is still to begin.
	Fight *fight.Fight
}

// Start is an odds.Start.
func (s Scene) Start() (fight.Fight, error) {
	rules, err := s.Rules.Vary(s.Encounter.Houses, s.Encounter.Options)
	if err != nil {
		return fight.Fight{}, err
	}
	return s.on(rules)
}

func (s Scene) on(rules *luabind.Rules) (fight.Fight, error) {
	f, err := rules.Start(s.Encounter, nil)
	if err != nil || s.Fight == nil {
		return f, err
	}
	restored, err := fight.Restore(f, s.Fight.Snapshot())
	return restored.Fight, err
}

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
var joint = regexp.MustCompile(`\s*\+\s*([^\d\sdD(]|[dD][^\d(%F])`)

// ParseVariant reads a house rule's name, a Lua file or KEY=VALUE, or several with + between them.
// A file is relative to the folder that dirOf gives for it.
func ParseVariant(text string, place problem.Place, dirOf func(file string) ruleset.File) (Variant, error) {
	variant := Variant{Name: strings.TrimSpace(text)}
	for part := range strings.SplitSeq(joint.ReplaceAllString(variant.Name, "\n$1"), "\n") {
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
			if !slices.ContainsFunc(e.Houses, file.Same) {
				e.Houses = append(slices.Clip(e.Houses), file)
			}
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

// Compare plays the scene and its variants on the same dice.
func (s Scene) Compare(variants []Variant, config odds.Config) (Comparison, error) {
	const most = 16
	if len(variants) > most {
		return Comparison{}, problem.Limit(problem.Say("a comparison is limited to %d variants; compare fewer, or use sweep",
			"一度に比較できるのは%d通りまでです。減らすか、sweep を使ってください", most))
	}
	c, starts := Comparison{Scenes: []Scene{s}}, []odds.Start{}
	for _, variant := range variants {
		varied, err := s.Vary(variant.Changes...)
		if err != nil {
			return c, err
		}
		c.Names, c.Scenes, starts = append(c.Names, variant.Name), append(c.Scenes, varied), append(starts, varied.Start)
	}
	var err error
	c.Base, c.Variants, err = odds.Compare(s.Start, starts, config)
	return c, err
}

// Comparison is a scene's results beside those of its variants.
type Comparison struct {
	Base     odds.Sampled
	Variants []odds.Variant
	// Names is parallel to Variants. Scenes has the base's first.
	Names  []string
	Scenes []Scene
}

// Data gives the comparison for JSON.
func (c Comparison) Data(lang string) map[string]any {
	variants := make([]any, len(c.Variants))
	for i, variant := range c.Variants {
		data := variant.Data(lang)
		data["name"], data["result"], variants[i] = c.Names[i], c.Scenes[i+1].Describe(data["result"].(map[string]any)), data
	}
	return map[string]any{"base": c.Scenes[0].Describe(c.Base.Data(lang)), "variants": variants}
}

// Tactics is what decides for a unit.
type Tactics struct {
	Unit string
	// Name is that of a set or a file, or "" for the ruleset's own. Pins holds answers by question.
	Name string
	Pins map[string]any
}

// Tactics lists those of each unit that is in the fight.
func (s Scene) Tactics() (all []Tactics) {
	e, err := s.Rules.Respelled(s.Encounter)
	if err != nil {
		// Start reports it.
		return nil
	}
	for i, sheet := range e.Sheets {
		if s.Fight != nil && !s.Fight.View().Present(fight.UnitID(i+1)) {
			continue
		}
		values := (&ruleset.Node{Value: sheet.Values}).Plain().(map[string]any)
		tactics := Tactics{Unit: sheet.Name}
		tactics.Name, _ = values["tactics"].(string)
		tactics.Pins, _ = values["answers"].(map[string]any)
		all = append(all, tactics)
	}
	return all
}

// Describe adds the scene's tactics to the data of a result, and returns that.
func (s Scene) Describe(data map[string]any) map[string]any {
	byUnit := map[string]any{}
	for _, tactics := range s.Tactics() {
		entry := map[string]any{"name": cmp.Or(tactics.Name, "default")}
		if byUnit[tactics.Unit] = entry; len(tactics.Pins) > 0 {
			entry["answers"] = tactics.Pins
		}
	}
	data["tactics"] = byUnit
	return data
}

// Settle gives the odds of an action, which command reads from the fight at the moment that it is taken.
// A fight that has not reached a turn is first played on to one, on the dice of config's first trial;
// rolled reports that this took any.
func (s Scene) Settle(command func(*fight.Fight) (fight.Command, error), config odds.Config) (c odds.Consequences, rolled bool, err error) {
	f, err := s.Start()
	if err != nil {
		return c, false, err
	}
	if f.View().Actor() == 0 {
		before := f.EntryCount()
		if err := f.Play(fight.Auto{Roller: odds.Dice(config.Seed, 1)}, fight.BeforeTurn); err != nil {
			return c, false, err
		}
		rolled = slices.ContainsFunc(f.Journal().Entries[before:], func(entry fight.Entry) bool { return entry.Roll != nil })
	}
	action, err := command(&f)
	if err == nil {
		err = f.CutIn(action)
	}
	if err != nil {
		return c, false, err
	}
	c, err = odds.Settle(f, config)
	return c, rolled, err
}
