package play

import (
	"sunaba/core/dice"
	"sunaba/core/fight"
)

// This file is the contents of a save, whose file package savefile reads and writes. Every released
// format must stay readable, so testdata keeps saves of each.

// Saved is all that is needed to take an evening up again.
type Saved struct {
	Setup *SavedSetup `json:"setup"`
	State *SavedState `json:"state"`
	Log   []*Record   `json:"log"`
}

// SavedSetup is what the rules and the units are made from. A path is relative to the save's folder, or
// failing that to Folder, where the save was written.
type SavedSetup struct {
	Folder string `json:"folder"`
	Title  string `json:"title,omitempty"`
	// Ruleset is a built-in id, a path that begins with a dot, or "" for none.
	Ruleset   string         `json:"ruleset,omitempty"`
	House     []string       `json:"house,omitempty"`
	Options   map[string]any `json:"options,omitempty"`
	MaxRounds int            `json:"max_rounds,omitempty"`
	// Units holds the whole sheet of each unit, those that were added or removed included.
	Units  []map[string]any `json:"units,omitempty"`
	Tables []string         `json:"tables,omitempty"`
	// StandingHouse and StandingOptions name those that the GM chose, which go on to the next fight.
	StandingHouse   []string      `json:"standing_house,omitempty"`
	StandingOptions []string      `json:"standing_options,omitempty"`
	Carried         fight.Session `json:"carried,omitempty"`
	// Sources holds a checksum of each Lua file, to tell which have changed.
	Sources map[string]string `json:"sources,omitempty"`
}

// SavedState is where play stands.
type SavedState struct {
	SavedMoment
	// TurnStart is the moment to fall back on if a step of this turn ceases to exist.
	TurnStart *SavedMoment `json:"turn_start,omitempty"`
	// LooseDice rolls what is typed during a fight.
	LooseDice dice.Generator `json:"loose_dice"`
	RealDice  bool           `json:"real_dice,omitempty"`
	// Lang is the language that the evening was last played in.
	Lang string `json:"lang,omitempty"`
	// Auto says whom tactics play.
	Auto Selection `json:"auto,omitzero"`
	Jottings
	// Told identifies the events that the paused step has narrated.
	Told []string `json:"told,omitempty"`
}

// SavedMoment is a fight and its dice. Fight is nil before one begins, and Dice if all were forced.
type SavedMoment struct {
	Fight *fight.Snapshot `json:"fight,omitempty"`
	Dice  *dice.Generator `json:"dice,omitempty"`
}

// Jottings is what the GM keeps beside the fight. No rule reads it. Its maps and lists are never changed in place.
type Jottings struct {
	// Conditions holds the free conditions of each unit, by its name.
	Conditions map[string][]string `json:"conditions,omitempty"`
	// Speaker names the unit that a bare name in a palette belongs to, if one is chosen.
	Speaker string `json:"speaker,omitempty"`
	// Definitions holds what //NAME=VALUE has defined.
	Definitions []Definition `json:"definitions,omitempty"`
	// Hidden holds the units whose numbers the players are not shown. It stays from one fight to the next.
	Hidden Selection `json:"hidden,omitzero"`
}

// Definition gives a name a text. It is for one unit, or for all if Unit is "".
type Definition struct {
	Unit  string `json:"unit,omitempty"`
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Selection picks out some units by name. A unit's own entry comes before its side's.
type Selection struct {
	Sides map[string]bool `json:"sides,omitempty"`
	Units map[string]bool `json:"units,omitempty"`
}

// Record is one command, what it narrated, and what entered the fight through it.
type Record struct {
	Command string `json:"command"`
	// Owner names the unit for which a line of a palette was run, if any.
	Owner   string             `json:"owner,omitempty"`
	Lines   []Line             `json:"lines,omitempty"`
	Journal []fight.NamedEntry `json:"journal,omitempty"`
}

// Line is one entry of the narration, in both languages.
type Line struct {
	// Level is as in narrate.Message.
	Level  int        `json:"level"`
	Text   fight.Text `json:"text"`
	Secret bool       `json:"secret,omitempty"`
	// rolls holds what can be explained of the line. A save does not keep it.
	rolls []Narrated
}

// Lines lists the narration of records, with or without the secret rolls.
func Lines(records []*Record, secrets bool) (lines []Line) {
	for _, record := range records {
		for _, line := range record.Lines {
			if secrets || !line.Secret {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
