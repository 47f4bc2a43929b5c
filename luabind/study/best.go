package study

import (
	"errors"
	"maps"
	"slices"
	"time"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind"
)

// The limits of Best.Effort.
const (
	LeastEffort = 0.01
	MostEffort  = 1000.0
)

// Best asks for the best play of one side.
type Best struct {
	// Side is as a user wrote it. Effort is as in odds.SearchConfig.
	Side   string
	Effort float64
	// Progress, if not nil, is told how the searches go.
	Progress func(Searching)
}

// Searching is how far the searches of one command have got.
type Searching struct {
	odds.Searching
	// Of names the variant or the point under way, or is "".
	Of string
}

// Side finds the side that a user has named, in either language.
func (s Scene) Side(written string) (string, error) {
	f, err := s.Start()
	if err != nil {
		return "", err
	}
	outcomes := f.Roster().Outcomes()
	sides := outcomes[:len(outcomes)-2]
	side := text.Match(written, sides, func(word string) []string { return slices.Collect(maps.Values(s.Rules.Catalog().Words[word])) })
	if slices.Contains(sides, side) {
		return side, nil
	}
	if unit, err := f.Roster().FindUnit(written); err == nil {
		return "", problem.Say("%s is a unit, and the best play is that of a whole side; name its side, %s",
			"%sはユニットです。最善手は陣営ごとに調べるので、陣営の %s を指定してください", written, f.Roster().Unit(unit).Side)
	}
	return "", s.Rules.Translated(problem.Unknown("side", written, sides))
}

// Adaptation is what a side found in one fight.
type Adaptation struct {
	odds.Found
	Side   string
	Effort float64
	// Usual is what the same trials come to with the ordinary tactics.
	Usual odds.Sampled
	// Narrator words the values of the findings, once it is given a Lang.
	Narrator narrate.Narrator
	// Later has what the side found in each later fight of a day, or nil where it has no part or was stopped before.
	Later []*Adaptation
	// units lists those of the side, and usual has the "tactics" of each sheet that names some.
	units []fight.UnitID
	usual map[string]*ruleset.Node
}

// Units lists the units that the findings are for.
func (a *Adaptation) Units() []fight.UnitID { return a.units }

// SearchError is an odds.SearchError with what is needed to word it.
type SearchError struct {
	*odds.SearchError
	Narrator narrate.Narrator
}

// search lets the best side of the first scene adapt to each, on dice that no trial of config has. names is for its
// progress. The result is shorter than scenes where that of odds.Search is. Each fight of a day is searched by itself, as if it came first.
func search(scenes []Scene, names []string, config odds.Config) ([]*Adaptation, error) {
	side, err := scenes[0].Side(scenes[0].Best.Side)
	if err != nil {
		return nil, &SearchError{SearchError: &odds.SearchError{Err: err}}
	}
	all, err := searchFight(scenes, 0, side, names, config)
	for place := 1; place <= len(scenes[0].Later) && err == nil; place++ {
		var later []*Adaptation
		if !all[len(all)-1].Interrupted && slices.Contains(scenes[0].Later[place-1].sides(), side) {
			later, err = searchFight(scenes, place, side, names, config)
		}
		for i, a := range all {
			a.Later = append(a.Later, nil)
			if i < len(later) {
				a.Later[place-1] = later[i]
			}
			a.Interrupted = a.Interrupted || later != nil && later[len(later)-1].Interrupted
		}
	}
	return all, err
}

// searchFight is search for the fight at one place in each day.
func searchFight(days []Scene, placeInDay int, side string, names []string, config odds.Config) ([]*Adaptation, error) {
	best := days[0].Best
	var all []*Adaptation
	var starts []odds.Start
	for place, day := range days {
		scene := day.Fights()[placeInDay]
		a, err := scene.unadapted(side, best.Effort)
		if err != nil {
			return nil, &SearchError{SearchError: &odds.SearchError{Fight: place, Err: err}}
		}
		all, starts = append(all, a), append(starts, scene.Start)
	}
	settings := odds.SearchConfig{Side: side, Seed: config.Seed, Effort: best.Effort, Workers: config.Workers, Shared: config.Shared, Stop: config.Stop}
	if best.Progress != nil {
		settings.Progress = func(s odds.Searching) {
			s.Done = (float64(placeInDay) + s.Done) / float64(1+len(days[0].Later))
			best.Progress(Searching{s, names[s.Fight]})
		}
	}
	found, err := odds.Search(starts, settings)
	if fault, ok := errors.AsType[*odds.SearchError](err); ok {
		return nil, &SearchError{fault, all[fault.Fight].Narrator}
	}
	for place := range found {
		all[place].Found = found[place]
	}
	return all[:len(found)], err
}

// unadapted is an Adaptation with no findings yet.
func (s Scene) unadapted(side string, effort float64) (*Adaptation, error) {
	f, err := s.Start()
	if err != nil {
		return nil, err
	}
	e, err := s.Rules.Respelled(s.Encounter)
	if err != nil {
		return nil, err
	}
	a := &Adaptation{Side: side, Effort: effort, Narrator: s.Rules.Narrator(&f, ""), usual: map[string]*ruleset.Node{}}
	for _, id := range f.Units() {
		if unit := f.Roster().Unit(id); unit.Side == side {
			a.units = append(a.units, id)
			a.usual[unit.Name] = e.Sheets[id-1].Values["tactics"]
		}
	}
	return a, nil
}

// foundFile is the name of the tactics that were found. No file has it.
var foundFile = ruleset.OnDisk("<the best found>.lua")

// following returns the scene with the side playing what was found. That is loaded as the Lua which Adaptation.Lua
// writes, so a saved file plays just as was measured. a may be nil.
func (s Scene) following(a *Adaptation) (_ Scene, err error) {
	if a == nil {
		return s, nil
	}
	fights := s.Fights()
	for place, found := range slices.Concat([]*Adaptation{a}, a.Later) {
		if fights[place], err = fights[place].followingInFight(found); err != nil {
			return s, err
		}
	}
	return dayOf(fights), nil
}

func (s Scene) followingInFight(a *Adaptation) (Scene, error) {
	if a == nil || len(a.Findings) == 0 {
		return s, nil
	}
	var changes []Change
	for _, unit := range a.units {
		file := &ruleset.Node{Dir: foundFile.Dir(), Value: foundFile.Name()}
		changes = append(changes, Change{Setting: ruleset.Setting{Key: a.Narrator.Roster.Unit(unit).Name + ".tactics", Value: file}})
	}
	source, err := a.Lua(foundFile, Comments{})
	if err != nil {
		return s, err
	}
	build := func(e *ruleset.Encounter) (*luabind.Rules, fight.Fight, error) {
		rules, err := s.Rules.Vary(e.Houses, e.Options)
		if err != nil {
			return nil, fight.Fight{}, err
		}
		rules.Supply(foundFile, source)
		f, err := rules.Start(e, s.Carried)
		return rules, f, err
	}
	followed, _, err := s.VaryWith(build, changes...)
	return followed, err
}

// Adapted returns the scene with its best side playing what a search finds. Without Best, it returns the scene and nil.
func (s Scene) Adapted(config odds.Config) (Scene, *Adaptation, error) {
	if s.Best == nil {
		return s, nil, nil
	}
	found, err := search([]Scene{s}, []string{""}, config)
	if err != nil {
		return s, nil, err
	}
	adapted, err := s.following(found[0])
	return adapted, found[0], err
}

// afterSearch is the config for measuring what searches have found. Their time is not taken from a limit on time.
// If the user has stopped them, there is a moment more to measure what they had.
func afterSearch(config odds.Config, began time.Time) odds.Config {
	const grace = time.Second
	if !config.Deadline.IsZero() {
		config.Deadline = config.Deadline.Add(time.Since(began))
	}
	if config.Stop != nil && config.Stop() {
		config.Stop, config.Deadline = nil, time.Now().Add(grace)
	}
	return config
}

// forUsualPlay is the config that plays the trials of a result again, unseen, for the figure beside it.
func forUsualPlay(config odds.Config, trials int) odds.Config {
	return afterSearch(odds.Config{Seed: config.Seed, Trials: trials, Workers: config.Workers, NoCache: config.NoCache, Shared: config.Shared, Stop: config.Stop}, time.Now())
}
