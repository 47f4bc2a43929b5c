package play

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"sunaba/core/fight"
)

// Whatever number is asked for, under whichever printed name, the status shows that number with the
// same maximum and the other numbers as they were, or the line is refused.
func TestANameThatIsShownSetsTheNumberThatIsShown(t *testing.T) {
	set := map[string]bool{}
	for _, encounter := range []string{"cadaver/duel", "hahen/duel"} {
		evening := Started(t, encounter)
		if encounter == "cadaver/duel" {
			Do(t, evening, Set{"Aster.sheet.bond", "2"})
			Do(t, evening, Set{"Aster.bond", "0"})
		}
		for _, unit := range evening.fight.Units() {
			before := readingsOf(&evening.fight, unit)
			for at, r := range before {
				for _, lang := range []string{"en", "ja"} {
					name := evening.Narrator(lang).Value(r.Name)
					key := evening.Roster().Unit(unit).Name + "." + name
					for _, wanted := range []int{-1, 0, 1, r.Value, r.Max, r.Max + 1} {
						trial, want := *evening, slices.Clone(before)
						if (Set{key, fmt.Sprint(wanted)}).apply(&trial) != nil {
							if wanted >= 1 && wanted <= r.Max {
								t.Errorf("%s: %s refuses %d", encounter, key, wanted)
							}
							continue
						}
						want[at].Value, set[name] = wanted, true
						if got := readingsOf(&trial.fight, unit); !slices.Equal(got, want) {
							t.Errorf("%s: after %s = %d the status is %v, want %v", encounter, key, wanted, got, want)
						}
					}
				}
			}
		}
	}
	for _, name := range []string{"HP", "LP", "reflex dice", "反射ダイス", "bond dice", "絆ダイス", "engagement", "接敵範囲", "at", "位置"} {
		if !set[name] {
			t.Errorf("%s was never set", name)
		}
	}
}

const oddStatus = `
sheet("mana", { doc = "The most mana.", default = 5 })
sheet("plating", { doc = "Armor.", default = 2, max = 9 })
field("drained", { doc = "Mana used." })
field("ward", { doc = "Extra HP.", default = 3 })
field("zone", { doc = "Where it is.", values = { "front", "back" } })
words { mana = { ja = "霊力" }, back = { ja = "後衛" } }
rule.replace("unit.status", function(unit)
  return { place = unit.zone, bars = {
    { "hp", unit.hp + unit.ward, 99 }, { "mana", unit.sheet.mana - unit.drained, unit.sheet.mana },
    { "plating", unit.sheet.plating, 9 }, { "fury", 2 * unit.ward, 20 },
  } }
end)`

func TestAStatusOfSomeoneElsesIsSetAsShownOrRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	Must(t, os.WriteFile("odd.lua", []byte(oddStatus), 0o644))
	evening := Started(t, "cadaver/duel")
	Do(t, evening, AddHouse{"odd.lua"})
	// Aster has 30 HP, so the status begins as [{hp 33 99} {mana 5 5} {plating 2 9} {fury 6 20}] front.
	for line, want := range map[string]string{
		"Aster.霊力=2":       "{mana 2 5}",
		"Aster.mana=6":     "from 0 to 5, or raise the maximum with set Aster.sheet.mana 6",
		"Aster.シート.霊力=8":   "{mana 8 8}",
		"Aster.plating=4":  "{plating 4 9}",
		"Aster.plating=10": "at most 9",
		"Aster.hp=10":      "set what it comes from: Aster.field.hp, Aster.ward",
		"Aster.field.hp=7": "{hp 10 99}",
		"Aster.fury=8":     "set what it comes from: Aster.ward",
		"Aster.接敵範囲=後衛":    "] back",
	} {
		trial := *evening
		key, value, _ := strings.Cut(line, "=")
		err := Set{key, value}.apply(&trial)
		got := fmt.Sprint(err)
		if status := statusOf(&trial.fight, 1); err == nil {
			got = fmt.Sprintf("%v %v", status.Bars, status.Place)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", line, got, want)
		}
	}
}

func TestAnySpellingOfAFieldLeavesTheSheetAlone(t *testing.T) {
	evening := Started(t, "hahen/duel")
	Do(t, evening, Set{"Bram.stun", "physical"})
	Do(t, evening, Set{"Bram.朦朧", "なし"})
	Do(t, evening, Set{"Bram.ヒットポイント", "12"})
	status := statusOf(&evening.fight, 2)
	if want := (fight.Bar{Name: "hp", Value: 12, Max: 13}); status.Bars[0] != want || slices.Contains(status.Conditions, "stunned") {
		t.Errorf("the status is %v, want %v and no stun", status, want)
	}
}

func TestClearingAConditionThatWouldStillBeShownIsRefused(t *testing.T) {
	evening := Started(t, "hahen/duel")
	Do(t, evening, Set{"Bram.hurt", "2"})
	Do(t, evening, Set{"Bram.off_balance", "yes"})
	if _, err := evening.Do(t.Context(), "", Set{"Bram.衝撃", "0"}); !strings.Contains(fmt.Sprint(err), "set what it comes from: Bram.hurt") {
		t.Error("the shock that is shown comes from hurt, and the refusal does not say so")
	}
	Do(t, evening, Set{"Bram.バランス喪失", "いいえ"})
	if got := conditionsOf(&evening.fight, 2); !slices.Equal(got, []string{"shock"}) {
		t.Errorf("the conditions are %v, want only shock", got)
	}
}
