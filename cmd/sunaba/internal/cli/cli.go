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
	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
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
	defer enableColors(out, errOut)()
	library := ruleset.NewLibrary(rulesets.FS).WithImporter(study.Importer)
	a := &app{in: in, out: out, err: errOut, library: library, warned: map[string]bool{}}
	a.lang = languageOf(args)
	root := a.rootCommand()
	root.SetArgs(shieldRolls(args))
	err := root.Execute()
	a.warnOf(a.suspicions, []error{err})
	return a.exitCode(err)
}

// rootCommand builds every command, with its help in a.lang.
func (a *app) rootCommand() *cobra.Command {
	root := a.playCommand()
	root.Use = "sunaba"
	root.Short = a.phrase("A rules sandbox for tabletop RPGs. With no command, it opens the REPL.",
		"TRPG のルールを試す砂場です。コマンドを付けずに起動すると、sunaba play と同じ入力画面が開きます。")
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.Example = a.examples("web", "fight ENCOUNTER", "play ENCOUNTER", "roll 2d6+1", "odds 4d6kh3", "rules -r RULESET", "new house my_rule -r RULESET")
	root.Args = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return errNoSubcommand(command, args[0])
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVar(&a.langFlag, "lang", "",
		a.phrase("the `LANGUAGE`, en or ja (default: the system's)", "表示する`言語`。ja は日本語、en は英語（省略時：システムの言語）"))
	root.PersistentFlags().StringVar(&a.memory, "max-memory", defaultMemory,
		a.phrase("stop Lua or a calculation before the program takes more than `SIZE`", "メモリの使用量がこの`大きさ`を超える前に、Lua や計算を止める"))
	root.PersistentPreRunE = a.checkFlags
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return problem.Say("%w; see %s --help", "%w。使い方は %s --help で表示できます", setup.FlagFault(err, command.Flags()), command.CommandPath())
	})
	root.AddCommand(a.playCommand(), a.webCommand(), a.fightCommand(), a.rollCommand(), a.runCommand(), a.testCommand(),
		a.rulesCommand(), a.newCommand(), a.checkCommand(), a.importCommand())
	root.AddCommand(a.measureCommands()...)
	a.addVersion(root)
	a.addHelp(root)
	a.addCompletions(root)
	return root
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
	text := "  sunaba " + strings.Join(lines, "\n  sunaba ")
	if a.lang == "ja" {
		text = japaneseExamples.Replace(text)
	}
	return strings.NewReplacer("ENCOUNTER", duel, "RULESET", path.Dir(duel)).Replace(text)
}

// japaneseExamples translates the words of the examples that may be typed in Japanese.
var japaneseExamples = strings.NewReplacer(
	"my_rule", "背水", "my_game", "自作ゲーム", "my_variant", "うちの卓", "my_fight", "一党", "duel.html", "決闘.html", "best.lua", "最善手.lua",
	" red=", " 赤=", " blue", " 青", " even", " 互角", " attack ", " 攻撃 ", ".hp=", ".HP=", "--for 1s", "--for 1秒",
	" damage.apply", " damage.apply", " damage", " ダメージ",
)

// needs checks the number of arguments, where most is -1 for any, and shows the usage if it is wrong.
func needs(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) >= least && (most < 0 || len(args) <= most) {
			return nil
		}
		cause := problem.Say("an argument is missing", "引数が足りません")
		if len(args) > least {
			cause = problem.Say("%q is one argument too many", "引数「%s」は余分です", args[most])
		}
		example, _, _ := strings.Cut(strings.TrimSpace(command.Example), "\n")
		return problem.Say("%s; write %s, such as: %s", "%s。%s の形で入力してください。例：%s", cause, useLine(command), example)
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

func (a *app) isRuleset(name string) bool {
	return name != "" && (slices.Contains(a.library.IDs(), name) || ruleset.OnDisk(name).Join(ruleset.ManifestName).IsFile())
}

func (a *app) print(text string) error {
	_, err := io.WriteString(a.out, text)
	return err
}

func (a *app) printJSON(value any) error { return term.JSON(a.out, value) }
