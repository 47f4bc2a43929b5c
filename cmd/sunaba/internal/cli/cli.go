// Package cli holds sunaba's commands.
package cli

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

const (
	exitFailure  = 1
	exitBadInput = 2
)

// reported is the error of a command that has already said what went wrong. It is the exit code.
type reported int

func (r reported) Error() string { return fmt.Sprintf("exit code %d", int(r)) }

// app is one run of the program.
type app struct {
	in       io.Reader
	out, err io.Writer
	library  ruleset.Library
	flags
	// suspicions are warned of when the command ends, where they will be seen. warned holds those that have been.
	suspicions []*problem.Error
	warned     map[string]bool
}

// Main runs the program and returns its exit code.
func Main(args []string, in io.Reader, out, errOut io.Writer) int {
	paceCollector()
	a := &app{in: in, out: out, err: errOut, library: ruleset.NewLibrary(rulesets.FS), warned: map[string]bool{}}
	root := a.playCommand()
	root.Use, root.Short = "sunaba", "A rules sandbox for tabletop RPGs. With no command, it opens the REPL."
	root.Example = a.examples("fight ENCOUNTER", "play ENCOUNTER", "roll 2d6+1", "odds 4d6kh3", "rules -r RULESET", "new house my_rule -r RULESET")
	root.Args = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, sub := range command.Commands() {
			names = append(names, sub.Name())
		}
		return problem.Unknown("command", args[0], names)
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVar(&a.lang, "lang", "", "the language of narration, en or ja (default: from the locale)")
	root.PersistentFlags().StringVar(&a.memory, "max-memory", defaultMemory, "stop Lua or a calculation before the program takes more than `SIZE`")
	root.PersistentPreRunE = a.checkFlags
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(a.playCommand(), a.fightCommand(), a.rollCommand(), a.runCommand(), a.testCommand(),
		a.rulesCommand(), a.newCommand(), a.checkCommand())
	root.AddCommand(a.measureCommands()...)
	a.addVersion(root)
	a.addCompletions(root)
	root.SetArgs(shieldRolls(args))
	root.SetOut(out)
	root.SetErr(errOut)
	err := root.Execute()
	a.warnOf(a.suspicions, []error{err})
	return a.exitCode(err)
}

func (a *app) exitCode(err error) int {
	var code reported
	switch {
	case err == nil:
		return 0
	case errors.As(err, &code):
		return int(code)
	}
	a.warnf("%s\n", term.Printable(problem.Message(err, a.lang)))
	return exitCodeOf(err)
}

func exitCodeOf(err error) int {
	if errors.Is(err, problem.ErrLimit) {
		return exitFailure
	}
	return exitBadInput
}

// examples writes command lines for the help, with a built-in duel for ENCOUNTER and RULESET.
func (a *app) examples(lines ...string) string {
	duel := a.library.SampleEncounter()
	return strings.NewReplacer("ENCOUNTER", duel, "RULESET", path.Dir(duel)).Replace("  sunaba " + strings.Join(lines, "\n  sunaba "))
}

// needs checks the number of arguments, where most is -1 for any, and shows the usage if it is wrong.
func needs(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) >= least && (most < 0 || len(args) <= most) {
			return nil
		}
		cause := "an argument is missing"
		if len(args) > least {
			cause = fmt.Sprintf("%q is one argument too many", args[most])
		}
		example, _, _ := strings.Cut(strings.TrimSpace(command.Example), "\n")
		return fmt.Errorf("%s; write sunaba %s, such as: %s", cause, command.Use, example)
	}
}

// warnf writes to standard error, where a failure has nowhere to be reported.
func (a *app) warnf(format string, args ...any) { _, _ = fmt.Fprintf(a.err, format, args...) }

// warnOf shows each suspicion once, unless one of faults is at its line.
func (a *app) warnOf(suspicions []*problem.Error, faults []error) {
	for _, suspicion := range suspicions {
		met := slices.ContainsFunc(faults, func(err error) bool {
			var fault *problem.Error
			return errors.As(err, &fault) && fault.Place == suspicion.Place
		})
		if !a.warned[suspicion.Error()] && !met {
			a.warnf("%s\n", term.Printable(play.Warning(suspicion).In(a.lang)))
		}
		a.warned[suspicion.Error()] = true
	}
}

func (a *app) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(a.lang)
}

func (a *app) isRuleset(name string) bool {
	return name != "" && (slices.Contains(a.library.IDs(), name) || ruleset.OnDisk(name).Join(ruleset.ManifestName).IsFile())
}

func (a *app) print(text string) error {
	_, err := io.WriteString(a.out, text)
	return err
}

func (a *app) printJSON(value any) error { return term.JSON(a.out, value) }
