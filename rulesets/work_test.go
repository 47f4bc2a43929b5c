package rulesets

import (
	"runtime"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// countedRules counts the steps and the calls that the cache has the rules run.
type countedRules struct {
	fight.Rules
	runs *int
}

func (r countedRules) Run(tx *fight.Tx, step fight.Step) (fight.Value, error) {
	*r.runs++
	return r.Rules.Run(tx, step)
}

// work is what a run took for each fight.
type work struct {
	runs, instructions, allocations int
}

// workOf plays on one worker, so that the counts are the same on any machine. Loading the rules is left out.
func workOf(name string, config odds.Config) (w work) {
	rules, f := start(name, ruleset.Overrides{})
	var profile luabind.Profile
	rules.ProfileTo(&profile)
	counted := fight.New(countedRules{rules, &w.runs}, f.Roster(), fight.Config{MaxRounds: f.Pack().MaxRounds})
	config.Seed, config.Workers = 1, 1
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(odds.Sample(func() (fight.Fight, error) { return counted, nil }, config))
	runtime.ReadMemStats(&after)
	for _, spent := range profile.Spent() {
		w.instructions += spent.Instructions
	}
	return work{w.runs / config.Trials, w.instructions / config.Trials, int(after.Mallocs-before.Mallocs) / config.Trials}
}

// These are budgets, with about a fifth to spare. A change that passes one has made simulations slower: sim --profile shows where.
func TestAFightStaysWithinItsBudgetOfWork(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector allocates too")
	}
	for _, c := range []struct {
		encounter string
		config    odds.Config
		most      work
	}{
		{"hahen/ambush", odds.Config{Trials: 500}, work{70, 14_500, 3300}},
		{"cadaver/boss", odds.Config{Trials: 500}, work{115, 11_500, 3000}},
		{"hahen/duel", odds.Config{Trials: 1000}, work{8, 2800, 520}},
		{"hahen/ambush", odds.Config{Trials: 5, NoCache: true}, work{900, 560_000, 62_000}},
		{"cadaver/boss", odds.Config{Trials: 5, NoCache: true}, work{1900, 480_000, 58_000}},
	} {
		got := workOf(c.encounter, c.config)
		if got.runs > c.most.runs || got.instructions > c.most.instructions || got.allocations > c.most.allocations {
			t.Errorf("%s, without the cache: %v, took %+v for each fight; the budget is %+v", c.encounter, c.config.NoCache, got, c.most)
		}
	}
}
