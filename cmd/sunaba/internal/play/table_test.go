package play

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

var library = ruleset.NewLibrary(rulesets.FS)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTable(seed uint64) Table {
	var forced dice.Forced
	forced.Seed(seed)
	return New(&Config{Library: library, Asks: true, Interrupt: new(atomic.Bool), Tell: func(savefile.Line) {}}, forced, ruleset.Overrides{})
}

func started(t testing.TB, encounter string) Table {
	t.Helper()
	table := newTable(1)
	must(t, table.Load(encounter, false))
	must(t, table.Proceed())
	table.Commit("load")
	return table
}

// move makes one move that choice picks, as a GM might, and returns what it narrated.
func move(t *testing.T, table *Table, choice uint64) []savefile.Line {
	t.Helper()
	random := rand.New(rand.NewPCG(choice, 0))
	names := table.UnitNames()
	name := names[random.IntN(len(names))]
	switch q, n := table.Question(), random.IntN(30); {
	case n == 0:
		must(t, table.Add(Newcomer{Name: fmt.Sprint("増援", choice), Like: name}))
	case n == 1:
		must(t, table.Remove(name))
	case n == 2:
		must(t, table.Set(name+".hp", "1"))
	case n == 3:
		id, _ := table.Roster().FindUnit(name)
		must(t, table.Modify(fight.OneOff{Unit: id, Amount: 1}))
	case n < 6:
		table.SetRealDice(!table.RealDice())
	case n == 6:
		command, _ := table.Notation().Parse("3d6")
		_, err := table.Roll(command, func(dice.Request) ([]int, error) { return nil, nil })
		must(t, err)
	case q == nil:
		must(t, table.Supply(nil))
	case n < 14:
		must(t, table.Answer(q.Options()[random.IntN(len(q.Options()))]))
	default:
		must(t, table.Answer(q.Advice))
	}
	must(t, table.Proceed())
	defer table.Commit("move")
	return table.record.Lines
}

func reopened(t *testing.T, table *Table, path string) Table {
	t.Helper()
	text, err := savefile.Encode(table.Save(filepath.Dir(path)))
	must(t, err)
	must(t, os.WriteFile(path, text, 0o644))
	loaded, err := savefile.Read(path)
	must(t, err)
	opened := newTable(999)
	must(t, opened.Open(path, loaded.Save))
	must(t, opened.Proceed())
	if opened.record.Lines != nil {
		t.Errorf("opening an unchanged save told %v", opened.record.Lines)
	}
	opened.Commit("load")
	return opened
}

func TestSavingAndReloadingAtAnyPromptChangeNothing(t *testing.T) {
	moves := uint64(60)
	if testing.Short() {
		moves = 12
	}
	for i, encounter := range library.Encounters() {
		t.Run(encounter, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "save.json")
			plain, disturbed := started(t, encounter), started(t, encounter)
			for n := uint64(0); n < moves && plain.fight.Outcome() == ""; n++ {
				if n%2 == 0 {
					disturbed = reopened(t, &disturbed, path)
				} else {
					must(t, disturbed.Reload(false))
					must(t, disturbed.Proceed())
					disturbed.Commit("reload")
				}
				choice := 1000*uint64(i) + n
				want, got := move(t, &plain, choice), move(t, &disturbed, choice)
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("move %d narrates %v, want %v", n, got, want)
				}
				if wantState, gotState := plain.state(), disturbed.state(); !reflect.DeepEqual(gotState, wantState) {
					t.Fatalf("after move %d the state is %+v, want %+v", n, gotState.Fight, wantState.Fight)
				}
			}
		})
	}
}

func TestTypedRollsDoNotChangeTheFightsDice(t *testing.T) {
	plain, rolled := started(t, "cadaver/duel"), started(t, "cadaver/duel")
	command, _ := rolled.Notation().Parse("5d6")
	report, err := rolled.Roll(command, nil)
	must(t, err)
	for _, table := range []*Table{&plain, &rolled} {
		must(t, table.Delegate((*fight.Fight).Done))
		must(t, table.Proceed())
	}
	if plain.fight.Key() != rolled.fight.Key() || plain.fight.EventCount() != rolled.fight.EventCount() {
		t.Error("the fight went differently")
	}
	for _, entry := range plain.fight.NamedEntries(0) {
		if entry.Kind == "roll" && strings.Contains(report.Text("en"), strings.ReplaceAll(fmt.Sprint(entry.Faces), " ", ",")) {
			t.Errorf("%s foretold the fight's %v", report.Text("en"), entry.Faces)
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
		table := newTable(1)
		must(t, table.Open(path, loaded.Save))
		must(t, table.Proceed())
		for key, value := range want {
			if ref, err := table.Roster().FindRef(key); err != nil || table.fight.Get(ref) != value {
				t.Errorf("%s: %s is %v, want %v", name, key, table.fight.Get(ref), value)
			}
		}
		if got, want := table.fight.Snapshot().Waiting, loaded.State.Fight.Waiting; !reflect.DeepEqual(got, want) || len(table.notices) > 0 || loaded.Altered {
			t.Errorf("%s: it waits for %v, want %v; and it left out %v", name, got, want, table.notices)
		}
		if again := table.Save(filepath.Dir(path)); !reflect.DeepEqual(again.Log, loaded.Log) || *again.State.Dice != *loaded.State.Dice {
			t.Errorf("%s: the log or the dice have changed", name)
		}
		table.SetRealDice(false)
		must(t, table.Delegate((*fight.Fight).Done))
		if must(t, table.Proceed()); !table.fight.Done() {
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
	path, table := filepath.Join(t.TempDir(), "fuzzed.json"), newTable(1)
	must(t, os.WriteFile(path, text, 0o644))
	loaded, err := savefile.Read(path)
	if err != nil && !strings.HasPrefix(err.Error(), path+":") {
		t.Errorf("%v does not name the file", err)
	}
	if err == nil {
		err = table.Open(path, loaded.Save)
	}
	if f := table.Fight(); err == nil && f != nil && table.Delegate(f.AfterTurn()) == nil {
		table.SetRealDice(false)
		err = table.Proceed()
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
