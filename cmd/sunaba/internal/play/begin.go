package play

import (
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

var here = ruleset.OnDisk(".")

type (
	// Choose clears the table, and chooses a ruleset by its id or folder.
	Choose struct{ Ruleset string }
	// Load starts a fight. With Carry, its units have the lasting fields that earlier fights left them, and the GM's jottings stay.
	Load struct {
		Encounter string
		Carry     bool
	}
	// Start begins the fight of the units that have been added.
	Start struct{}
)

func (c Choose) apply(e *Evening) error {
	overrides := e.overrides.WithoutUnits()
	overrides.Ruleset = &ruleset.Node{Dir: here, Value: c.Ruleset}
	draft, err := e.run.Library.Draft(&ruleset.Node{Value: ruleset.Table{}}, overrides)
	if err != nil {
		return err
	}
	next, err := e.setupOf(draft, overrides)
	if err != nil {
		return err
	}
	// What the flags say about units still waits for an encounter.
	e.overrides = ruleset.Overrides{Settings: slices.DeleteFunc(slices.Clone(e.overrides.Settings), func(setting ruleset.Setting) bool {
		return !strings.Contains(setting.Key, ".")
	})}
	return e.clear(next)
}

func (c Load) apply(e *Evening) error {
	encounter, err := e.readEncounter(c.Encounter)
	if err != nil {
		return err
	}
	next, err := e.setupOf(encounter, e.overrides)
	if err != nil {
		return err
	}
	next.title = c.Encounter
	e.overrides = ruleset.Overrides{}
	if c.Carry {
		if err := e.NeedFight(); err != nil {
			return err
		}
		next.carried = e.carriedOn()
	}
	earlier := e.jottings
	if err := e.clear(next); err != nil {
		return err
	}
	if c.Carry {
		e.jottings = earlier
	}
	e.tellOfImports(encounter.Imports...)
	return Start{}.apply(e)
}

// carriedOn gives what this fight and the earlier ones leave to the next.
func (s *State) carriedOn() fight.Session {
	carried := fight.Session{}
	maps.Copy(carried, s.setup.carried)
	carried.Record(&s.fight)
	return carried
}

// readEncounter lets the GM's own copy or extension of a ruleset stand in for the built-in one.
func (s *State) readEncounter(name string) (*ruleset.Encounter, error) {
	e, err := s.run.Library.ReadEncounter(name, here, s.overrides)
	if err != nil {
		return nil, err
	}
	own := s.setup.Ruleset
	isSameGame := slices.ContainsFunc(own.Lineage(), func(set *ruleset.Ruleset) bool { return set.ID == e.Ruleset.ID })
	if !isSameGame || own.Dir.BuiltIn() || !e.Ruleset.Dir.BuiltIn() {
		return e, nil
	}
	overrides := s.overrides
	overrides.Ruleset = &ruleset.Node{Dir: own.Dir, Value: "."}
	return s.run.Library.ReadEncounter(name, here, overrides)
}

// setupOf checks an encounter as its file has it, so that errors have their lines. The house rules
// and options that the GM has chosen for its ruleset, or that overrides hold, stand in the result.
func (s *State) setupOf(e *ruleset.Encounter, overrides ruleset.Overrides) (setup, error) {
	var earlier setup
	if s.setup.Ruleset != nil && s.setup.Ruleset.Dir == e.Ruleset.Dir {
		earlier = s.setup
	}
	next := setup{Encounter: *e, tables: s.setup.tables}
	next.keepChoicesOf(earlier)
	for _, node := range overrides.Houses {
		file, _ := e.Ruleset.House(node.Value.(string), node.Dir)
		next.standingHouses = with(next.standingHouses, file)
	}
	scene, err := study.Load(&ruleset.Encounter{Ruleset: e.Ruleset, Houses: s.usable(next.Houses), Options: e.Options})
	if err == nil {
		e, err = scene.Rules.Respelled(e)
	}
	if err == nil {
		_, err = scene.Rules.Start(e, nil)
	}
	if err != nil {
		return next, err
	}
	next.Encounter = *e
	next.keepChoicesOf(earlier)
	for name, node := range e.Options {
		if slices.ContainsFunc(overrides.Settings, func(setting ruleset.Setting) bool { return setting.Value.Place == node.Place }) {
			next.standingOptions = with(next.standingOptions, name)
		}
	}
	return next, nil
}

func (s *State) clear(next setup) error {
	b, err := next.build(nil, s.asBefore())
	if err != nil {
		return err
	}
	if s.begun && s.fight.Outcome() == "" {
		s.autosaveID = s.run.newID()
	}
	s.auto = Selection{}
	isForOneUnit := func(d Definition) bool { return d.Unit != "" }
	s.jottings = Jottings{Definitions: slices.DeleteFunc(slices.Clone(s.jottings.Definitions), isForOneUnit), Hidden: s.jottings.Hidden}
	s.delegated, s.previewed, s.kept = nil, nil, nil
	return s.adopt(next, b, nil, nil)
}

func (Start) apply(e *Evening) error {
	if e.begun {
		return problem.Say("the fight has begun already; type next to play on", "戦闘はすでに始まっています。「次」で進められます")
	}
	if len(e.Sides()) < 2 {
		return problem.Say("a fight needs units on two sides; add them with add, or load an encounter",
			"戦闘には2つの陣営が必要です。「追加」でユニットを足すか、「読込」で読み込んでください")
	}
	if e.setup.title == "" {
		e.setup.title = e.setup.Ruleset.Name
	}
	e.begun = true
	e.loose = e.dice.Rest.Fork()
	e.write(Line{Text: fight.Text{"en": e.setup.title}})
	if e.Houses() != nil {
		e.announce(1, problem.Say("House rules: %s", "ハウスルール：%s", e.houseList()))
	}
	if err := e.play(fight.Opened); err != nil {
		return err
	}
	view, err := e.View()
	e.emit(Began{view})
	return err
}

// Sides lists the sides, in the order of their first units.
func (s *State) Sides() (sides []string) {
	for _, sheet := range s.setup.Sheets {
		sides = with(sides, sheet.Side)
	}
	return sides
}
