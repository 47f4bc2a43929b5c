// Package check tries a ruleset, a house rule or an encounter: it loads it, looks for misspellings,
// and runs the conformance suite on it.
package check

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Check is one run of the command.
type Check struct {
	Library ruleset.Library
	// Flags must name a ruleset, unless there is an Encounter. If they name house rules too, the
	// house rules are checked and the ruleset is not.
	setup.Flags
	// Encounter, if not "", is the only encounter to play, and it is not varied.
	Encounter string
	// Fights is how many fights to play of each encounter. Seed is the seed of the first.
	Fights int
	Seed   uint64
	Lang   string
	Out    io.Writer
	// Progress counts the files of tests that are run, and then the fights. It may be nil.
	Progress *suite.Progress

	// rules were loaded from set and houses.
	rules  *luabind.Rules
	set    *ruleset.Ruleset
	houses []ruleset.File
	// faults holds the messages of the faults that have been shown, and notes what is to be said at the end.
	faults, notes []string
	// faultPlaces holds the places of the faults that fights have met.
	faultPlaces []problem.Place
	played      int
	// logShown reports that the log of a failed fight has been shown. One log is enough.
	logShown bool
}

// Run reports on Out, and returns whether all is well. It returns an error only if the command was used wrongly.
func (c *Check) Run() (bool, error) {
	e, err := c.readEncounter()
	var placed *problem.Error
	isInAFile := errors.As(err, &placed) && placed.Line > 0
	if err != nil && !isInAFile {
		return false, err
	}
	var index lookup.Index
	if err == nil {
		index, err = lookup.Load(c.Library, e)
	}
	loading := c.phrase("loading", "読み込み")
	if err != nil {
		command := c.Line("check")
		if c.Encounter != "" {
			command = c.Line("check", c.Encounter)
		}
		c.fault(loading, err, c.howToRepeat(command))
		return false, nil
	}
	c.pass(loading)
	index.Progress = c.Progress
	c.rules, c.set, c.houses = index.Rules, index.Ruleset, index.Houses
	for _, suspicion := range c.rules.Suspicions() {
		title := c.phrase("spelling", "つづり")
		if errors.Is(suspicion, luabind.ErrLostWrite) {
			title = c.phrase("a change that comes too late", "間に合わない変更")
		}
		c.fault(title, suspicion, "")
	}
	if c.Encounter != "" {
		c.noteSheets(e)
		c.play([]batch{{c.Encounter, c.Flags, c.Fights}}, nil)
	} else {
		c.checkRules(index)
	}
	for _, note := range c.notes {
		c.printLabeled(term.Yellow, c.phrase("note", "注記"), strings.TrimSpace(term.Indent(note, "  ")))
	}
	c.println(c.phrase("Fights played at random: %d. Faults: %d.", "ランダムに行った戦闘：%d 回。問題：%d 件。", c.played, len(c.faults)))
	return c.faults == nil, nil
}

// noteSheets lists what the sheets hold that a fight does not use. A sheet that is refused is left for the fights to report.
func (c *Check) noteSheets(e *ruleset.Encounter) {
	f, err := c.rules.Start(e, nil)
	if err != nil {
		return
	}
	for _, imported := range e.Imports {
		c.note("%s", "%s", imported)
	}
	roster := f.Roster()
	for _, remark := range c.rules.Remarks(roster) {
		c.note("%s", "%s", remark)
	}
	for unit := fight.UnitID(1); int(unit) <= roster.Len(); unit++ {
		if names := c.rules.Unused(roster, unit); names != nil {
			c.note("%[1]s: no effect in a fight: %[2]s", "%[1]s：戦闘では効果のないもの：%[3]s",
				roster.Unit(unit).Name, strings.Join(names, ", "), strings.Join(names, "、"))
		}
	}
}

// readEncounter gives an encounter with no units if none was named.
func (c *Check) readEncounter() (*ruleset.Encounter, error) {
	if c.Encounter == "" {
		return c.Draft(c.Library)
	}
	return c.Flags.Encounter(c.Library, c.Encounter)
}

func (c *Check) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(c.Lang)
}

// println has nowhere to report a failure to write.
func (c *Check) println(words ...any) {
	c.Progress.Above(func() { _, _ = fmt.Fprintln(c.Out, words...) })
}

func (c *Check) printLabeled(color term.Color, label, text string) {
	const textColumn = 6
	c.println(term.StyleFor(c.Out).Paint(color, label) + strings.Repeat(" ", textColumn-runewidth.StringWidth(label)) + term.Printable(text))
}

func (c *Check) note(en, ja string, args ...any) {
	c.notes = append(c.notes, term.Printable(c.phrase(en, ja, args...)))
}

func (c *Check) pass(title string) { c.printLabeled(term.Green, c.phrase("ok", "正常"), title) }

func (c *Check) fail(title, text string) {
	c.printLabeled(term.Red, c.phrase("FAIL", "問題"), title+"\n"+text)
}

// fault counts an error, and shows it with the details after it.
func (c *Check) fault(title string, err error, details string) {
	message := problem.Message(err, c.Lang)
	c.faults = append(c.faults, message)
	c.fail(title, message+details)
}

// faultInPlay is for an error that many fights may meet, each in other words. It counts one fault for each line of Lua.
func (c *Check) faultInPlay(title string, err error, details string) {
	place := problem.Place{File: err.Error()}
	var placed *problem.Error
	if errors.As(err, &placed) {
		place = placed.Place
	}
	if slices.Contains(c.faultPlaces, place) || slices.Contains(c.faults, problem.Message(err, c.Lang)) {
		c.fail(title, c.phrase("the fault at %s again", "%s と同じ問題です", place)+details)
	} else {
		c.fault(title, err, details)
	}
	c.faultPlaces = append(c.faultPlaces, place)
}

func (c *Check) howToRepeat(command string) string {
	return c.phrase("\n    to see it again: sunaba %s", "\n    再現するには：sunaba %s", command)
}
