package rulesets

import (
	"math/big"
	"slices"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(name string, overrides ruleset.Overrides) (*luabind.Rules, fight.Fight) {
	e := must(library.ReadEncounter(name, here, overrides))
	rules := must(luabind.Load(e.Ruleset, e.Houses, e.Options))
	return rules, must(rules.Start(e, nil))
}

func setting(texts ...string) (overrides ruleset.Overrides) {
	for _, text := range texts {
		overrides.Settings = append(overrides.Settings, must(ruleset.ParseSetting(text, problem.Place{})))
	}
	return overrides
}

// started returns a fight that has been played to just before its first turn, with no dice.
func started(t testing.TB, name string, overrides ruleset.Overrides) fight.Fight {
	t.Helper()
	_, f := start(name, overrides)
	if err := f.Play(fight.Auto{}, fight.Started); err != nil {
		t.Fatal(err)
	}
	return f
}

// starter takes the same as start.
func starter(name string, overrides ruleset.Overrides) odds.Start {
	return func() (fight.Fight, error) {
		_, f := start(name, overrides)
		return f, nil
	}
}

// oneAttack gives the exact odds of the first unit's attack on Blue.
func oneAttack(t *testing.T, f fight.Fight) odds.Consequences {
	t.Helper()
	if err := f.Act(fight.Command{Action: "attack", Actor: 1, Args: []fight.Value{"Blue"}}); err != nil {
		t.Fatal(err)
	}
	consequences := must(odds.Settle(f, odds.Config{Trials: 1}))
	if consequences.Trials != 0 {
		t.Fatal("the attack was sampled")
	}
	return consequences
}

func chanceOf(c odds.Consequences, event string) *big.Rat {
	return c.Events[slices.IndexFunc(c.Events, func(e odds.EventChance) bool { return e.ID == event })].P
}

func meanLoss(c odds.Consequences, path string) *big.Rat {
	change := c.Changes[slices.IndexFunc(c.Changes, func(change odds.Change) bool { return change.Path == path })]
	mean := new(big.Rat)
	for _, after := range change.After {
		mean.Add(mean, new(big.Rat).Mul(after.P, big.NewRat(int64(change.Before.(int)-after.Value.(int)), 1)))
	}
	return mean
}
