package odds

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"sunaba/core/fight"
	"sunaba/core/policy"
)

// toyEffort is enough for a game of one or two steps.
const toyEffort = 0.03

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it makes several searches")
	}
}

func searchRed(start Start) Found {
	return searchOne(start, SearchConfig{Side: "red", Seed: 1, Effort: toyEffort})
}

func searchOne(start Start, config SearchConfig) Found {
	return must(Search([]Start{start}, config))[0]
}

// summed gives the rules of some findings as text, in the order of that text.
func summed(findings []Finding) string {
	var rules []string
	for _, finding := range findings {
		for _, rule := range finding.Rules {
			text := fmt.Sprint(rule.Question, "=", rule.Answer)
			for _, c := range rule.When {
				text += fmt.Sprint(" if ", c.Field.Field, []string{"=", "≠", "≤", ">"}[c.Test], c.Value)
			}
			rules = append(rules, text)
		}
	}
	slices.Sort(rules)
	return strings.Join(rules, ", ")
}

func TestSearchFindsTheBestPlayOfToyGames(t *testing.T) {
	skipIfShort(t)
	for title, c := range map[string]struct {
		start Start
		want  string
		gain  float64
	}{
		"it cannot see the next die":         {alone(guessFirst), "guess=most", 1.0/2 - 1.0/6},
		"a threshold on a field":             {alone(secondChance), "again=most if x≤3", 0.75 / 6},
		"bold stakes":                        {gambler(8, 1), "stake=most", 5.0/27 - 7.0/255},
		"two answers that are good together": {alone(twoKeys), "left=most, right=most", 0.4},
		"blue keeps to its tactics":          {alone(bothSides), "press=most", 2.0 / 8},
	} {
		found := searchRed(c.start)
		if got := summed(found.Findings); got != c.want || len(found.Findings) != 1 {
			t.Errorf("%s: found %q, want %q", title, got, c.want)
			continue
		}
		wantNear(t, title, found.Findings[0].Gain, c.gain)
	}
}

func TestSearchLeavesWellAlone(t *testing.T) {
	skipIfShort(t)
	for title, start := range map[string]Start{
		"the usual play is the best": gambler(8, 2),
		"the question is pinned":     pinned(alone(guessFirst), "guess", 1),
		"there is no question":       ruin(3),
		"no answer matters":          alone(func(b board) error { return b.redWinsIf(b.ask(unitA, "idle", 0, 1, 2)*0+b.roll(2) == 1) }),
	} {
		if found := searchRed(start); found.Findings != nil || found.Others != nil {
			t.Errorf("%s: found %+v", title, found)
		}
	}
}

func TestSearchTellsOfAGoodAnswerThatABetterOneLeavesNoRoomFor(t *testing.T) {
	found := searchRed(alone(func(b board) error {
		if b.ask(unitA, "ambush", 0, 1) == 1 {
			return b.redWinsIf(b.roll(10) <= 9)
		}
		sharpness := 2 * b.ask(unitA, "sharpen", 0, 1)
		return b.redWinsIf(b.roll(10) <= 3+sharpness)
	}))
	if summed(found.Findings) != "ambush=most" || summed(found.Others) != "sharpen=most" {
		t.Fatalf("found %q, and besides %q", summed(found.Findings), summed(found.Others))
	}
	wantNear(t, "ambush", found.Findings[0].Gain, 0.6)
	wantNear(t, "sharpen", found.Others[0].Gain, 0.2)
}

func TestSearchDependsOnNeitherWorkersNorAWarmCache(t *testing.T) {
	shared := new(SharedCache)
	config := SearchConfig{Side: "red", Seed: 7, Effort: toyEffort, Workers: 1}
	want := searchOne(alone(patience(1, 0)), config)
	if want.Findings == nil {
		t.Fatal("nothing was found")
	}
	for _, config.Workers = range []int{3, 3, 2} {
		config.Shared = shared
		if got := searchOne(alone(patience(1, 0)), config); !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers found %+v, and one %+v", config.Workers, got, want)
		}
	}
}

func TestSearchPassesOverAnAnswerThatStallsTheRound(t *testing.T) {
	found := searchRed(alone(func(b board) error {
		if b.ask(unitA, "dither", 0, 1) == 1 {
			return b.Queue(fight.Step{Name: "again"})
		}
		return b.redWinsIf(b.roll(2) == 1)
	}))
	if found.Findings != nil {
		t.Errorf("found %+v", found)
	}
}

func TestSearchNamesTheAnswerThatMeetsAFault(t *testing.T) {
	_, err := Search([]Start{alone(guessFirst), alone(func(b board) error {
		if b.ask(unitA, "lever", 0, 1) == 1 {
			return errBroken
		}
		return b.redWinsIf(b.roll(2) == 1)
	})}, SearchConfig{Side: "red", Effort: toyEffort})
	fault, ok := errors.AsType[*SearchError](err)
	want := []policy.Rule{{Unit: unitA, Question: "lever", Answer: policy.Most}}
	if !ok || fault.Fight != 1 || !errors.Is(err, errBroken) || !reflect.DeepEqual(fault.Tried, want) {
		t.Errorf("got %#v", err)
	}
}

func TestAStoppedSearchGivesWhatItHas(t *testing.T) {
	for stopsAt, want := range map[float64]string{0: "", 0.3: "guess=most"} {
		done := 0.0
		found := searchOne(alone(guessFirst), SearchConfig{
			Side: "red", Effort: toyEffort, Stop: func() bool { return done >= stopsAt },
			Progress: func(s Searching) { done = s.Done },
		})
		if !found.Interrupted || summed(found.Findings) != want {
			t.Errorf("stopped at %v: got %+v, want %q", stopsAt, found, want)
		}
	}
}

// combination is won 9 times in 10 with all three dials turned, and otherwise 3 times, and a reward more for each dial that is turned.
func combination(reward int) Start {
	return alone(func(b board) error {
		turned := b.ask(unitA, "first", 0, 1) + b.ask(unitA, "second", 0, 1) + b.ask(unitA, "third", 0, 1)
		if turned == 3 {
			return b.redWinsIf(b.roll(10) <= 9)
		}
		return b.redWinsIf(b.roll(10) <= 3+reward*turned)
	})
}

func TestAFightTakesUpWhatTheSearchOfAnotherHasFound(t *testing.T) {
	skipIfShort(t)
	if alone := searchRed(combination(-1)); alone.Findings != nil {
		t.Fatalf("the combination is too easy to find: %+v", alone)
	}
	config := SearchConfig{Side: "red", Seed: 1, Effort: toyEffort}
	found := must(Search([]Start{combination(-1), combination(1), alone(guessFirst)}, config))
	for i, want := range []string{"first=most, second=most, third=most", "first=most, second=most, third=most", "guess=most"} {
		if got := summed(found[i].Findings); got != want {
			t.Errorf("fight %d: found %q, want %q", i, got, want)
		}
	}
}

func TestEqualFightsFindWhatOneWould(t *testing.T) {
	skipIfShort(t)
	start := alone(patience(1, 0))
	want := searchRed(start)
	if got := must(Search([]Start{start, start}, SearchConfig{Side: "red", Seed: 1, Effort: toyEffort})); !reflect.DeepEqual(got, []Found{want, want}) {
		t.Errorf("two found %+v, and one %+v", got, want)
	}
}

// Under Lua, the roster of a fight that has been played leads to its whole cache.
func TestASearchLetsGoOfTheFightsThatItHasPlayed(t *testing.T) {
	var played weak.Pointer[fight.Roster]
	first := alone(func(b board) error {
		played = weak.Make(b.Roster())
		return guessFirst(b)
	})
	isChecked := false
	must(Search([]Start{first, alone(guessFirst)}, SearchConfig{Side: "red", Effort: toyEffort, Workers: 1, Progress: func(s Searching) {
		if s.Fight == 1 && !isChecked {
			isChecked = true
			if runtime.GC(); played.Value() != nil {
				t.Error("the first fight is still held while the second is searched")
			}
		}
	}}))
	if !isChecked {
		t.Error("the second fight was never searched")
	}
}
