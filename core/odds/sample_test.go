package odds

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
)

// randomGame makes a pure step out of a seed: what it does next is a hash of all that it has read and rolled.
func randomGame(seed uint64) Start {
	requests := []dice.Request{
		{Label: "a", Count: 2, Sides: 3, Read: dice.Sum}, {Label: "b", Count: 4, Sides: 6, Read: dice.Hits, HitOn: 5},
		{Label: "a", Count: 2, Sides: 4, Read: dice.Faces}, {Label: "c", Count: 1, Sides: 300, Read: dice.Sum},
		{Label: "b", Count: 2, Sides: 2, Read: dice.Hits, HitOn: -1}, {Label: "d", Count: 14, Sides: 6, Read: dice.Faces},
	}
	return alone(func(b board) error {
		random := rand.New(rand.NewPCG(seed, 0))
		learn := func(value int) { random = rand.New(rand.NewPCG(random.Uint64(), uint64(value))) }
		for step := range 7 {
			switch name := []string{"x", "y"}[random.IntN(2)]; random.IntN(7) {
			case 0, 1:
				learn(b.get(name))
			case 2, 3:
				// The last request has too many faces for the cache, so it is rare.
				request := requests[min(random.IntN(len(requests)), random.IntN(40))]
				result, err := b.Roll(request)
				if learn(result.Score); err != nil {
					return err
				} else if request.Read == dice.Faces {
					learn(result.Faces[0])
				}
			case 4:
				b.set(name, []int{0, 1, 2, -1, -70, 64, 1 << 30}[random.IntN(7)])
			case 5:
				must(0, b.Emit(name, nil))
			case 6:
				if step > 4 && random.IntN(2) == 0 {
					must(0, b.Finish([]string{"red", "blue", fight.Draw}[random.IntN(3)]))
				}
			}
		}
		return nil
	})
}

func TestTheResultDependsOnlyOnTheSeed(t *testing.T) {
	starts := []Start{pokes(toy.Game{}, 4, 5)}
	for seed := range uint64(25) {
		starts = append(starts, randomGame(seed))
	}
	for i, start := range starts {
		want := must(Sample(start, Config{Seed: 3, Trials: 150, Workers: 1, NoCache: true}))
		for _, config := range []Config{{Workers: 1}, {Workers: 5}, {Workers: 3, CacheBytes: 20_000}, {Workers: 2, CacheBytes: 100}} {
			config.Seed, config.Trials = 3, 150
			if got := must(Sample(start, config)); !reflect.DeepEqual(got, want) {
				t.Fatalf("game %d with %+v:\ngot  %+v\nwant %+v", i, config, got, want)
			}
		}
	}
	if a, b := must(Sample(starts[0], Config{Seed: 1, Trials: 150})), must(Sample(starts[0], Config{Seed: 2, Trials: 150})); a.Rounds == b.Rounds {
		t.Error("two seeds gave one result")
	}
}

func TestTheCacheRunsTheRulesOnlyForWhatIsNew(t *testing.T) {
	var runs atomic.Int64
	game := toy.Game{Before: func(*fight.Tx, fight.Step) error { runs.Add(1); return nil }}
	if must(Sample(pokes(game, 3, 3), Config{Trials: 20_000, Workers: 1})); runs.Load() > 200 {
		t.Errorf("the rules ran %d times", runs.Load())
	}
}

func TestTheFiguresAreThoseOfTheTrialsPlayedOneByOne(t *testing.T) {
	const trials = 200
	start, wins, rounds, life, pokeCount, firstLoss := pokes(toy.Game{}, 3, 2), 0, 0, 0, 0, 0
	for trial := trials; trial >= 1; trial-- {
		f := must(start())
		must(0, f.Play(fight.Auto{Roller: Dice(9, trial)}, nil))
		if rounds, life = rounds+f.Round(), life+f.Get(toy.Life(1)).(int); f.Outcome() == "red" {
			wins++
		} else {
			firstLoss = trial
		}
		for _, event := range f.Events(0) {
			if event.ID == "poke" {
				pokeCount++
			}
		}
	}
	s := must(Sample(start, Config{Seed: 9, Trials: trials}))
	got := []float64{s.Outcomes[0].P.Value, s.Rounds.Value, s.Fields[0].Mean.Value, s.Events[3].Mean.Value, float64(s.First("blue")) / trials}
	for i, count := range []int{wins, rounds, life, pokeCount, firstLoss} {
		if got[i] != float64(count)/trials {
			t.Errorf("figure %d is %v, want %d in %d\n%+v", i, got[i], count, trials, s)
		}
	}
	if found := must(Sample(start, Config{Seed: 9, Trials: 1e6, Until: "blue"})); found.First("blue") != firstLoss || found.Trials > 2*firstLoss {
		t.Errorf("the search gave trial %d of %d, want %d", found.First("blue"), found.Trials, firstLoss)
	}
}

func TestIntervals(t *testing.T) {
	// Wilson's bounds are the roots of (p - count/n)² = z² p(1-p)/n.
	for _, c := range [][4]float64{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611}} {
		if got := share(int(c[0]), int(c[1])); math.Abs(got.Low-c[2]) > 1e-4 || math.Abs(got.High-c[3]) > 1e-4 {
			t.Errorf("%v: got %v", c, got)
		}
	}
	// The squares of these overflow 64 bits. Their standard deviation is 2 / √3.
	var m moments
	for trial, value := range []int64{1, 3, 1, 3} {
		m.add(trial+1, 4e9+value)
	}
	if got := m.mean(4); got.Value != 4e9+2 || math.Abs(got.Margin()-z95/math.Sqrt(3)) > 1e-5 {
		t.Errorf("got %v", got)
	}
}

func TestNineteenIntervalsInTwentyHoldTheTruth(t *testing.T) {
	// With one life each red wins 2/3 of the fights, in 4/3 rounds, and against two lives 2/9.
	const runs = 400
	held := map[string]int{"wins": 0, "rounds": 0, "difference": 0}
	for seed := range uint64(runs) {
		base, variants, err := Compare(pokes(toy.Game{}, 1, 1), []Start{pokes(toy.Game{}, 1, 2)}, Config{Seed: seed, Trials: 300, Workers: 1})
		must(0, err)
		for name, c := range map[string]struct {
			Estimate
			truth float64
		}{"wins": {base.Outcomes[0].P, 2.0 / 3}, "rounds": {base.Rounds, 4.0 / 3}, "difference": {variants[0].Difference.Outcomes[0].P, -4.0 / 9}} {
			if c.Low <= c.truth && c.truth <= c.High {
				held[name]++
			}
		}
	}
	for name, count := range held {
		if count < 0.915*runs || count > 0.985*runs {
			t.Errorf("%s: %d intervals of %d hold the truth", name, count, runs)
		}
	}
}

func TestAVariantThatChangesNothingDiffersByExactlyZero(t *testing.T) {
	_, variants, err := Compare(pokes(toy.Game{}, 3, 3), []Start{pokes(toy.Game{}, 3, 3)}, Config{Trials: 500})
	want := Summary{Outcomes: []Outcome{{ID: "red"}, {ID: "blue"}, {ID: fight.Draw}, {ID: fight.Unfinished}}}
	if err != nil || !reflect.DeepEqual(variants[0].Difference, want) {
		t.Errorf("got %+v, %v", variants, err)
	}
}

func TestAPrecisionIsReachedAndNoMore(t *testing.T) {
	// A chance of 2/3 needs (1.96 / 0.005)² × 2/9 trials, which is about 34,150.
	s := must(Sample(pokes(toy.Game{}, 1, 1), Config{Trials: 1e9, Precision: 0.005}))
	if s.Outcomes[0].P.Margin() > 0.005 || s.Trials > 37_000 {
		t.Errorf("%d trials gave %v", s.Trials, s.Outcomes[0].P)
	}
	if s := must(Sample(pokes(toy.Game{}, 1, 1), Config{Trials: 1500, Precision: 0.005})); s.Trials != 1500 {
		t.Errorf("it played %d trials, past the most", s.Trials)
	}
}

func TestAnInterruptLeavesTheFirstTrials(t *testing.T) {
	var stop atomic.Bool
	got := must(Sample(pokes(toy.Game{}, 5, 5), Config{
		Trials: 1e9, Workers: 4, Stop: stop.Load, Progress: func(played, _ int) { stop.Store(played > 3000) },
	}))
	want := must(Sample(pokes(toy.Game{}, 5, 5), Config{Trials: got.Trials}))
	if want.Interrupted = true; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAFaultNamesTheFirstTrialThatMeetsIt(t *testing.T) {
	rare := alone(func(b board) error {
		if b.roll(500) == 1 {
			return errBroken
		}
		return b.Finish("red")
	})
	want := 1
	for must(Dice(4, want).Roll(dice.Request{Label: "die", Count: 1, Sides: 500})).Score != 1 {
		want++
	}
	for _, config := range []Config{{Workers: 1}, {Workers: 6}, {Workers: 3, NoCache: true}} {
		config.Seed, config.Trials = 4, 100_000
		_, _, err := Compare(pokes(toy.Game{}, 1, 1), []Start{rare}, config)
		if fault := (*TrialError)(nil); !errors.As(err, &fault) || *fault != (TrialError{want, 1, errBroken}) {
			t.Errorf("%+v: got %v, want trial %d", config, err, want)
		}
	}
}

func TestTheEnginesLimitsHoldWithTheCacheToo(t *testing.T) {
	long := strings.Repeat("x", 3<<20)
	for title, round := range map[string]func(board) error{
		"steps that queue one another": func(b board) error { return b.Queue(fight.Step{Name: "again"}) },
		"a log that fills":             func(b board) error { return b.Emit("said", fight.Args{{Name: "text", Value: long}}) },
	} {
		_, cached := Sample(alone(round), Config{Trials: 1})
		if _, plain := Sample(alone(round), Config{Trials: 1, NoCache: true}); plain == nil || cached == nil || cached.Error() != plain.Error() {
			t.Errorf("%s:\nwith the cache: %v\nwithout: %v", title, cached, plain)
		}
	}
}
