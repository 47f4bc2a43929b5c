package play

import (
	"slices"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// State is the rules, the fight, the dice and the log at one moment. It is a plain value, so undo and
// the rollback of a failed command are assignments. Its exported methods only read it.
type State struct {
	run *run
	// overrides holds those of Config that no ruleset or encounter has taken yet.
	overrides          ruleset.Overrides
	saveID, autosaveID int

	setup setup
	built
	// begun is false while there is no fight, or its units are still being added.
	begun bool
	// turnStart and choice are what Cancel goes back to. They take on each change made by hand since.
	turnStart, choice *moment
	// kept, if not nil, is a question that a save had open. It stays open even without Config.Asks.
	kept     *fight.NamedEntry
	question *Question
	auto     Selection
	jottings Jottings
	// answering, if not 0, is a unit whose questions stop play even without Config.Asks, since answers are waiting for them.
	answering fight.UnitID
	// delegated, if not nil, leaves every decision to tactics until it returns true.
	delegated func(*fight.Fight) bool

	dice dice.Forced
	// loose rolls what is typed during a fight, so that no such roll can change the fight's next.
	loose    dice.Generator
	realDice bool

	// told and journalled count the fight's events and entries that the log has.
	told, journalled int
	// previewed identifies the events that the paused step has told. It will emit them again.
	previewed []string
	rolls     []Explainable
	log       []*Record
	// record is the entry of the Change under way, which joins the log if anything has changed.
	record  Record
	changed bool
}

func (r *run) newID() int {
	r.lastID++
	return r.lastID
}

// SaveID tells states apart by the save that they were opened from, if any.
func (s *State) SaveID() int { return s.saveID }

// AutosaveID changes with SaveID, and whenever a fight is put away unfinished.
func (s *State) AutosaveID() int { return s.autosaveID }

// Fight returns a copy of the fight, or nil if none has begun.
func (s *State) Fight() *fight.Fight {
	if !s.begun {
		return nil
	}
	return new(s.fight)
}

// Roster returns the units of the fight, or those that are gathered for one. It is nil with no ruleset.
func (s *State) Roster() *fight.Roster { return s.fight.Roster() }

// Rules is nil until a ruleset is chosen.
func (s *State) Rules() *luabind.Rules { return s.rules }

// Title names the fight.
func (s *State) Title() string { return s.setup.title }

// Ruleset is nil until one is chosen.
func (s *State) Ruleset() *ruleset.Ruleset { return s.setup.Ruleset }

// Narrator works with no ruleset too.
func (s *State) Narrator(lang string) narrate.Narrator {
	if s.rules == nil {
		return narrate.Narrator{Catalog: narrate.NewCatalog(), Lang: lang}
	}
	return s.rules.Narrator(&s.fight, lang)
}

// Log returns a record for each change so far. A record never changes.
func (s *State) Log() []*Record { return slices.Clip(s.log) }

// UnusedDice reports forced faces that no roll took.
func (s *State) UnusedDice() error { return s.dice.Unused() }

// commit ends a Change. If anything did change, the record enters the log and commit returns true.
func (s *State) commit(label, owner string) bool {
	if !s.changed {
		return false
	}
	s.record.Command, s.record.Owner = label, owner
	s.log = append(s.log, new(s.record))
	s.record, s.changed = Record{}, false
	return true
}

var (
	// ErrNoRuleset is the error of whatever needs a ruleset before one is chosen.
	ErrNoRuleset = problem.Say("no ruleset is chosen; choose one with ruleset, or start a fight with load",
		"ルールセットが選ばれていません。「ルールセット」で選ぶか、「読込」で戦闘を始めてください")
	errOver = problem.Say("the fight is over; start another with load or carry, or go back with undo",
		"戦闘は終了しています。「読込」か「連戦」で次の戦闘を始めるか、「戻す」で戻してください")
)

// NeedFight reports that no fight has begun, or is nil.
func (s *State) NeedFight() error {
	if s.begun {
		return nil
	}
	if len(s.setup.Sheets) > 0 {
		return problem.Say("the fight has not begun; type start", "戦闘はまだ始まっていません。「開始」で始めてください")
	}
	return problem.Say("there is no fight yet; start one with load (built in: %s)", "戦闘がありません。「読込」で始めてください（組み込み：%s）",
		strings.Join(s.run.Library.Encounters(), ", "))
}
