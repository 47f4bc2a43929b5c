package web

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// This file answers the requests of the rules' screen.

// lookups keeps a copy of the table's rules, since explaining a rule plays fights, which must not hold up the table.
type lookups struct {
	mutex sync.Mutex
	of    *luabind.Rules
	index lookup.Index
}

func lookUp[Reply any](s *Server, look func(lookup.Index) (Reply, error)) (reply Reply, err error) {
	l := &s.lookups
	l.mutex.Lock()
	defer l.mutex.Unlock()
	_, err = read(s.table, func(session *command.Session) (none, error) {
		state := session.State()
		if state.Rules() == nil {
			return none{}, play.ErrNoRuleset
		}
		if state.Rules() == l.of {
			return none{}, nil
		}
		scene, err := state.Scene()
		if err == nil {
			l.of, l.index = state.Rules(), lookup.Index{Library: session.Library, Ruleset: state.Ruleset(), Houses: state.HouseFiles(), Rules: scene.Rules}
		}
		return none{}, err
	})
	if err != nil {
		return reply, err
	}
	return look(l.index)
}

type rulesView struct {
	Houses  []houseView
	Options []optionView
	// GameFiles lists the Lua of a ruleset of the user's own.
	GameFiles []string
	// Encounter is the one to measure on, and IsAtTable says that the fight at the table began as that one.
	Encounter string
	IsAtTable bool
	Variables []play.Variable
}

// houseView is a house rule. IsOwn says that Name is a file that the page can edit.
type houseView struct {
	Name, Label, Doc string
	IsOn, IsOwn      bool
}

// optionView has Choices as play.Editable does.
type optionView struct {
	play.Editable
	Doc string
}

func (s *Server) rules(context.Context, none) (rulesView, error) {
	return read(s.table, func(session *command.Session) (view rulesView, _ error) {
		state, lang := session.State(), session.Lang
		if state.Rules() == nil {
			return view, play.ErrNoRuleset
		}
		view.Houses = housesOf(lookup.Index{Ruleset: state.Ruleset(), Houses: state.HouseFiles(), Rules: state.Rules()}, lang)
		for _, option := range state.Rules().Options() {
			view.Options = append(view.Options, optionView{state.EditableOption(option, lang), option.Doc.In(lang)})
		}
		for _, path := range slices.Sorted(maps.Keys(state.LuaOnDisk())) {
			if !slices.ContainsFunc(view.Houses, func(house houseView) bool { return house.Name == path }) && ruleset.OnDisk(path).IsFile() {
				view.GameFiles = append(view.GameFiles, path)
			}
		}
		view.Encounter, view.Variables = encounterToMeasure(session), state.Variables(lang)
		view.IsAtTable = view.Encounter == state.Title()
		return view, nil
	})
}

// encounterToMeasure is that of the table, or the ruleset's sample if the table's has no file.
func encounterToMeasure(session *command.Session) string {
	state := session.State()
	// A fault in its file is to be shown, and not passed over.
	hasFile := ruleset.HasSuffix(state.Title(), ".toml") && ruleset.OnDisk(state.Title()).IsFile()
	if _, err := state.StandingFor(state.Title(), session.Lang); err == nil || hasFile {
		return state.Title()
	}
	return shippedName(state.Ruleset(), state.Ruleset().SampleEncounter())
}

// housesOf lists the Lua files of the working folder, any other house rule that is on, and those that the ruleset ships.
func housesOf(index lookup.Index, lang string) (houses []houseView) {
	loaded := index.Rules.Sources()
	files := slices.DeleteFunc(here.List(), func(file ruleset.File) bool {
		_, isLoaded := loaded[file.String()]
		isPartOfGame := isLoaded && !slices.Contains(index.Houses, file)
		return !ruleset.HasSuffix(file.Name(), ".lua") || ruleset.HasSuffix(file.Name(), ruleset.TestSuffix) || !file.IsFile() || isPartOfGame
	})
	for _, file := range index.Houses {
		if _, isShipped := index.Ruleset.HouseName(file); !isShipped && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	for _, file := range files {
		houses = append(houses, houseView{file.String(), file.String(), lookup.TitleOf(file).In(lang), slices.Contains(index.Houses, file), true})
	}
	for _, name := range index.Ruleset.Houses() {
		// It is among those that the ruleset ships.
		file, _ := index.Ruleset.House(name, here)
		house := houseView{Name: name, Label: houseLabel(index.Ruleset, file, lang), IsOn: slices.Contains(index.Houses, file)}
		house.Doc = strings.TrimPrefix(lookup.TitleOf(file).In(lang), house.Label+"：")
		houses = append(houses, house)
	}
	return houses
}

func houseLabel(set *ruleset.Ruleset, file ruleset.File, lang string) string {
	name, isShipped := set.HouseName(file)
	switch {
	case !isShipped:
		return file.Name()
	case lang == "ja":
		return set.HouseInJapanese(name)
	}
	return name
}

// ruleGroup holds the entries of one file or one kind that a search has found.
type ruleGroup struct {
	Heading string
	Entries []ruleSummary
}

type ruleSummary struct{ Kind, Name, Doc string }

func (s *Server) findRules(_ context.Context, r struct{ Query string }) ([]ruleGroup, error) {
	return lookUp(s, func(index lookup.Index) (groups []ruleGroup, _ error) {
		found, err := index.Find(r.Query, "")
		if err != nil {
			return nil, err
		}
		lang := s.table.lang()
		listing := index.Answer(lookup.Matches{Related: slices.Concat(found.Named, found.Related)}, lang)
		for _, entry := range lookup.ByKind(listing.Entries) {
			if heading := listing.Group(entry, lang); groups == nil || groups[len(groups)-1].Heading != heading {
				groups = append(groups, ruleGroup{Heading: heading})
			}
			last := &groups[len(groups)-1]
			last.Entries = append(last.Entries, ruleSummary{entry.Kind, entry.Name, entry.Doc})
		}
		return groups, nil
	})
}

// ruleView is one entry in full. More is the rest of what sunaba rules says of it.
type ruleView struct {
	ruleSummary
	Source []sourceView
	More   string
}

type sourceView struct {
	File, Text string
	Line       int
}

func (s *Server) readRule(_ context.Context, r struct{ Kind, Name string }) (ruleView, error) {
	return lookUp(s, func(index lookup.Index) (view ruleView, _ error) {
		found, err := index.Find(r.Name, r.Kind)
		if err != nil || found.Named == nil {
			return view, cmp.Or[error](err, errMalformed)
		}
		lang := s.table.lang()
		entry := index.Answer(lookup.Matches{Named: found.Named[:1]}, lang).Entries[0]
		view = ruleView{ruleSummary: ruleSummary{entry.Kind, entry.Name, entry.Doc}, More: entry.Usage(lang, term.Style{})}
		for _, source := range entry.Source {
			view.Source = append(view.Source, sourceView{source.File, source.Text, source.Line})
		}
		return view, nil
	})
}
