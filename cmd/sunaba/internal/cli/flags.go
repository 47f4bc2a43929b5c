package cli

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/core/dice"
)

// flags holds the flags of every command. Each command registers those that make sense for it.
type flags struct {
	setup.Flags
	lang, memory         string
	tables               []string
	seed                 uint64
	seedGiven, langGiven bool
	faces                string
	facesGiven           bool
	json, csv            bool
	instructions         int
}

func (f *flags) addRules(command *cobra.Command) {
	set := command.Flags()
	set.StringVarP(&f.Ruleset, "ruleset", "r", "", "use this ruleset, a built-in `ID or DIR`, in place of the encounter's")
	set.StringArrayVar(&f.Houses, "house", nil, "load a house rule, by `NAME or FILE` (repeatable)")
	set.StringArrayVar(&f.Settings, "set", nil, "set an option or a sheet's value, `KEY=VALUE` (repeatable)")
}

func (f *flags) addSeed(command *cobra.Command) {
	command.Flags().Uint64Var(&f.seed, "seed", 0, "seed the dice with `N`, to get the same rolls again (default: random)")
}

func (f *flags) addDice(command *cobra.Command) {
	f.addSeed(command)
	command.Flags().StringVar(&f.faces, "dice", "", "force these `FACES`, in the order drawn; with --seed, the rest are rolled")
}

func (f *flags) addTables(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.tables, "table", nil, "load a table of your own from `FILE`, to roll by its name (repeatable)")
}

func (f *flags) addJSON(command *cobra.Command) {
	command.Flags().BoolVar(&f.json, "json", false, "print one JSON object")
}

func (f *flags) checkFlags(command *cobra.Command, _ []string) error {
	f.seedGiven, f.facesGiven = command.Flags().Changed("seed"), command.Flags().Changed("dice")
	if !f.seedGiven {
		f.seed = dice.RandomSeed()
	}
	f.langGiven = f.lang != ""
	switch f.lang {
	case "en", "ja":
	case "":
		f.lang = "en"
		if strings.HasPrefix(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), "ja") {
			f.lang = "ja"
		}
	default:
		return fmt.Errorf("--lang %s: there is no such language; choose en or ja", f.lang)
	}
	return limitMemory(f.memory)
}

// seeded reports whether the seed can decide any roll.
func (f *flags) seeded() bool { return f.seedGiven || !f.facesGiven }

func (f *flags) dice() (*dice.Forced, error) {
	forced := &dice.Forced{}
	if f.seeded() {
		forced.Seed(f.seed)
	}
	var faces []int
	for _, word := range command.SplitFaces(f.faces) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return nil, fmt.Errorf(`--dice: %q is not a face; give whole numbers, such as --dice "6 5 1"`, word)
		}
		faces = append(faces, face)
	}
	forced.Force("", faces...)
	return forced, nil
}
