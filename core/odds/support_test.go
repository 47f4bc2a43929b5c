package odds

import (
	"errors"
	"math"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
	"sunaba/core/phase"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pokes is a fight of the toy game in which red moves first.
func pokes(game toy.Game, red, blue int) Start {
	return func() (fight.Fight, error) {
		return game.New(fight.Config{MaxRounds: 50}, toy.Unit("A", "red", red, 2), toy.Unit("B", "blue", blue, 1)), nil
	}
}

// solo is a game whose every round is one step. It has the fields x and y, which begin at 0.
type solo struct {
	toy.Game
	round func(board) error
}

type board struct{ *fight.Tx }

func (b board) get(name string) int { return b.Get(fight.Ref{Field: name}).(int) }

func (b board) set(name string, value int) { must(0, b.Set(fight.Ref{Field: name}, value)) }

// halt is the panic that ends a step with an error, as an error does in Lua.
type halt struct{ err error }

func orHalt[T any](value T, err error) T {
	if err != nil {
		panic(halt{err})
	}
	return value
}

func (b board) roll(sides int) int {
	return orHalt(b.Roll(dice.Request{Label: "die", Count: 1, Sides: sides, Read: dice.Sum})).Score
}

func (solo) Schedule() phase.Schedule {
	return phase.Schedule{Round: []phase.Phase{{Steps: []string{"round"}}}}
}

func (s solo) Run(tx *fight.Tx, _ fight.Step) (_ fight.Value, err error) {
	defer func() {
		cause := recover()
		if halted, ok := cause.(halt); ok {
			err = halted.err
		} else if cause != nil {
			panic(cause)
		}
	}()
	return nil, s.round(board{tx})
}

func alone(round func(board) error) Start {
	return func() (fight.Fight, error) {
		var slots []fight.Slot
		for _, name := range []string{"x", "y"} {
			field := &fight.Field{Name: name, Type: fight.Type{Kind: fight.Integer}, Reset: fight.EachFight}
			slots = append(slots, fight.Slot{Field: field, Start: 0, Min: math.MinInt32, Max: math.MaxInt32})
		}
		roster, err := fight.NewRoster(slots, &fight.Unit{Name: "A", Side: "red"}, &fight.Unit{Name: "B", Side: "blue"})
		return fight.New(solo{round: round}, roster, fight.Config{MaxRounds: 30}), err
	}
}

var errBroken = errors.New("broken")
