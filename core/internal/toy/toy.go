// Package toy is a tiny game written in Go, for testing the core without Lua.
//
// Units act by descending speed. On its move a unit pokes another: it rolls a four-sided die, and then
// bets 0 or 1. On 3 or more the target loses 1 life plus the bet, and otherwise the poker
// loses the bet. The last side with life wins.
package toy

import (
	"errors"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/phase"
)

// Game implements fight.Rules. Before, if set, runs ahead of every step.
type Game struct {
	Before func(*fight.Tx, fight.Step) error
}

func integer(name string, reset fight.Reset, start, most int) fight.Slot {
	return fight.Slot{Field: &fight.Field{Name: name, Type: fight.Type{Kind: fight.Integer}, Reset: reset}, Start: start, Max: most}
}

// Unit makes a unit. Besides life and speed it has a counter for each time at which fields reset.
func Unit(name, side string, life, speed int) *fight.Unit {
	unit := &fight.Unit{Name: name, Side: side, Pins: map[string]fight.Value{}, Slots: []fight.Slot{
		integer("life", fight.EachSession, life, life), integer("speed", fight.EachFight, speed, 99),
	}}
	unit.Slots[0].OnMin = "faint"
	for _, reset := range []fight.Reset{fight.EachTurn, fight.EachRound, fight.EachFight, fight.Never} {
		unit.Slots = append(unit.Slots, integer(string(reset), reset, 0, 99))
	}
	return unit
}

// New starts a fight, and panics if the units do not make a roster.
func (g Game) New(config fight.Config, units ...*fight.Unit) fight.Fight {
	roster, err := fight.NewRoster(nil, units...)
	if err != nil {
		panic(err)
	}
	return fight.New(g, roster, config)
}

// Life addresses a unit's life.
func Life(unit fight.UnitID) fight.Ref { return fight.Ref{Unit: unit, Field: "life"} }

// Schedule implements fight.Rules.
func (Game) Schedule() phase.Schedule {
	return phase.Schedule{
		Round:      []phase.Phase{{Steps: []string{"move"}, Turns: true}},
		Initiative: []string{"speed"}, TakesTurn: "alive", AfterAction: "judge", Closing: []string{"bow"},
	}
}

// Actions implements fight.Rules.
func (Game) Actions() []fight.Action {
	return []fight.Action{{Name: "poke", Timings: []string{"move"}}}
}

// Status implements fight.Rules.
func (Game) Status(*fight.Tx, fight.UnitID) (fight.Status, error) { return fight.Status{}, nil }

// Knows implements fight.Rules.
func (Game) Knows(step fight.Step) bool {
	return slices.Contains([]string{"move", fight.OfferStep, "poke", "faint", "judge", "bow"}, step.Name)
}

// Begin implements fight.Rules.
func (Game) Begin(_ *fight.Tx, command fight.Command) (fight.Step, error) {
	if command.Args[0] == command.Actor {
		return fight.Step{}, fight.Refusal{Reason: fight.Text{"en": "not yourself"}}
	}
	return pokeStep(command.Actor, command.Args[0]), nil
}

func pokeStep(actor, target fight.Value) fight.Step {
	return fight.Step{Name: "poke", Args: fight.Args{{Name: "actor", Value: actor}, {Name: "target", Value: target}}}
}

// Run implements fight.Rules.
func (g Game) Run(tx *fight.Tx, step fight.Step) (fight.Value, error) {
	if g.Before != nil {
		if err := g.Before(tx, step); err != nil {
			return nil, err
		}
	}
	unit, _ := step.Args.Get(fight.UnitArg).(fight.UnitID)
	switch step.Name {
	case "speed":
		return tx.Get(fight.Ref{Unit: unit, Field: "speed"}), nil
	case "alive":
		return tx.Get(Life(unit)) != 0, nil
	case "move":
		return nil, errors.Join(tx.Emit("move", fight.Args{{Name: "unit", Value: unit}}), tx.Queue(fight.Offer("move", unit)))
	case fight.OfferStep:
		return nil, offer(tx, step.Args.Get("unit").(fight.UnitID))
	case "poke":
		return nil, poke(tx, step.Args.Get("actor").(fight.UnitID), step.Args.Get("target").(fight.UnitID))
	case "judge":
		return nil, judge(tx)
	}
	return nil, tx.Emit(step.Name, nil)
}

func living(tx *fight.Tx, besides string) (units []fight.Value) {
	for _, unit := range tx.Units() {
		if tx.Get(Life(unit)) != 0 && tx.Roster().Unit(unit).Side != besides {
			units = append(units, unit)
		}
	}
	return units
}

func offer(tx *fight.Tx, unit fight.UnitID) error {
	foes := living(tx, tx.Roster().Unit(unit).Side)
	target, err := tx.Ask(&fight.Question{ID: "target", Chooser: unit, Type: fight.Type{Kind: fight.UnitKind}, Candidates: foes})
	if err != nil {
		return err
	}
	return errors.Join(tx.Queue(pokeStep(unit, target)), tx.Queue(fight.Step{Name: "judge"}))
}

func poke(tx *fight.Tx, actor, target fight.UnitID) error {
	roll, err := tx.Roll(dice.Request{Label: "poke", Count: 1, Sides: 4, Read: dice.Hits, HitOn: 3})
	if err == nil {
		err = tx.Emit("poke", nil)
	}
	if err != nil {
		return err
	}
	bet, err := tx.Ask(&fight.Question{ID: "bet", Chooser: actor, Type: fight.Type{Kind: fight.Integer}, Candidates: []fight.Value{0, 1}})
	if err != nil {
		return err
	}
	loser := actor
	if roll.Score == 1 {
		loser = target
	}
	return tx.Set(Life(loser), max(0, tx.Get(Life(loser)).(int)-roll.Score-bet.(int)))
}

func judge(tx *fight.Tx) error {
	standing := living(tx, "")
	if len(standing) == 0 {
		return tx.Finish(fight.Draw)
	}
	if side := tx.Roster().Unit(standing[0].(fight.UnitID)).Side; len(living(tx, side)) == 0 {
		return tx.Finish(side)
	}
	return nil
}
