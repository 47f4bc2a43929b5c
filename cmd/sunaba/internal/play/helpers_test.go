package play

import (
	"testing"

	"sunaba/core/dice"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// These are exported for the tests outside the package, which use it as a front end does.

var Library = ruleset.NewLibrary(rulesets.FS)

func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func Do(t testing.TB, evening *Evening, commands ...Command) []Event {
	t.Helper()
	events, err := evening.Do(t.Context(), "step", commands...)
	Must(t, err)
	return events
}

func Seeded(seed uint64) *Evening {
	var forced dice.Forced
	forced.Seed(seed)
	return New(Config{Library: Library, Dice: forced, Asks: true})
}

func Started(t testing.TB, encounter string) *Evening {
	t.Helper()
	evening := Seeded(1)
	Do(t, evening, Load{Encounter: encounter})
	return evening
}
