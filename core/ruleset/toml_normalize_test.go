package ruleset

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"sunaba/core/problem"
)

func TestWhatAnInputMethodTypesReadsAsPlainTOML(t *testing.T) {
	for typed, clean := range map[string]string{
		"ｈｐ　＝　３０　＃　メモ":                             "hp = 30",
		"a＝ー３\nb＝−２\nc＝＋１．５\nd=５。５":                "a = -3\nb = -2\nc = 1.5\nd = 5.5",
		"a = [\n[true]\n]\nb = [\n[[inf]] # x\n]":  "a = [[true]]\nb = [[[inf]]]",
		"a = [\n［ＦＡＬＳＥ］\n,\n[d6]\n]":               `a = [[false], ["d6"]]`,
		"a = ＴＲＵＥ\nb = False":                      "a = true\nb = false",
		"白兵 = 5\n攻撃力．肉体 = 3":                       `"白兵" = 5` + "\n" + `"攻撃力" = { "肉体" = 3 }`,
		"「白兵」＝５\n”ダメージ” = 1":                       `"白兵" = 5` + "\n" + `"ダメージ" = 1`,
		"ﾀﾒｰ = 1\nmax rounds = 2":                  `"タメー" = 1` + "\n" + `"max rounds" = 2`,
		"a＝［１，２、３］":                                "a = [1, 2, 3]",
		"a＝｛ｂ＝１、ｃ＝［２］｝":                            "a = { b = 1, c = [2] }",
		"a = ２ｄ６＋１\nb = [1d, D6]":                  `a = "2d6+1"` + "\n" + `b = ["1d", "D6"]`,
		`a = [“b”, ”c”, "d”, ‘e\’]`:                `a = ["b", "c", "d", 'e\']`,
		`a = 「剣「改」 "二"」`:                           `a = '剣「改」 "二"'`,
		`a = 「"b"、「c」」`:                            `a = ["b", "c"]`,
		`a = "３　＝＃“x”［" # ”`:                       `a = '３　＝＃“x”［'`,
		"a = '''\n１＝”\n'''":                        `a = "１＝”\n"`,
		"\u200ba\u00a0=\uFEFF1":                    "a = 1",
		"［［Unit］］\nn=1\n「「ユニット」」\nn=2\n[UNIT.x]\n": "unit = [{ n = 1 }, { n = 2, x = {} }]",
	} {
		var decoded map[string]any
		if _, err := toml.Decode(clean, &decoded); err != nil {
			t.Fatal(err)
		}
		want, _ := toNode(decoded, nil, Node{})
		if got, fault := parseTOML(typed, Node{}, true); fault != nil {
			t.Errorf("%s: %v", typed, fault)
		} else if !reflect.DeepEqual(got.Plain(), want.Plain()) {
			t.Errorf("%s: got %v, want %v", typed, got.Plain(), want.Plain())
		}
	}
}

// Each text follows twoUnits, so it begins on line 8.
func TestAFaultHasItsLineCauseAndMendInBothLanguages(t *testing.T) {
	for text, want := range map[string]string{
		"ｈｐ：３０":                               "e.toml:8: this is not an entry; write key = value, or put # before a comment\n    8 | ｈｐ：３０",
		"kind = ボス":                           `e.toml:8: ボス is not a number, true or false; write a number by itself, and put text in "quotes"`,
		"hp = 1\n\nｈｐ = 2":                    "e.toml:10: this key is already given on line 8",
		"Side = \"x\"":                        `e.toml:8: "Side" and "side" (at rulesets/game/encounters/e.toml:7) are the same key`,
		"名前 = \"x\"":                          "e.toml:6) are the same key",
		"a = [1,\nhp = 3":                     "e.toml:8: the [ on this line is still open at line 9; add the missing ]",
		"a = { b = 1\n[[unit]]\n":             "e.toml:8: the { on this line is still open at line 9; add the missing }",
		"a = [1 2]":                           "e.toml:8: 1 2 is not a number",
		"a = [\"b\" \"c\"]":                   "e.toml:8: a comma or a closing bracket is missing",
		"hp = 3 lp = 4":                       "e.toml:8: the line has a second =",
		"hp = 1,000":                          "e.toml:8: something follows the value",
		"hp =\nlp = 1":                        "e.toml:8: a value is missing",
		"hp = 030":                            "e.toml:8: a number cannot begin with 0",
		"hp = 99999999999999999999":           "e.toml:8: the number is too large",
		"a = 「b\nc = 「d」":                     "e.toml:8: the text that begins with 「 does not end",
		"［［unit］\nhp = 1":                     "e.toml:8: the heading's brackets do not match",
		"[unit]":                              "e.toml:8: unit is given both as a list",
		`sheet = "rules\new.toml"`:            "write / instead of a backslash",
		`sheet = "x\tab/../a.toml"`:           "write / instead of a backslash",
		`sheet = "C:\Users\x"`:                "e.toml:8: a backslash",
		`sheet = "C:\x\y.toml"`:               "e.toml:8: a backslash",
		`sheet = "pc\sheet.toml"`:             "e.toml:8: a backslash",
		`sheet = "pc\騎士.toml"`:                "e.toml:8: a backslash",
		`sheet = "pc\"`:                       "e.toml:8: a backslash",
		`sheet = "pc￥a.toml"`:                 "write a half-width / between folders",
		`sheet = "whole.toml"`:                "whole.toml:2: a sheet file holds one unit's keys",
		"[[unit]]\nnmae = \"C\"":              `or mend "nmae" at rulesets/game/encounters/e.toml:9`,
		"# \xff\xff":                          "e.toml:8: the file is not text",
		"[[unit]]\nname=\"C\"\nside=\"Draw\"": `e.toml:10: "Draw" is an outcome`,
	} {
		_, err := read(twoUnits+text, map[string]string{"whole.toml": "\nunit = []"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v\nwant %s", text, err, want)
		} else if ja := problem.Message(err, "ja"); !strings.Contains(ja, "ください") || strings.Contains(ja, "%!") {
			t.Errorf("%s: in Japanese, got %s", text, ja)
		}
	}
}

func TestEngineKeysAndNamesTakeAnySpelling(t *testing.T) {
	e, err := read("RuleSet = \"ＧＡＭＥ\"\nハウスルール = [\"Grim \"]\n最大ラウンド数 = \"７\"\n"+
		"[[ユニット]]\n名前 = \"A\"\n陣営 = \"赤\"\n[[Unit]]\nシート = '敵 の　山\\鬼.toml'\nSIDE = \"青\"\n数 = \"2\"",
		map[string]string{"敵 の　山/鬼.toml": "Name = \"鬼\"\nside = \"赤\"\x1a"}, "鬼１．Side＝緑")
	if err != nil {
		t.Fatal(err)
	}
	got := []any{e.Ruleset.ID, e.Houses[0].Name(), e.MaxRounds, e.Sheets[1].Side, e.Sheets[2].Name, e.Sheets[2].Side, len(e.Sheets[2].Values)}
	if want := []any{"game", "grim.lua", 7, "緑", "鬼 2", "青", 0}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMarkedUTF8FileIsNeverTakenForShiftJIS(t *testing.T) {
	if text, err := Decode([]byte("\xef\xbb\xbfa\x88\x9f")); err == nil {
		t.Errorf("got %q", text)
	}
}

// Each text is as large as a file may be, and made of what could send a scan back over it.
func BenchmarkNormalize(b *testing.B) {
	for _, piece := range []string{`"”`, `'’`, "「", "　", "「a」", "[],", "a.", "\n[", `"”\`, "「　", "1,"} {
		b.Run(piece, func(b *testing.B) {
			text := strings.Repeat(piece, maxTOMLBytes/len(piece))
			for b.Loop() {
				_, _ = normalize(text)
				_, _ = normalize("a=[" + text)
			}
		})
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\n", "\xff\xfea\x00", "\xfe\xff\x30\x42", "\x95\x5c", "\xef\xbb\xbf\x1a"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		if text, err := Decode(raw); err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("got %q", text)
		}
	})
}

// Lines keep their numbers, and what is TOML already keeps its meaning.
func FuzzNormalize(f *testing.F) {
	for _, seed := range []string{twoUnits, "ａ＝｛「ｂ」＝［１、“c”］｝＃", `a = [{"b" = '''c''''}, """\"""", 0x1F, -1e+0_3, 1_0, inf]`, "[a . 'b']\nc = 1979-05-27 07:32:00Z\nd = 07:32"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := Decode([]byte(raw))
		if err != nil || outline(text).tooDeep > 0 {
			return
		}
		normal, fault := normalize(text)
		if fault == nil && strings.Count(normal, "\n") != strings.Count(text, "\n") {
			t.Fatalf("lines moved in %q", normal)
		}
		var before, after map[string]any
		// NaN equals nothing, and the heading of a unit is respelled.
		if _, err := toml.Decode(text, &before); err != nil || strings.Contains(text, "nan") || strings.ContainsAny(text, "U_") && strings.Contains(normal, "unit") {
			return
		}
		if _, err := toml.Decode(normal, &after); fault != nil || err != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%q became %q: %v, %v", text, normal, fault, err)
		}
	})
}
