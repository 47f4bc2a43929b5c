package rulesets

import (
	"math/big"
	"testing"

	"sunaba/core/dice"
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

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func expectation(branches []odds.Branch, value func(odds.Branch) int) *big.Rat {
	mean := new(big.Rat)
	for _, branch := range branches {
		mean.Add(mean, new(big.Rat).Mul(branch.P, big.NewRat(int64(value(branch)), 1)))
	}
	return mean
}

func playOut(b *testing.B, first fight.Fight) {
	b.Helper()
	source := fight.Auto{Roller: dice.NewGenerator(1)}
	for b.Loop() {
		f := first
		if err := f.Play(source, nil); err != nil {
			b.Fatal(err)
		}
	}
}
