package study

import (
	"cmp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Vary returns the scene with some changes. In a fight under way, a key that names a field sets that field,
// unless it is still at the value that a key of the sheet gave it. "Unit.sheet.key" is always the sheet's.
// In a day, a change is made in each fight that it is about.
func (s Scene) Vary(changes ...Change) (Scene, error) {
	fights := s.Fights()
	plans := make([]*plan, len(fights))
	for i, f := range fights {
		plans[i] = &plan{Scene: f, changed: new(*f.Encounter)}
	}
	err := planAll(plans, changes)
	for i := 0; i < len(plans) && err == nil; i++ {
		fights[i], _, err = plans[i].carryOut(fights[i].build)
	}
	if err != nil {
		return s, err
	}
	return dayOf(fights), nil
}

// VaryWith is Vary for one fight, with the caller's own way to build the changed encounter: its rules, and its fight
// before the first step. It also tells where a fight under way no longer fits those rules.
func (s Scene) VaryWith(build func(*ruleset.Encounter) (*luabind.Rules, fight.Fight, error), changes ...Change) (Scene, fight.Restored, error) {
	p := &plan{Scene: s, changed: new(*s.Encounter)}
	if err := planAll([]*plan{p}, changes); err != nil {
		return s, fight.Restored{}, err
	}
	return p.carryOut(build)
}

// plan is what some changes come to in one fight.
type plan struct {
	Scene
	changed *ruleset.Encounter
	// In a fight under way, edits set fields, and leaving names the units that a lower count takes out.
	edits   []ruleset.Setting
	leaving []string
}

// planAll fails if a change is about none of the fights.
func planAll(plans []*plan, changes []Change) error {
	// A group that is to go may still be named by other changes.
	isRemoval := func(c Change) bool {
		return c.House == nil && c.Setting.Value.Value == 0 && ruleset.IsCount(c.Setting.Key[strings.LastIndex(c.Setting.Key, ".")+1:])
	}
	removals := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !isRemoval(c) })
	for _, change := range append(slices.DeleteFunc(slices.Clone(changes), isRemoval), removals...) {
		var misses []error
		for _, p := range plans {
			edits := len(p.edits)
			miss, err := p.add(change)
			if err != nil && len(plans) > 1 {
				return problem.Say("%w (in %s)", "%w（%s）", err, p.Name)
			} else if err != nil {
				return err
			}
			if miss != nil {
				misses = append(misses, miss)
			} else if len(p.edits) > edits {
				// A field that is set now says nothing about the sheets of later fights.
				break
			}
		}
		if len(misses) == len(plans) && change.House != nil {
			return misses[0]
		} else if len(misses) == len(plans) {
			return unknownOwner(plans, change.Setting)
		}
	}
	return nil
}

// unknownOwner offers the names of every fight.
func unknownOwner(plans []*plan, setting ruleset.Setting) error {
	var all ruleset.Encounter
	for _, p := range plans {
		all.Sheets = append(all.Sheets, p.changed.Sheets...)
	}
	_, _, err := all.SplitKey(setting.Key)
	return setting.Value.Wrap(err)
}

// add returns a miss for a change that is not about this fight.
func (p *plan) add(change Change) (miss, err error) {
	setting := change.Setting
	switch {
	case change.House != nil:
		return addHouse(p.changed, change.House)
	case !strings.Contains(setting.Key, ".") || p.setsField(p.respell(setting.Key)):
		return nil, p.set(setting)
	}
	name, rest, err := p.changed.SplitKey(setting.Key)
	switch {
	case err != nil:
		return setting.Value.Wrap(err), nil
	case ruleset.IsCount(rest) && p.Fight != nil:
		return nil, p.recount(name, setting.Value)
	case ruleset.IsCount(rest):
		return nil, p.changed.Apply(setting)
	}
	for _, member := range p.changed.Members(name) {
		if err := p.set(ruleset.Setting{Key: member + "." + rest, Value: setting.Value}); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (p *plan) set(setting ruleset.Setting) error {
	if key := p.respell(setting.Key); p.setsField(key) {
		p.edits = append(p.edits, ruleset.Setting{Key: key, Value: setting.Value})
		return nil
	}
	return p.changed.Apply(ruleset.Setting{Key: strings.Replace(setting.Key, ".sheet.", ".", 1), Value: setting.Value})
}

// recount has the last units of a group leave a fight under way, or new ones join it.
func (p *plan) recount(name string, value *ruleset.Node) error {
	group, err := p.changed.Recount(name, value)
	if err != nil {
		return err
	}
	present := 0
	for _, at := range group.Members {
		member := p.changed.Sheets[at].Name
		isNew := at >= p.Fight.Roster().Len()
		if slices.Contains(p.leaving, member) || !isNew && !p.Fight.View().Present(fight.UnitID(at+1)) {
			continue
		}
		if present++; present > group.Count {
			p.leaving = append(p.leaving, member)
		}
	}
	for ; present < group.Count && err == nil; present++ {
		err = p.changed.AddCopy(group)
	}
	return err
}

func (p *plan) carryOut(build func(*ruleset.Encounter) (*luabind.Rules, fight.Fight, error)) (Scene, fight.Restored, error) {
	var restored fight.Restored
	rules, start, err := build(p.changed)
	varied := p.Scene
	varied.Rules, varied.Encounter = rules, p.changed
	if err != nil || p.Fight == nil {
		return varied, restored, err
	}
	if restored, err = fight.Restore(start, p.Fight.Snapshot()); err != nil {
		return p.Scene, restored, err
	}
	f := &restored.Fight
	err = f.FollowStarts(p.Fight)
	for _, edit := range p.edits {
		ref, _ := f.Roster().FindRef(edit.Key)
		err = cmp.Or(err, edit.Value.Wrap(f.Set(ref, edit.Value.Value)))
	}
	for _, name := range p.leaving {
		unit, _ := f.Roster().FindUnit(name)
		err = cmp.Or(err, f.Remove(unit))
	}
	varied.Fight = f
	return varied, restored, err
}

func addHouse(e *ruleset.Encounter, house *ruleset.Node) (miss, err error) {
	file, err := e.Ruleset.House(house.Value.(string), house.Dir)
	if err != nil {
		return nil, house.Wrap(err)
	}
	if slices.ContainsFunc(e.Houses, file.Same) {
		return house.Say("this house rule is on already, so it would change nothing; begin from a fight without it",
			"このハウスルールはすでに有効なので、何も変わりません。無効にした戦闘を基準にしてください"), nil
	}
	e.Houses = append(slices.Clip(e.Houses), file)
	return nil, nil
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
