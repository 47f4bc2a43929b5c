package play

import (
	"path/filepath"
	"slices"
	"strings"

	"sunaba/core/ruleset"
)

func (s *State) savedState() *SavedState {
	now := moment{dice: s.dice}
	if s.begun {
		now.fight = s.fight
	}
	state := &SavedState{SavedMoment: now.saved(), LooseDice: s.loose, RealDice: s.realDice, Auto: s.auto, Told: s.previewed, Jottings: s.jottings}
	if s.turnStart != nil && !s.fight.Done() {
		state.TurnStart = new(s.turnStart.saved())
	}
	return state
}

// Save describes the evening, for a file in folder.
func (s *State) Save(folder string) Saved {
	setup, base := s.setup, absolute(ruleset.OnDisk(folder))
	relative := func(file ruleset.File) string {
		path, err := filepath.Rel(base, absolute(file))
		if err != nil {
			return absolute(file)
		}
		if path = filepath.ToSlash(path); strings.HasPrefix(path, "../") {
			return path
		}
		return "./" + path
	}
	saved := &SavedSetup{
		Folder: base, Title: setup.title, Options: plain(setup.Options), MaxRounds: setup.MaxRounds,
		StandingOptions: setup.standingOptions, Carried: setup.carried, Sources: s.sources,
	}
	for _, sheet := range setup.Sheets {
		unit := plain(sheet.Values)
		unit["name"], unit["side"] = sheet.Name, sheet.Side
		if file, ok := tacticsFile(sheet); ok {
			unit["tactics"] = relative(file)
		}
		saved.Units = append(saved.Units, unit)
	}
	if setup.Ruleset != nil && setup.Ruleset.Dir.BuiltIn() {
		saved.Ruleset = setup.Ruleset.Dir.Name()
	} else if setup.Ruleset != nil {
		saved.Ruleset = relative(setup.Ruleset.Dir)
	}
	for _, file := range setup.Houses {
		name := setup.houseName(file, relative)
		saved.House = append(saved.House, name)
		if slices.Contains(setup.standingHouses, file) {
			saved.StandingHouse = append(saved.StandingHouse, name)
		}
	}
	for _, file := range setup.tables {
		saved.Tables = append(saved.Tables, relative(file))
	}
	return Saved{Setup: saved, State: s.savedState(), Log: s.log}
}

func plain(table ruleset.Table) map[string]any {
	return (&ruleset.Node{Value: table}).Plain().(map[string]any)
}

// absolute gives the path as it is if the working folder is gone.
func absolute(file ruleset.File) string {
	if path, err := filepath.Abs(file.String()); err == nil {
		return path
	}
	return file.String()
}
