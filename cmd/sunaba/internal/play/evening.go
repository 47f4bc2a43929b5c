// Package play runs an evening at the table, for any front end. It takes a Command, and gives back the
// events that came of it and a View of the fight. It reads no input, lays nothing out and writes no file.
package play

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"

	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/scenario"
)

// Config holds what stays the same all evening.
type Config struct {
	Library ruleset.Library
	Dice    dice.Forced
	// Overrides apply to the first ruleset, encounter or save that is opened.
	Overrides ruleset.Overrides
	// Asks puts questions to the user. Without it, play stops only for actions and for real dice.
	Asks bool
	// LuaSeed seeds the fights that RunLua makes, and LuaOutput receives what it prints.
	LuaSeed   uint64
	LuaOutput io.Writer
	// Progress, if not nil, is told how many events a command has had so far.
	Progress func(events int)
}

// Evening is the state of play, with the states that undo and redo go to. It serves one goroutine at a time.
type Evening struct {
	State
	history
	// label names the change that is under way, in the log and to undo. It is nil between changes.
	label *string
	// owner is for that change's Record, and isForGood says that undo is to pass over it.
	owner     string
	isForGood bool
}

// run holds what all the states of an evening share.
type run struct {
	Config
	console     *scenario.Console
	interrupted atomic.Bool
	// events are those of the running command.
	events []Event
	lastID int
}

// watch sets interrupted when ctx ends. After stop has returned it does so no more, which keeps the next command safe.
func (r *run) watch(ctx context.Context) (stop func()) {
	r.interrupted.Store(ctx.Err() != nil)
	told := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		r.interrupted.Store(true)
		close(told)
	})
	return func() {
		if !cancel() {
			<-told
		}
	}
}

// New returns an evening with no ruleset and no fight.
func New(config Config) *Evening {
	r := &run{Config: config}
	r.console = scenario.NewConsole(scenario.Config{Library: config.Library, Seed: config.LuaSeed, Out: config.LuaOutput, Interrupt: &r.interrupted})
	return &Evening{State: State{run: r, dice: config.Dice, overrides: config.Overrides}}
}

// Command is a change to an evening. Each is a struct of this package. It is logged, and can be undone, if its
// apply logs an event or sets changed, or if the fight then plays on.
type Command interface {
	apply(*Evening) error
}

// aside marks the commands after which the fight does not play on.
type aside interface{ leavesTheFightAlone() }

// Do carries out commands, and plays on until the fight needs the user or is over. If it fails or ctx
// ends, nothing has changed. label is as for Change.
func (e *Evening) Do(ctx context.Context, label string, commands ...Command) ([]Event, error) {
	e.run.events = nil
	defer e.run.watch(ctx)()
	err := e.Change(label, func() error {
		playsOn := false
		for _, command := range commands {
			if err := command.apply(e); err != nil {
				return err
			}
			if _, isAside := command.(aside); !isAside {
				playsOn = true
			}
		}
		if playsOn {
			return e.proceed()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return e.run.events, nil
}

// Change makes all that work does one entry of the log, which one undo takes back. If work fails, nothing has changed.
// label names the entry. A Change within another is part of the outer one, and renames it unless label is "".
func (e *Evening) Change(label string, work func() error) (err error) {
	before := *e
	if e.label == nil || label != "" {
		e.label = &label
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v; nothing was changed, and please report this as a bug in sunaba", fault)
		}
		if err != nil {
			*e = before
		}
	}()
	if err := work(); err != nil || before.label != nil {
		return err
	}
	if e.commit(*e.label, e.owner) && !e.isForGood {
		e.done = append(e.done, change{before.State, *e.label})
		e.undone = nil
	}
	e.label, e.owner, e.isForGood = nil, "", false
	return nil
}

// history holds the states that undo and redo go to, the nearest last. Each has the dice as they
// were, so that going back gives no new roll.
type history struct {
	done, undone []change
}

// ClearHistory makes the present state the earliest that undo can reach.
func (e *Evening) ClearHistory() { e.history = history{} }

// Undoable reports whether there is a change to undo, and one to redo.
func (e *Evening) Undoable() (undo, redo bool) { return len(e.done) > 0, len(e.undone) > 0 }

// change holds the state on the far side of a Change.
type change struct {
	state State
	label string
}

// Undo takes back some changes, and Redo makes them again.
type (
	Undo struct{ Count int }
	Redo struct{ Count int }
)

func (Undo) leavesTheFightAlone() {}
func (Redo) leavesTheFightAlone() {}

func (c Undo) apply(e *Evening) error {
	switch {
	case len(e.done) == 0:
		return problem.Say("there is nothing to undo", "戻せる操作がありません")
	case c.Count > len(e.done):
		return problem.Say("that is too far back; give a number up to %d", "そこまではさかのぼれません。%d までの数にしてください", len(e.done))
	}
	for range c.Count {
		e.emit(Undone{e.travel(&e.done, &e.undone)})
	}
	return nil
}

func (c Redo) apply(e *Evening) error {
	switch {
	case len(e.undone) == 0:
		return problem.Say("there is nothing to redo", "やり直せる操作がありません")
	case c.Count > len(e.undone):
		return problem.Say("that is too far ahead; give a number up to %d", "そこまでは進めません。%d までの数にしてください", len(e.undone))
	}
	for range c.Count {
		e.emit(Redone{e.travel(&e.undone, &e.done)})
	}
	return nil
}

// travel moves the last change of one list to the other, and returns its label.
func (e *Evening) travel(from, to *[]change) string {
	last := len(*from) - 1
	next := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, change{e.State, next.label})
	e.State = next.state
	return next.label
}
