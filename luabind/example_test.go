package luabind_test

import (
	"fmt"
	"log"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/rulesets"
)

// A program of your own loads an encounter and its rules, and then plays the fight or asks for its odds.
func Example() {
	library := ruleset.NewLibrary(rulesets.FS)
	encounter, err := library.ReadEncounter("cadaver/duel", ruleset.OnDisk("."), ruleset.Overrides{})
	if err != nil {
		log.Fatal(err)
	}
	rules, err := luabind.Load(encounter.Ruleset, encounter.Houses, encounter.Options)
	if err != nil {
		log.Fatal(err)
	}
	f, err := rules.Start(encounter, nil)
	if err != nil {
		log.Fatal(err)
	}

	// Tactics answer every question. dice.NewGenerator(seed) would roll in place of these faces.
	var faces dice.Forced
	faces.Force("attack", 6, 5, 1, 1, 1)
	faces.Force("defense", 1, 1, 1, 1, 1, 1)
	faces.Force("damage", 3, 4)
	source := fight.Auto{Roller: &faces}
	if err := f.Play(source, fight.Started); err != nil {
		log.Fatal(err)
	}
	if err := f.Act(fight.Command{Action: "attack", Actor: 1, Args: []fight.Value{"Bram"}}); err != nil {
		log.Fatal(err)
	}

	// A fight is a plain value, so asking about a copy leaves it as it is.
	consequences, err := odds.Settle(f, odds.Config{Trials: 10_000})
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range consequences.Events {
		if event.ID == "critical_hit" {
			fmt.Println("A critical hit has the chance", event.P)
		}
	}

	if err := f.Play(source, fight.Settled); err != nil {
		log.Fatal(err)
	}
	events := f.Events(0)
	fmt.Println(rules.Narrator(&f, "en").Sentence(events[len(events)-1]))
	// Output:
	// A critical hit has the chance 208/6561
	// Bram: HP 36 → 29
}
