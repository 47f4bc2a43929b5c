// Package study loads the rules of an encounter, and changes them under a fight. It also prepares fights for
// core/odds: as they are, varied, or over a range of values.
package study

import (
	"cmp"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// The default and the limits of what a user may ask for.
const (
	DefaultTrials = 10_000
	// MaxCount is the most trials, and the most states.
	MaxCount          = 1_000_000_000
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
	// Best, if not nil, has one side look for better play in Sample, Compare, Sweep and Tune.
	Best *Best
	// Later holds the fights that follow in a day, for the same four. Name tells the fights of a day apart.
	Later []Scene
	Name  string
	// Carried, which may be nil, holds what earlier fights have left.
	Carried fight.Session
}

// Load runs the Lua of an encounter's ruleset and house rules. The encounter may still lack its units.
func Load(e *ruleset.Encounter) (Scene, error) {
	rules, err := luabind.Load(e.Ruleset, e.Houses, e.Options)
	return Scene{Rules: rules, Encounter: e}, err
}

// Notation returns plain notation with the rules' own rolls and tables, and then a user's tables. rules may be
// nil, and told is as for Rules.Notation.
func Notation(rules *luabind.Rules, told func(*fight.Roster, []fight.Event), tables []*dice.Table) (notation dice.Notation) {
	if rules != nil {
		notation = rules.Notation(told)
	}
	notation.Tables = append(notation.Tables, tables...)
	return notation
}

// Start is an odds.Start.
func (s Scene) Start() (fight.Fight, error) {
	_, f, err := s.build(s.Encounter)
	if err != nil || s.Fight == nil {
		return f, err
	}
	restored, err := fight.Restore(f, s.Fight.Snapshot())
	restored.Fight.OmitPastEvents()
	return restored.Fight, err
}

// build makes the rules of an encounter from the Lua that the scene has read, and its fight before the first step.
func (s Scene) build(e *ruleset.Encounter) (*luabind.Rules, fight.Fight, error) {
	rules, err := s.Rules.Vary(e.Houses, e.Options)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	f, err := rules.Start(e, s.Carried)
	return rules, f, err
}

// Tactics is what decides for a unit.
type Tactics struct {
	Unit string
	// Name names a set of tactics or a file, and is "" for the ruleset's own. Pins holds answers by question.
	Name string
	Pins map[string]any
}

// Tactics lists the tactics of each unit that is in the fight.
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

// WithTactics adds the scene's tactics to the data of a result, and returns that.
func (s Scene) WithTactics(data map[string]any) map[string]any {
	byUnit := map[string]any{}
	for _, tactics := range s.Tactics() {
		entry := map[string]any{"name": cmp.Or(tactics.Name, "default")}
		if len(tactics.Pins) > 0 {
			entry["answers"] = tactics.Pins
		}
		byUnit[tactics.Unit] = entry
	}
	data["tactics"] = byUnit
	return s.withNames(data)
}

// Settle gives the odds of an action, which command reads from the fight at the moment that it is taken.
// A fight that has not reached a turn is first played on to one, on the dice of config's first trial.
// rolled reports whether any dice were rolled on the way.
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
