package play_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

func TestAFightCanBePlayedFromItsViewAlone(t *testing.T) {
	for _, encounter := range []string{"cadaver/duel", "hahen/duel"} {
		evening := play.Seeded(3)
		events := do(t, evening, play.Load{Encounter: encounter})
		for {
			view, err := evening.View()
			must(t, err)
			if view.Over {
				break
			}
			isAdvice := func(choice play.Choice) bool { return choice.Value == view.Question.Advice }
			advice := view.Question.Choices[slices.IndexFunc(view.Question.Choices, isAdvice)]
			events = append(events, do(t, evening, play.Answer{Value: advice.Spelling})...)
		}
		// Taking every default is what tactics do.
		byTactics := play.Seeded(3)
		do(t, byTactics, play.Load{Encounter: encounter}, play.Hand{Name: "all", Auto: true})
		if evening.Fight().Key() != byTactics.Fight().Key() {
			t.Errorf("%s ended otherwise than when tactics play it", encounter)
		}
		if ended, ok := events[len(events)-1].(play.Ended); !ok || ended.Outcome != byTactics.Fight().Outcome() {
			t.Errorf("%s: the last event is %v, want the end with its outcome", encounter, events[len(events)-1])
		}
	}
}

func TestTheViewHoldsWhatTheSheetsAndTheGMSay(t *testing.T) {
	evening := play.Started(t, "hahen/duel")
	do(t, evening, play.Set{Key: "Bram.hp", Value: "9"}, play.Set{Key: "Bram.posture", Value: "kneeling"}, play.Modify{Unit: 2, Amount: -2})
	view, err := evening.View()
	must(t, err)
	bram := view.Units[slices.IndexFunc(view.Units, func(unit play.Unit) bool { return unit.Name == "Bram" })]
	if bram.Side != "blue" || bram.Bars[0] != (fight.Bar{Name: "hp", Value: 9, Max: 13}) || bram.Modifier != -2 || bram.Place == nil {
		t.Errorf("Bram is shown as %+v", bram)
	}
	if !slices.Contains(bram.Conditions, fight.Value("kneeling")) {
		t.Errorf("Bram's conditions are %v, want kneeling among them", bram.Conditions)
	}
}

func TestAFailedOrCancelledCommandChangesNothing(t *testing.T) {
	evening := play.Started(t, "cadaver/duel")
	before := evening.Save(".")
	if _, err := evening.Do(t.Context(), "", play.Set{Key: "Bram.hp", Value: "1"}, play.Remove{Name: "Nobody"}); err == nil {
		t.Error("a unit that is not there was removed")
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := evening.Do(cancelled, "", play.Delegate{Until: play.EndOfFight}); !errors.Is(err, problem.ErrInterrupted) {
		t.Errorf("a cancelled command gave %v", err)
	}
	if !reflect.DeepEqual(evening.Save("."), before) {
		t.Error("the evening has changed")
	}
}

func TestARollOfRealDiceAsksForEachOfItsRollsInTurn(t *testing.T) {
	evening := play.Seeded(1)
	do(t, evening, play.UseRealDice{On: true})
	var needs play.NeedsFaces
	if _, err := evening.Do(t.Context(), "", play.Roll{Text: "2d6+1d8", Faces: [][]int{{6, 5}}}); !errors.As(err, &needs) || needs.Sides != 8 {
		t.Fatalf("got %v, want a request for the d8", err)
	}
	rolled := do(t, evening, play.Roll{Text: "2d6+1d8", Faces: [][]int{{6, 5}, {8}}})[0].(play.Rolled)
	if got := rolled.Data("en")["total"]; got != 6+5+8 {
		t.Errorf("the total is %v, want 19", got)
	}
}
