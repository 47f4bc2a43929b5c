package study

import (
	"fmt"
	"testing"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func written(variant Variant) (changes []string) {
	for _, change := range variant.Changes {
		if change.House != nil {
			changes = append(changes, fmt.Sprint("house ", change.House.Value))
		} else {
			changes = append(changes, change.Setting.Key+" is "+change.Setting.Written)
		}
	}
	return changes
}

func TestAPlusJoinsChangesButNotDice(t *testing.T) {
	for text, want := range map[string]string{
		"charge":                       "[house charge]",
		"a.lua + mode=table+double":    "[house a.lua mode is table house double]",
		"A.damage=2d6+1":               "[A.damage is 2d6+1]",
		"A.damage=2d6 + d4+(1)+背水.lua": "[A.damage is 2d6 + d4+(1) house 背水.lua]",
		"A.damage=2d+Dara.hp=3":        "[A.damage is 2d Dara.hp is 3]",
		"charge　＋　A.damage＝２ｄ６＋１":      "[house charge A.damage is ２ｄ６+１]",
	} {
		if variant, err := ParseVariant(text, problem.Place{}, ruleset.OnDisk); err != nil || fmt.Sprint(written(variant)) != want {
			t.Errorf("%s: got %q and %v, want %s", text, written(variant), err, want)
		}
	}
}

func TestAVariantIsNoAmountToAdd(t *testing.T) {
	for _, text := range []string{"A.hp=+5", "A.hp+=5", "A.hp -= 5", "A.hp＝＋５", "a + A.hp*=2"} {
		if variant, err := ParseVariant(text, problem.Place{}, ruleset.OnDisk); err == nil {
			t.Errorf("%s: got %q", text, written(variant))
		}
	}
}

func TestAnAxisTakesRangesAndLists(t *testing.T) {
	for text, want := range map[string]string{
		"k=1..3": "[1 2 3]", "k=10..35:10": "[10 20 30]", "k=2..-2:2": "[2 0 -2]", "k＝１〜３": "[1 2 3]", "k=1,5..6, 0.5": "[1 5 6 0.5]",
		"k=1d6、2d6+1": "[1d6 2d6+1]", "house=none,../a.lua": "[none ../a.lua]",
		"k": "error", "k=": "error", "=1": "error", "k=1..3:0": "error", "k=0.5..2": "error", "k=1..999999999": "error",
	} {
		axis, err := ParseAxis(text, problem.Place{}, ruleset.OnDisk)
		var values []any
		for _, value := range axis.Values {
			values = append(values, value.Plain())
		}
		if got := fmt.Sprint(values); (err != nil) != (want == "error") || err == nil && got != want {
			t.Errorf("%s: got %s and %v, want %s", text, got, err, want)
		}
	}
}
