// Package check tries a ruleset, a house rule or an encounter: it loads it, looks for misspellings,
// and runs the conformance suite on it.
package check

import (
	"errors"
	"io"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Check is one run of the command.
type Check struct {
	Library ruleset.Library
	// Flags must name a ruleset, unless there is an Encounter. If they name house rules too, it is
	// those that are checked.
	setup.Flags
	// Encounter, if not "", is the only one to play, and just as it is.
	Encounter string
	// Fights is how many to play of each encounter, from Seed on.
	Fights int
	Seed   uint64
	Lang   string
	Out    io.Writer

	index lookup.Index
	// told holds the faults that have been shown, and notes what is to be said at the end.
	told, notes []string
	// met holds the places of the faults that fights have met.
	met    []problem.Place
	played int
	// logged reports that the log of a failed fight has been shown. One is enough.
	logged bool
}

// Run reports on Out, and returns whether all is well. An error is one of usage.
func (c *Check) Run() (bool, error) {
	read := c.Draft
	if c.Encounter != "" {
		read = func(library ruleset.Library) (*ruleset.Encounter, error) {
			return c.Flags.Encounter(library, c.Encounter)
		}
	}
	e, err := read(c.Library)
	if fault := (*problem.Error)(nil); err != nil && (!errors.As(err, &fault) || fault.Line == 0) {
		return false, err
	}
	if err == nil {
		c.index = lookup.Index{Library: c.Library, Ruleset: e.Ruleset, Houses: e.Houses}
		c.index.Rules, err = luabind.Load(e.Ruleset, e.Houses, e.Options)
	}
	if err != nil {
		c.fault(c.phrase("loading", "読み込み"), err, c.again(c.Line(slices.DeleteFunc([]string{"check", c.Encounter}, func(word string) bool { return word == "" })...)))
		return false, nil
	}
	c.pass(c.phrase("loading", "読み込み"))
	for _, suspicion := range c.index.Rules.Suspicions() {
		title := c.phrase("spelling", "つづり")
		if errors.Is(suspicion, luabind.ErrLostWrite) {
			title = c.phrase("a change that comes too late", "間に合わない変更")
		}
		c.fault(title, suspicion, "")
	}
	if c.Encounter != "" {
		c.play([]trial{{c.Encounter, c.Flags, c.Fights}}, nil)
	} else {
		c.explore()
	}
	for _, note := range c.notes {
		c.say("%s  %s\n", "%s  %s\n", term.StyleFor(c.Out).Paint(term.Yellow, "note"), strings.TrimSpace(term.Indent(note, "  ")))
	}
	c.say("Fights played at random: %d. Faults: %d.\n", "ランダムに行った戦闘：%d 回。問題：%d 件。\n", c.played, len(c.told))
	return c.told == nil, nil
}

func (c *Check) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(c.Lang)
}

// say has nowhere to report a failure to write.
func (c *Check) say(en, ja string, args ...any) {
	_, _ = io.WriteString(c.Out, c.phrase(en, ja, args...))
}

func (c *Check) note(en, ja string, args ...any) {
	c.notes = append(c.notes, term.Printable(c.phrase(en, ja, args...)))
}

func (c *Check) pass(title string) {
	c.say("%s    %s\n", "%s    %s\n", term.StyleFor(c.Out).Paint(term.Green, "ok"), term.Printable(title))
}

// fault shows an error, and then more.
func (c *Check) fault(title string, err error, more string) {
	c.told = append(c.told, problem.Message(err, c.Lang))
	c.fail(title, problem.Message(err, c.Lang)+more)
}

func (c *Check) fail(title, text string) {
	c.say("%s  %s\n", "%s  %s\n", term.StyleFor(c.Out).Paint(term.Red, "FAIL"), term.Printable(title+"\n"+text))
}

// faultInPlay is fault for what many fights may meet, each in other words: it shows one for each line.
func (c *Check) faultInPlay(title string, err error, more string) {
	var placed *problem.Error
	if !errors.As(err, &placed) {
		placed = &problem.Error{Place: problem.Place{File: err.Error()}}
	}
	if slices.Contains(c.met, placed.Place) || slices.Contains(c.told, problem.Message(err, c.Lang)) {
		c.fail(title, c.phrase("the fault at %s again", "%s と同じ問題です", placed.Place)+more)
	} else {
		c.fault(title, err, more)
	}
	c.met = append(c.met, placed.Place)
}
