package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/scenario"
)

func (a *app) runCommand() *cobra.Command {
	return a.scriptCommand(&cobra.Command{
		Use:     "run SCRIPT.lua [ARGS]",
		Short:   "Run a scenario script",
		Example: a.examples("run scripts/rematch.lua", "run scripts/rematch.lua 5 --seed 7"),
		Args:    needs(1, -1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.run(args[0], args[1:]) },
	})
}

func (a *app) testCommand() *cobra.Command {
	return a.scriptCommand(&cobra.Command{
		Use:     "test [PATH or RULESET]...",
		Short:   "Run the scenario tests in files named *_test.lua",
		Example: a.examples("test RULESET"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.test(args) },
	})
}

func (a *app) scriptCommand(command *cobra.Command) *cobra.Command {
	a.addRules(command)
	a.addSeed(command)
	command.Flags().IntVar(&a.instructions, "max-instructions", scenario.DefaultInstructions,
		"stop a script, or one of its tests, after `N` Lua instructions of its own")
	return command
}

func (a *app) scriptConfig(args []string) (scenario.Config, error) {
	overrides, err := a.overrides()
	if a.instructions < 1 {
		err = errors.New("--max-instructions is not positive; give a number such as 1000000000")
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
	body, tests := scenario.Run(file, config)
	var outcome error
	for _, result := range append(tests, body) {
		if result.Err != nil {
			a.warnf("%s", a.explain(result))
			outcome = reported(exitFailure)
		}
	}
	return outcome
}

// explain gives a failure, the log that led to it and, if dice were rolled, how to get them again.
func (a *app) explain(result scenario.Result) string {
	text := result.Err.Error() + "\n"
	if result.Name != "" {
		text += fmt.Sprintf("    in the test %q\n", result.Name)
	}
	if result.Seeded {
		text += fmt.Sprintf("    to repeat this run, add --seed %d\n", a.seed)
	}
	if result.Log != "" {
		text += "    the fight's log:\n" + render.Indent(result.Log, "      ") + "\n"
	}
	return text
}

func (a *app) test(targets []string) error {
	if len(targets) == 0 {
		targets = []string{"."}
	}
	files, err := a.testFiles(targets)
	if err != nil {
		return err
	}
	config, err := a.scriptConfig(nil)
	if err != nil {
		return err
	}
	passed, failed := 0, 0
	for _, file := range files {
		body, tests := scenario.Run(file, config)
		if body.Err != nil {
			tests = append(tests, body)
		}
		failures := ""
		for _, result := range tests {
			if result.Err == nil {
				passed++
			} else {
				failed++
				failures += a.explain(result) + "\n"
			}
		}
		line := fmt.Sprintf("ok    %s (%d)\n", file, len(tests))
		if failures != "" {
			line = fmt.Sprintf("FAIL  %s\n%s", file, failures)
		}
		if err := a.print(line); err != nil {
			return err
		}
	}
	if passed+failed == 0 {
		a.warnf("no test was found; write test(\"title\", function(t) ... end) in a file named *_test.lua\n")
		return reported(exitFailure)
	}
	if err := a.print(fmt.Sprintf("%d passed, %d failed\n", passed, failed)); err != nil || failed == 0 {
		return err
	}
	return reported(exitFailure)
}

func (a *app) testFiles(targets []string) ([]ruleset.File, error) {
	var files []ruleset.File
	for _, target := range targets {
		place := ruleset.OnDisk(target)
		if place.IsFile() {
			files = append(files, place)
			continue
		}
		if !place.IsDir() {
			set, err := a.library.Ruleset(target, ruleset.OnDisk("."))
			if err != nil {
				return nil, fmt.Errorf("%q is no file, folder or ruleset; check the path, or %s",
					target, problem.Suggest(target, a.library.IDs()))
			}
			place = set.Dir
		}
		files = append(files, scenario.FindTests(place)...)
	}
	return files, nil
}
