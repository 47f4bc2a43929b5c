package report

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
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
}

// Data plays the fight to its end, and gives it for JSON.
func (r Replay) Data() (any, error) {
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
	f, err := j.Scene.Start()
	if err == nil && j.First != "" {
		j.Trial, err = j.search(&f)
	}
	if err != nil {
		return nil, err
	}
	source := fight.Auto{Roller: odds.Dice(j.Seed, j.Trial)}
	return &Replay{Title: j.Title, Fight: &f, Source: source, Narrator: j.Scene.Rules.Narrator(&f, j.Lang), Seed: &j.Seed, Trial: j.Trial}, nil
}

// search finds the first trial in which something happens.
func (j *job) search(f *fight.Fight) (int, error) {
	const mostTrials = 100_000
	known := append(f.Roster().Outcomes(), fight.BarredEvent)
	for _, entry := range j.Scene.Rules.Entries() {
		if entry.Kind == "event" {
			known = append(known, entry.Name)
			// An event's grades are not declared, so any may happen.
			if strings.HasPrefix(j.First, entry.Name+":") {
				known = append(known, j.First)
			}
		}
	}
	for _, table := range j.Scene.Rules.Notation(nil).Tables {
		for row := range table.Rows {
			known = append(known, fmt.Sprintf("%s:%d", table.Names[0], row+1))
		}
	}
	if !slices.Contains(known, j.First) {
		return 0, problem.Place{File: "--first " + j.First}.Wrap(problem.Unknown("event", j.First, known))
	}
	config := j.config(mostTrials)
	config.Until = j.First
	sampled, err := j.sample(config)
	if trial := sampled.First(j.First); err != nil || trial > 0 {
		return trial, err
	}
	return 0, problem.Limit(problem.Say("%s did not happen in %s trials; raise -n, or see that it can happen in this fight",
		"%s は %s回の試行で1度も起きませんでした。-n を増やすか、この戦闘で起こりうるかを確かめてください", j.First, Grouped(sampled.Trials)))
}
