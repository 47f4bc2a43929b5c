package dice

import (
	"strings"
	"testing"

	"sunaba/core/problem"
)

const weather = "天気\n１Ｄ６\n\n１〜５：晴れ\n6:雷雨\\n風: 強い\n"

// testNotation has two tables, a contest of two pools, and its own reading of 3D6<=N.
func testNotation(t testing.TB) Notation {
	var n Notation
	for _, text := range []string{weather, "Strange events\nD66S\n11-26:calm\n33-66:wild"} {
		table, err := ParseTable("t.txt", text)
		if err != nil {
			t.Fatal(err)
		}
		n.Tables = append(n.Tables, table)
	}
	label := func(label string) problem.Wording { return anyLanguage(label) }
	n.Forms = []Form{{"{a} vs {b}", func(numbers map[string]int, roller Roller) (Verdict, error) {
		lead := 0
		for _, side := range []string{"b", "a"} {
			result, err := roller.Roll(Request{Label: side, Count: numbers[side], Sides: 6, Read: Hits, HitOn: 5})
			if err != nil {
				return Verdict{}, err
			}
			lead = result.Score - lead
		}
		return Verdict{Total: lead, Text: anyLanguage("done")}, nil
	}, label}, {"3D6<={level}", func(numbers map[string]int, roller Roller) (Verdict, error) {
		result, err := roller.Roll(Request{Count: 3, Sides: 6, Read: Sum})
		return Verdict{Total: result.Score, Success: new(result.Score <= numbers["level"]), Text: anyLanguage("graded")}, err
	}, label}}
	return n
}

func TestFormsAndTables(t *testing.T) {
	testNotation(t).check(t, []rollCase{
		{"2 vs 1", "2 5 6", 2, "(2 vs 1) ＞ b 0[2] / a 2[5,6] ＞ done"},
		{"Ｓ１＋１ＶＳ１　突撃", "2 5 6", 2, "(2 vs 1) ＞ b 0[2] / a 2[5,6] ＞ done\n突撃"},
		{"0 vs 1", "5", -1, "(0 vs 1) ＞ b 1[5] / a 0[] ＞ done"},
		{"3d ≦ 10+2", "1 2 3", 6, "(3D6<=12) ＞ 6[1,2,3] ＞ 6 ＞ graded"},
		{"x1 3d6=<12", "1 2 3", 6, "#1\n(3D6<=12) ＞ 6[1,2,3] ＞ 6 ＞ graded"},
		{"3d6<12", "1 2 3", 6, "(3D6<12) ＞ 6[1,2,3] ＞ 6 ＞ 成功"},
		{"3d6+1<=12", "1 2 3", 7, "(3D6+1<=12) ＞ 6[1,2,3]+1 ＞ 7 ＞ 成功"},
		{"天気", "4", 4, "天気(4) ＞ 晴れ"},
		{"s天気 明日", "6", 6, "天気(6) ＞ 雷雨\n風: 強い\n明日"},
		{"strange_EVENTS", "6 2", 26, "Strange events(26) ＞ calm"},
	})
}

func TestAFaultInAFormIsItsOwn(t *testing.T) {
	for text, want := range map[string]string{
		"5 vs 4/0": "divide by 0", "5 vs 4d6": "write a number", "5 vs": "expected a number", "5 vs 4 >= 2": "at most one", "天气": `did you mean "天気"`,
		"天気 +1": "no arithmetic",
	} {
		if _, err := testNotation(t).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestPercentileRows(t *testing.T) {
	table, err := ParseTable("t.txt", "t\n1D100\n01‐50:low¥nvery\n51-99:high\n00:top")
	if err != nil {
		t.Fatal(err)
	}
	Notation{Tables: []*Table{table}}.check(t, []rollCase{{"t", "100", 100, "t(100) ＞ top"}, {"t", "1", 1, "t(1) ＞ low\nvery"}})
}

func TestTablesThatOtherToolsAccept(t *testing.T) {
	for text, roll := range map[string]rollCase{
		"1D2\n1:tea\n2:milk":                    {"drinks", "2", 2, "drinks(2) ＞ milk"},
		"/roll-table\nCups\n1D2\n1:tea\n2:milk": {"cups", "1", 1, "Cups(1) ＞ tea"},
		"\n／Roll-Table\n1D2\n1:tea\n2:milk":     {"drinks", "1", 1, "drinks(1) ＞ tea"},
		"Choice of cups\n1D2\n1:tea\n2:milk":    {"choice of cups", "2", 2, "Choice of cups(2) ＞ milk"},
		"Cups\n1D2\n1:\n2:milk":                 {"cups", "1", 1, "Cups(1) ＞ "},
		"D66\nD66\n11-66:tea":                   {"drinks.txt", "1 2", 12, "D66(12) ＞ tea"},
		"2024\n1D2\n1-2:tea":                    {"drinks.txt", "1", 1, "2024(1) ＞ tea"},
		"Cups\n1D66\n1-7:tea\n8-66:milk":        {"cups", "7", 7, "Cups(7) ＞ tea"},
		"Cups\n1D66\n11-36:tea\n41-66:milk":     {"cups", "4 1", 41, "Cups(41) ＞ milk"},
	} {
		table, err := ParseTable("tables/drinks.txt", text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		// No table takes the place of plain dice.
		Notation{Tables: []*Table{table}}.check(t, []rollCase{roll, {"d66", "1 2", 12, "(D66) ＞ 12"}})
	}
}

func TestClaims(t *testing.T) {
	n := testNotation(t)
	for want, texts := range map[bool][]string{
		true:  {"2d6x", "d6", "-1", "(2", "s2d6", "x3", "c1/", "choice[", "sdf", "天気", "strange events", "ｄ％"},
		false: {"show", "save", "drop", "dfence", "cancel", "reload", "天気予報", "?", ""},
	} {
		for _, text := range texts {
			if n.Claims(text) != want {
				t.Errorf("Claims(%q) is not %v", text, want)
			}
		}
	}
}

func TestFaultsInTables(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "t.txt:1: the table is incomplete",
		"t\n1d6":                       "t.txt:2: the table is incomplete",
		"1D6\n1-5:a":                   "t.txt:1: no row of the table covers 6",
		"/roll-table\nt\n1D66\n1-65:a": "t.txt:3: no row of the table covers 66",
		"t\n1:a":                       "t.txt:2: the line below a table's name gives its dice",
		"t\n1d6\n1-3:a\nb":             `t.txt:4: cannot read the row "b"`,
		"t\n1d6\n1-3:a\n5-6:b":         "t.txt:2: no row of the table covers 4",
		"t\n1d6\n1-4:a\n\n4-6:b":       "t.txt:5: two rows of the table cover 4",
		"t\n1d6\n6-1:a":                "t.txt:3: the row \"a\" runs backwards; write 1-6",
		"t\n2d6\n1-12:a":               "t.txt:3: the row \"a\" covers 1, which 2D6 cannot roll",
		"t\nD66\n11-66:a\n17:b":        "t.txt:4: the row \"b\" covers 17",
		"t\nD66\n11-16:a\n22-66:b":     "t.txt:2: no row of the table covers 21; add one, or write D66S",
		"t\n1d6!\n1-999:a":             "t.txt:2: these dice have too many totals",
		"t\n1d2*10\n10:a\n20:b\n15:c":  "t.txt:5: the row \"c\" covers 15",
	} {
		if _, err := ParseTable("t.txt", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
