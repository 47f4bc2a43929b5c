package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/repl"
	"sunaba/core/ruleset"
)

func (a *app) playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "play [ENCOUNTER]",
		Short:   "Roll dice and step through a fight at a prompt",
		Example: a.examples("play ENCOUNTER"),
		Args:    needs(0, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.play(args) },
	}
	a.addRules(command)
	a.addDice(command)
	return command
}

func (a *app) play(args []string) error {
	dice, err := a.dice()
	if err != nil {
		return err
	}
	if _, err := a.overrides(); err != nil {
		return err
	}
	if a.ruleset != "" {
		if _, err := a.library.Ruleset(a.ruleset, ruleset.OnDisk(".")); err != nil {
			return err
		}
	}
	config := repl.Config{In: a.in, Out: a.out, Err: a.err, Lang: a.lang, Dice: *dice, Open: a.open, Encounters: a.library.Encounters()}
	if len(args) > 0 {
		config.Encounter = args[0]
	}
	if err = repl.Run(config); errors.Is(err, repl.ErrReported) {
		return reported(exitBadInput)
	}
	return err
}
