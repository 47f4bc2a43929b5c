package report

import (
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// Replay is one fight that tactics play, for a front end to narrate as it goes.
type Replay struct {
	Title    string
	Fight    *fight.Fight
	Source   fight.Source
	Narrator narrate.Narrator
	// Seed is nil if every die is forced, and Trial is 0 unless the fight is one of a simulation.
	Seed  *uint64
	Trial int
	// Next is nil unless the fight is one of a day. Once it has been played out, Next gives the one that follows, or nil.
	Next func() (*Replay, error)
}

// Data plays the fight to its end, and gives it for JSON. For a day, it gives each of the fights and how the day ended.
func (r Replay) Data() (any, error) {
	if r.Next == nil {
		return r.fightData()
	}
	var fights []any
	day := map[string]any{"seed": r.Seed, "trial": r.Trial}
	for next, rounds := &r, 0; next != nil; {
		data, err := next.fightData()
		if err != nil {
			return nil, err
		}
		fights, rounds = append(fights, data), rounds+next.Fight.Round()
		day["fights"], day["outcome"], day["rounds"] = fights, next.Fight.Outcome(), rounds
		if next, err = next.Next(); err != nil {
			return nil, err
		}
	}
	return day, nil
}

func (r Replay) fightData() (any, error) {
	f := r.Fight
	if err := f.Play(r.Source, nil); err != nil {
		return nil, err
	}
	data := struct {
		Seed    *uint64          `json:"seed,omitempty"`
		Trial   int              `json:"trial,omitempty"`
		Outcome string           `json:"outcome"`
		Rounds  int              `json:"rounds"`
		Events  []map[string]any `json:"events"`
		State   map[string]any   `json:"state"`
	}{Seed: r.Seed, Trial: r.Trial, Outcome: f.Outcome(), Rounds: f.Round(), State: map[string]any{}}
	for _, event := range f.Events(0) {
		data.Events = append(data.Events, r.Narrator.Data(event))
	}
	for _, ref := range f.Roster().Refs() {
		data.State[f.Roster().Path(ref)] = f.Roster().Plain(f.Get(ref))
	}
	return data, nil
}

func (j *job) replay() (*Replay, error) {
	adapted, best, err := j.Scene.Adapted(j.config(1))
	if err != nil {
		return nil, j.trying(err)
	}
	if best != nil && best.Interrupted {
		return nil, problem.ErrInterrupted
	}
	j.Scene = adapted
	j.Scene.Best = nil
	if j.First != "" {
		if j.Trial, err = j.search(); err != nil {
			return nil, err
		}
	}
	return j.replayFrom(j.Scene, 0)
}

// replayFrom takes what is left of a day, which begins with the fight at a place.
func (j *job) replayFrom(rest study.Scene, place int) (*Replay, error) {
	f, err := rest.Start()
	if err != nil {
		return nil, err
	}
	source := fight.Auto{Roller: odds.DayDice(j.Seed, j.Trial, place)}
	replay := &Replay{Title: j.Title, Fight: &f, Source: source, Narrator: rest.Rules.Narrator(&f, j.Lang), Seed: &j.Seed, Trial: j.Trial}
	if j.Scene.Later != nil {
		replay.Title = j.fightName(place)
		replay.Next = func() (*Replay, error) {
			if later, goesOn := rest.After(&f, j.Scene.Party()); goesOn {
				return j.replayFrom(later, place+1)
			}
			return nil, nil
		}
	}
	return replay, nil
}

// search finds the first trial in which something happens.
func (j *job) search() (_ int, err error) {
	const mostTrials = 100_000
	written, place := j.First, problem.Place{File: "--first " + j.First}
	if j.First, err = j.Scene.FindHappening(j.First); err != nil {
		return 0, place.Wrap(err)
	}
	config := j.config(mostTrials)
	config.Until = j.First
	sampled, err := j.sample(config)
	if trial := sampled.First(j.First); err != nil || trial > 0 {
		return trial, err
	}
	return 0, problem.Limit(problem.Say("%s did not happen in %s trials; raise -n, or see that it can happen in this fight",
		"%s は %s回の試行で1度も起きませんでした。-n を増やすか、この戦闘で起こりうるかを確かめてください", written, Grouped(sampled.Trials)))
}
