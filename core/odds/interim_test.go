package odds

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"sunaba/core/fight"
	"sunaba/core/internal/toy"
)

// slowPokes takes this long for each step that runs in the rules, on the clock of a synctest bubble.
func slowPokes(step time.Duration, red, blue int) Start {
	return pokes(toy.Game{Before: func(*fight.Tx, fight.Step) error { time.Sleep(step); return nil }}, red, blue)
}

func TestADeadlineEndsARunAsItsCountWould(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, workers := range []int{1, 4} {
			config := Config{Seed: 2, Trials: 1e9, Workers: workers, NoCache: true, Deadline: time.Now().Add(time.Second)}
			base, variants, err := Compare(slowPokes(time.Millisecond, 2, 2), []Start{slowPokes(time.Millisecond, 2, 3)}, config)
			if late := time.Since(config.Deadline); err != nil || late < 0 || late > 5*time.Millisecond {
				t.Fatalf("it ended %v after the deadline, with %v", late, err)
			}
			wantBase, wantVariants, _ := Compare(pokes(toy.Game{}, 2, 2), []Start{pokes(toy.Game{}, 2, 3)}, Config{Seed: 2, Trials: base.Trials})
			if !reflect.DeepEqual(base, wantBase) || !reflect.DeepEqual(variants, wantVariants) {
				t.Errorf("got  %+v\nwant %+v", base, wantBase)
			}
		}
	})
}

func TestADeadlineWaitsForTheFirstTrial(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, allowed := range []time.Duration{-time.Second, time.Millisecond} {
			s, err := Sample(slowPokes(time.Second, 2, 2), Config{Trials: 1e9, Workers: 1, Deadline: time.Now().Add(allowed)})
			if err != nil || s.Trials != 1 || s.Interrupted {
				t.Errorf("in %v: got %+v, %v", allowed, s, err)
			}
		}
	})
}

func TestTheFirstLimitEndsARun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run := func(config Config) Sampled {
			config.NoCache, config.Workers, config.Deadline = true, 1, time.Now().Add(time.Minute)
			return must(Sample(slowPokes(time.Millisecond, 1, 1), config))
		}
		if s := run(Config{Trials: 7}); s.Trials != 7 {
			t.Errorf("the count: got %d trials", s.Trials)
		}
		if s := run(Config{Trials: 1e9, Precision: 0.1}); s.Trials != 1000 || s.Imprecise {
			t.Errorf("the precision: got %+v", s)
		}
		if s := run(Config{Trials: 1e9, Precision: 0.0001}); !s.Imprecise || s.Interrupted {
			t.Errorf("the time: got %+v", s)
		}
		began := time.Now()
		if s := run(Config{Trials: 1e9, Stop: func() bool { return time.Since(began) > time.Second }}); !s.Interrupted {
			t.Errorf("an interrupt: got %+v", s)
		}
	})
}

func TestEachInterimIsTheResultOfTheTrialsSoFar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var interims []Interim
		began := time.Now()
		config := Config{Seed: 4, Trials: 100, Workers: 3, NoCache: true, Watch: func(interim Interim) { interims = append(interims, interim) }}
		_, _, err := Compare(slowPokes(time.Millisecond, 1, 1), []Start{slowPokes(time.Millisecond, 1, 9)}, config)
		must(0, err)
		if rate := float64(len(interims)-2) / time.Since(began).Seconds(); rate < 4 || rate > 10 {
			t.Fatalf("there were %.1f interims a second", rate)
		}
		if first, last := interims[0], interims[len(interims)-1]; !reflect.DeepEqual(first, Interim{Planned: 100}) || last.Played != 100 {
			t.Errorf("the first is %+v, and the last %+v", first, last)
		}
		for _, got := range interims[1:] {
			base, variants, _ := Compare(pokes(toy.Game{}, 1, 1), []Start{pokes(toy.Game{}, 1, 9)}, Config{Seed: 4, Trials: got.Played})
			outline := func(s Summary) Summary { return Summary{Outcomes: s.Outcomes, Rounds: s.Rounds} }
			want := Interim{got.Played, 100, []Summary{outline(base.Summary), outline(variants[0].Summary)}, []Summary{outline(variants[0].Difference)}}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		}
	})
}

func TestAnInterimPlansForAllThatAPrecisionNeeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// A chance of 2/3 needs (1.96 / 0.005)² × 2/9 trials, which is about 34,150.
		var early Interim
		must(Sample(slowPokes(time.Millisecond, 1, 1), Config{
			Trials: 1e9, Precision: 0.005, Workers: 1, NoCache: true, Deadline: time.Now().Add(3 * time.Second), Watch: func(interim Interim) { early = interim },
		}))
		if early.Played >= 1000 || early.Planned < 30_000 || early.Planned > 38_000 {
			t.Errorf("after %d trials, %d are planned", early.Played, early.Planned)
		}
	})
}
