// Package play holds an evening of play: the rules, the fight, the dice and the log. It reads no
// input and lays nothing out.
package play

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Config holds what stays the same all evening.
type Config struct {
	Library ruleset.Library
	// Asks puts questions to the user. Without it, play stops only for actions and for real dice.
	Asks bool
	// Interrupt fails the running command while it is true.
	Interrupt *atomic.Bool
	// Tell receives each line of narration as it is logged, rolls aside.
	Tell func(savefile.Line)

	// lastID is the latest evening's or sitting's.
	lastID int
}

// Table is a plain value, so a copy is a snapshot. A method that fails may leave it half changed:
// go back to a copy. Only one line of copies may go on to Commit.
type Table struct {
	config *Config
	// flags holds the overrides that no ruleset or encounter has taken yet.
	flags            ruleset.Overrides
	evening, sitting int

	setup setup
	built
	// begun is false while there is no fight, or its units are still being added.
	begun bool
	// turnStart and choice are what Cancel goes back to. They take on each change made by hand since.
	turnStart, choice *moment
	// kept, if not nil, is a question that a save had open. It stays open even without Config.Asks.
	kept   *fight.NamedEntry
	prompt Prompt
	auto   savefile.Auto
	// delegated, if not nil, leaves every decision to tactics until it returns true.
	delegated func(*fight.Fight) bool

	dice dice.Forced
	// loose rolls what is typed during a fight, so that no such roll can change the fight's next.
	loose    dice.Generator
	realDice bool

	// told and journalled count the fight's events and entries that the log has. previewed holds
	// what the paused step has told, which it will emit again.
	told, journalled int
	previewed        []string
	rolls            []Roll
	log              []*savefile.Record
	record           savefile.Record
	changed          bool
}

// New returns a table with no fight. If flags name a ruleset, call Choose with that.
func New(config *Config, forced dice.Forced, flags ruleset.Overrides) Table {
	return Table{config: config, dice: forced, flags: flags}
}

func (c *Config) newID() int {
	c.lastID++
	return c.lastID
}

// Evening tells tables apart by the save that they were opened from, if any.
func (t *Table) Evening() int { return t.evening }

// Sitting changes with Evening, and whenever a fight is put away unfinished.
func (t *Table) Sitting() int { return t.sitting }

// Fight returns a copy of the fight, or nil if none has begun.
func (t *Table) Fight() *fight.Fight {
	if !t.begun {
		return nil
	}
	return new(t.fight)
}

// Roster returns the units of the fight, or those that are gathered for one. It is nil with no ruleset.
func (t *Table) Roster() *fight.Roster { return t.fight.Roster() }

// Rules is nil until a ruleset is chosen.
func (t *Table) Rules() *luabind.Rules { return t.rules }

// Title names the fight.
func (t *Table) Title() string { return t.setup.title }

// Ruleset is nil until one is chosen.
func (t *Table) Ruleset() *ruleset.Ruleset { return t.setup.ruleset }

// Narrator works with no ruleset too.
func (t *Table) Narrator(lang string) narrate.Narrator {
	if t.rules == nil {
		return narrate.Narrator{Catalog: narrate.NewCatalog(), Lang: lang}
	}
	return t.rules.Narrator(&t.fight, lang)
}

// Log returns the committed records.
func (t *Table) Log() []*savefile.Record { return slices.Clip(t.log) }

// UnusedDice reports forced faces that no roll took.
func (t *Table) UnusedDice() error { return t.dice.Unused() }

// Commit ends a command. If that changed anything, it enters the log and Commit returns true.
func (t *Table) Commit(command string) bool {
	if !t.changed {
		return false
	}
	t.record.Command = command
	t.log, t.record, t.changed = append(t.log, new(t.record)), savefile.Record{}, false
	return true
}

func bilingual(text func(lang string) string) fight.Text {
	both := fight.Text{"en": text("en"), "ja": text("ja")}
	if both["ja"] == both["en"] {
		delete(both, "ja")
	}
	return both
}

func (t *Table) write(line savefile.Line) {
	t.record.Lines, t.changed = append(t.record.Lines, line), true
}

func (t *Table) tell(level int, text problem.Wording) {
	line := savefile.Line{Level: level, Text: bilingual(text.In)}
	t.write(line)
	t.config.Tell(line)
}

// ruled narrates and journals a change that the GM made outside the fight's own state.
func (t *Table) ruled(kind, name string, value any, text problem.Wording) {
	t.record.Journal = append(t.record.Journal, fight.NamedEntry{Kind: kind, Name: name, Value: value})
	t.tell(1, text)
}

var (
	errNoRuleset = problem.Say("no ruleset is chosen; choose one with ruleset, or start a fight with load",
		"ルールセットが選ばれていません。ruleset で選ぶか、load で戦闘を始めてください")
	errOver = problem.Say("the fight is over; start another with load or carry, or go back with undo",
		"戦闘は終了しています。load か carry で次の戦闘を始めるか、undo で戻してください")
)

// NeedFight reports that no fight has begun, or is nil.
func (t *Table) NeedFight() error {
	if t.begun {
		return nil
	}
	if len(t.setup.units) > 0 {
		return problem.Say("the fight has not begun; type start", "戦闘はまだ始まっていません。start で始めてください")
	}
	return problem.Say("there is no fight yet; start one with load (built in: %s)", "戦闘がありません。load で始めてください（組み込み：%s）",
		strings.Join(t.config.Library.Encounters(), ", "))
}

// show writes a plain value for the log.
func show(value any) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(value)
}
