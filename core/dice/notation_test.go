package dice

import (
	"errors"
	"strings"
	"testing"

	"sunaba/core/problem"
)

func rollText(text string, roller Roller) (Report, error) {
	command, err := ParseCommand(text)
	if err != nil {
		return Report{}, err
	}
	return command.Roll(roller)
}

func TestCommands(t *testing.T) {
	for _, c := range []struct {
		text  string
		faces []int
		want  string
	}{
		{"3d6<=12", []int{4, 6, 1}, "(3D6<=12) ＞ 11[4,6,1] ＞ 11 ＞ 成功"},
		{"2d+1", []int{3, 4}, "(2D6+1) ＞ 7[3,4]+1 ＞ 8"},
		{"d20", []int{9}, "(1D20) ＞ 9"},
		{"２Ｄ６＋１", []int{3, 4}, "(2D6+1) ＞ 7[3,4]+1 ＞ 8"},
		{"2d6 + 3", []int{3, 4}, "(2D6+3) ＞ 7[3,4]+3 ＞ 10"},
		{"2d6ー1≧7", []int{3, 4}, "(2D6-1>=7) ＞ 7[3,4]-1 ＞ 6 ＞ 失敗"},
		{"1d10 < 5", []int{3}, "(1D10<5) ＞ 3 ＞ 成功"},
		{"1d6!=3", []int{3}, "(1D6<>3) ＞ 3 ＞ 失敗"},
		{"2d6*(-1)", []int{3, 4}, "(2D6*(-1)) ＞ 7[3,4]*(-1) ＞ -7"},
		{"(1+1)d(2*3)", []int{3, 4}, "(2D6) ＞ 7[3,4] ＞ 7"},
		{"1+2*3-7/2", nil, "(1+2*3-7/2) ＞ 4"},
		{"-7/2", nil, "(-7/2) ＞ -4"},
		{"7/-2", nil, "(7/-2) ＞ -4"},
		{"2d6　攻撃", []int{3, 4}, "(2D6) ＞ 7[3,4] ＞ 7\n攻撃"},
		{"2d6攻撃（２）", []int{3, 4}, "(2D6) ＞ 7[3,4] ＞ 7\n攻撃（２）"},
		{"2d6 - damage", []int{3, 4}, "(2D6) ＞ 7[3,4] ＞ 7\n- damage"},
		{"5B6>=5", []int{6, 4, 5, 1, 2}, "(5B6>=5) ＞ 6,4,5,1,2 ＞ 成功数2"},
		{"2b6+1b10", []int{6, 4, 9}, "(2B6+1B10) ＞ 6,4,9"},
	} {
		var forced Forced
		forced.Force("", c.faces...)
		report, err := rollText(c.text, &forced)
		if err = errors.Join(err, forced.Unused()); err != nil || report.Text("ja") != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.text, report.Text("ja"), err, c.want)
		}
	}
}

func TestBadCommands(t *testing.T) {
	for text, want := range map[string]string{
		"2d6x":        "2d6x\n       ^",
		"２ｄ６＋":        "２ｄ６＋\n            ^",
		"(2d6":        "add )",
		"1d6/0":       "divide by 0",
		"(5-10)d10":   "cannot roll -5 dice",
		"2d0":         "0 sides",
		"(1d6)d6":     "dice cannot stand here",
		"2d6>=1d6":    "dice cannot stand here",
		"5b6+1":       "only pools",
		"d66":         "D66",
		"":            "expected a number",
		"4d6kh3":      "cannot read this",
		"2d6.5":       "cannot read this",
		"3d6<=12<=13": "cannot read this",
	} {
		if _, err := rollText(text, NewGenerator(1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{
		"10001d6", "6000d6+6000d6", "1d1000001", "99999999999999999999", "9999999999*9999999999",
		strings.Repeat("(", 65) + "1" + strings.Repeat(")", 65), strings.Repeat("1+", 3000) + "1",
	} {
		if _, err := rollText(text, NewGenerator(1)); !errors.Is(err, problem.ErrLimit) {
			t.Errorf("%.30s: got %v, want a limit", text, err)
		}
	}
}

func TestSpan(t *testing.T) {
	for text, want := range map[string][3]float64{
		"2d6+1": {3, 13, 8}, "7": {7, 7, 7}, "7/2": {3, 3, 3}, "1d6-1d4": {-3, 5, 1}, "-2*1d4": {-8, -2, -5}, "1d6*10+1d6": {11, 66, 38.5},
	} {
		expr, err := ParseExpr(text)
		if err != nil {
			t.Fatal(err)
		}
		if low, high, mean := expr.Span(); [3]float64{low, high, mean} != want {
			t.Errorf("%s: got %v %v %v, want %v", text, low, high, mean, want)
		}
	}
}

// Whatever parses has a canonical form that rolls the same.
func FuzzParseExpr(f *testing.F) {
	for _, seed := range []string{"2d6+1", "--(3d4*2)/-3", "ｄ２０ － 1", "(1-3)d6", "1--1d6", "5b6>=5 攻撃"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = rollText(text, NewGenerator(1))
		expr, err := ParseExpr(text)
		if err != nil {
			return
		}
		total, err := expr.Roll("", NewGenerator(1))
		if err != nil {
			return
		}
		again, err := ParseExpr(expr.String())
		if errors.Is(err, problem.ErrLimit) {
			return
		} else if err != nil {
			t.Fatalf("%q reads as %q, which fails: %v", text, expr, err)
		}
		if second, _ := again.Roll("", NewGenerator(1)); second != total {
			t.Errorf("%q gives %d, but its canonical form %q gives %d", text, total, expr, second)
		}
	})
}
