package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

func (a *app) rollCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     a.phrase("roll EXPR", "roll ダイス式"),
		Short:   a.phrase("Roll dice in BCDice's notation, a ruleset's own roll, or a table", "BCDice の書き方のダイスや、ゲーム独自の判定、表を振る"),
		Example: a.examples("roll 2d6+1", `roll "5b6>=5"`, `roll "x3 4d6kh3"`, "roll -r RULESET 5 vs 4"),
		Args:    a.needsRoll,
		RunE:    func(_ *cobra.Command, args []string) error { return a.roll(args) },
	}
	a.addRules(command)
	a.addDice(command)
	a.addTables(command)
	a.addJSON(command)
	return command
}

// notation knows the rolls of the ruleset and the tables that the flags name.
func (a *app) notation() (notation dice.Notation, err error) {
	overrides, err := a.Overrides()
	if err != nil {
		return notation, err
	}
	var scene study.Scene
	if overrides.Ruleset != nil {
		draft, err := a.library.Draft(&ruleset.Node{Value: ruleset.Table{}}, overrides)
		if err != nil {
			return notation, err
		}
		if scene, err = a.loadRules(draft); err != nil {
			return notation, err
		}
	} else if overrides.Houses != nil || overrides.Settings != nil {
		return notation, problem.Say("--house and --set change a ruleset; name one with -r", "--house と --set には、-r でルールセットの指定が必要です")
	}
	var tables []*dice.Table
	for _, path := range a.tables {
		table, err := ruleset.ReadDiceTable(ruleset.OnDisk(path))
		if err != nil {
			return notation, err
		}
		tables = append(tables, table)
	}
	return study.Notation(scene.Rules, nil, tables), nil
}

func (a *app) needsRoll(command *cobra.Command, args []string) error {
	if in := command.Flag("in"); len(a.tables) == 1 && (in == nil || !in.Changed) {
		return nil
	}
	return needs(1, -1)(command, args)
}

// rollOf gives the text of a roll, and the notation to read it in. A file of table text, or the only --table
// with no text, stands for that table.
func (a *app) rollOf(args []string) (dice.Notation, string, error) {
	text := strings.Join(args, " ")
	if ruleset.NamesDiceTable(text) {
		a.tables, text = append(a.tables, text), ""
	}
	notation, err := a.notation()
	if err == nil && text == "" && a.tables != nil {
		text = notation.Tables[len(notation.Tables)-1].Names[0]
	}
	return notation, text, err
}

func (a *app) roll(args []string) error {
	notation, text, err := a.rollOf(args)
	if err != nil {
		return err
	}
	roll, err := notation.Parse(text)
	if err != nil {
		return err
	}
	roller, err := a.dice()
	if err != nil {
		return err
	}
	report, err := roll.Roll(roller)
	if err == nil {
		err = roller.Unused()
	}
	if err != nil {
		return err
	}
	if report.Hint != nil {
		defer a.warnf("%s\n", term.Printable(command.Hint(report.Hint, a.lang).Text))
	}
	if a.json {
		return a.printJSON(report.Data(a.lang))
	}
	return a.print(term.StyleFor(a.out).Roll(report, a.lang))
}

var negativeRoll = regexp.MustCompile(`^-[0-9(dD]`)

// shieldRolls puts a space before each argument of roll or odds that would be taken for a flag, as -1 would.
func shieldRolls(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if (slices.Contains(args[:i], "roll") || slices.Contains(args[:i], "odds")) && negativeRoll.MatchString(arg) {
			args[i] = " " + arg
		}
	}
	return args
}
