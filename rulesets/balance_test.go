package rulesets

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

func estimateOf(t *testing.T, s study.Scene, summary odds.Summary, name string) float64 {
	t.Helper()
	_, quantity, err := s.Find(name)
	estimate, found := quantity.In(summary)
	if err != nil || !found {
		t.Fatalf("%s is not measured: %v", name, err)
	}
	return estimate.Value
}

// tallies reads the log of a fight that has just been decided, and adds to the totals of one trial.
func tallies(totals map[string]float64, f *fight.Fight, amount string, falls, dies []string) {
	for _, event := range f.Events(0) {
		add := func(entry, measure string, value int, isChance bool) {
			unit := f.Roster().Unit(event.Fields.Get(entry).(fight.UnitID))
			for _, name := range []string{unit.Name + "." + measure, unit.Side + "." + measure, measure} {
				if totals[name] += float64(value); isChance {
					totals[name] = 1
				}
			}
		}
		if event.ID == "damage" {
			add("attacker", "damage_dealt", event.Fields.Get(amount).(int), false)
			add("target", "damage_taken", event.Fields.Get(amount).(int), false)
		}
		if slices.Contains(falls, event.ID) {
			add("unit", "falls", 1, true)
		}
		if slices.Contains(dies, event.ID) {
			add("unit", "dies", 1, true)
		}
	}
	for _, id := range f.Units() {
		totals[f.Roster().Unit(id).Name+".hp_left"] = float64(f.Get(fight.Ref{Unit: id, Field: "hp"}).(int))
	}
}

func isDecided(f *fight.Fight) bool { return f.Outcome() != "" }

// A day is played here fight by fight with no cache, as a chain is at the table.
func TestADayAndItsMeasuresAreThoseOfAChainOfFights(t *testing.T) {
	const trials, seed = 12, 3
	for _, c := range []struct {
		fights      []study.Scene
		amount      string
		falls, dies []string
	}{
		{[]study.Scene{scene("cadaver/boss")}, "dealt", []string{"down", "death"}, []string{"death"}},
		{
			// Cass and Dara sit out the second fight, and Aster has less HP to lose in the third.
			[]study.Scene{scene("cadaver/three_on_three"), scene("cadaver/duel"), scene("cadaver/boss", "Aster.hp=12")},
			"dealt", []string{"down", "death"}, []string{"death"},
		},
		{
			[]study.Scene{scene("hahen/duel", "Aster.hp=20"), scene("hahen/duel", "Bram.count=2")},
			"injury", []string{"unconscious", "mortally_wounded", "dead", "destroyed"}, []string{"dead", "destroyed"},
		},
	} {
		day := must(c.fights[0].FollowedBy(c.fights[1:]...))
		want, reached := map[string]float64{}, make([]int, len(c.fights))
		for trial := 1; trial <= trials; trial++ {
			session, totals, outcome := fight.Session{}, map[string]float64{}, "red"
			for place := 0; place < len(c.fights) && outcome == "red"; place++ {
				f := must(c.fights[place].Rules.Start(c.fights[place].Encounter, session))
				source := fight.Auto{Roller: odds.DayDice(seed, trial, place)}
				must(0, f.Play(source, isDecided))
				tallies(totals, &f, c.amount, c.falls, c.dies)
				must(0, f.Play(source, nil))
				session.Record(&f)
				outcome = f.Outcome()
				totals["rounds"] += float64(f.Round())
				reached[place]++
			}
			totals[outcome] = 1
			for name, total := range totals {
				want[name] += total / trials
			}
		}
		sample := must(day.Sample(odds.Config{Seed: seed, Trials: trials, Workers: 2}))
		for name, mean := range want {
			// Other units are not in every trial, and then keep their starting HP.
			isAlwaysThere := name == "Aster.hp_left" || len(c.fights) == 1 || !strings.HasSuffix(name, "hp_left")
			if got := estimateOf(t, day, sample.Summary, name); isAlwaysThere && math.Abs(got-mean) > 1e-9 {
				t.Errorf("%d fights: %s is %v, want %v", len(c.fights), name, got, mean)
			}
		}
		for place, f := range sample.Fights {
			if f.Trials != reached[place] || f.Trials == 0 {
				t.Errorf("fight %d was reached %d times, want %d", place+1, f.Trials, reached[place])
			}
		}
		if uncached := must(day.Sample(odds.Config{Seed: seed, Trials: trials, Workers: 1, NoCache: true})); !reflect.DeepEqual(uncached.Sampled, sample.Sampled) {
			t.Errorf("%d fights: the cache changes the result", len(c.fights))
		}
	}
}

func TestAnEventIsMeasuredForItsUnit(t *testing.T) {
	// Red makes the only attack, and 7689 of its 19683 ways are an ordinary hit.
	s, quantity, err := scene(plainDuel, "max_rounds=1", "Blue.answers.major=none").Find("Red.命中")
	must(0, err)
	summary := must(s.Sample(odds.Config{Seed: 1, Trials: 20_000})).Summary
	if got, _ := quantity.In(summary); got.Low > 7689.0/19683 || got.High < 7689.0/19683 {
		t.Errorf("got %v", got)
	}
	if got := estimateOf(t, s, summary, "Blue.hit"); got != 0 {
		t.Errorf("Blue hits with the chance %v", got)
	}
}

func tune(s study.Scene, axis, goal string, trials int, with ...study.Variant) study.Tuning {
	aim := study.Aim{Axis: must(study.ParseAxis(axis, problem.Place{}, nil)), Goal: goal, With: with}
	return must(s.Tune(aim, odds.Config{Seed: 5, Trials: trials}))
}

func TestTuningFindsTheValueThatSolvingDoes(t *testing.T) {
	const trials = 60_000
	duel := scene(plainDuel, "Red.hp=12", "Blue.hp=12")
	wins := func(s study.Scene) float64 { return must(s.Solve(odds.SolveConfig{})).Outcomes[0].P.Value }
	rounds := func(s study.Scene) float64 { return must(s.Solve(odds.SolveConfig{})).Rounds }
	stronger := variant("Red.melee=6")
	for _, c := range []struct {
		key, goal string
		with      []study.Variant
		exact     func(study.Scene) float64
		target    float64
	}{
		{"Blue.hp", "red=50%", nil, wins, 0.5},
		{"Red.hp", "80%", nil, wins, 0.8},
		{"Blue.hp", "rounds=2.5", nil, rounds, 2.5},
		{"Blue.hp", "even", []study.Variant{stronger}, wins, wins(duel)},
	} {
		tuning := tune(duel, c.key+"=1..300", c.goal, trials, c.with...)
		answer := tuning.Points[tuning.Nearest].Values[0].Plain().(int)
		distance := func(value int) float64 {
			varied := must(duel.Vary(variant(fmt.Sprint(c.key, "=", value)).Changes...))
			if c.with != nil {
				varied = must(varied.Vary(stronger.Changes...))
			}
			return math.Abs(c.exact(varied) - c.target)
		}
		// The curves are monotonic, so a value that is nearer than both its neighbours is the nearest of all.
		if distance(answer) > min(distance(answer-1), distance(answer+1)) || !tuning.InRange() || !tuning.IsMonotonic() {
			t.Errorf("%s: %s=%d is %v away, and its neighbours %v and %v", c.goal, c.key, answer, distance(answer), distance(answer-1), distance(answer+1))
		}
		if most := 8 * trials * (1 + len(c.with)); tuning.Trials > most {
			t.Errorf("%s: played %d trials, want at most %d", c.goal, tuning.Trials, most)
		}
	}
}

func TestTuningSaysWhatKeepsItFromAnAnswer(t *testing.T) {
	duel := scene(plainDuel, "Red.hp=12", "Blue.hp=12")
	if tuning := tune(duel, "Blue.hp=10..20", "red=5%", 2000); tuning.InRange() || tuning.Points[tuning.Nearest].Values[0].Name != "20" {
		t.Errorf("out of range: got %+v", tuning.Points[tuning.Nearest].Values)
	}
	// A fight is longest between equals.
	if tuning := tune(duel, "Blue.melee=0..16", "rounds=1.8", 4000); tuning.IsMonotonic() || len(tuning.Crossings()) != 2 {
		t.Errorf("a peak: got the crossings %v", tuning.Crossings())
	}
	if tuning := tune(duel, "Blue.magic=1..9", "red=50%", 500); !tuning.IsFlat() {
		t.Error("a key that no rule reads makes a difference")
	}
}

// askingAbout pauses at the first question with its id.
type askingAbout struct {
	fight.Auto
	id string
}

func (s askingAbout) Decide(q *fight.Question) (fight.Value, error) {
	if q.ID == s.id {
		return nil, fight.ErrPending
	}
	return q.Advise()
}

func TestASimulationFromAnOpenQuestionCountsOnlyWhatIsToCome(t *testing.T) {
	overrides := withLua(t, setting("max_rounds=1"), `event("before", {}) event("after", {}) question("go_on", { default = true })
		measure("befores", { event = "before", amount = 1 })
		rule.after("phase.main", function(unit) emit("before", { unit = unit }); ask("go_on", unit); emit("after", { unit = unit }) end)`)
	s := must(study.Load(must(library.ReadEncounter(plainDuel, here, overrides))))
	f := must(s.Start())
	if err := f.Play(askingAbout{id: "go_on"}, nil); f.Pending() == nil {
		t.Fatal(err)
	}
	s.Fight = &f
	for _, noCache := range []bool{false, true} {
		// No one can fall in one attack, so Blue's turn always follows.
		varied := must(s.Vary(variant("Red.hp=99 + Blue.hp=99").Changes...))
		summary := must(varied.Sample(odds.Config{Trials: 20, NoCache: noCache})).Summary
		for id, want := range map[string]float64{"turn": 1, "before": 1, "after": 2} {
			if got := summary.Events[slices.IndexFunc(summary.Events, func(e odds.Event) bool { return e.ID == id })].Mean.Value; got != want {
				t.Errorf("%s happens %v times, want %v", id, got, want)
			}
		}
		if got := estimateOf(t, s, summary, "Red.befores"); got != 0 {
			t.Errorf("Red's event is measured %v times", got)
		}
	}
}

func TestAnActionHasItsOddsWhileAnotherIsUnderWay(t *testing.T) {
	s := scene(plainDuel, "Red.hp=99", "Blue.hp=99")
	f := must(s.Start())
	if err := f.Play(askingAbout{fight.Auto{Roller: odds.Dice(1, 1)}, "counter"}, nil); f.Pending() == nil {
		t.Fatal(err)
	}
	s.Fight = &f
	attack := func(*fight.Fight) (fight.Command, error) {
		return fight.Command{Action: "attack", Actor: 2, Args: []fight.Value{"Red"}}, nil
	}
	found, _, err := s.Settle(attack, odds.Config{Trials: 1})
	must(0, err)
	// Blue's 4 dice against 5 hit in as many ways as Red's 5 against 4 meet an ordinary counter.
	if chanceOf(found, "hit").Cmp(big.NewRat(5112, 19683)) != 0 {
		t.Errorf("the attack hits with the chance %v", chanceOf(found, "hit"))
	}
}

func TestEveryBuiltInEventHasAShortNameInJapanese(t *testing.T) {
	for _, id := range library.IDs() {
		s := scene(id + "/duel")
		for event, name := range scene(id+"/duel", s.Encounter.Ruleset.Houses()...).Rules.CountedEvents() {
			if name["ja"] == name["en"] {
				t.Errorf("%s: %s is only called %q", id, event, name["en"])
			}
		}
	}
}
