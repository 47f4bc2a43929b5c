package problem

import (
	"errors"
	"testing"
)

func TestAnErrorKeepsItsFirstPlace(t *testing.T) {
	inner := Place{"a.lua", 2}.Errorf("%w", Limitf("too long")).Quote("one\n  two\n")
	err := Place{"b.toml", 9}.Wrap(inner)
	if want := "a.lua:2: too long\n    2 | two"; err.Error() != want || !errors.Is(err, ErrLimit) {
		t.Errorf("got %q, want %q marked as a limit", err, want)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"melee", "hp", "shooting"}
	for name, want := range map[string]string{
		"mele": `did you mean "melee"?`, "shootign": `did you mean "shooting"?`, "ＨＰ": `did you mean "hp"?`,
		"x": "choose from hp, melee, shooting", "armor": "choose from hp, melee, shooting",
	} {
		if got := Suggest(name, known).In("en"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
