package web

import (
	"context"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// This file lists what an evening can start from.

var here = ruleset.OnDisk(".")

type startView struct {
	Folder    string
	Games     []gameView
	Own       []encounterView
	Saves     []string
	Autosaves []command.Autosaved
}

// gameView is a ruleset. Name is how a command names it.
type gameView struct {
	Name, Label string
	Encounters  []encounterView
}

// encounterView has a Fault if it cannot be read, and otherwise the names of each side's units.
type encounterView struct {
	Name, Label, About, Game, Fault string
	Sides                           [][]string
}

func (s *Server) start(context.Context, none) (startView, error) {
	library, lang := s.table.library, s.table.lang()
	view := startView{Folder: disk.Absolute(".")}
	view.Autosaves, _ = read(s.table, func(session *command.Session) ([]command.Autosaved, error) { return session.EarlierAutosaves(), nil })
	games := library.IDs()
	for _, file := range append([]ruleset.File{here}, here.List()...) {
		switch name := file.Name(); {
		case file.Join(ruleset.ManifestName).IsFile():
			games = append(games, name+"/")
		case file.Check() != nil || name == ruleset.ManifestName:
		case ruleset.HasSuffix(name, ".toml") && mayBeEncounter(file):
			view.Own = append(view.Own, describeEncounter(library, name, lang))
		case ruleset.HasSuffix(name, ".json") && disk.Holds(name, disk.Save):
			view.Saves = append(view.Saves, name)
		}
	}
	for _, name := range games {
		set, err := library.Ruleset(name, here)
		if err != nil {
			view.Own = append(view.Own, encounterView{Label: name, Fault: problem.Message(err, lang)})
			continue
		}
		game := gameView{Name: name, Label: set.NameIn(lang)}
		for _, stem := range set.Encounters() {
			game.Encounters = append(game.Encounters, describeEncounter(library, shippedName(set, stem), lang))
		}
		view.Games = append(view.Games, game)
	}
	return view, nil
}

// rulesetName gives the name by which a command finds a ruleset.
func rulesetName(set *ruleset.Ruleset) string {
	if set.Dir.BuiltIn() {
		return set.ID
	}
	return filepath.ToSlash(set.Dir.String())
}

// shippedName gives the name by which a command finds an encounter of a ruleset.
func shippedName(set *ruleset.Ruleset, stem string) string { return rulesetName(set) + "/" + stem }

const mostFileBytes = 1 << 20

// mayBeEncounter is false for a file of sheets, which names no ruleset. A file that cannot be read is listed with its fault.
func mayBeEncounter(file ruleset.File) bool {
	text, err := file.Read(mostFileBytes)
	if err != nil {
		return true
	}
	written, err := ruleset.ParseEncounterText(file, text)
	return err != nil || slices.ContainsFunc(written.Top.Keys(), func(key string) bool { return ruleset.EngineKey(key, "ruleset") == "ruleset" })
}

func describeEncounter(library ruleset.Library, name, lang string) encounterView {
	view := encounterView{Name: name}
	view.Label, view.About = nameAndAbout(library, name, lang)
	e, err := library.ReadEncounter(name, here, ruleset.Overrides{})
	if err != nil {
		view.Fault = problem.Message(err, lang)
		return view
	}
	view.Game = e.Ruleset.NameIn(lang)
	var sides []string
	for _, sheet := range e.Sheets {
		if !slices.Contains(sides, sheet.Side) {
			sides, view.Sides = append(sides, sheet.Side), append(view.Sides, nil)
		}
		at := slices.Index(sides, sheet.Side)
		view.Sides[at] = append(view.Sides[at], sheet.Name)
	}
	return view
}

var (
	firstSentence   = regexp.MustCompile(`^# ([^.\n]+\.)`)
	japaneseComment = regexp.MustCompile(`^(?:#.*\n)*?# ([^\s：]+)：(.*)`)
)

// nameAndAbout reads the opening comment of an encounter that a ruleset ships. In English that is its first
// sentence, and in Japanese a line with a name before a colon. Any other encounter is known by its file's name.
func nameAndAbout(library ruleset.Library, name, lang string) (label, about string) {
	game, stem := path.Split(name)
	if game == "" || stem == "" || ruleset.HasSuffix(name, ".toml") {
		return name, ""
	}
	set, err := library.Ruleset(strings.TrimSuffix(game, "/"), here)
	if err != nil {
		return name, ""
	}
	file, _ := set.Find("encounters/" + stem + ".toml")
	// A file that cannot be read says so when it is loaded.
	text, _ := file.Read(mostFileBytes)
	if match := japaneseComment.FindStringSubmatch(text); match != nil && lang == "ja" {
		return match[1], match[2]
	}
	if match := firstSentence.FindStringSubmatch(text); match != nil {
		about = match[1]
	}
	words := []rune(strings.ReplaceAll(stem, "_", " "))
	return strings.ToUpper(string(words[:1])) + string(words[1:]), about
}
