package dice

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

var errOutOfFaces = errors.New("out of faces")

// script rolls the faces that it was given, and notes the sides of the die that it then lacks.
type script struct {
	faces []int
	lacks int
}

func (s *script) Roll(request Request) (Result, error) {
	if len(s.faces) < request.Count {
		s.lacks = request.Sides
		return Result{}, errOutOfFaces
	}
	faces := s.faces[:request.Count]
	s.faces = s.faces[request.Count:]
	return request.Resolve(faces)
}

// walked is what rolling every sequence of faces gave. unfinished is the chance of those that were not followed.
type walked struct {
	totals              map[int]*big.Rat
	success, unfinished *big.Rat
	judged              bool
	err                 error
}

// walkFaces rolls a command on sequences of faces, the shortest first, up to a number of rolls.
func walkFaces(command *Command, rolls int) walked {
	type prefix struct {
		faces []int
		p     *big.Rat
	}
	w := walked{totals: map[int]*big.Rat{}, success: new(big.Rat), unfinished: big.NewRat(1, 1)}
	for queue := []prefix{{nil, big.NewRat(1, 1)}}; len(queue) > 0 && rolls > 0; queue, rolls = queue[1:], rolls-1 {
		next := queue[0]
		roller := &script{faces: next.faces}
		report, err := command.Roll(roller)
		if errors.Is(err, errOutOfFaces) {
			p := new(big.Rat).Mul(next.p, big.NewRat(1, int64(roller.lacks)))
			for face := 1; face <= roller.lacks && len(queue) <= rolls; face++ {
				queue = append(queue, prefix{append(next.faces[:len(next.faces):len(next.faces)], face), p})
			}
			continue
		} else if err != nil {
			return walked{err: err}
		}
		if w.totals[report.Total] == nil {
			w.totals[report.Total] = new(big.Rat)
		}
		w.totals[report.Total].Add(w.totals[report.Total], next.p)
		w.unfinished.Sub(w.unfinished, next.p)
		if report.Runs != nil {
			report = report.Runs[0]
		}
		if w.judged = report.Success != nil; w.judged && *report.Success {
			w.success.Add(w.success, next.p)
		}
	}
	return w
}

// checkAgainstWalk demands equality where the walk finished. Elsewhere each chance must lie between
// what the walk found and that plus what it left, give or take the cut-off.
func checkAgainstWalk(t *testing.T, text string, command *Command, rolls int) {
	t.Helper()
	want := walkFaces(command, rolls)
	got, err := command.Odds(0, nil)
	if want.err != nil || err != nil {
		if !errors.Is(err, want.err) && (want.err != nil || want.unfinished.Sign() == 0) {
			t.Errorf("%s: got the error %v, want %v", text, err, want.err)
		}
		return
	}
	if got.Trials != 0 {
		t.Errorf("%s was sampled", text)
		return
	}
	cut := checkWhole(t, text, got)
	within := func(what string, p, found *big.Rat) {
		if gap := new(big.Rat).Sub(p, found); gap.Cmp(want.unfinished) > 0 || gap.Neg(gap).Cmp(cut) > 0 {
			t.Errorf("%s: %s has the chance %s; the walk found %s and left %s", text, what, p.FloatString(9), found.FloatString(9), want.unfinished.FloatString(9))
		}
	}
	for total, found := range want.totals {
		within(fmt.Sprint(total), chanceOfTotal(got, total), found)
	}
	for _, each := range got.Distribution {
		if want.totals[each.Total] == nil {
			within(fmt.Sprint(each.Total), each.P, new(big.Rat))
		}
	}
	if len(want.totals) > 0 && want.judged != (got.Success != nil) {
		t.Errorf("%s: the chance of success is %v", text, got.Success)
	} else if want.judged {
		within("success", got.Success, want.success)
	}
}

// smallGroup has up to this many modifiers besides a filter and cs, in any order.
func smallGroup(random *rand.Rand, most int) string {
	sides, low, high := pick(random, "2", "3", "3", "4", "f"), "1", "2"
	if sides == "f" {
		low, high = "-1", "1"
	}
	face := func() string { return pick(random, "="+low, "="+high, "<="+low, ">="+high) }
	modifiers := []string{pick(random, "", "kh", "kl", "dh", "dl")}
	if modifiers[0] != "" {
		modifiers[0] += pick(random, "0", "1", "1", "1", "2", "2", "4")
	}
	for range random.IntN(most + 1) {
		modifiers = append(modifiers, pick(random, "ro"+face(), "ro<>"+high, "rr"+face(), "!("+low+")", "!("+high+")", "!!("+high+")", "!<="+low))
	}
	random.Shuffle(len(modifiers), func(i, j int) { modifiers[i], modifiers[j] = modifiers[j], modifiers[i] })
	return pick(random, "0", "1", "2", "2", "3", "3") + "d" + sides + strings.Join(modifiers, "") + pick(random, "", "", "cs"+face())
}

func smallCommand(random *rand.Rand) string {
	target := pick(random, "", " >= 3", " < 2", " <> 2", " = 1")
	operand := func() string {
		return pick(random, "1d3", "2d2", "2df", "-1d4", "3", "(1d3-1)", "(2d3kh)", "(1d2*100)")
	}
	switch random.IntN(8) {
	case 0:
		return operand() + pick(random, "+", "-", "*") + operand() + pick(random, "+", "-", "*") + operand() + target
	case 1:
		return operand() + "/(" + operand() + ")" + pick(random, "", "u", "r") + target
	case 2:
		return pick(random, "2b3+1b4", "0b3", "1b66", "2r4[4]", "1r3[<2]+1r4", "2u4[4]", "1u3[3]+1u4-2", "2u3[4]+1") + target
	case 3:
		return "x2 " + pick(random, operand(), operand()+"+"+operand(), "("+smallGroup(random, 1)+")") + target
	}
	return "(" + smallGroup(random, 2) + ")" + target
}

func TestOddsAgreeWithRollingEveryFace(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		text := smallCommand(random)
		if command, err := (Notation{}).Parse(text); err == nil {
			checkAgainstWalk(t, text, command, 800)
		}
	}
}

func TestOddsOfEachKindOfRollAgreeWithRollingEveryFace(t *testing.T) {
	notation := testNotation(t)
	for _, text := range []string{
		"d66", "d66a", "2d66d", "2d66skh1", "4dfkh2", "d66ro<30cs>40", "3ty4", "2tz3", "c7/2", "2d6>=?", "4d6kh3", "5d3dh2", "2d20+1d12", "2d30",
		"2d20ro<3", "x3 1d2*1000+1d2", "x2 1d3*7-30", "2d6!kh2", "2d6!dl1", "2d6ro1!kl2", "2d6!5!6dh1", "2d6kh1!", "2d6!!kh1",
		"2 vs 2", "x2 1 vs 1", "3d6<=12", "strange events", "x2 天気",
		"9223372036854775805+1d2", "9223372036854775806+1d2", "-1d2-(-9223372036854775807-1)", "-(1d2-9223372036854775807-2)",
		"x2 4611686018427387902+1d2", "x2 4611686018427387901+1d2", "1d2*4611686018427387904", "(1d3-2)*9223372036854775807+0d6",
	} {
		command, err := notation.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		checkAgainstWalk(t, text, command, 3000)
	}
}
