package rulesets

import (
	"math/big"
	"testing"

	"sunaba/core/ruleset"
)

func TestOneHahenAttackEnumeratesToTheKnownOdds(t *testing.T) {
	for _, c := range []struct {
		name          string
		overrides     ruleset.Overrides
		lands, injury *big.Rat
	}{
		{"an ordinary weapon cannot retreat", ruleset.Overrides{}, big.NewRat(25, 54), big.NewRat(977, 288)},
		{"by the book it gains 1", ruleset.Overrides{Houses: []*ruleset.Node{{Value: "by-the-book"}}}, big.NewRat(19, 54), big.NewRat(745, 288)},
		{"a fencing weapon gains 3", setting("Blue.weapons.1.fencing=true"), big.NewRat(79, 486), big.NewRat(9443, 7776)},
	} {
		t.Run(c.name, func(t *testing.T) {
			attack := oneAttack(t, started(t, "hahen/tests/plain_duel.toml", c.overrides))
			lands, injury := chanceOf(attack, "hit"), meanLoss(attack, "Blue.hp")
			if lands.Cmp(c.lands) != 0 || injury.Cmp(c.injury) != 0 {
				t.Errorf("it lands %s of the time for a mean injury of %s, want %s and %s", lands, injury, c.lands, c.injury)
			}
		})
	}
}
