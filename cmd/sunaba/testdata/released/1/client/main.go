// This program embeds sunaba. It plays a ruleset in Lua through a source of its own, and a game in Go.
package main

import (
	"errors"
	"fmt"
	"log"

	"sunaba/core/conformance"
	"sunaba/core/contest"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/phase"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
	"sunaba/rulesets"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(problem.Message(err, "en"))
	}
}

// meek is a fight.Source that rolls ones, and yields when it is asked.
type meek struct{}

func (meek) Roll(request dice.Request) (dice.Result, error) { return request.Resolve([]int{1}) }

func (meek) Decide(q *fight.Question) (fight.Value, error) {
	if q.ID == "yield" {
		return true, nil
	}
	return q.Advise()
}

// toss is fight.Rules for a game in which red wins on a 1, and blue on a 2 or a 3.
type toss struct{}

func (toss) Schedule() phase.Schedule {
	return phase.Schedule{Round: []phase.Phase{{Steps: []string{"toss"}}}}
}
func (toss) Actions() []fight.Action                              { return nil }
func (toss) Knows(step fight.Step) bool                           { return step.Name == "toss" }
func (toss) Status(*fight.Tx, fight.UnitID) (fight.Status, error) { return fight.Status{}, nil }
func (toss) Begin(*fight.Tx, fight.Command) (fight.Step, error) {
	return fight.Step{}, errors.New("there are no actions")
}

func (toss) Run(tx *fight.Tx, _ fight.Step) (fight.Value, error) {
	result, err := tx.Roll(dice.Request{Label: "toss", Count: 1, Sides: 6, Read: dice.Sum})
	switch {
	case err != nil || result.Score > 3:
		return nil, err
	case result.Score == 1:
		return nil, tx.Finish("red")
	}
	return nil, tx.Finish("blue")
}

func main() {
	library := ruleset.NewLibrary(rulesets.FS)
	encounter := must(library.ReadEncounter("joust/final", ruleset.OnDisk("."), ruleset.Overrides{}))
	rules := must(luabind.Load(encounter.Ruleset, encounter.Houses, encounter.Options))
	start := must(rules.Start(encounter, nil))

	f := start
	check(f.Play(meek{}, nil))
	seat := must(f.Roster().FindRef("Iris.seat"))
	fmt.Println("played:", f.Outcome(), f.Round(), start.Get(seat), f.Get(seat))
	for _, event := range f.Events(0) {
		if event.ID == "unhorsed" {
			fmt.Println("narrated:", rules.Narrator(&f, "en").Sentence(event))
		}
	}
	restored := must(fight.Restore(start, f.Snapshot()))
	fmt.Println("restored:", restored.Fight.Outcome())
	must(conformance.Check(start, 1))

	scene := study.Scene{Rules: rules, Encounter: encounter}
	variant := must(study.ParseVariant("Rose.skill=6+Iris.seat=1", problem.Place{}, func(string) ruleset.File { return ruleset.OnDisk(".") }))
	compared := must(scene.Compare([]study.Variant{variant}, odds.Config{Seed: 1, Trials: 50}))
	fmt.Println("compared:", compared.Variants[0].Outcomes[0].P.Value)
	fmt.Printf("solved: %.4f\n", must(odds.Solve(start, odds.SolveConfig{})).Outcomes[0].P.Value)

	roster := must(fight.NewRoster(nil, &fight.Unit{Name: "A", Side: "red"}, &fight.Unit{Name: "B", Side: "blue"}))
	own := must(odds.Solve(fight.New(toss{}, roster, fight.Config{MaxRounds: 99}), odds.SolveConfig{}))
	fmt.Printf("its own game: %.4f in %.1f rounds\n", own.Outcomes[0].P.Value, own.Rounds)

	var faces dice.Forced
	faces.Force("", 3, 4)
	total := must(must(dice.ParseExpr("2d6+1")).Roll("sum", &faces))
	fmt.Println("rolled:", total, contest.Under(10, total).Margin)
}
