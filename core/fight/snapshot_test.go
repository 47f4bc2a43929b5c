package fight_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
)

func throughJSON(t *testing.T, f *fight.Fight) (saved fight.Snapshot) {
	t.Helper()
	text, err := json.Marshal(f.Snapshot())
	must(t, err)
	must(t, json.Unmarshal(text, &saved))
	return saved
}

func TestASnapshotGoesByNameAndKeepsThePausedStepsDice(t *testing.T) {
	f := duel(toy.Game{})
	pause(t, &f, asking{forced(4), "bet"})
	must(t, f.Set(toy.Life(a), 2))
	swapped := toy.Game{}.New(fight.Config{}, toy.Unit("B", "blue", 3, 1), toy.Unit("A", "red", 3, 2))
	restored, err := fight.Restore(swapped, throughJSON(t, &f))
	must(t, err)
	equal(t, "the changes", len(restored.Changes)+len(restored.Dropped), 0)
	g := restored.Fight
	pause(t, &g, asking{forced(), "bet"})
	equal(t, "the chooser", g.Pending().Question.Chooser, b)
	must(t, g.Answer(1))
	must(t, g.Step(forced()))
	equal(t, "the lives of B and A", []fight.Value{g.Get(toy.Life(1)), g.Get(toy.Life(2))}, []fight.Value{3 - 1 - 1, 2})
	equal(t, "the round and the order", []any{g.Round(), g.Order()}, []any{1, []fight.UnitID{2, 1}})
}

func TestRestoreSaysWhatNoLongerFits(t *testing.T) {
	f := duel(toy.Game{})
	pause(t, &f, asking{forced(4), "bet"})
	saved := throughJSON(t, &f)
	saved.Units[0].Fields["luck"], saved.Units[1].Fields["luck"], saved.Units[1].Fields["never"] = 1, 2, "often"
	delete(saved.Units[0].Fields, "speed")
	saved.Agenda[0].Step = "prod"
	restored, err := fight.Restore(toy.Game{}.New(fight.Config{}, toy.Unit("A", "red", 2, 7), toy.Unit("B", "blue", 3, 1)), saved)
	must(t, err)
	equal(t, "the changes", fmt.Sprint(restored.Changes), "[A.life cannot be 3 any more, and is now 2 the field speed is new, and starts at its default "+
		"B.never cannot be often any more, and is now 0 the field luck no longer exists; its values are kept aside]")
	equal(t, "what is shelved", restored.Fight.Snapshot().Shelved, map[string]any{"A.luck": 1, "B.luck": 2})
	equal(t, "the dropped steps", restored.Dropped, []string{"prod"})
	equal(t, "A's speed", restored.Fight.Get(fight.Ref{Unit: a, Field: "speed"}), 7)
}

func TestRestoreRefusesWhatNoRulesCouldHaveMade(t *testing.T) {
	start := duel(toy.Game{})
	f := start
	pause(t, &f, asking{forced(4), "bet"})
	for want, damage := range map[string]func(*fight.Snapshot){
		"negative":         func(s *fight.Snapshot) { s.Round = -1 },
		"is no side":       func(s *fight.Snapshot) { s.Outcome = "green" },
		"another round":    func(s *fight.Snapshot) { s.Agenda = s.Agenda[:1] },
		`unknown unit "Z"`: func(s *fight.Snapshot) { s.Actor = "Z" },
		`unknown unit "Y"`: func(s *fight.Snapshot) { s.Units[0].Name = "Y" },
		"cannot show a 9":  func(s *fight.Snapshot) { s.Agenda[0].Received[0].Faces[0] = 9 },
	} {
		saved := throughJSON(t, &f)
		damage(&saved)
		_, err := fight.Restore(start, saved)
		fails(t, err, want)
	}
}

func TestAChangeCutsInOnAPausedStepWhichKeepsItsDice(t *testing.T) {
	f := game3()
	pause(t, &f, asking{forced(4), "bet"})
	must(t, f.Set(toy.Life(c), 0))
	must(t, f.Play(forced(), fight.Settled))
	equal(t, "what has happened", story(&f, "faint", "poke"), []string{"faint"})
	must(t, f.Step(forced()))
	equal(t, "B's life", f.Get(toy.Life(b)), 2)
}

func game3() fight.Fight {
	return toy.Game{}.New(fight.Config{}, toy.Unit("A", "red", 3, 3), toy.Unit("B", "blue", 3, 2), toy.Unit("C", "blue", 3, 1))
}

func TestAOneOffIsTakenOnceOrLapsesWithItsAction(t *testing.T) {
	var taken []int
	f := duel(toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		if step.Name == "poke" && step.Args.Get("actor") == a {
			taken = append(taken, tx.TakeOneOff(a))
		}
		return nil
	}})
	start := f
	must(t, f.Play(forced(), fight.Started))
	must(t, f.Modify(fight.OneOff{Unit: a, Amount: -1}))
	for _, command := range []fight.Command{
		{Actor: a, Args: []fight.Value{b}, Modifier: 3}, {Actor: a, Args: []fight.Value{b}}, {Actor: b, Args: []fight.Value{a}, Modifier: 5},
	} {
		command.Action = "poke"
		must(t, f.Act(command))
		must(t, f.Play(forced(1), fight.Settled))
	}
	equal(t, "what the rolls took", taken, []int{3 - 1, 0})
	equal(t, "B's modifier", f.View().OneOff(b), 0)
	equal(t, "the lapses", len(story(&f, fight.LapseEvent)), 1)
	fails(t, f.Modify(fight.OneOff{Unit: a, Amount: 1000}), "at most 999")
	replayed, err := fight.Replay(start, f.Journal())
	must(t, err)
	equal(t, "the replay", replayed.Events(0), f.Events(0))
}

// A's speed stands for the size of its pool.
func TestAChangeOfThePoolKeepsTheFacesAndBuysNoNewRoll(t *testing.T) {
	speed, seen := fight.Ref{Unit: a, Field: "speed"}, [][]int{}
	f := duel(toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		if step.Name != "poke" {
			return nil
		}
		result, err := tx.Roll(dice.Request{Label: "pool", Count: tx.Get(speed).(int), Sides: 6, Read: dice.Sum})
		seen = append(seen, append(slices.Clone(result.Faces), result.Score))
		return err
	}})
	source := asking{forced(6, 5, 1, 2), "bet"}
	pause(t, &f, source)
	for _, size := range []int{1, 3, 2, 3} {
		must(t, f.Set(speed, size))
		pause(t, &f, source)
	}
	equal(t, "the faces and their sums", seen, [][]int{{6, 5, 11}, {6, 6}, {6, 5, 2, 13}, {6, 5, 11}, {6, 5, 2, 13}})
}
