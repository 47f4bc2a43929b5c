package play

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Standing is what the GM has chosen for a game, as --ruleset, --house and --set would say it.
type Standing struct {
	Ruleset          string
	Houses, Settings []string
}

// StandingFor gives the choices to lay over an encounter. For the one at the table, they make up for whatever the
// table has and its file lacks. For any other, they are those that Load would keep.
func (s *State) StandingFor(encounter, lang string) (Standing, error) {
	e, err := s.readEncounter(encounter)
	if err != nil || s.setup.Ruleset == nil || e.Ruleset.Dir != s.setup.Ruleset.Dir {
		return Standing{}, err
	}
	houses, options := s.setup.standingHouses, s.setup.standingOptions
	if encounter != s.setup.title {
		return s.standing(houses, options, lang), nil
	}
	if e, err = s.rules.Respelled(e); err != nil {
		return Standing{}, err
	}
	houses = slices.DeleteFunc(slices.Clone(s.setup.Houses), func(house ruleset.File) bool { return slices.ContainsFunc(e.Houses, house.Same) })
	for _, option := range s.rules.Options() {
		if written(e.Options[option.Name]) != written(s.setup.Options[option.Name]) {
			options = with(options, option.Name)
		}
	}
	standing := s.standing(houses, options, lang)
	if e.MaxRounds != s.setup.MaxRounds {
		standing.Settings = append(standing.Settings, "max_rounds="+strconv.Itoa(s.setup.MaxRounds))
	}
	return standing, nil
}

// WholeStanding gives the game at the table, with all its house rules and options, and the files of the GM's dice tables.
func (s *State) WholeStanding(lang string) (standing Standing, tables []ruleset.File) {
	if s.rules != nil {
		standing = s.standing(s.setup.Houses, slices.Collect(maps.Keys(s.setup.Options)), lang)
		standing.Ruleset = cmp.Or(standing.Ruleset, s.setup.Ruleset.ID)
	}
	return standing, s.setup.tables
}

// standing spells some of the table's house rules and options. It names no built-in ruleset.
func (s *State) standing(houses []ruleset.File, options []string, lang string) (standing Standing) {
	if dir := s.setup.Ruleset.Dir; !dir.BuiltIn() {
		// The slash keeps a folder from being read as a built-in ruleset of the same name.
		standing.Ruleset = filepath.ToSlash(dir.String()) + "/"
	}
	for _, file := range s.usable(houses) {
		name := s.setup.houseName(file, ruleset.File.String)
		standing.Houses = append(standing.Houses, s.HouseWord(name).In(lang))
	}
	for _, option := range s.rules.Options() {
		if slices.Contains(options, option.Name) {
			standing.Settings = append(standing.Settings, s.settingOf(option, lang))
		}
	}
	return standing
}

// settingOf spells an option for --set. In Japanese it uses the ruleset's words, if they would be read back as the same.
func (s *State) settingOf(option luabind.Option, lang string) string {
	byID := option.Name + "=" + show(option.Value)
	if lang != "ja" {
		return byID
	}
	narrator := s.Narrator(lang)
	name, value := narrator.Catalog.Label(option.Name).In(lang), option.Value
	if word, isWord := value.(string); isWord {
		value = narrator.Catalog.Label(word).In(lang)
	}
	read, err := s.rules.Respelled(&ruleset.Encounter{Options: ruleset.Table{name: {Value: value}}})
	if err != nil || written(read.Options[option.Name]) != fmt.Sprint(option.Value) {
		return byID
	}
	return name + "=" + show(value)
}

// written gives "" for nil.
func written(node *ruleset.Node) string {
	if node == nil {
		return ""
	}
	return fmt.Sprint(node.Plain())
}

// UnitsUnlike lists the units whose sheets at the table are not those of an encounter, or that only one of the two has.
func (s *State) UnitsUnlike(e *ruleset.Encounter) (names []string) {
	// A fault in the encounter is told when it is loaded.
	e, _ = s.rules.Respelled(e)
	inFile := map[string]string{}
	for _, sheet := range e.Sheets {
		inFile[sheet.Name] = writtenSheet(sheet)
	}
	for _, sheet := range s.setup.Sheets {
		if inFile[sheet.Name] != writtenSheet(sheet) {
			names = append(names, sheet.Name)
		}
		delete(inFile, sheet.Name)
	}
	return append(names, slices.Sorted(maps.Keys(inFile))...)
}

func writtenSheet(sheet ruleset.Sheet) string {
	values := sheet.Values.Over(nil)
	// A save writes the path of a file in its own way.
	if file, isFile := tacticsFile(sheet); isFile {
		values["tactics"] = &ruleset.Node{Value: file.Name()}
	}
	return sheet.Side + written(&ruleset.Node{Value: values})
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
