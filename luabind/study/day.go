package study

import (
	"maps"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Fights lists the scene's own fight and then the Later ones, each as a scene by itself.
func (s Scene) Fights() []Scene {
	fights := slices.Concat([]Scene{s}, s.Later)
	for i := range fights {
		fights[i].Later, fights[i].Best = nil, s.Best
	}
	return fights
}

// dayOf reverses Fights.
func dayOf(fights []Scene) Scene {
	day := fights[0]
	if len(fights) > 1 {
		day.Later = fights[1:]
	}
	return day
}

// FollowedBy makes a day of the scene and some fights that have not begun.
func (s Scene) FollowedBy(later ...Scene) (Scene, error) {
	const mostFights = 20
	fights := slices.Concat(s.Fights(), later)
	if len(fights) > mostFights {
		return s, problem.Limit(problem.Say("a day is limited to %d fights; give fewer", "連戦は%d戦までです。減らしてください", mostFights))
	}
	for i, next := range fights[1:] {
		if own, other := s.Encounter.Ruleset, next.Encounter.Ruleset; own.ID != other.ID {
			return s, problem.Say("%s uses the ruleset %s, but the first fight uses %s; give fights of one ruleset",
				"%s のルールセットは %s ですが、最初の戦闘は %s です。同じルールセットの戦闘を並べてください", next.Name, other.ID, own.ID)
		}
		fights[i+1].Carried = s.Carried
	}
	return dayOf(fights), nil
}

// Party is the side that has to win each fight of a day for the next to be played.
func (s Scene) Party() string { return s.Encounter.Sheets[0].Side }

// checkParty reports a later fight that the party has no part in.
func (s Scene) checkParty() error {
	for _, next := range s.Later {
		if !slices.Contains(next.sides(), s.Party()) {
			return problem.Say("%s has no side %q, which the first fight begins with; call the party's side that in every encounter, and put the party first in the first",
				"%s には、最初の戦闘の先頭の陣営「%s」がありません。どの戦闘でも味方の陣営を同じ名前にし、最初の戦闘では味方を先頭に書いてください", next.Name, s.Party())
		}
	}
	return nil
}

// sides lists those of all the scene's fights.
func (s Scene) sides() (sides []string) {
	for _, f := range s.Fights() {
		for _, sheet := range f.Encounter.Sheets {
			if !slices.Contains(sides, sheet.Side) {
				sides = append(sides, sheet.Side)
			}
		}
	}
	return sides
}

// day gives the scene's fights for core/odds.
func (s Scene) day() (day odds.Day) {
	for _, f := range s.Fights() {
		day = append(day, f.Start)
	}
	return day
}

// playAll plays some scenes on the same dice. The first is the base.
func playAll(scenes []Scene, config odds.Config) (odds.Sampled, []odds.Variant, error) {
	var days []odds.Day
	for _, scene := range scenes {
		if err := scene.checkParty(); err != nil {
			return odds.Sampled{}, nil, err
		}
		days = append(days, scene.day())
	}
	return odds.CompareDays(days, config)
}

func (s Scene) play(config odds.Config) (odds.Sampled, error) {
	sampled, _, err := playAll([]Scene{s}, config)
	return sampled, err
}

// expectIn tells a cache of the scene's fights. One that cannot start says so when its turn comes.
func (s Scene) expectIn(cache *odds.SharedCache) {
	for _, start := range s.day() {
		if f, err := start(); err == nil {
			cache.Expect(f)
		}
	}
}

// After gives the rest of a day once its first fight has been played out, or false if the day ends there.
func (s Scene) After(ended *fight.Fight, party string) (Scene, bool) {
	if s.Later == nil || ended.Outcome() != party {
		return s, false
	}
	rest := dayOf(s.Fights()[1:])
	rest.Carried = fight.Session{}
	maps.Copy(rest.Carried, s.Carried)
	rest.Carried.Record(ended)
	return rest, true
}

// withNames gives each of a day's fights its name in the data of a result, and returns that.
func (s Scene) withNames(data object) object {
	fights, _ := data["fights"].([]any)
	for place, entry := range fights {
		own := s.Fights()[place]
		entry.(object)["name"] = own.Name
	}
	return data
}
