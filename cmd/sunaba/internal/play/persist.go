package play

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/ruleset"
)

func (t *Table) state() *savefile.State {
	now := moment{dice: t.dice}
	if t.begun {
		now.fight = t.fight
	}
	state := &savefile.State{Moment: now.saved(), LooseDice: t.loose, RealDice: t.realDice, Auto: t.auto, Told: t.previewed}
	if t.turnStart != nil && !t.fight.Done() {
		state.TurnStart = new(t.turnStart.saved())
	}
	return state
}

// Save describes the evening, for a file in folder.
func (t *Table) Save(folder string) savefile.Save {
	s, base := t.setup, savefile.Absolute(folder)
	relative := func(file ruleset.File) string {
		path, err := filepath.Rel(base, savefile.Absolute(file.String()))
		if err != nil {
			return savefile.Absolute(file.String())
		}
		if path = filepath.ToSlash(path); strings.HasPrefix(path, "../") {
			return path
		}
		return "./" + path
	}
	saved := &savefile.Setup{
		Folder: base, Title: s.title, Options: s.options, MaxRounds: s.maxRounds,
		StandingOptions: s.standingOptions, Carried: s.carried, Sources: t.sources,
		Units: withTactics(s.units, func(path string) string { return relative(ruleset.OnDisk(path)) }),
	}
	if s.ruleset != nil {
		if saved.Ruleset = s.ruleset.Dir.Name(); !s.ruleset.Dir.BuiltIn() {
			saved.Ruleset = relative(s.ruleset.Dir)
		}
	}
	for _, file := range s.houses {
		if saved.House = append(saved.House, s.houseName(file, relative)); slices.Contains(s.standingHouses, file) {
			saved.StandingHouse = append(saved.StandingHouse, s.houseName(file, relative))
		}
	}
	for _, file := range s.tables {
		saved.Tables = append(saved.Tables, relative(file))
	}
	return savefile.Save{Setup: saved, State: t.state(), Log: t.log}
}

// withTactics returns units with the path of each file of tactics converted.
func withTactics(units []map[string]any, convert func(path string) string) []map[string]any {
	units = slices.Clone(units)
	for i, unit := range units {
		if path, ok := tacticsFile(unit); ok {
			units[i] = maps.Clone(unit)
			units[i]["tactics"] = convert(path)
		}
	}
	return units
}
