package fight_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
	"sunaba/core/problem"
)

const a, b, c fight.UnitID = 1, 2, 3

func duel(game toy.Game) fight.Fight {
	return game.New(fight.Config{MaxRounds: 50}, toy.Unit("A", "red", 3, 2), toy.Unit("B", "blue", 3, 1))
}

func forced(faces ...int) fight.Source {
	roller := &dice.Forced{}
	roller.Force("", faces...)
	return fight.Auto{Roller: roller}
}

// asking rolls forced dice, and pauses at each question with this id.
type asking struct {
	fight.Source
	id string
}

func (s asking) Decide(q *fight.Question) (fight.Value, error) {
	if q.ID == s.id {
		return nil, fight.ErrPending
	}
	return q.Advise()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func fails(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func pause(t *testing.T, f *fight.Fight, source fight.Source) {
	t.Helper()
	if err := f.Play(source, nil); !errors.Is(err, fight.ErrPending) {
		t.Fatalf("got %v, want a pause", err)
	}
}

func story(f *fight.Fight, ids ...string) (told []string) {
	for _, event := range f.Events(0) {
		if slices.Contains(ids, event.ID) {
			told = append(told, strings.TrimSuffix(fmt.Sprint(event.ID, " ", f.Roster().Plain(event.Fields.Get("unit"))), " <nil>"))
		}
	}
	return told
}

func TestAFightRunsToItsEndAndCloses(t *testing.T) {
	f := duel(toy.Game{})
	must(t, f.Play(forced(3, 1, 4, 4, 3), nil))
	equal(t, "the result", []any{f.Outcome(), f.Round(), f.Get(toy.Life(a)), f.Done()}, []any{"red", 3, 2, true})
	equal(t, "the ending", story(&f, "faint", fight.WonEvent, "bow"), []string{"faint", fight.WonEvent, "bow"})
	fails(t, f.Step(forced()), "the fight is over")
}

func TestAssigningAFightClonesIt(t *testing.T) {
	f := duel(toy.Game{})
	must(t, f.Play(forced(4), f.AfterTurn()))
	key, events, journal := f.Key(), f.Events(0), f.Journal()
	one, other := f, f
	must(t, one.Play(forced(4, 4, 4, 4), nil))
	must(t, other.Play(forced(4, 1, 4, 1, 4), nil))
	equal(t, "the outcomes", []string{one.Outcome(), other.Outcome()}, []string{"red", "blue"})
	equal(t, "the original", []any{f.Key(), f.Events(0), f.Journal()}, []any{key, events, journal})
}

func TestTheKeyLeavesHistoryOut(t *testing.T) {
	f := duel(toy.Game{})
	must(t, f.Play(forced(1, 1), f.AfterRound()))
	second := f.Key()
	must(t, f.Play(forced(2, 2), f.AfterRound()))
	equal(t, "the key after a round of misses", f.Key(), second)
	must(t, f.Play(forced(4, 2), f.AfterRound()))
	if f.Key() == second {
		t.Error("a wound should change the key")
	}
}

func TestAFailedStepRollsBack(t *testing.T) {
	broken := errors.New("broken")
	f := duel(toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		if step.Name != "poke" {
			return nil
		}
		return errors.Join(tx.Set(toy.Life(b), 1), tx.Emit("noise", nil), tx.Queue(fight.Step{Name: "noise"}), broken)
	}})
	for {
		before := f
		if err := f.Step(forced()); err != nil {
			equal(t, "the error", errors.Is(err, broken), true)
			equal(t, "the fight", []any{f.Key(), f.Events(0)}, []any{before.Key(), before.Events(0)})
			return
		}
	}
}

func TestAPausedStepKeepsItsDice(t *testing.T) {
	f := duel(toy.Game{})
	pause(t, &f, asking{forced(4), "bet"})
	equal(t, "the question", f.Pending().Question.ID, "bet")
	equal(t, "the preview", f.Pending().Events[0].Rolls[0].Faces, []int{4})
	equal(t, "the log so far", story(&f, "poke"), []string(nil))
	fails(t, f.Answer(2), "choose from 0, 1")
	must(t, f.Answer("1"))
	must(t, f.Step(forced()))
	equal(t, "B's life", f.Get(toy.Life(b)), 1)
	fails(t, f.Answer(1), "no question")
}

type typedDice struct{ fight.Auto }

func (typedDice) Roll(dice.Request) (dice.Result, error) { return dice.Result{}, fight.ErrPending }

func TestFacesCanBeTypedIn(t *testing.T) {
	f := duel(toy.Game{})
	pause(t, &f, typedDice{})
	fails(t, f.Supply(5), "cannot show a 5")
	must(t, f.Supply(3))
	pause(t, &f, typedDice{})
	equal(t, "B's life", f.Get(toy.Life(b)), 2)
}

func TestFieldsResetOnTime(t *testing.T) {
	counters := func(f *fight.Fight) (values []fight.Value) {
		for _, field := range []string{"turn", "round", "fight"} {
			values = append(values, f.Get(fight.Ref{Unit: b, Field: field}))
		}
		return values
	}
	mark := func(f *fight.Fight) {
		for _, field := range []string{"turn", "round", "fight"} {
			must(t, f.Set(fight.Ref{Unit: b, Field: field}, 1))
		}
	}
	f := duel(toy.Game{})
	must(t, f.Play(forced(1, 1), f.AfterRound()))
	mark(&f)
	must(t, f.Play(forced(1), f.AfterTurn()))
	equal(t, "after another's turn", counters(&f), []fight.Value{1, 1, 1})
	pause(t, &f, asking{forced(), "target"})
	equal(t, "in its own turn", counters(&f), []fight.Value{0, 1, 1})
	mark(&f)
	must(t, f.Play(forced(1), f.AfterTurn()))
	equal(t, "in the next round", counters(&f), []fight.Value{1, 0, 1})
}

func TestASessionCarriesLastingFieldsByName(t *testing.T) {
	session := fight.Session{}
	values := func(life int) []fight.Value {
		f := toy.Game{}.New(fight.Config{Session: session}, toy.Unit("X", "blue", 3, 1), toy.Unit("A", "red", life, 1))
		return []fight.Value{f.Get(toy.Life(2)), f.Get(fight.Ref{Unit: 2, Field: "fight"}), f.Get(fight.Ref{Unit: 2, Field: "never"})}
	}
	f := duel(toy.Game{})
	for _, field := range []string{"life", "fight", "never"} {
		must(t, f.Set(fight.Ref{Unit: a, Field: field}, 2))
	}
	session.Record(&f)
	equal(t, "the next fight", values(3), []fight.Value{2, 0, 2})
	equal(t, "a sheet with less life", values(1), []fight.Value{1, 0, 2})
	session.Reset()
	equal(t, "the next session", values(3), []fight.Value{3, 0, 2})
}

func TestWritesAreChecked(t *testing.T) {
	f := duel(toy.Game{})
	for value, want := range map[fight.Value]string{
		-1: "A.life cannot be -1", 4: "from 0 to 3", 1 << 40: "from 0 to 3", 1.5: "whole number", true: "not true", "x": "whole number",
	} {
		fails(t, f.Set(toy.Life(a), value), want)
	}
	equal(t, "A's life", f.Get(toy.Life(a)), 3)
	fails(t, f.View().Set(toy.Life(a), 1), "may only look")
}

func TestActionsInAndOutOfTurn(t *testing.T) {
	poke := func(actor, target fight.UnitID) fight.Command {
		return fight.Command{Action: "poke", Actor: actor, Args: []fight.Value{target}}
	}
	f := duel(toy.Game{})
	must(t, f.Play(forced(), fight.Started))
	must(t, f.Act(poke(b, a)))
	must(t, f.Play(forced(4), fight.Settled))
	equal(t, "A's life, poked out of turn", f.Get(toy.Life(a)), 2)

	pause(t, &f, asking{forced(), "target"})
	before := f.Key()
	fails(t, f.Act(poke(b, a)), "it is A's move")
	fails(t, f.Act(poke(a, a)), "not yourself")
	fails(t, f.Act(fight.Command{Action: "pokr", Actor: a}), `did you mean "poke"`)
	equal(t, "the fight after refusals", f.Key(), before)
	must(t, f.Act(poke(a, b)))
	pause(t, &f, asking{forced(4), "target"})
	equal(t, "the mover once A has acted", f.Mover(), b)
}

func TestUnitsJoinAndLeave(t *testing.T) {
	f := duel(toy.Game{})
	must(t, f.Play(forced(), fight.Started))
	fails(t, f.Add(toy.Unit("ａ", "red", 1, 1)), "two units are named")
	must(t, f.Add(toy.Unit("C", "blue", 5, 9)))
	must(t, f.Remove(b))
	fails(t, f.Remove(b), "already left")
	must(t, f.Play(forced(4), f.AfterRound()))
	equal(t, "the moves of round 1", story(&f, "move"), []string{"move A"})
	equal(t, "C's life and the order", []any{f.Get(toy.Life(c)), f.Order()}, []any{4, []fight.UnitID{c, a}})
}

func TestReplayFollowsEveryKindOfInput(t *testing.T) {
	start := duel(toy.Game{})
	f := start
	must(t, f.Play(forced(), fight.Started))
	must(t, f.Add(toy.Unit("C", "blue", 2, 9)))
	must(t, f.Add(toy.Unit("D", "blue", 2, 9)))
	must(t, f.Act(fight.Command{Action: "poke", Actor: c, Args: []fight.Value{a}}))
	pause(t, &f, asking{forced(4), "bet"})
	must(t, f.Set(toy.Life(b), 0))
	pause(t, &f, asking{forced(), "bet"})
	must(t, f.Answer(1))
	must(t, f.Remove(4))
	must(t, f.Play(fight.Auto{Roller: dice.NewGenerator(1)}, nil))

	replayed, err := fight.Replay(start, f.Journal())
	must(t, err)
	equal(t, "the replay", []any{replayed.Key(), replayed.Events(0)}, []any{f.Key(), f.Events(0)})

	journal := f.Journal()
	journal.Entries = journal.Entries[:len(journal.Entries)-1]
	_, err = fight.Replay(start, journal)
	fails(t, err, "does not fit")
}

func TestPins(t *testing.T) {
	f := duel(toy.Game{})
	q := &fight.Question{Chooser: a, Type: fight.Type{Kind: fight.Integer}, Candidates: []fight.Value{1, 3}}
	for pin, want := range map[fight.Value]fight.Value{1: 1, 9: 3, 2: nil, 0: nil, "x": nil} {
		equal(t, fmt.Sprint("the pin ", pin), f.Roster().Pin(q, pin), want)
	}
}

func TestRoundsAndStepsAreLimited(t *testing.T) {
	f := toy.Game{}.New(fight.Config{MaxRounds: 2}, toy.Unit("A", "red", 3, 2), toy.Unit("B", "blue", 3, 1))
	must(t, f.Play(forced(1, 1, 1, 1), nil))
	equal(t, "the result", []any{f.Outcome(), f.Round(), story(&f, "bow")}, []any{fight.Unfinished, 2, []string(nil)})

	f = duel(toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		if step.Name == "judge" {
			return tx.Queue(step)
		}
		return nil
	}})
	if err := f.Play(forced(1), nil); !errors.Is(err, problem.ErrLimit) {
		t.Errorf("steps that queue each other gave %v", err)
	}
}
