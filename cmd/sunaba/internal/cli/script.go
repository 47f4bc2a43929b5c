package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
)

func (a *app) runCommand() *cobra.Command {
	command := a.scriptCommand(&cobra.Command{
		Use:     a.phrase("run SCRIPT.lua [ARGS]", "run スクリプト.lua [引数]"),
		Short:   a.phrase("Run a scenario script", "シナリオのスクリプトを実行する"),
		Example: a.examples("run scripts/gauntlet.lua", "run scripts/gauntlet.lua runs=3 --seed 7 --csv"),
		Args:    needs(1, -1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.run(args[0], args[1:]) },
	})
	a.addJSON(command)
	command.Flags().BoolVar(&a.csv, "csv", false, a.phrase("print the script's report as CSV", "スクリプトが作る表を CSV で出力する"))
	return command
}

// scriptCommand adds the flags that run and test share.
func (a *app) scriptCommand(command *cobra.Command) *cobra.Command {
	a.addRules(command)
	a.addSeed(command)
	command.Flags().IntVar(&a.instructions, "max-instructions", scenario.DefaultInstructions,
		a.phrase("stop a script, or one of its tests, after `N` Lua instructions of its own", "スクリプトやテスト1件が実行できる、Lua の`命令数`の上限"))
	return command
}

func (a *app) scriptConfig(args []string) (scenario.Config, error) {
	overrides, err := a.Overrides()
	if a.instructions < 1 {
		err = problem.Say("--max-instructions is not positive; give a number such as 1000000000", "--max-instructions は 1000000000 のような正の数にしてください")
	}
	return scenario.Config{
		Library: a.library, Overrides: overrides, Lang: a.lang, Seed: a.seed, Args: args, Out: a.out, Instructions: a.instructions,
	}, err
}

func (a *app) run(path string, args []string) error {
	file := ruleset.OnDisk(path)
	if err := file.Check(); err != nil {
		return err
	}
	config, err := a.scriptConfig(args)
	if err != nil {
		return err
	}
	if a.json && a.csv {
		return problem.Say("--json and --csv ask for two forms of one report; drop one", "--json と --csv は同時に使えません。片方にしてください")
	}
	forMachine := a.json || a.csv
	if forMachine {
		config.Out = a.err
	}
	config.Loaded = func(rules *luabind.Rules) { a.warnOf(rules.Suspicions(), nil) }
	reports := 0
	config.Report = func(report scenario.Report) error {
		reports++
		if reports > 1 && forMachine {
			return problem.Say("--json and --csv print one report, and this is the second; put the rows in one",
				"--json と --csv で出力できる表は1つだけで、これは2つ目です。1つの表にまとめてください")
		}
		return a.printReport(report)
	}
	body, tests := scenario.Run(file, config)
	var fault *problem.Error
	if errors.As(body.Err, new(scenario.BadArgument)) && errors.As(body.Err, &fault) {
		return &problem.Error{Place: fault.Place, Err: fault.Err, Advice: fault.Advice}
	}
	var failure error
	for _, result := range append(tests, body) {
		if result.Err != nil {
			a.warnf("%s", a.explain(result))
			failure = reported(exitFailure)
		}
	}
	if failure == nil && forMachine && reports == 0 {
		return problem.Say("%s made no report, so --json and --csv have nothing to print; end it with sunaba:report(columns, rows)",
			"%s は表を作っていないため、--json や --csv で出力するものがありません。最後に sunaba:report(列, 行) を呼んでください", file)
	}
	return failure
}

func (a *app) printReport(report scenario.Report) error {
	switch {
	case a.json:
		return a.printJSON(map[string]any{"seed": a.seed, "columns": report.Columns, "rows": term.Objects(report)})
	case a.csv:
		return term.CSV(a.out, report)
	}
	return a.print(term.Rows(report, a.lang))
}

// explain gives a failure, the log that led to it and, if dice were rolled, how to get them again.
func (a *app) explain(result scenario.Result) string {
	text := problem.Message(result.Err, a.lang) + "\n"
	if result.Name != "" {
		text += a.phrase("    in the test %q\n", "    テスト「%s」\n", result.Name)
	}
	if result.Seeded {
		text += a.phrase("    to repeat this run, add --seed %d\n", "    同じ出目で再現するには --seed %d を付けます\n", a.seed)
	}
	if result.Log != "" {
		text += a.phrase("    the fight's log:\n", "    戦闘のログ：\n") + term.Indent(result.Log, "      ") + "\n"
	}
	return term.Printable(text)
}
