package play_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/fight"
)

var must, do = play.Must, play.Do

// lines gives what the log keeps of events.
func lines(events []play.Event) (logged []play.Line) {
	for _, event := range events {
		if event, ok := event.(play.Logged); ok {
			logged = append(logged, event.Line())
		}
	}
	return logged
}

// move gives one move that choice picks, as a GM might.
func move(evening *play.Evening, choice uint64) play.Command {
	random := rand.New(rand.NewPCG(choice, 0))
	names := evening.UnitNames()
	name := names[random.IntN(len(names))]
	q, n := evening.Wait().Question, random.IntN(30)
	switch {
	case n == 0:
		return play.Add{Name: fmt.Sprint("増援", choice), Like: name}
	case n == 1:
		return play.Remove{Name: name}
	case n == 2:
		return play.Set{Key: name + ".hp", Value: "1"}
	case n == 3:
		id, _ := evening.Roster().FindUnit(name)
		return play.Modify{Unit: id, Amount: 1}
	case n < 6:
		return play.UseRealDice{On: !evening.RealDice()}
	case n == 6:
		return play.Roll{Text: "3d6", Faces: [][]int{nil}}
	case q == nil:
		return play.Supply{}
	case n < 14:
		return play.Answer{Value: q.Choices[random.IntN(len(q.Choices))].Value}
	}
	return play.Answer{Value: q.Advice}
}

func reopened(t *testing.T, evening *play.Evening, path string) *play.Evening {
	t.Helper()
	text, err := savefile.Encode(evening.Save(filepath.Dir(path)))
	must(t, err)
	must(t, os.WriteFile(path, text, 0o644))
	loaded, err := savefile.Read(path)
	must(t, err)
	opened := play.Seeded(999)
	if told := lines(do(t, opened, play.Open{Path: path, Saved: loaded.Saved})); told != nil {
		t.Errorf("opening an unchanged save told %v", told)
	}
	return opened
}

func readAlike(a, b play.Line) bool {
	return a.Level == b.Level && a.Secret == b.Secret && maps.Equal(a.Text, b.Text)
}

func TestSavingAndReloadingAtAnyPromptChangeNothing(t *testing.T) {
	moves := uint64(60)
	if testing.Short() {
		moves = 12
	}
	for i, encounter := range play.Library.Encounters() {
		t.Run(encounter, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "save.json")
			plain, disturbed := play.Started(t, encounter), play.Started(t, encounter)
			for n := uint64(0); n < moves && plain.Fight().Outcome() == ""; n++ {
				if n%2 == 0 {
					disturbed = reopened(t, disturbed, path)
				} else {
					do(t, disturbed, play.Reload{})
				}
				choice := 1000*uint64(i) + n
				want := lines(do(t, plain, move(plain, choice)))
				if got := lines(do(t, disturbed, move(disturbed, choice))); !slices.EqualFunc(got, want, readAlike) {
					t.Fatalf("move %d narrates %v, want %v", n, got, want)
				}
				if want, got := plain.Save(".").State, disturbed.Save(".").State; !reflect.DeepEqual(got, want) {
					t.Fatalf("after move %d the state is %+v, want %+v", n, got.Fight, want.Fight)
				}
			}
		})
	}
}

func TestTypedRollsDoNotChangeTheFightsDice(t *testing.T) {
	plain, rolled := play.Started(t, "cadaver/duel"), play.Started(t, "cadaver/duel")
	roll := do(t, rolled, play.Roll{Text: "5d6"})[0].(play.Rolled).Text("en")
	do(t, plain, play.Delegate{Until: play.EndOfFight})
	do(t, rolled, play.Delegate{Until: play.EndOfFight})
	if plain.Fight().Key() != rolled.Fight().Key() || plain.Fight().EventCount() != rolled.Fight().EventCount() {
		t.Error("the fight went differently")
	}
	for _, entry := range plain.Fight().NamedEntries(0) {
		if entry.Kind == "roll" && strings.Contains(roll, strings.ReplaceAll(fmt.Sprint(entry.Faces), " ", ",")) {
			t.Errorf("%s foretold the fight's %v", roll, entry.Faces)
		}
	}
}

// The saves of each released format stay here unchanged for good, and must open with nothing lost.
func TestReleasedSavesOpenWhole(t *testing.T) {
	for name, want := range map[string]map[string]fight.Value{
		"1/cadaver.json":  {"Aster.hp": 21, "Bram.chill": 1, "増援 2.hp": 9, "Bram.reflex_spent": 0},
		"1/hahen.json":    {"Bram.hp": 8, "Bram.posture": "kneeling", "Aster.position": 0},
		"1/autosave.json": {"Bram.hp": 8, "Aster.hp": 7},
		"2/autosave.json": {"Bram.hp": 8, "Aster.hp": 7},
	} {
		path := filepath.Join("testdata", "format", name)
		loaded, err := savefile.Read(path)
		must(t, err)
		evening := play.Seeded(1)
		events := do(t, evening, play.Open{Path: path, Saved: loaded.Saved})
		leftOut := slices.DeleteFunc(events, func(event play.Event) bool {
			notice, ok := event.(play.Notice)
			isNews := ok && regexp.MustCompile("^The rules have changed|^the field .* is new").MatchString(notice.Text.In("en"))
			return !ok || isNews
		})
		for key, value := range want {
			if ref, err := evening.Roster().FindRef(key); err != nil || evening.Fight().Get(ref) != value {
				t.Errorf("%s: %s is %v, want %v", name, key, evening.Fight().Get(ref), value)
			}
		}
		if got, want := evening.Fight().Snapshot().Waiting, loaded.State.Fight.Waiting; !reflect.DeepEqual(got, want) || len(leftOut) > 0 || loaded.Altered {
			t.Errorf("%s: it waits for %v, want %v; and it left out %v", name, got, want, leftOut)
		}
		if again := evening.Save(filepath.Dir(path)); !reflect.DeepEqual(again.Log[:len(loaded.Log)], loaded.Log) || *again.State.Dice != *loaded.State.Dice {
			t.Errorf("%s: the log or the dice have changed", name)
		}
		do(t, evening, play.UseRealDice{}, play.Delegate{Until: play.EndOfFight})
		if !evening.Fight().Done() {
			t.Errorf("%s does not play to its end", name)
		}
	}
}

// Whatever a save is turned into, it is refused with its name, or else plays on with no fault in Go.
func FuzzOpen(f *testing.F) {
	paths, _ := filepath.Glob("testdata/format/*/*.json")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(f, err)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) { openAndPlay(t, text) })
}

func openAndPlay(t *testing.T, text []byte) {
	path, evening := filepath.Join(t.TempDir(), "fuzzed.json"), play.Seeded(1)
	must(t, os.WriteFile(path, text, 0o644))
	loaded, err := savefile.Read(path)
	if err != nil && !strings.HasPrefix(err.Error(), path+":") {
		t.Errorf("%v does not name the file", err)
	}
	if err == nil {
		_, err = evening.Do(t.Context(), "", play.Open{Path: path, Saved: loaded.Saved})
	}
	if err == nil {
		_, err = evening.Do(t.Context(), "", play.UseRealDice{}, play.Delegate{Until: play.EndOfTurn})
	}
	if err != nil && strings.Contains(err.Error(), "internal error") {
		t.Errorf("%v in:\n%s", err, text)
	}
}

func TestSavesWithAValueChangedAreRefusedOrPlayOn(t *testing.T) {
	rounds := 150
	if testing.Short() {
		rounds = 10
	}
	values := []string{"null", "-1", "0", "99999999999", "1.5", `"x"`, `"Bram"`, "true", "[]", "{}", `{"unit":"Aster"}`, `[{"kind":"roll"}]`}
	random := rand.New(rand.NewPCG(1, 1))
	for _, name := range []string{"cadaver", "hahen"} {
		text, err := os.ReadFile("testdata/format/1/" + name + ".json")
		must(t, err)
		for range rounds {
			var document map[string]any
			must(t, json.Unmarshal(text, &document))
			replace(document[[]string{"setup", "state", "state"}[random.IntN(3)]], json.RawMessage(values[random.IntN(len(values))]), random)
			changed, err := json.Marshal(document)
			must(t, err)
			openAndPlay(t, changed)
		}
	}
}

// replace puts value at a random place inside a JSON list or object, and reports whether it could.
func replace(container any, value any, random *rand.Rand) bool {
	deeper := func(entry any) bool { return random.IntN(6) > 0 && replace(entry, value, random) }
	if list, ok := container.([]any); ok && len(list) > 0 {
		if at := random.IntN(len(list)); !deeper(list[at]) {
			list[at] = value
		}
		return true
	}
	object, _ := container.(map[string]any)
	if len(object) > 0 {
		if key := slices.Sorted(maps.Keys(object))[random.IntN(len(object))]; !deeper(object[key]) {
			object[key] = value
		}
	}
	return len(object) > 0
}
