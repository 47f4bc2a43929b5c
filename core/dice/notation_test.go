package dice

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"sunaba/core/problem"
)

func (n Notation) rollText(text string, roller Roller) (Report, error) {
	command, err := n.Parse(text)
	if err != nil {
		return Report{}, err
	}
	return command.Roll(roller)
}

func rollText(text string, roller Roller) (Report, error) { return Notation{}.rollText(text, roller) }

// rollFaces fails unless the roll takes exactly these faces.
func (n Notation) rollFaces(t *testing.T, text, faces string) Report {
	t.Helper()
	var forced Forced
	for _, word := range strings.Fields(faces) {
		face, _ := strconv.Atoi(word)
		forced.Force("", face)
	}
	report, err := n.rollText(text, &forced)
	if err = errors.Join(err, forced.Unused()); err != nil {
		t.Errorf("%s: %v", text, err)
	}
	return report
}

type rollCase struct {
	text, faces string
	total       int
	line        string
}

func (n Notation) check(t *testing.T, cases []rollCase) {
	t.Helper()
	for _, c := range cases {
		if report := n.rollFaces(t, c.text, c.faces); report.Text("ja") != c.line || report.Total != c.total {
			t.Errorf("%s: got %d and %q, want %d and %q", c.text, report.Total, report.Text("ja"), c.total, c.line)
		}
	}
}

func TestSums(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"3d6<=12", "4 6 1", 11, "(3D6<=12) ＞ 11[4,6,1] ＞ 11 ＞ 成功"},
		{"2d+1", "3 4", 8, "(2D6+1) ＞ 7[3,4]+1 ＞ 8"},
		{"d20", "9", 9, "(1D20) ＞ 9"},
		{"1D10001", "10001", 10001, "(1D10001) ＞ 10001"},
		{"0d6", "", 0, "(0D6) ＞ 0"},
		{"1d6!=3", "3", 3, "(1D6<>3) ＞ 3 ＞ 失敗"},
		{"1d6=<3", "3", 3, "(1D6<=3) ＞ 3 ＞ 成功"},
		{"1d6=>2*2", "3", 3, "(1D6>=4) ＞ 3 ＞ 失敗"},
		{"1d6==3", "3", 3, "(1D6=3) ＞ 3 ＞ 成功"},
		{"2d6>=?", "3 4", 7, "(2D6>=?) ＞ 7[3,4] ＞ 7"},
		{"(1+1)d(2*3)", "3 4", 7, "(2D6) ＞ 7[3,4] ＞ 7"},
		{"+1d8+-2--1d4", "5 3", 6, "(1D8-2+1D4) ＞ 5[5]-2+3[3] ＞ 6"},
		{"1+2*3-7/2", "", 4, "(1+2*3-7/2) ＞ 4"},
		{"1d8/3c", "7", 3, "(1D8/3U) ＞ 7[7]/3U ＞ 3"},
		{"9/1d4r", "2", 5, "(9/1D4R) ＞ 9/2[2]R ＞ 5"},
		{"4D6KH3", "6 1 5 4", 15, "(4D6KH3) ＞ 15[1,4,5,6] ＞ 15"},
		{"4d6k3", "6 1 5 4", 15, "(4D6KH3) ＞ 15[1,4,5,6] ＞ 15"},
		{"4dkl", "6 2 5 4", 2, "(4D6KL1) ＞ 2[2,4,5,6] ＞ 2"},
		{"4ddh(1+1)", "6 2 5 4", 6, "(4D6DH2) ＞ 6[2,4,5,6] ＞ 6"},
		{"2d8dl5", "6 2", 0, "(2D8DL5) ＞ 0[2,6] ＞ 0"},
		{"2d20max+1d4min", "7 15 2", 17, "(2D20KH1+1D4KL1) ＞ 15[7,15]+2[2] ＞ 17"},
		{"d66", "6 2", 62, "(D66) ＞ 62"},
		{"D66S", "6 1", 16, "(D66S) ＞ 16"},
		{"d66d", "2 5", 52, "(D66D) ＞ 52"},
		{"1d66", "2 5", 25, "(1D66) ＞ 25"},
		{"2d66a+1", "4 3 1 2", 47, "(2D66A+1) ＞ 46[34,12]+1 ＞ 47"},
		{"2d66dh", "4 3 1 2", 12, "(2D66DH1) ＞ 12[12,43] ＞ 12"},
		{"c7/2", "", 3, "c(7/2) ＞ 3"},
		{"C(2--3)*-2", "", -10, "c((2--3)*-2) ＞ -10"},
		{"c7/2u", "", 4, "c(7/2C) ＞ 4"},
	})
}

func TestDivisionRounds(t *testing.T) {
	for a := -12; a <= 12; a++ {
		for _, b := range []int{-4, -3, -2, -1, 1, 2, 3, 4} {
			for suffix, round := range map[string]func(float64) float64{"": math.Floor, "F": math.Floor, "C": math.Ceil, "U": math.Ceil, "R": math.Round} {
				text := strconv.Itoa(a) + "/" + strconv.Itoa(b) + suffix
				if got, want := (Notation{}).rollFaces(t, text, "").Total, int(round(float64(a)/float64(b))); got != want {
					t.Errorf("%s is %d, want %d", text, got, want)
				}
			}
		}
	}
}

func TestPools(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"5B6>=5", "6 4 5 1 2", 2, "(5B6>=5) ＞ 6,4,5,1,2 ＞ 成功数2"},
		{"2b6 + 1b10", "6 4 9", 19, "(2B6+1B10) ＞ 6,4,9"},
		{"1b66", "17", 17, "(1B66) ＞ 17"},
		{"2R6>=5", "5 2 6 1", 2, "(2R6[5]>=5) ＞ 5,2 + 6 + 1 ＞ 成功数2"},
		{"2r6[6]>=4", "6 4 3", 2, "(2R6[6]>=4) ＞ 6,4 + 3 ＞ 成功数2"},
		{"1r4+1r8>=4@=1", "1 1 4 7", 2, "(1R4+1R8[=1]>=4) ＞ 1 + 1 + 4 + 7 ＞ 成功数2"},
		{"1r6 [<2] >= 4", "1 5", 1, "(1R6[<2]>=4) ＞ 1 + 5 ＞ 成功数1"},
		{"1r6@6", "6 5", 0, "(1R6[>=6]) ＞ 6 + 5 ＞ 成功数0"},
		{"2U6[6]+1", "6 3 2", 12, "(2U6[6]+1) ＞ 9[6,3],2+1 ＞ 10/12(最大/合計)"},
		{"1u4+1u6-2*2>=3@4", "4 3 2", 1, "(1U4+1U6[4]-4>=3) ＞ 7[4,3],2-4 ＞ 成功数1"},
		{"3TY6", "5 3 3", 11, "(3TY6) ＞ 5,3,3 ＞ [3]×2, [5]×1"},
		{"2tz3", "3 3", 6, "(2TZ3) ＞ 3,3 ＞ [1]×0, [2]×0, [3]×2"},
	})
}

func TestAddedForms(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"5d6cs>=5*2+1", "6 4 5 1 2", 5, "(5D6CS>=5*2+1) ＞ 2[6,4,5,1,2]*2+1 ＞ 5"},
		{"3d6cs<3>=2", "1 2 3", 2, "(3D6CS<3>=2) ＞ 2[1,2,3] ＞ 2 ＞ 成功"},
		{"3d6!", "6 6 1 6 2 3", 24, "(3D6!6) ＞ 24[6,6,1,6,2,3] ＞ 24"},
		{"3d6!!", "6 6 1 6 2 3", 24, "(3D6!!6) ＞ 24[14[6,6,2],9[6,3],1] ＞ 24"},
		{"2d6!>=5", "5 1 4", 10, "(2D6!>=5) ＞ 10[5,1,4] ＞ 10"},
		{"2d6!3", "3 6 4", 13, "(2D6!3) ＞ 13[3,6,4] ＞ 13"},
		{"2d6! >= 9", "6 1 2", 9, "(2D6!6>=9) ＞ 9[6,1,2] ＞ 9 ＞ 成功"},
		{"3d6!=3", "1 1 1", 3, "(3D6<>3) ＞ 3[1,1,1] ＞ 3 ＞ 失敗"},
		{"2d6ro1", "1 5 1", 6, "(2D6RO1) ＞ 6[1→1,5] ＞ 6"},
		{"2d6rr<3", "1 5 2 4", 9, "(2D6RR<3) ＞ 9[1→2→4,5] ＞ 9"},
		{"4dF+1", "1 2 3 3", 2, "(4DF+1) ＞ 1[-1,0,1,1]+1 ＞ 2"},
		{"2dfro-1", "1 2 3", 1, "(2DFRO(-1)) ＞ 1[-1→1,0] ＞ 1"},
		{"d%<=40", "40", 40, "(1D100<=40) ＞ 40 ＞ 成功"},
		// Modifiers apply in the order written.
		{"2d6!kh1", "6 2 5", 6, "(2D6!6KH1) ＞ 6[2,5,6] ＞ 6"},
		{"2d6kh1!", "6 2 5", 11, "(2D6KH1!6) ＞ 11[2,5,6] ＞ 11"},
		{"2d6!!kh1", "6 2 5", 11, "(2D6!!6KH1) ＞ 11[2,11[6,5]] ＞ 11"},
		{"3d6kl2ro6", "6 6 1 2", 3, "(3D6KL2RO6) ＞ 3[1,6→2,6] ＞ 3"},
		{"3d6!cs>=5", "6 2 5 5", 3, "(3D6!6CS>=5) ＞ 3[6,2,5,5] ＞ 3"},
	})
}

func TestChoicesAndRepeats(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"choice2[A,B,C,D]", "4 1", 4, "(choice2[A,B,C,D]) ＞ D, A"},
		{"choice(x(1), y) pick, one", "1", 1, "(choice(x(1),y)) ＞ x(1)\npick, one"},
		{"choice2 north　south east", "3 2", 3, "(choice2 north south east) ＞ east south"},
		{"ｃｈｏｉｃｅ［１ｄ６，Ｂ］", "1", 1, "(choice[１ｄ６,Ｂ]) ＞ １ｄ６"},
		{"choice[あ、い,う]", "1", 1, "(choice[あ、い,う]) ＞ あ、い"},
		{"choice [a, b] [c]", "2", 2, "(choice[a,b]) ＞ b\n[c]"},
		{"choice (a) (b)", "2", 2, "(choice (a) (b)) ＞ (b)"},
		{"choice　（剣、槍）", "1", 1, "(choice(剣,槍)) ＞ 剣"},
		{"choice(1）剣,2）槍)", "2", 2, "(choice(1）剣,2）槍)) ＞ 2）槍"},
		{"choice[剣,[弓]", "2", 2, "(choice[剣,[弓]) ＞ [弓"},
		{"choice[剣,槍]【武器】", "2", 2, "(choice[剣,槍]) ＞ 槍\n【武器】"},
		{"choice[w-z]", "2", 2, "(choice[w,x,y,z]) ＞ x"},
		{"choice 9-11", "3", 3, "(choice 9 10 11) ＞ 11"},
		{"rep2 1d6>=4 aim", "5 3", 8, "#1\n(1D6>=4) ＞ 5 ＞ 成功\n\n#2\n(1D6>=4) ＞ 3 ＞ 失敗\naim"},
		{"×１　ｄ６", "5", 5, "#1\n(1D6) ＞ 5"},
	})
	for text, secret := range map[string]bool{"s2d6": true, "Sx2 1d6": true, "x2 s1d6": true, "ｓｃ１": true, "schoice[a,b]": true, "2d6 s": false} {
		if report, err := rollText(text, NewGenerator(1)); err != nil || report.Secret != secret {
			t.Errorf("%s: secret is %v, %v", text, report.Secret, err)
		}
	}
}

// These went wrong in other dice tools.
func TestInputAsPeopleTypeIt(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"２Ｄ６＋１", "3 4", 8, "(2D6+1) ＞ 7[3,4]+1 ＞ 8"},
		{"2d6　攻撃", "3 4", 7, "(2D6) ＞ 7[3,4] ＞ 7\n攻撃"},
		{"1d10 < 5", "3", 3, "(1D10<5) ＞ 3 ＞ 成功"},
		{"x2 1d20+4", "10 14", 32, "#1\n(1D20+4) ＞ 10[10]+4 ＞ 14\n\n#2\n(1D20+4) ＞ 14[14]+4 ＞ 18"},
		{"2d6*(-1)", "3 4", -7, "(2D6*(-1)) ＞ 7[3,4]*(-1) ＞ -7"},
		{"3U6[6]>=10", "2 4 6 4", 1, "(3U6[6]>=10) ＞ 2,4,10[6,4] ＞ 成功数1"},
		{"choice[剣、槍、弓]", "2", 2, "(choice[剣,槍,弓]) ＞ 槍"},
		{"2d6 + 3", "3 4", 10, "(2D6+3) ＞ 7[3,4]+3 ＞ 10"},
		{"2d6ー1≧7", "3 4", 6, "(2D6-1>=7) ＞ 7[3,4]-1 ＞ 6 ＞ 失敗"},
		{"１ｄ６×３÷２−１≦３", "3", 3, "(1D6*3/2-1<=3) ＞ 3[3]*3/2-1 ＞ 3 ＞ 成功"},
		{"2d6攻撃（２）", "3 4", 7, "(2D6) ＞ 7[3,4] ＞ 7\n攻撃（２）"},
		{"2d6 - damage", "3 4", 7, "(2D6) ＞ 7[3,4] ＞ 7\n- damage"},
		{"2d6 - (fire)", "3 4", 7, "(2D6) ＞ 7[3,4] ＞ 7\n- (fire)"},
		{"1r6>=6 [攻撃]", "3", 0, "(1R6[6]>=6) ＞ 3 ＞ 成功数0\n[攻撃]"},
		{"1d6 \x1b[2J", "3", 3, "(1D6) ＞ 3\n\uFFFD[2J"},
	})
}

// Each case has a | before the character that the caret must be under.
func TestFaultsHaveACaretAndAMend(t *testing.T) {
	for marked, mend := range map[string]string{
		"2d6|x2": "write * to multiply", "２ｄ６＋|": "expected a number", "(2d6|": "add )", "2d6|)": "closes nothing", "|": "expected a number",
		"1d6/|0": "divide by 0", "1d6/|(2-2)": "divide by 0", "|(5-10)d10": "cannot roll -5 dice", "2d|0": "0 sides",
		"|(1d6)d6": "write a number", "2d6>=|1d6": "write a number", "c|1d6": "write a number", "2d6|.5": "numbers are whole",
		"3d6<=12|<=13": "at most one", "2d6>?|a": "a space before a comment", "2d6|fire": "a space before a comment",
		"d1|!": "never end", "2d6|!>0": "never end", "2d6|rr<=6": "never end", "d66|!!>=11": "never end", "3d6|!>=10": "(3d6!)>=10",
		"4d6|r1": "ro to reroll once, as in 4d6ro1, or rr", "4d6ro|": "add a face", "4d6kh3|dl1": "only one", "4d6cs6|kh1": "put it last",
		"4d6|d1": "dl1", "4d6|kh(0-1)": "0 or more", "5b6+|1": "5d6cs>=5+1", "5b6+|2r6": "same kind", "5b|>=5": "5B6",
		"2r6|": "2R6>=5", "2r6|>=1": "never end", "1r1|=1": "never end", "2r6[6|": "add ]", "2r6[6]>=4|@5": "twice",
		"2u6|>=8": "2U6[6]", "2u6|[1]": "never end", "|3ty21": "at most 20", "|0tz6": "at least 1",
		"x|101 1d6": "1 to 100", "x|0 1d6": "1 to 100", "x2 |x2 1d6": "cannot hold another", "x2|": "a space and then a roll",
		"choice[剣、槍|": "add ]", "choice[|剣]": "two or more", "choice[|f-a]": "rising range", "choice[|1-101]": "at most 100",
		"choice|3[剣、槍]": "from 1 to 2", "choice|": "two or more", "5 |vs 4": "-r", "5|vs4": "-r", "2| d6": "no space inside",
		"5 |対 4": "-r", "2|で6": "no dice", "c(1|.5*2)": "numbers are whole", "(2d6|>=7)": "outside any brackets", "3ty6 |>= 4": "at most one",
		"3ty6 |+ 1": "no arithmetic", "2d6 >= 7 |>= 3": "at most one", "2r6>=4|[6]": "2R6[6]>=4", "|CC<=50": "single games", "x2 |choise[a]": `"choise[a]" is no roll`,
	} {
		before, after, _ := strings.Cut(marked, "|")
		columns := 0
		for _, r := range before {
			if columns++; r > 127 {
				columns++
			}
		}
		_, err := Notation{}.Parse(before + after)
		caret := "\n    " + before + after + "\n    " + strings.Repeat(" ", columns) + "^"
		if err == nil || !strings.Contains(err.Error(), mend) || !strings.HasSuffix(err.Error(), caret) || errors.Is(err, problem.ErrLimit) {
			t.Errorf("%q: got %v, want %q", marked, err, mend)
		} else if ja := problem.Message(err, "ja"); ja == err.Error() || !strings.HasSuffix(ja, caret) {
			t.Errorf("%q: in Japanese it is %s", marked, ja)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		"10001d6", "6000d6+6000d6", "x100 101d6", "1d1000001", "99999999999999999999", "9999999999*9999999999", "1d1000000!<1000000",
		"1u6[6]+9223372036854775807", "x2 9223372036854775807", strings.Repeat("(", 65) + "1" + strings.Repeat(")", 65), strings.Repeat("1+", 3000) + "1",
	} {
		if _, err := rollText(text, NewGenerator(1)); !errors.Is(err, problem.ErrLimit) {
			t.Errorf("%.30s: got %v, want a limit", text, err)
		}
	}
	if report, err := rollText("x20 500d6", NewGenerator(1)); err != nil || len(report.Dice) != 10000 {
		t.Errorf("got %d dice and %v, want the whole limit", len(report.Dice), err)
	}
}

func TestHints(t *testing.T) {
	for text, want := range map[string]string{
		"5d6>=5": "5B6>=5", "5d6<3": "5B6<3", "4d6 kh3": `"kh3" was read as a comment`, "5d6>=6": "", "5d6=5": "", "1d6>=1": "", "2d6 kill": "",
		"1d 100<=50": "a comment", "2d6 3": "a comment", "2d6 x2": "a comment", "4d6 max": "a comment", "2d6 +{力}": "a comment", "5b6 vs 4b6": "a comment",
		"2d6 2回目": "", "2d6 - fire": "", "2d6 vs orc": "", "2d6 maximum": "",
	} {
		report, err := rollText(text, NewGenerator(1))
		if err != nil {
			t.Fatal(err)
		}
		if (report.Hint == nil) != (want == "") || report.Hint != nil && !strings.Contains(report.Hint.In("en"), want) {
			t.Errorf("%s: the hint is %v, want %q", text, report.Hint, want)
		}
	}
}

func TestMarksAndData(t *testing.T) {
	mark := func(mark Mark, text string) string {
		return [...]string{Plain: "", Hit: "+", Miss: "!", Dropped: "~"}[mark] + text
	}
	for text, want := range map[string]string{
		"3d6kh2>=12": "(3D6KH2>=12) > 11[~2,5,6] > 11 > !Failure",
		"3b6>=5":     "(3B6>=5) > +6,2,+5 > Successes: 2",
		"3d6cs>=6":   "(3D6CS>=6) > 1[+6,2,5] > 1",
		"2d6ro2":     "(2D6RO2) > 11[6,~2→5] > 11",
	} {
		if got := (Notation{}).rollFaces(t, text, "6 2 5").Paint("en", mark); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	want := map[string]any{
		"total": 6, "success": true, "secret": true, "comment": "hide", "text": "(2D6KH1>5) > 6[2,6] > 6 > Success\nhide",
		"dice": []any{map[string]any{"sides": 6, "value": 6}, map[string]any{"sides": 6, "value": 2, "dropped": true}},
	}
	if got := (Notation{}).rollFaces(t, "s2d6kh>5 hide", "6 2").Data("en"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSpan(t *testing.T) {
	for text, want := range map[string][3]float64{
		"2d6+1": {3, 13, 8}, "7": {7, 7, 7}, "7/2": {3, 3, 3}, "1d6-1d4": {-3, 5, 1}, "-2*1d4": {-8, -2, -5}, "1d6*10+1d6": {11, 66, 38.5},
		"1d6/2U": {1, 3, 1.75}, "2d6kh1": {1, 6, 161.0 / 36}, "10d6!": {10, math.Inf(1), 42}, "6d6cs>=5": {0, 6, 2}, "4dF": {-4, 4, 0}, "d66": {11, 66, 38.5},
	} {
		expr, err := ParseExpr(text)
		if err != nil {
			t.Fatal(err)
		}
		// A sampled mean may be off by a few standard errors.
		slack := 0.0
		if expr.dice != nil && !expr.dice.plain() {
			slack = 0.1 + want[2]/30
		}
		if low, high, mean := expr.Span(); low != want[0] || high != want[1] || math.Abs(mean-want[2]) > slack {
			t.Errorf("%s: got %v %v %v, want %v", text, low, high, mean, want)
		}
	}
}

type recording struct {
	requests []Request
}

func (r *recording) Roll(request Request) (Result, error) {
	r.requests = append(r.requests, request)
	return Result{Score: 1}, nil
}

func TestSumsAndCountsAskOnlyForTheirScore(t *testing.T) {
	expr, _ := ParseExpr("2d6+10d6cs>=5")
	var r recording
	total, err := expr.Roll("x", &r)
	if want := []Request{{"x", 2, 6, Sum, 0}, {"x", 10, 6, Hits, 5}}; err != nil || total != 2 || !reflect.DeepEqual(r.requests, want) {
		t.Errorf("got %d, %v and the requests %v", total, err, r.requests)
	}
}
