package check

import (
	"strings"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// forgetful breaks the cache's assumption that a step depends only on the fight: from its 150th step on, it ends the fight in a draw.
type forgetful struct {
	fight.Rules
	calls *int
}

func (f forgetful) Run(tx *fight.Tx, step fight.Step) (fight.Value, error) {
	*f.calls++
	if *f.calls >= 150 {
		return nil, tx.Finish(fight.Draw)
	}
	return f.Rules.Run(tx, step)
}

func TestRulesWhoseResultTheCacheChangesAreReported(t *testing.T) {
	library := ruleset.NewLibrary(rulesets.FS)
	duel := batch{encounter: "cadaver/duel", fights: 4}
	sound := func() (fight.Fight, error) {
		_, f, err := duel.start(library, nil)
		return f, err
	}
	unsound := func() (fight.Fight, error) {
		rules, f, err := duel.start(library, nil)
		return fight.New(forgetful{rules, new(int)}, f.Roster(), fight.Config{MaxRounds: 50}), err
	}
	if err := duel.sampleEveryWay(sound, 1); err != nil {
		t.Errorf("sound rules: %v", err)
	}
	if err := duel.sampleEveryWay(unsound, 1); err == nil || !strings.Contains(err.Error(), "sunaba sim cadaver/duel -n 4 --seed 1 --no-cache") {
		t.Errorf("unsound rules: %v", err)
	}
}
