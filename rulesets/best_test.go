package rulesets

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

const (
	freeDuel    = "cadaver/tests/free_duel.toml"
	outnumbered = "cadaver/tests/outnumbered.toml"
	posturing   = "cadaver/tests/whetting_house.lua + Aster.arts.1=posturing"
	whetting    = "Aster.arts.2=whetting"
	strain      = "hahen/tests/strain_house.lua"
)

func variant(written string) study.Variant {
	return must(study.ParseVariant(written, problem.Place{}, func(string) ruleset.File { return here }))
}

func scene(name string, variants ...string) study.Scene {
	s := must(study.Load(must(library.ReadEncounter(name, here, ruleset.Overrides{}))))
	for _, written := range variants {
		s = must(s.Vary(variant(written).Changes...))
	}
	return s
}

func playingBest(s study.Scene, side string, effort float64) study.Scene {
	s.Best = &study.Best{Side: side, Effort: effort}
	return s
}

func winning(outcomes []odds.Outcome, side string) odds.Estimate {
	return outcomes[slices.IndexFunc(outcomes, func(o odds.Outcome) bool { return o.ID == side })].P
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes several seconds")
	}
}

// The figures were computed apart from this project.
func TestTheBestPlayHasItsKnownOdds(t *testing.T) {
	skipIfShort(t)
	for name, want := range map[string][2]float64{freeDuel: {0.363434197, 0.833086807}, outnumbered: {0.639363206, 0.770999983}} {
		solution := must(playingBest(scene(name), "red", 0).Solve(odds.SolveConfig{}))
		usual, best := winning(solution.Usual.Outcomes, "red").Value, winning(solution.Outcomes, "red").Value
		if math.Abs(usual-want[0]) > 1e-8 || math.Abs(best-want[1]) > 1e-8 {
			t.Errorf("%s: red wins %.9f by tactics and %.9f at best, want %v", name, usual, best, want)
		}
		if first := solution.Departures[0]; first.Question != "major" || first.Answer != "none" {
			t.Errorf("%s: the costliest departure is %+v, want that red never attacks", name, first)
		}
	}
}

// solvable is a fight in which the best play of a side can be solved for.
type solvable struct {
	title, side string
	scene       func() study.Scene
}

var solvables = []solvable{
	{"free duel", "red", func() study.Scene { return scene(freeDuel) }},
	{"outnumbered", "red", func() study.Scene { return scene(outnumbered) }},
	{"duel for red", "red", func() study.Scene { return scene("cadaver/duel") }},
	{"duel for blue", "blue", func() study.Scene { return scene("cadaver/duel") }},
	{"on foot", "blue", func() study.Scene { return scene("cadaver/on_foot") }},
	{"whetting, always attacking", "red", func() study.Scene { return scene("cadaver/duel", posturing, whetting, "Aster.answers.major=attack") }},
}

// gap returns a function that solves an adapted scene, for the share that it closes of the gap between the tactics and the best play.
func (c solvable) gap() (closedBy func(study.Scene) float64) {
	exact := must(playingBest(c.scene(), c.side, 0).Solve(odds.SolveConfig{}))
	usual, best := winning(exact.Usual.Outcomes, c.side).Value, winning(exact.Outcomes, c.side).Value
	return func(adapted study.Scene) float64 {
		found := must(odds.Solve(must(adapted.Start()), odds.SolveConfig{}))
		return (winning(found.Outcomes, c.side).Value - usual) / (best - usual)
	}
}

func (c solvable) adapted(effort float64, seed uint64) study.Scene {
	adapted, _, err := playingBest(c.scene(), c.side, effort).Adapted(odds.Config{Seed: seed})
	return must(adapted, err)
}

func (c solvable) closesMostOfTheGap(t *testing.T, effort float64) {
	t.Helper()
	if closed := c.gap()(c.adapted(effort, 1)); closed < 0.9 || closed > 1+1e-9 {
		t.Errorf("%s: the search closed %.1f%% of the gap", c.title, 100*closed)
	}
}

func TestASearchClosesMostOfTheGap(t *testing.T) {
	skipIfShort(t)
	solvables[0].closesMostOfTheGap(t, 0.02)
}

func TestExhaustiveASearchClosesMostOfTheGap(t *testing.T) {
	needExhaustive(t)
	for _, c := range solvables[1:4] {
		c.closesMostOfTheGap(t, 1)
	}
}

// answers lists each rule of some findings as its question and its answer.
func answers(a *study.Adaptation, findings []odds.Finding) (all [][2]any) {
	for _, finding := range findings {
		for _, rule := range finding.Rules {
			all = append(all, [2]any{rule.Question, a.Narrator.Roster.Plain(rule.Answer)})
		}
	}
	return all
}

func TestASearchFindsAChoiceThatTacticsNeverMake(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		scene         study.Scene
		variant, kind string
		effort        float64
		want          [][2]any
	}{
		{scene("cadaver/duel", posturing, "Aster.answers.major=attack"), whetting, "item", 0.05, [][2]any{{"minor", "prepare"}, {"art", "whetting"}}},
		{scene("hahen/duel"), strain, "question", 0.01, [][2]any{{"strain", true}}},
	} {
		variants, config := []study.Variant{variant(c.variant)}, odds.Config{Seed: 1, Trials: 2000}
		plain := must(c.scene.Compare(variants, config))
		if u := plain.Unchosen[0]; len(u) != 1 || u[0].Kind != c.kind || !slices.Contains(u[0].Sides, "red") {
			t.Errorf("%s: by tactics, what was never chosen is %+v", c.variant, u)
		}
		best := must(playingBest(c.scene, "red", c.effort).Compare(variants, config))
		found := answers(best.Best[1], best.Best[1].Findings)
		for _, answer := range c.want {
			if !slices.Contains(found, answer) {
				t.Errorf("%s: found %v, without %v", c.variant, found, answer)
			}
		}
		if gain := winning(best.Variants[0].Difference.Outcomes, "red"); gain.Low <= 0 || best.Unchosen[0] != nil {
			t.Errorf("%s: it gains %+v, and what was never chosen is %+v", c.variant, gain, best.Unchosen[0])
		}
	}
}

// Aster does best never to attack, and then has no use for the art.
func TestASearchTellsOfAnArtThatTheBestPlayDoesWithout(t *testing.T) {
	skipIfShort(t)
	base, config := scene("cadaver/duel", posturing), odds.Config{Seed: 1, Trials: 4000}
	unchosen := must(playingBest(base, "red", 0.1).Compare([]study.Variant{variant(whetting)}, config)).Unchosen[0]
	if len(unchosen) != 1 || unchosen[0].Worth == nil {
		t.Fatalf("what was never chosen is %+v", unchosen)
	}
	always := variant(whetting + "+Aster.answers.minor=prepare+Aster.answers.art=whetting")
	want := winning(must(base.Compare([]study.Variant{always}, config)).Variants[0].Difference.Outcomes, "red")
	if got := *unchosen[0].Worth; got.High < want.Low || got.Low > want.High {
		t.Errorf("it is said to be worth %+v, but pinning it gains %+v", got, want)
	}
}

func TestSavedTacticsPlayTheVeryFightsThatWereMeasured(t *testing.T) {
	skipIfShort(t)
	// Bram has named tactics, and blue in the party is several units.
	for _, name := range []string{"cadaver/duel", "cadaver/three_on_three"} {
		config := odds.Config{Seed: 3, Trials: 300}
		sample := must(playingBest(scene(name), "blue", 0.003).Sample(config))
		if winning(sample.Outcomes, "blue").Low < winning(sample.Best.Usual.Outcomes, "blue").High {
			t.Errorf("%s: the search gained nothing", name)
		}
		path := filepath.Join(t.TempDir(), "best.lua")
		must(0, os.WriteFile(path, []byte(must(sample.Best.Lua(ruleset.OnDisk(path), study.Comments{}))), 0o600))
		var settings []string
		for _, unit := range sample.Best.Units() {
			settings = append(settings, sample.Best.Narrator.Roster.Unit(unit).Name+".tactics="+path)
		}
		if loaded := must(scene(name, settings...).Sample(config)); !reflect.DeepEqual(loaded.Sampled, sample.Sampled) {
			t.Errorf("%s: by the file %+v, and as measured %+v", name, loaded.Outcomes, sample.Outcomes)
		}
	}
}

func TestASearchDependsOnlyOnItsSeedAndEffort(t *testing.T) {
	skipIfShort(t)
	for name, effort := range map[string]float64{"cadaver/duel": 0.05, "hahen/duel": 0.001} {
		s := playingBest(scene(name), "blue", effort)
		one := must(s.Sample(odds.Config{Seed: 2, Trials: 1, Workers: 1})).Best.Found
		if three := must(s.Sample(odds.Config{Seed: 2, Trials: 9, Workers: 3})).Best.Found; !reflect.DeepEqual(one, three) {
			t.Errorf("%s: one worker found %+v, and three %+v", name, one, three)
		}
	}
}

// BenchmarkSearch times a search at the usual effort, and gives the mean and the least share of the gap that it closes. Each round has another seed.
func BenchmarkSearch(b *testing.B) {
	for _, c := range solvables {
		b.Run(c.title, func(b *testing.B) {
			var found []study.Scene
			for seed := uint64(1); b.Loop(); seed++ {
				found = append(found, c.adapted(1, seed))
			}
			closedBy, sum, least := c.gap(), 0.0, 1.0
			for _, adapted := range found {
				closed := closedBy(adapted)
				sum, least = sum+closed, min(least, closed)
			}
			b.ReportMetric(100*sum/float64(len(found)), "mean%closed")
			b.ReportMetric(100*least, "least%closed")
		})
	}
}

// BenchmarkLargeSearch times a search in fights that are too large to solve, and the 10,000 fights that measure it, with and without.
func BenchmarkLargeSearch(b *testing.B) {
	for _, name := range []string{"hahen/duel", "cadaver/three_on_three", "cadaver/boss", "hahen/brawl", "hahen/ambush"} {
		b.Run(name, func(b *testing.B) {
			for seed := uint64(1); b.Loop(); seed++ {
				sample := must(playingBest(scene(name), "blue", 1).Sample(odds.Config{Seed: seed, Trials: study.DefaultTrials}))
				b.ReportMetric(100*winning(sample.Best.Usual.Outcomes, "blue").Value, "%usual")
				b.ReportMetric(100*winning(sample.Outcomes, "blue").Value, "%best")
			}
		})
	}
}
