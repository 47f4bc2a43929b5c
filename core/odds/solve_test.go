package odds

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
	"sunaba/core/problem"
)

// ruin walks up with a chance of 2 in 3, and otherwise down, until it reaches a goal or -2.
func ruin(goal int) Start {
	return alone(func(b board) error {
		x := b.get("x") + min(b.roll(3), 2)*2 - 3
		switch b.set("x", x); x {
		case goal:
			return b.Finish("red")
		case -2:
			return b.Finish("blue")
		}
		return nil
	})
}

// ruinOdds is the gambler's ruin: the chance of the goal, and by Wald's identity the mean length.
func ruinOdds(goal int) (outcomes []float64, rounds float64) {
	wins := (1 - 0.25) / (1 - math.Pow(0.5, float64(goal+2)))
	return []float64{wins, 1 - wins, 0, 0}, 3 * (wins*float64(goal) - 2*(1-wins))
}

func TestSolvedOutcomesAndRounds(t *testing.T) {
	short, shortRounds := ruinOdds(5)
	long, longRounds := ruinOdds(400)
	for title, c := range map[string]struct {
		start    Start
		outcomes []float64
		rounds   float64
	}{
		// With one poke to go red wins x = 1/2 + x/4, and with two y = x/4 + y/4. The rounds go likewise.
		"misses repeat a state":           {pokes(toy.Game{}, 1, 2), []float64{2.0 / 9, 7.0 / 9, 0, 0}, 16.0 / 9},
		"a small group of states":         {ruin(5), short, shortRounds},
		"a group too large to eliminate":  {ruin(400), long, longRounds},
		"nothing ever happens":            {alone(func(board) error { return nil }), []float64{0, 0, 0, 1}, 0},
		"an end one time in ten thousand": {alone(endsOn(10_000, map[int]string{1: "red"})), []float64{1, 0, 0, 0}, 10_000},
		"a draw, a win or a stalemate":    {alone(endsOn(4, map[int]string{1: "red", 2: fight.Draw, 3: "stuck"})), []float64{1.0 / 3, 0, 1.0 / 3, 1.0 / 3}, 4.0 / 3},
	} {
		solved := must(Solve(must(c.start()), SolveConfig{}))
		for i, want := range c.outcomes {
			if got := solved.Outcomes[i]; math.Abs(got.P.Value-want) > 1e-10 {
				t.Errorf("%s: %s has the chance %v, want %v", title, got.ID, got.P.Value, want)
			}
		}
		if math.Abs(solved.Rounds-c.rounds) > 1e-8*max(1, c.rounds) {
			t.Errorf("%s: %v rounds, want %v", title, solved.Rounds, c.rounds)
		}
	}
}

func TestTheOnlyPossibleOutcomeHasAChanceOfExactlyOne(t *testing.T) {
	for sides := 2; sides <= 30; sides++ {
		start := alone(func(b board) error {
			if b.set("x", b.get("x")+b.roll(sides)); b.get("x") >= 12 {
				return b.Finish("red")
			}
			return nil
		})
		if got := must(Solve(must(start()), SolveConfig{})).Outcomes[0].P.Value; got != 1 {
			t.Errorf("d%d: the chance is %v", sides, got)
		}
	}
}

func endsOn(sides int, faces map[int]string) func(board) error {
	return func(b board) error {
		if b.get("x") == 1 {
			return nil
		}
		switch outcome := faces[b.roll(sides)]; outcome {
		case "":
		case "stuck":
			b.set("x", 1)
		default:
			return b.Finish(outcome)
		}
		return nil
	}
}

func TestAFieldIsLeftOutOfTheStateOnlyIfItCannotMatter(t *testing.T) {
	// y counts the misses up to 20, and one in two ends the fight.
	counting := func(decisive int) Solved {
		return must(Solve(must(alone(func(b board) error {
			if y := b.get("y"); y == decisive {
				return b.Finish("blue")
			} else if b.roll(2) == 1 {
				b.set("y", min(20, y+1))
				return nil
			}
			return b.Finish("red")
		})()), SolveConfig{}))
	}
	if idle := counting(-1); idle.States > 4 || idle.Outcomes[0].P.Value != 1 {
		t.Errorf("with a count that decides nothing: %+v", idle)
	}
	if got := counting(17).Outcomes[1].P.Value; got != math.Pow(0.5, 17) {
		t.Errorf("blue wins %v, want one in 2^17", got)
	}
}

func TestValuesThatNeverMeetRaiseNoError(t *testing.T) {
	solved := must(Solve(must(alone(func(b board) error {
		if b.get("x") != b.get("y") {
			return errBroken
		}
		face := b.roll(3)
		if b.set("x", face); face == 3 {
			return b.Finish("red")
		}
		b.set("y", face)
		return nil
	})()), SolveConfig{}))
	if solved.Outcomes[0].P.Value != 1 || math.Abs(solved.Rounds-3) > 1e-12 {
		t.Errorf("got %+v, want red in 3 rounds", solved)
	}
}

func rerolls(b board) error {
	for b.roll(2) == 1 {
	}
	return nil
}

func TestSolveGivesUp(t *testing.T) {
	for title, c := range map[string]struct {
		start  Start
		config SolveConfig
		want   error
	}{
		"past its budget":    {ruin(400), SolveConfig{States: 100}, problem.ErrLimit},
		"at endless rerolls": {alone(rerolls), SolveConfig{}, ErrTooLarge},
		"at a rule's fault":  {alone(func(board) error { return errBroken }), SolveConfig{}, errBroken},
		"when it is told to": {ruin(5), SolveConfig{Stop: func(int) bool { return true }}, problem.ErrInterrupted},
	} {
		if _, err := Solve(must(c.start()), c.config); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", title, err)
		}
	}
}

// chained is a game whose round is one step, which may queue itself.
func chained(queues func(board) int) Start {
	return alone(func(b board) error {
		for range queues(b) {
			must(0, b.Queue(fight.Step{Name: "again"}))
		}
		return nil
	})
}

func TestARoundThatNeverEndsIsTheSameErrorWhenSolvedAsWhenSampled(t *testing.T) {
	// rarely goes wrong in one fight of a thousand, and is then stuck.
	rarely := func(steps int) Start {
		return chained(func(b board) int {
			if b.get("x") == 0 && b.roll(1000) != 1 {
				_ = b.Finish("red")
				return 0
			}
			b.set("x", 1)
			return steps
		})
	}
	for title, start := range map[string]Start{
		"a step queues itself":                chained(func(board) int { return 1 }),
		"it counts as it goes":                chained(func(b board) int { b.set("x", b.get("x")+1); return 1 }),
		"it seldom happens":                   rarely(1),
		"it seldom happens, and then spreads": rarely(2),
	} {
		_, sampled := Sample(start, Config{Trials: 10_000, Workers: 1})
		_, solved := Solve(must(start()), SolveConfig{})
		if sampled == nil || solved == nil || solved.Error() != errors.Unwrap(sampled).Error() {
			t.Errorf("%s: sampling gives %v, and solving %v", title, sampled, solved)
		}
	}
}

func TestAFaultAfterTheFightIsDecidedIsAnErrorWhenSolved(t *testing.T) {
	game := toy.Game{}
	game.Before = func(_ *fight.Tx, step fight.Step) error {
		if slices.Contains(game.Schedule().Closing, step.Name) {
			return errBroken
		}
		return nil
	}
	if _, err := Solve(must(pokes(game, 1, 1)()), SolveConfig{}); !errors.Is(err, errBroken) {
		t.Errorf("got %v", err)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	manyFaces := func(b board) error {
		_, err := b.Roll(dice.Request{Label: "die", Count: 40, Sides: 6, Read: dice.Faces})
		return err
	}
	counts := func(b board) error {
		b.set("x", b.get("x")+b.roll(2))
		return nil
	}
	for cause, c := range map[string]struct {
		start      Start
		states     int
		overBudget bool
	}{
		"limit of 100 states":                  {ruin(400), 100, true},
		"more than 60000 different situations": {alone(counts), 0, true},
		`the step "round" can fall`:            {alone(rerolls), 100_000_000, false},
		"sorts many dice":                      {alone(manyFaces), 0, false},
	} {
		_, err := Solve(must(c.start()), SolveConfig{States: c.states})
		if !errors.Is(err, ErrTooLarge) || errors.Is(err, ErrOverBudget) != c.overBudget || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func poked(t *testing.T, game toy.Game) Consequences {
	t.Helper()
	f := must(pokes(game, 1, 1)())
	if err := errors.Join(f.Play(fight.Auto{}, fight.Started), f.Act(fight.Command{Action: "poke", Actor: 1, Args: []fight.Value{fight.UnitID(2)}})); err != nil {
		t.Fatal(err)
	}
	return must(Settle(f, Config{Seed: 1, Trials: 2000}))
}

func TestAnActionIsExactAndStopsBeforeTheClosingSteps(t *testing.T) {
	c, half := poked(t, toy.Game{}), big.NewRat(1, 2)
	if c.Trials != 0 || len(c.Events) != 2 || c.Events[0].ID != "faint" || c.Events[0].P.Cmp(half) != 0 || c.Events[1].P.Cmp(big.NewRat(1, 1)) != 0 {
		t.Errorf("the events are %+v", c)
	}
	if len(c.Changes) != 1 || c.Changes[0].Path != "B.life" || c.Changes[0].Shift().Mean != -0.5 || c.Outcomes[0].Value != "red" || c.Outcomes[0].P.Cmp(half) != 0 {
		t.Errorf("the changes are %+v, and the outcomes %+v", c.Changes, c.Outcomes)
	}
}

func TestAnActionWithEndlessRerollsIsSampled(t *testing.T) {
	c := poked(t, toy.Game{Before: func(tx *fight.Tx, step fight.Step) error {
		for step.Name == "poke" {
			if roll, err := tx.Roll(dice.Request{Count: 1, Sides: 2, Read: dice.Sum}); err != nil || roll.Score == 2 {
				return err
			}
		}
		return nil
	}})
	if mean := c.Changes[0].Shift().Mean; c.Trials != 2000 || len(c.Events) != 2 || math.Abs(mean+0.5) > 0.04 {
		t.Errorf("got %+v, with a mean of %v", c, mean)
	}
}
