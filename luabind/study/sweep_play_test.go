package study

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

func axesOf(t *testing.T, ranges ...string) (axes []Axis) {
	t.Helper()
	for _, text := range ranges {
		axis, err := ParseAxis(text, problem.Place{}, func(string) ruleset.File { return ruleset.OnDisk(".") })
		if err != nil {
			t.Fatal(err)
		}
		axes = append(axes, axis)
	}
	return axes
}

func duel(t *testing.T) Scene {
	t.Helper()
	e, err := ruleset.NewLibrary(rulesets.FS).ReadEncounter("cadaver/duel", ruleset.OnDisk("."), ruleset.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	scene, err := Load(e)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// timed gives a config under which every step takes a millisecond, on the clock of a synctest bubble.
func timed(allowed time.Duration) odds.Config {
	return odds.Config{
		Seed: 1, Trials: MaxCount, Workers: 1, NoCache: true, Deadline: time.Now().Add(allowed),
		Stop: func() bool { time.Sleep(time.Millisecond); return false },
	}
}

func TestATimedSweepIsTheSweepOfItsCount(t *testing.T) {
	// The points of the first differ in their outcomes and their fields. The last of the second take far longer than its first.
	for _, ranges := range [][]string{{"Aster.side=red,zebra", "house=none,charge"}, {"Bram.hp=1..52:3"}} {
		synctest.Test(t, func(t *testing.T) {
			const allowed = 10 * time.Second
			scene, axes, began := duel(t), axesOf(t, ranges...), time.Now()
			got, err := scene.Sweep(axes, timed(allowed))
			if taken := time.Since(began); err != nil || taken < allowed*8/10 || taken > allowed*12/10 {
				t.Fatalf("%s took %v, and gave %v", ranges, taken, err)
			}
			want, err := scene.Sweep(axes, odds.Config{Seed: 1, Trials: got.Points[0].Trials, Workers: 1})
			if err != nil || got.Interrupted || !reflect.DeepEqual(got.Points, want.Points) {
				t.Errorf("%s:\ngot  %v\nwant %v, %v", ranges, got.Data("en"), want.Data("en"), err)
			}
		})
	}
}

func TestATimedSweepPlaysEveryPointAtLeastOnce(t *testing.T) {
	config, played, planned := timed(0), 0, 0
	config.Stop, config.Precision = nil, 0.01
	config.Progress = func(p, of int) { played, planned = p, of }
	sweep, err := duel(t).Sweep(axesOf(t, "Bram.hp=1..14"), config)
	if err != nil || len(sweep.Points) != 14 || played != 14 || planned != 14 {
		t.Fatalf("got %d points, a progress of %d in %d, and %v", len(sweep.Points), played, planned, err)
	}
	for _, point := range sweep.Points {
		if point.Trials != 1 || !point.Imprecise {
			t.Errorf("got %+v", point)
		}
	}
}

func TestThePointsThatSetThePaceAreSpreadOverEachAxis(t *testing.T) {
	for want, ranges := range map[string][]string{
		"[0 1 2 3 4 5]":                    {"a=1..2", "b=1..3"},
		"[0 2 4 6 8 10 12 14 16 18 20 22]": {"a=1..23"},
		"[0 5 10 15]":                      {"a=1..4", "b=1..4"},
	} {
		if got := fmt.Sprint(spreadOver(axesOf(t, ranges...))); got != want {
			t.Errorf("%s: got %s, want %s", ranges, got, want)
		}
	}
}

func TestAFaultAmongPointsPlayedTogetherNamesItsPoint(t *testing.T) {
	err := atPoint(&odds.TrialError{Trial: 3, Variant: 1, Err: errors.ErrUnsupported}, [][]Variant{{{Name: "a"}}, {{Name: "b"}}})
	if failed, ok := errors.AsType[*PointError](err); !ok || failed.Values[0].Name != "b" {
		t.Errorf("got %#v", err)
	}
}
