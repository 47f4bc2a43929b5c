package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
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

// load reads an encounter, applies the flags and loads its rules.
func (a *app) load(name string) (*ruleset.Encounter, *luabind.Rules, error) {
	if ruleset.HasSuffix(name, ".json") {
		return nil, nil, problem.Say("%s is no encounter. If it is a save, open it with %s, and type the command at the prompt",
			"%s は戦闘のファイルではありません。セーブなら %s で開いて、プロンプトでコマンドを入力してください", name, "sunaba "+setup.Flags{}.Line("play", name))
	}
	encounter, err := a.Encounter(a.library, name)
	if err != nil {
		return nil, nil, err
	}
	rules, err := luabind.Load(encounter.Ruleset, encounter.Houses, encounter.Options)
	if err == nil {
		a.suspicions = rules.Suspicions()
	}
	return encounter, rules, err
}

func (a *app) fight(name string) error {
	encounter, rules, err := a.load(name)
	if err != nil {
		return err
	}
	f, err := rules.Start(encounter, nil)
	if err != nil {
		return err
	}
	dice, err := a.dice()
	if err != nil {
		return err
	}
	source, narrator := fight.Auto{Roller: dice}, rules.Narrator(&f, a.lang)
	if !a.json {
		if err := a.print(term.Printable(a.heading(name))); err != nil {
			return err
		}
		return cmp.Or(term.Narrate(a.out, &f, source, narrator, term.StyleFor(a.out)), dice.Unused())
	}
	if err := cmp.Or(f.Play(source, nil), dice.Unused()); err != nil {
		return err
	}
	var seed *uint64
	if a.seeded() {
		seed = &a.seed
	}
	return a.printJSON(term.NewReport(&f, narrator, seed))
}

func (a *app) heading(name string) string {
	if !a.seeded() {
		return name + "\n\n"
	}
	return fmt.Sprintf("%s  (--seed %d)\n\n", name, a.seed)
}
