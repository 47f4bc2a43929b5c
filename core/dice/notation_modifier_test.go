package dice

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMaxMinAndCancellingRoll(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"max(1d8!,1d6!)>=4", "3 6 2", 8, "(MAX(1D8!8,1D6!6)>=4) ＞ MAX(3[3],8[6,2]) ＞ 8 ＞ 成功"},
		{"1 + ｍｉｎ （ 2d6+1 、 1d4 ， 3 ）*2 攻撃", "1 1 2", 5, "(1+MIN(2D6+1,1D4,3)*2) ＞ 1+MIN(2[1,1]+1,2[2],3)*2 ＞ 5\n攻撃"},
		{"smax(1,1d6-3)", "2", 1, "(MAX(1,1D6-3)) ＞ MAX(1,2[2]-3) ＞ 1"},
		{"max(1,2)d6", "2 3", 5, "(2D6) ＞ 5[2,3] ＞ 5"},
		{"2d20max", "7 15", 15, "(2D20KH1) ＞ 15[7,15] ＞ 15"},
		{"5d10cs>=8f1", "8 1 10 9 4", 2, "(5D10CS>=8F1) ＞ 2[8,1,10,9,4] ＞ 2"},
		{"3d10cs>=8f<=2>=1", "1 2 9", -1, "(3D10CS>=8F<=2>=1) ＞ -1[1,2,9] ＞ -1 ＞ 失敗"},
		{"3d6dl1cs6f1f2", "1 2 6", 0, "(3D6DL1CS6F1F2) ＞ 0[1,2,6] ＞ 0"},
		{"7/1d6cs>=1f>=3", "2", 7, "(7/1D6CS>=1F>=3) ＞ 7/1[2]F ＞ 7 ＞ 成功"},
	})
}

func TestLikeModifiersInARowAreCheckedTogether(t *testing.T) {
	Notation{}.check(t, []rollCase{
		{"d6rr1rr2", "2 1 2 3", 3, "(1D6RR1RR2) ＞ 3[2→1→2→3] ＞ 3"},
		{"2d6rr1kl1rr2", "2 5 1 4", 4, "(2D6RR1KL1RR1RR2) ＞ 4[2→1→4,5] ＞ 4"},
		{"d6ro1ro2", "1 2", 2, "(1D6RO1RO2) ＞ 2[1→2] ＞ 2"},
		{"d6!5!6", "6 5 1", 12, "(1D6!5!6) ＞ 12[6,5,1] ＞ 12"},
		{"d6!!5!!6", "6 5 1", 12, "(1D6!!5!!6) ＞ 12[12[6,5,1]] ＞ 12"},
	})
}

func TestFaultsInMaxMinAndModifiers(t *testing.T) {
	for text, want := range map[string]string{
		"d2rr1rr2": "together", "d6rr<4rr>3": "together", "2d2rr1kh1rr2": "together", "d2!1!2": "together", "dfrr<0rr0rr1": "together",
		"d66srr<=16rr>=22": "together", "max(2d6)": "2d6max", "min(1,": "expected a number", "max(1d6,2": "not closed",
		"5d10f1": "follows a count", "5b10>=8f1": "follows a count", "5d10>=8f1": "follows a count", "5d10cs>=8f": "which faces",
		"5d10cs>=8f>=1": "both a success and a failure", "5d10cs>=8f1kh2": "put it last",
	} {
		if _, err := (Notation{}).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestKnownChancesOfMaxMinAndModifiers(t *testing.T) {
	for text, want := range map[string]*big.Rat{
		"max(1d8!,1d6!)>=4":     big.NewRat(16-3, 16),
		"min(1d8!,1d6!)>=7":     big.NewRat(2, 8*6),
		"max(1d2000,1d2000)>=3": big.NewRat(2000*2000-4, 2000*2000),
		"5d10cs>=8f1>=1":        big.NewRat(16227, 25000),
		"d6rr1rr2=3":            big.NewRat(1, 4),
		"(d6!5!6)>=7":           big.NewRat(6+5, 36),
	} {
		command, err := Notation{}.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := command.Odds(0, nil); err != nil || got.Trials != 0 || got.Success.Cmp(want) != 0 {
			t.Errorf("%s: got %v, %v, want %v", text, got.Success, err, want)
		}
	}
}

func TestOddsOfMaxMinAndCancellingAgreeWithRollingEveryFace(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	operand := func() string {
		return pick(random, "1d3", "2d2", "1df", "-1d4", "2", "1d3*2-3", "1d3!", "-1d3!", "min(1d3,1d2)", "2d3cs3f1")
	}
	for range 40 {
		extreme := pick(random, "max(", "min(") + operand() + "," + operand() + pick(random, "", ","+operand()) + ")"
		cancelling := "3d4" + pick(random, "", "kh2", "dl1", "ro1", "rr2", "!", "!!", "kl2!") + pick(random, "cs>=3f1", "cs4f<3", "cs1f2f4", "cs>=5f>=5")
		for _, text := range []string{pick(random, "", "-", "1d2*") + extreme + " >= 2", cancelling + " >= 1"} {
			command, err := Notation{}.Parse(text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			checkAgainstWalk(t, text, command, 600)
		}
	}
}

func TestSpanOfMaxMinAndCancelling(t *testing.T) {
	for text, want := range map[string][3]float64{
		"max(1d6,1d6)":   {1, 6, 161.0 / 36},
		"min(1d6,1d6)+1": {2, 7, 1 + 91.0/36},
		"max(0,1d4-2)":   {0, 2, 0.75},
		"min(3,5)":       {3, 3, 3},
		"5d10cs>=8f1":    {-5, 5, 1},
	} {
		expr, err := ParseExpr(text)
		if err != nil {
			t.Fatal(err)
		}
		if low, high, mean := expr.Span(); low != want[0] || high != want[1] || math.Abs(mean-want[2]) > 1e-12 {
			t.Errorf("%s: got %v %v %v, want %v", text, low, high, mean, want)
		}
	}
}

func TestTheDiceOfAnArgumentThatIsNotTakenAreDropped(t *testing.T) {
	report := Notation{}.rollFaces(t, "max(1d6,2d6,1d8)", "4 2 3 5")
	for i, want := range []bool{true, false, false, true} {
		if report.Dice[i].Dropped != want {
			t.Errorf("got %v", report.Dice)
		}
	}
}
