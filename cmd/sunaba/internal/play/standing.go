package play

import (
	"maps"
	"path/filepath"
	"strings"

	"sunaba/core/ruleset"
)

// Standing is what the GM has chosen for a game, as --ruleset, --house and --set would say it.
type Standing struct {
	Ruleset          string
	Houses, Settings []string
}

// StandingFor gives the choices that Load would lay over an encounter.
func (s *State) StandingFor(encounter string) (standing Standing, err error) {
	e, err := s.readEncounter(encounter)
	if err != nil || s.setup.Ruleset == nil || e.Ruleset.Dir != s.setup.Ruleset.Dir {
		return standing, err
	}
	if dir := e.Ruleset.Dir; !dir.BuiltIn() {
		// The slash keeps a folder from being read as a built-in ruleset of the same name.
		standing.Ruleset = filepath.ToSlash(dir.String()) + "/"
	}
	for _, file := range s.usable(s.setup.standingHouses) {
		standing.Houses = append(standing.Houses, s.setup.houseName(file, ruleset.File.String))
	}
	for _, name := range s.setup.standingOptions {
		if node := s.setup.Options[name]; node != nil && s.leftOut[optionsPath+"."+name] == nil {
			standing.Settings = append(standing.Settings, name+"="+show(node.Plain()))
		}
	}
	return standing, nil
}

// LuaOnDisk gives the text of each file of the rules that is not built in, as it was loaded, by its path.
// A house rule that could not be read has no text.
func (s *State) LuaOnDisk() map[string]string {
	sources := map[string]string{}
	if s.rules == nil {
		return sources
	}
	maps.Copy(sources, s.rules.Sources())
	for _, set := range s.setup.Ruleset.Lineage() {
		maps.DeleteFunc(sources, func(path, _ string) bool { return set.Dir.BuiltIn() && strings.HasPrefix(path, set.Dir.String()) })
	}
	for _, file := range s.setup.Houses {
		if s.leftOut[file.String()] != nil {
			sources[file.String()] = ""
		}
	}
	return sources
}
