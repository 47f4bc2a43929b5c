package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"sunaba/core/dice"
)

func (a *app) rollCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "roll EXPR",
		Short:   "Roll a sum or a pool",
		Example: a.examples("roll 2d6+1", `roll "5b6>=5"`),
		Args:    needs(1, -1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.roll(strings.Join(args, " ")) },
	}
	a.addDice(command)
	a.addJSON(command)
	return command
}

func (a *app) roll(text string) error {
	command, err := dice.ParseCommand(text)
	if err != nil {
		return err
	}
	roller, err := a.dice()
	if err != nil {
		return err
	}
	report, err := command.Roll(roller)
	if err == nil {
		err = roller.Unused()
	}
	switch {
	case err != nil:
		return err
	case a.json:
		return a.printJSON(report)
	}
	return a.print(report.Text(a.lang) + "\n")
}
