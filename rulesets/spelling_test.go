package rulesets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// typist writes an encounter again in spellings chosen at random.
type typist struct {
	*rand.Rand
	words map[string]fight.Text
}

func (y typist) oneOf(choices ...string) string { return choices[y.IntN(len(choices))] }

func (y typist) sign(sign string) string {
	return y.oneOf("", " ", "　") + y.oneOf(sign, width.Widen.String(sign)) + y.oneOf("", " ", "　")
}

func (y typist) quote(text string) string {
	return fmt.Sprintf(y.oneOf(`"%s"`, "“%s”", "”%s”", "「%s」", "'%s'", "’%s’"), text)
}

func (y typist) word(word string) string {
	spellings := []string{word, strings.ToUpper(word), width.Widen.String(word)}
	if ja := y.words["sheet."+word]["ja"]; ja != "" {
		spellings = append(spellings, ja)
	} else if ja := y.words[word]["ja"]; ja != "" && word != "side" {
		// A game's word for "side" is not that of the engine's key.
		spellings = append(spellings, ja)
	}
	return y.oneOf(spellings...)
}

func (y typist) entries(table map[string]any) (entries []string) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		entries = append(entries, y.oneOf(y.word(key), y.quote(y.word(key)))+y.sign("=")+y.value(key, table[key]))
	}
	return entries
}

func (y typist) value(key string, value any) string {
	switch v := value.(type) {
	case map[string]any:
		return y.sign("{") + strings.Join(y.entries(v), y.sign(",")) + y.sign("}")
	case []any:
		var elements []string
		for _, element := range v {
			elements = append(elements, y.value(key, element))
		}
		return y.sign("[") + strings.Join(elements, y.sign(",")) + y.sign("]")
	case string:
		switch key {
		case "name", "side":
			return y.quote(v)
		case "damage", "reach", "thrust", "swing":
			return y.quote(y.oneOf(v, width.Widen.String(v)))
		case "kind", "attribute", "posture":
			return y.quote(y.word(v))
		}
		return y.quote(y.oneOf(v, strings.ToUpper(v), width.Widen.String(v)))
	}
	text := y.oneOf(fmt.Sprint(value), width.Widen.String(fmt.Sprint(value)))
	return y.oneOf(text, y.quote(text))
}

func (y typist) encounter(e *ruleset.Encounter) string {
	lines := y.entries(map[string]any{"ruleset": e.Ruleset.ID, "max_rounds": e.MaxRounds, "options": (&ruleset.Node{Value: e.Options}).Plain()})
	for _, sheet := range e.Sheets {
		unit := (&ruleset.Node{Value: sheet.Values}).Plain().(map[string]any)
		unit["name"], unit["side"] = sheet.Name, sheet.Side
		lines = append(append(lines, y.oneOf("[[unit]]", "［［Unit］］", "[[ユニット]]")+y.sign("#")+"表"), y.entries(unit)...)
	}
	to := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, japanese.ShiftJIS, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}[y.IntN(4)]
	text, _ := to.NewEncoder().String(strings.Join(lines, y.oneOf("\n", "\r\n")))
	return text
}

func readTyped(t *testing.T, dir, text string) (*ruleset.Encounter, error) {
	if err := os.WriteFile(filepath.Join(dir, "e.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ruleset.NewLibrary(FS).ReadEncounter("e.toml", ruleset.OnDisk(dir), ruleset.Overrides{})
}

// firstRound returns the sheets as the rules read them, and the inputs of one seeded round.
func firstRound(t *testing.T, rules *luabind.Rules, e *ruleset.Encounter) (facts []any) {
	t.Helper()
	f, err := rules.Start(e, nil)
	if err == nil {
		err = f.Play(fight.Auto{Roller: dice.NewGenerator(1)}, f.AfterRound())
	}
	if err != nil {
		t.Fatal(err)
	}
	e, _ = rules.Respelled(e)
	for _, sheet := range e.Sheets {
		facts = append(facts, fmt.Sprint(sheet.Name, sheet.Side, (&ruleset.Node{Value: sheet.Values}).Plain()))
	}
	for _, ref := range f.Roster().Refs() {
		facts = append(facts, f.Roster().Path(ref), f.Get(ref))
	}
	return facts
}

func TestAMangledEncounterGivesTheSameFight(t *testing.T) {
	shipped, dir := ruleset.NewLibrary(FS), t.TempDir()
	for _, name := range shipped.Encounters() {
		clean, err := shipped.ReadEncounter(name, ruleset.OnDisk("."), ruleset.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		rules, err := luabind.Load(clean.Ruleset, clean.Houses, clean.Options)
		if err != nil {
			t.Fatal(err)
		}
		want := firstRound(t, rules, clean)
		for seed := range uint64(12) {
			text := typist{rand.New(rand.NewPCG(seed, 0)), rules.Catalog().Words}.encounter(clean)
			mangled, err := readTyped(t, dir, text)
			if err != nil {
				t.Fatalf("%s, seed %d: %v", name, seed, err)
			}
			if got := firstRound(t, rules, mangled); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s, seed %d:\ngot  %v\nwant %v", name, seed, got, want)
			}
		}
	}
}

// Any text ends in a fight, or in an error with a line.
func FuzzEncounterWithRules(f *testing.F) {
	names, _ := fs.Glob(FS, "*/encounters/duel.toml")
	for _, name := range names {
		text, _ := fs.ReadFile(FS, name)
		f.Add(string(text))
		f.Add(string(text) + "\n［unit．回答］\nTarget＝「ａｓｔｅｒ」")
	}
	dir, loaded := f.TempDir(), map[string]*luabind.Rules{}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := readTyped(t, dir, text)
		if err == nil {
			rules, plain := loaded[e.Ruleset.ID], len(e.Options)+len(e.Houses) == 0
			if rules == nil || !plain {
				if rules, err = luabind.Load(e.Ruleset, e.Houses, e.Options); err == nil && plain {
					loaded[e.Ruleset.ID] = rules
				}
			}
			if err == nil {
				_, err = rules.Start(e, nil)
			}
		}
		var placed *problem.Error
		if err != nil && (!errors.As(err, &placed) || placed.Line < 1 || strings.HasSuffix(placed.File, ".lua")) {
			t.Errorf("the error has no line of the encounter: %v", err)
		}
	})
}
