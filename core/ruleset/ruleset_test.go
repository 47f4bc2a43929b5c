package ruleset

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"sunaba/core/problem"
)

const twoUnits = `ruleset = "game"
[[unit]]
name = "騎士"
side = "red"
[[unit]]
name = "B"
side = "blue"
`

// read opens game/encounters/e.toml in a library that also holds the given files beside it.
func read(text string, beside map[string]string, settings ...string) (*Encounter, error) {
	files := fstest.MapFS{
		"game/ruleset.toml":      {Data: []byte("id = \"game\"\nfiles = []")},
		"game/house/grim.lua":    {},
		"game/encounters/e.toml": {Data: []byte(text)},
	}
	for name, contents := range beside {
		files["game/encounters/"+name] = &fstest.MapFile{Data: []byte(contents)}
	}
	var overrides Overrides
	for _, text := range settings {
		setting, err := ParseSetting(text, problem.Place{File: "--set"})
		if err != nil {
			return nil, err
		}
		overrides.Settings = append(overrides.Settings, setting)
	}
	return NewLibrary(files).ReadEncounter("game/e", OnDisk("."), overrides)
}

func plain(node *Node) any {
	switch v := node.Value.(type) {
	case Table:
		table := map[string]any{}
		for key, entry := range v {
			table[key] = plain(entry)
		}
		return table
	case []*Node:
		var list []any
		for _, element := range v {
			list = append(list, plain(element))
		}
		return list
	}
	return node.Value
}

func TestEveryValueKnowsItsLine(t *testing.T) {
	e, err := read(twoUnits+`note = """
[[unit]] # "not a header"
"""
'odd.key' = 'a \'
list = [ # ] is a comment here
  "x,]",
  { deep = { er = 1 } },
]
dotted . key = 2
[unit.answers]
"\u3042" = true
[[unit.gear]]
n = 1
[[unit.gear]]
n = 2
`, nil)
	if err != nil {
		t.Fatal(err)
	}
	values := e.Sheets[1].Values
	inTable := func(node *Node, key string) *Node { return node.Value.(Table)[key] }
	inList := func(node *Node, i int) *Node { return node.Value.([]*Node)[i] }
	got := []int{
		e.Sheets[1].Line, values["note"].Line, values["odd.key"].Line, inList(values["list"], 0).Line,
		inTable(inTable(inList(values["list"], 1), "deep"), "er").Line, inTable(values["dotted"], "key").Line,
		inTable(values["answers"], "あ").Line, inTable(inList(values["gear"], 1), "n").Line,
	}
	if want := []int{5, 8, 11, 13, 14, 16, 18, 22}; !reflect.DeepEqual(got, want) {
		t.Errorf("got the lines %v, want %v", got, want)
	}
}

func TestEncodings(t *testing.T) {
	windows := strings.ReplaceAll(twoUnits, "\n", "\r\n")
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(windows)
	littleEndian, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{
		"BOM": "\uFEFF" + twoUnits, "CRLF": windows, "Shift_JIS": shiftJIS, "UTF-16LE": littleEndian, "UTF-16BE": bigEndian,
	} {
		if e, err := read(text, nil); err != nil || e.Sheets[0].Name != "騎士" || e.Sheets[1].Line != 5 {
			t.Errorf("%s: got %+v, %v", name, e, err)
		}
	}
}

func TestSheetFilesCopiesAndSettings(t *testing.T) {
	e, err := read("house = [\"grim\"]\n"+twoUnits+"sheet = \"orc.toml\"\ncount = 2\nhp = 9\nattack = { fire = 2 }\n",
		map[string]string{"orc.toml": "name = \"Orc\"\nhp = 5\nlp = 1\nattack = { body = 1 }\ngear = [{ n = 1 }]"},
		"b2.attack.body=7", "B 2.gear.1.n=2d6", "B 2.side=green", "mode=table", "max_rounds=3")
	if err != nil {
		t.Fatal(err)
	}
	sheet := func(body int, gear any) map[string]any {
		return map[string]any{"hp": 9, "lp": 1, "attack": map[string]any{"body": body, "fire": 2}, "gear": []any{map[string]any{"n": gear}}}
	}
	got := []any{
		e.Sheets[1].Name, plain(&Node{Value: e.Sheets[1].Values}), e.Sheets[2].Name, e.Sheets[2].Side, plain(&Node{Value: e.Sheets[2].Values}),
		e.Sheets[1].Values["lp"].String(), e.Options["mode"].Value, e.MaxRounds, e.Houses[0].Name(),
	}
	want := []any{"B 1", sheet(1, 1), "B 2", "green", sheet(7, "2d6"), "rulesets/game/encounters/orc.toml:3", "table", 3, "grim.lua"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"max_round = 3\n" + twoUnits:                         `e.toml:1: unknown key "max_round" in the encounter; did you mean "max_rounds"?`,
		"max_rounds = 0\n" + twoUnits:                        "e.toml:1: max_rounds is 0; make it a whole number from 1",
		"options = 3\n" + twoUnits:                           "e.toml:1: options is 3; make it a table",
		"format = 2\nnovel = 1\n" + twoUnits:                 "e.toml:1: format 2 is newer",
		"\nhouse = [\"grin\"]\n" + twoUnits:                  `e.toml:2: unknown house rule "grin"; did you mean "grim"?`,
		"house = [\"rules\\new.lua\"]\n" + twoUnits:          "e.toml:1: the path",
		"\nruleset = \"gane\"":                               `e.toml:2: "gane" is neither a built-in ruleset nor a folder; did you mean "game"?`,
		"":                                                   "e.toml:1: the encounter names no ruleset",
		"ruleset = \"game\"":                                 "e.toml:1: the encounter has no units",
		"ruleset = \"game\"\n[unit]\nname = \"A\"":           "e.toml:2: unit is a table; make it a list, by heading each unit with [[unit]]",
		twoUnits + "[[unit]]\nname = \"C\"":                  "e.toml:8: this unit has no side",
		twoUnits + "[[unit]]\nname = 3\nside = \"red\"":      "e.toml:9: name is 3",
		twoUnits + "[[unit]]\nname = \"b\"\nside = \"red\"":  `e.toml:8: two units are named "b"`,
		twoUnits + "[[unit]]\nname = \"C\"\nside = \"Red\"":  `e.toml:8: the side "Red" is spelt "red"`,
		twoUnits + "[[unit]]\nname = \"C\"\nside = \"draw\"": `e.toml:10: "draw" is an outcome`,
		strings.ReplaceAll(twoUnits, "blue", "red"):          `e.toml:5: every unit is on the side "red"`,
		twoUnits + "sheet = \"none.toml\"":                   "e.toml:8: there is no file",
		twoUnits + "hp = ３０点":                                `e.toml:8: ３０点 is not a number`,
		twoUnits + "hp = 1\nhp = 2":                          "e.toml:9: ",
		twoUnits + "born = 2001-01-01":                       "e.toml:8: a date or time",
		"\x00\x01\x02":                                       "e.toml:1: the file is not text",
	} {
		if _, err := read(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"brackets":     "a = " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000),
		"braces":       "a = " + strings.Repeat("{b=", 5000) + "1" + strings.Repeat("}", 5000),
		"dotted key":   strings.Repeat("a.", 10_000) + "a = 1",
		"dotted table": "[" + strings.Repeat("a.", 10_000) + "a]",
		"size":         strings.Repeat("#", maxTOMLBytes+1),
		"count":        twoUnits + "count = 1000000000",
		"units":        twoUnits + "count = 200",
	} {
		if _, err := read(text, nil); !errors.Is(err, problem.ErrLimit) {
			t.Errorf("%s: got %v, want a limit", name, err)
		}
	}
}

func TestSpecs(t *testing.T) {
	count := Spec{Kind: Integer, Min: new(0.0), Max: new(9.0)}
	indexed := count
	indexed.Index = []string{"body"}
	for _, c := range []struct {
		spec  Spec
		value any
		want  string
	}{
		{count, 10, "x is 10; make it a whole number from 0 to 9"},
		{count, 1.5, "x is 1.5"},
		{count, "1,0", `x is the text "1,0"`},
		{count, "１０", "x is 10; make it a whole number from 0 to 9"},
		{indexed, 3, "make it a table, such as { body = ... }"},
		{indexed, Table{"bdy": {Value: 1}}, `did you mean "body"`},
		{indexed, Table{"body": {Value: -1}}, "x.body is -1"},
		{Spec{Kind: Enum, Values: []string{"melee"}}, "mele", `did you mean "melee"`},
		{Spec{Kind: Dice}, "2d0", "0 sides"},
		{Spec{Kind: Dice}, "2d6 fire", "cannot read this"},
		{Spec{Kind: Text, List: true}, "one", "make it a list"},
	} {
		if _, err := c.spec.Check("x", &Node{Value: c.value}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %s", c.value, err, c.want)
		}
	}
}

// Any text ends in an encounter or in an error with a line.
func FuzzEncounter(f *testing.F) {
	for _, seed := range []string{twoUnits, `a = [{"b" = '''c'''}, """\"""`, "[[a.b]]\n[a.b.c]\nd.e = [", "= , ] }"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var placed *problem.Error
		if _, err := read(text, nil); err != nil && (!errors.As(err, &placed) || placed.Line < 1) {
			t.Errorf("the error has no line: %v", err)
		}
	})
}

func TestABrokenByteIsReportedOnItsOwnLine(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":             "名前は\rあ\r\n\xff",
		"UTF-8 with a mark": "\uFEFF名前は\nあ\n\xff",
		"Shift_JIS":         "\x82\xa0\n\x82\xa2\n\xff",
		"UTF-16":            "\xff\xfe\n\x00\n\x00\x00\xd8",
	} {
		if _, line := decode([]byte(raw)); line != 3 {
			t.Errorf("%s: the fault is on line %d, want 3", name, line)
		}
	}
}

func TestASettingKeepsTheSignsInAName(t *testing.T) {
	for written, want := range map[string]string{"ジャン＝ジャック.hp=3": "ジャン＝ジャック.hp", "娘。．hp＝3": "娘。.hp"} {
		if setting, err := ParseSetting(written, problem.Place{}); err != nil || setting.Key != want {
			t.Errorf("%s has the key %q (%v), want %q", written, setting.Key, err, want)
		}
	}
}
