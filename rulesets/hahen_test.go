package rulesets

import (
	"math/big"
	"slices"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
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
			f := started(t, "hahen/tests/plain_duel.toml", c.overrides)
			if err := f.Act(fight.Command{Action: "attack", Actor: 1, Args: []fight.Value{"Blue"}}); err != nil {
				t.Fatal(err)
			}
			branches := must(odds.Enumerate(f, fight.Settled))
			lands := expectation(branches, func(branch odds.Branch) int { return count(slices.Contains(branch.Events, "hit")) })
			injury := expectation(branches, func(branch odds.Branch) int { return 12 - branch.Fight.Get(fight.Ref{Unit: 2, Field: "hp"}).(int) })
			if lands.Cmp(c.lands) != 0 || injury.Cmp(c.injury) != 0 {
				t.Errorf("it lands %s of the time for a mean injury of %s, want %s and %s", lands, injury, c.lands, c.injury)
			}
		})
	}
}

func BenchmarkHahen(b *testing.B) {
	for _, name := range []string{"duel", "brawl", "ambush"} {
		b.Run(name, func(b *testing.B) {
			_, first := start("hahen/"+name, ruleset.Overrides{})
			playOut(b, first)
		})
	}
}
