package lookup

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
	"sunaba/rulesets"
)

var rewrite = flag.Bool("record", false, "write the records of the built-in rulesets again")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(library ruleset.Library, name string) *ruleset.Ruleset {
	return must(library.Ruleset(name, ruleset.OnDisk(".")))
}

// surveyAfresh runs a ruleset's tests one file after another, so that the first few words of a shape are always the same.
func surveyAfresh(t *testing.T, library ruleset.Library, set *ruleset.Ruleset) map[string]*luabind.Shape {
	subjects := map[string]*luabind.Shape{}
	survey := &luabind.Survey{Subjects: func(rule string) bool {
		subjects[rule] = nil
		return true
	}}
	config := surveyConfig(survey, library)
	config.Reads = func(name string) {
		if !strings.HasPrefix(name, set.Dir.String()+"/") {
			t.Errorf("the tests of %s read %s, which its fingerprint leaves out", set.ID, name)
		}
	}
	for _, file := range testsOf(set) {
		scenario.Run(file, config)
	}
	for rule := range subjects {
		subjects[rule] = survey.Subject(rule)
	}
	return subjects
}

// recordedShape is a Shape that leaves out what is empty.
type recordedShape struct {
	Kinds, Words  []string                 `json:",omitzero"`
	Entries       map[string]recordedShape `json:",omitzero"`
	Before, After int                      `json:",omitzero"`
}

// recorded keeps of each count only whether the place was there always, sometimes or never. That is all that is
// shown, and it does not change whenever the engine calls a rule more often or less.
func recorded(shape *luabind.Shape, before, after int) recordedShape {
	share := func(count, holderCount, whole int) int {
		switch count {
		case 0:
			return 0
		case holderCount:
			return whole
		}
		return whole - 1
	}
	kept := recordedShape{Kinds: shape.Kinds, Words: shape.Words, Before: before, After: after}
	if shape.Entries != nil {
		kept.Entries = map[string]recordedShape{}
	}
	for key, entry := range shape.Entries {
		kept.Entries[key] = recorded(entry, share(entry.Before, shape.Before, before), share(entry.After, shape.After, after))
	}
	return kept
}

func recordOf(set *ruleset.Ruleset, subjects map[string]*luabind.Shape) string {
	// always leaves room for "sometimes" at both levels of entries.
	const always = 3
	lines := []string{fingerprint(set.Dir)}
	for _, rule := range slices.Sorted(maps.Keys(subjects)) {
		shape := recorded(subjects[rule], always, always*min(1, subjects[rule].After))
		lines = append(lines, fmt.Sprintf("%s\t%s", rule, must(json.Marshal(shape))))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestEachRecordIsAFreshSurvey(t *testing.T) {
	library := ruleset.NewLibrary(rulesets.FS)
	for _, id := range library.IDs() {
		set := open(library, id)
		fresh := surveyAfresh(t, library, set)
		if *rewrite {
			if err := os.WriteFile(recordName(set), []byte(recordOf(set, fresh)), 0o644); err != nil {
				t.Fatal(err)
			}
			continue
		}
		survey := &luabind.Survey{Subjects: EveryRule}
		if stored, _ := records.ReadFile(recordName(set)); string(stored) != recordOf(set, fresh) || !addRecord(survey, set) {
			t.Fatalf("%s is out of date; run go generate ./cmd/...", recordName(set))
		}
		for rule, want := range fresh {
			if !reflect.DeepEqual(SubjectOf(luabind.Detail{}, survey.Subject(rule)), SubjectOf(luabind.Detail{}, want)) {
				t.Errorf("the record of %s describes %s otherwise than its tests do", id, rule)
			}
		}
	}
}

func builtInFiles() fstest.MapFS {
	files := fstest.MapFS{}
	_ = fs.WalkDir(rulesets.FS, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: must(fs.ReadFile(rulesets.FS, name))}
		}
		return nil
	})
	return files
}

func TestARecordServesOnlyTheFilesThatItWasMadeFrom(t *testing.T) {
	if !addRecord(&luabind.Survey{}, open(ruleset.NewLibrary(builtInFiles()), "cadaver")) {
		t.Error("the record was not used for the same files")
	}
	for _, name := range []string{"attack.lua", "sample/arts.lua", "tests/support.lua", "tests/sheets/plain.toml", "tests/new_test.lua"} {
		files := builtInFiles()
		path := "cadaver/" + name
		text, _ := files.ReadFile(path)
		files[path] = &fstest.MapFile{Data: append(text, '\n')}
		if addRecord(&luabind.Survey{}, open(ruleset.NewLibrary(files), "cadaver")) {
			t.Errorf("the record was used after a change to %s", name)
		}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS("rulesets", rulesets.FS); err != nil {
		t.Fatal(err)
	}
	if addRecord(&luabind.Survey{}, open(ruleset.NewLibrary(rulesets.FS), "rulesets/cadaver")) {
		t.Error("the record was used for a copy on disk")
	}
}
