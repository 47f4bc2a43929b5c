package rulesets

import (
	"testing"

	"sunaba/core/odds"
	"sunaba/core/ruleset"
)

// simulate times whole runs, from loading the rules and an empty cache on, and reports one fight's share.
func simulate(name string, overrides ruleset.Overrides, config odds.Config) func(*testing.B) {
	return func(b *testing.B) {
		for b.Loop() {
			config.Seed++
			must(odds.Sample(starter(name, overrides), config))
		}
		reportFights(b, config.Trials)
	}
}

func reportFights(b *testing.B, fights int) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/1000/float64(b.N*fights), "µs/fight")
}

func BenchmarkSim(b *testing.B) {
	const million = 1_000_000
	b.Run("cadaver duel/by hand", func(b *testing.B) {
		for seed := uint64(0); b.Loop(); seed++ {
			for trial := range million {
				playByHand(seed, trial)
			}
		}
		reportFights(b, million)
	})
	for _, c := range []struct {
		title, name      string
		overrides        ruleset.Overrides
		cached, uncached int
	}{
		{"cadaver duel", plainDuel, oracleDuel, million, 500},
		{"hahen duel", "hahen/duel", ruleset.Overrides{}, 10_000, 100},
		{"cadaver three on three", "cadaver/three_on_three", ruleset.Overrides{}, 10_000, 100},
		{"cadaver boss", "cadaver/boss", ruleset.Overrides{}, 10_000, 60},
		{"hahen ambush", "hahen/ambush", ruleset.Overrides{}, 10_000, 60},
		{"hahen brawl", "hahen/brawl", ruleset.Overrides{}, 10_000, 60},
	} {
		b.Run(c.title+"/cached", simulate(c.name, c.overrides, odds.Config{Trials: c.cached, Workers: 1}))
		b.Run(c.title+"/no cache", simulate(c.name, c.overrides, odds.Config{Trials: c.uncached, Workers: 1, NoCache: true}))
	}
}

// BenchmarkWorkers needs two free cores.
func BenchmarkWorkers(b *testing.B) {
	for workers, title := range []string{"one", "two"} {
		b.Run(title, simulate(plainDuel, oracleDuel, odds.Config{Trials: 1_000_000, Workers: workers + 1}))
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, critical := range []string{"bonus", "table"} {
		b.Run(critical, func(b *testing.B) {
			for b.Loop() {
				_, f := start(plainDuel, duelAt(30, critical))
				must(odds.Solve(f, odds.SolveConfig{}))
			}
		})
	}
}
