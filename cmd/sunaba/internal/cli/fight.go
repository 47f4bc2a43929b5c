package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/luabind"
)

func (a *app) fightCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "fight ENCOUNTER",
		Short:   "Play one fight by tactics, and narrate it",
		Example: a.examples("fight ENCOUNTER", "fight ENCOUNTER --seed 7 --lang ja"),
		Args:    needs(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.fight(args[0]) },
	}
	a.addRules(command)
	a.addDice(command)
	a.addJSON(command)
	return command
}

// open reads an encounter, applies the flags and returns its fight before the first step.
func (a *app) open(name string) (fight.Fight, narrate.Narrator, error) {
	encounter, err := a.Encounter(a.library, name)
	if err != nil {
		return fight.Fight{}, narrate.Narrator{}, err
	}
	rules, err := luabind.Load(encounter.Ruleset, encounter.Houses, encounter.Options)
	if err != nil {
		return fight.Fight{}, narrate.Narrator{}, err
	}
	a.suspicions = rules.Suspicions()
	f, err := rules.Start(encounter, nil)
	return f, rules.Narrator(&f, a.lang), err
}

func (a *app) fight(name string) error {
	f, narrator, err := a.open(name)
	if err != nil {
		return err
	}
	dice, err := a.dice()
	if err != nil {
		return err
	}
	source := fight.Auto{Roller: dice}
	var opening string
	if err = f.Play(source, fight.Opened); err == nil {
		opening, err = a.status(&f, narrator)
	}
	if err == nil {
		err = f.Play(source, nil)
	}
	if err == nil {
		err = dice.Unused()
	}
	if a.json {
		if err != nil {
			return err
		}
		var seed *uint64
		if a.seeded() {
			seed = &a.seed
		}
		return a.printJSON(render.NewReport(&f, narrator, seed))
	}
	// The story so far is told even after an error, because it shows how the fight got there.
	story := a.heading(name) + opening + narrator.Log(f.Events(0))
	if err == nil {
		var closing string
		closing, err = a.status(&f, narrator)
		story += "\n" + closing
	}
	return cmp.Or(a.print(story), err)
}

func (a *app) status(f *fight.Fight, narrator narrate.Narrator) (string, error) {
	board, err := render.NewBoard(f, narrator, render.StyleFor(a.out))
	if err != nil {
		return "", err
	}
	return board.Table(false, nil), nil
}

func (a *app) heading(name string) string {
	if !a.seeded() {
		return name + "\n\n"
	}
	return fmt.Sprintf("%s  (--seed %d)\n\n", name, a.seed)
}
