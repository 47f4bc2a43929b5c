package dice

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"sunaba/core/problem"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// randomSum has a space on each side of every operator.
func randomSum(random *rand.Rand, depth int) string {
	switch n := random.IntN(8); {
	case n < 3 && depth > 0:
		return randomSum(random, depth-1) + pick(random, " + ", " - ", " * ") + randomSum(random, depth-1)
	case n == 3 && depth > 0:
		return pick(random, "", "-") + "(" + randomSum(random, depth-1) + ") / " + pick(random, "2", "-3", "1d4") + pick(random, "", "r", "u")
	case n == 5 && depth > 0:
		return pick(random, "max(", "min(") + randomSum(random, depth-1) + ", " + randomSum(random, depth-1) + ")"
	case n == 4:
		return fmt.Sprint(random.IntN(20))
	}
	return fmt.Sprintf("%dd%s", random.IntN(5), pick(random, "4", "6", "10", "f", "(2*4)")) +
		pick(random, "", "", "ro1", "rr1", "!", "!!") + pick(random, "", "", "kh2", "kl", "dh1", "dl2") + pick(random, "", "", "cs>=3", "cs<2", "cs>=3f1")
}

func randomCommand(random *rand.Rand) string {
	target := pick(random, "", " >= 4", " < 3", " <> 2")
	return pick(random, randomSum(random, 3)+target, randomSum(random, 2), "3b6 + 2b8"+target, "2r6[6] >= 4", "2u6[5] - 1"+target, "5ty6", "d66a")
}

var echoed = regexp.MustCompile(`^\((.*?)\) > `)

func TestEverySpellingAndTheEchoRollAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(2000) {
		text := randomCommand(random)
		want, err := rollText(text, NewGenerator(seed))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		spellings := []string{width.Widen.String(text), strings.ToUpper(text), echoed.FindStringSubmatch(want.Text("en"))[1]}
		// A comparison that is glued to ! is the explosion's own.
		if !strings.Contains(text, "! ") {
			spellings = append(spellings, strings.ReplaceAll(text, " ", ""))
		}
		for _, spelling := range spellings {
			if got, err := rollText(spelling+" 攻撃 1", NewGenerator(seed)); err != nil || got.Text("en") != want.Text("en")+"\n攻撃 1" {
				t.Fatalf("%q gives %q, but %q gives %q, %v", text, want.Text("en"), spelling, got.Text("en"), err)
			}
		}
	}
}

func TestTotalsStayWithinTheSpanAndTheListOfTotals(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 150 {
		expr, err := ParseExpr(randomSum(random, 2))
		if err != nil {
			t.Fatal(err)
		}
		low, high, _ := expr.Span()
		totals, unlisted := expr.totals()
		for seed := range uint64(20) {
			total, err := expr.Roll("", NewGenerator(seed))
			if err != nil || float64(total) < low || float64(total) > high || unlisted == nil && !slices.Contains(totals, total) {
				t.Fatalf("%s gives %d, %v; its span is %v to %v, and its totals %v", expr, total, err, low, high, totals)
			}
		}
	}
}

func TestTheDiceThatAreNotDroppedAddUpToTheTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for seed := range uint64(1000) {
		modifiers := []string{pick(random, "", "ro<3", "rr1"), pick(random, "", "!", "!!>4"), pick(random, "", "kh2", "dl1", "kl3", "dh2")}
		random.Shuffle(len(modifiers), func(i, j int) { modifiers[i], modifiers[j] = modifiers[j], modifiers[i] })
		text := "5d6" + strings.Join(modifiers, "")
		report, err := rollText(text, NewGenerator(seed))
		total := 0
		for _, d := range report.Dice {
			if !d.Dropped {
				total += d.Value
			}
		}
		if err != nil || total != report.Total {
			t.Fatalf("%s: %s has the dice %v; %v", text, report.Text("en"), report.Dice, err)
		}
	}
}

// Any text is rolled, or refused in both languages. What is rolled has an echo that rolls the same.
func FuzzNotation(f *testing.F) {
	for _, seed := range []string{
		"2d6+1", "--(3d4*2)/-3r", "ｄ２０ － 1", "(1-3)d6", "5b6>=5 攻撃", "sx3 2r6[>4]>=3", "2u6+1>=8@6", "4dfro(-1)!!kh2cs>0", "choice2[a,b(c),d]",
		"c1--1/2c", "2d66d", "9tz9", "5 vs 4", "天気", "3d6<=12", "max(1d8!,-d6)>=4", "5d10rr2rr3cs>=8f1",
	} {
		f.Add(seed)
	}
	notation := testNotation(f)
	f.Fuzz(func(t *testing.T, text string) {
		report, err := notation.rollText(text, NewGenerator(1))
		if err != nil {
			if ja := problem.Message(err, "ja"); ja == err.Error() {
				t.Errorf("%q is refused only in English: %v", text, err)
			}
			return
		}
		if !notation.Claims(text) {
			t.Errorf("%q rolls, but is not claimed", text)
		}
		echo := echoed.FindStringSubmatch(report.Text("en"))
		if echo == nil || strings.HasPrefix(echo[1], "choice") {
			return
		}
		if again, err := notation.rollText(echo[1], NewGenerator(1)); !errors.Is(err, problem.ErrLimit) && (err != nil || again.Total != report.Total) {
			t.Errorf("%q gives %d, but its echo %q gives %d, %v", text, report.Total, echo[1], again.Total, err)
		}
	})
}

// A table that is accepted has a row for whatever is rolled.
func FuzzParseTable(f *testing.F) {
	for _, seed := range []string{weather, "t\nD66A\n11-66:x", "t\n1d2*10-1d2kh\n8-9:a\n18-19:b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := ParseTable("t.txt", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "t.txt:") {
				t.Errorf("%q has no place", err)
			}
			return
		}
		for seed := range uint64(10) {
			if total, err := table.Dice.Roll("", NewGenerator(seed)); err == nil && table.Find(total) < 0 {
				t.Errorf("no row has %d", total)
			}
		}
	})
}
