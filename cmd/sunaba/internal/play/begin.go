package play

import (
	"maps"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

var here = ruleset.OnDisk(".")

// Choose clears the table, and chooses a ruleset by its id or folder.
func (t *Table) Choose(name string) error {
	overrides := t.flags.WithoutUnits()
	overrides.Ruleset = &ruleset.Node{Dir: here, Value: name}
	e, err := t.config.Library.Draft(&ruleset.Node{Value: ruleset.Table{}}, overrides)
	if err != nil {
		return err
	}
	next, err := t.setupOf(e, overrides)
	if err != nil {
		return err
	}
	// What the flags say about units still waits for an encounter.
	t.flags = ruleset.Overrides{Settings: slices.DeleteFunc(slices.Clone(t.flags.Settings), func(s ruleset.Setting) bool {
		return !strings.Contains(s.Key, ".")
	})}
	return t.clear(next)
}

// Load starts a fight. With carry, its units have the lasting fields that earlier fights left them.
// It plays only to the start of the first round: go on with Proceed.
func (t *Table) Load(encounter string, carry bool) error {
	e, err := t.config.Library.ReadEncounter(encounter, here, t.flags)
	if err != nil {
		return err
	}
	// The GM's own copy or extension of a ruleset stands in for the built-in one.
	same := func(set *ruleset.Ruleset) bool { return set.ID == e.Ruleset.ID }
	if own := t.setup.ruleset; slices.ContainsFunc(own.Lineage(), same) && e.Ruleset.Dir.BuiltIn() && !own.Dir.BuiltIn() {
		overrides := t.flags
		overrides.Ruleset = &ruleset.Node{Dir: own.Dir, Value: "."}
		if e, err = t.config.Library.ReadEncounter(encounter, here, overrides); err != nil {
			return err
		}
	}
	next, err := t.setupOf(e, t.flags)
	if err != nil {
		return err
	}
	if next.title, t.flags = encounter, (ruleset.Overrides{}); carry {
		if err := t.NeedFight(); err != nil {
			return err
		}
		next.carried = fight.Session{}
		maps.Copy(next.carried, t.setup.carried)
		next.carried.Record(&t.fight)
	}
	if err := t.clear(next); err != nil {
		return err
	}
	return t.Start()
}

// setupOf checks an encounter as its file has it, so that errors have their lines. The house rules
// and options that the GM has chosen for its ruleset, or that overrides hold, stand in the result.
func (t *Table) setupOf(e *ruleset.Encounter, overrides ruleset.Overrides) (setup, error) {
	var earlier setup
	if t.setup.ruleset != nil && t.setup.ruleset.Dir == e.Ruleset.Dir {
		earlier = t.setup
	}
	next := setup{tables: t.setup.tables, houses: e.Houses, options: map[string]any{}}
	next.stand(earlier)
	for _, node := range overrides.Houses {
		file, _ := e.Ruleset.House(node.Value.(string), node.Dir)
		next.standingHouses = with(next.standingHouses, file)
	}
	rules, err := luabind.Load(e.Ruleset, t.usable(next.houses), e.Options)
	if err == nil {
		e, err = rules.Respelled(e)
	}
	if err == nil {
		_, err = rules.Start(e, nil)
	}
	if err != nil {
		return next, err
	}
	next.take(e)
	next.stand(earlier)
	for name, node := range e.Options {
		if slices.ContainsFunc(overrides.Settings, func(s ruleset.Setting) bool { return s.Value.Place == node.Place }) {
			next.standingOptions = with(next.standingOptions, name)
		}
	}
	return next, nil
}

func (t *Table) clear(next setup) error {
	b, err := next.build(nil, t.asBefore())
	if err != nil {
		return err
	}
	if t.begun && t.fight.Outcome() == "" {
		t.sitting = t.config.newID()
	}
	t.auto, t.delegated, t.previewed, t.kept = savefile.Auto{}, nil, nil, nil
	return t.adopt(next, b, &savefile.State{})
}

// Start begins the fight of the units that have been added, and plays to the start of its first round.
func (t *Table) Start() error {
	if t.begun {
		return problem.Say("the fight has begun already; type next to play on", "戦闘はすでに始まっています。next で進められます")
	}
	if len(t.Sides()) < 2 {
		return problem.Say("a fight needs units on two sides; add them with add, or load an encounter",
			"戦闘には2つの陣営が必要です。add でユニットを足すか、load で読み込んでください")
	}
	if t.setup.title == "" {
		t.setup.title = t.setup.ruleset.Name
	}
	t.begun, t.loose = true, t.dice.Rest.Fork()
	t.write(savefile.Line{Text: fight.Text{"en": t.setup.title}})
	if houses := t.Houses(); houses != nil {
		t.tell(1, problem.Say("House rules: %s", "ハウスルール：%s", strings.Join(houses, ", ")))
	}
	return t.play(fight.Opened)
}

// Sides lists the sides, in the order of their first units.
func (t *Table) Sides() (sides []string) {
	for _, unit := range t.setup.units {
		side, _ := unit["side"].(string)
		sides = with(sides, side)
	}
	return sides
}
