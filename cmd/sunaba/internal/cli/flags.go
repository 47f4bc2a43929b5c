package cli

import (
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/core/dice"
	"sunaba/core/problem"
)

// flags holds the flags of every command. Each command registers those that make sense for it.
type flags struct {
	setup.Flags
	// lang is the language in use, and langFlag is --lang as it was typed.
	lang, langFlag string
	memory         string
	tables         []string
	seed           uint64
	seedGiven      bool
	faces          string
	facesGiven     bool
	json, csv      bool
	instructions   int
}

func (f *flags) addRules(command *cobra.Command) {
	set := command.Flags()
	set.StringVarP(&f.Ruleset, "ruleset", "r", "",
		f.phrase("use this ruleset, a built-in `ID or DIR`, in place of the encounter's", "使うルールセットの`名前かフォルダ`。戦闘のファイルの指定より優先する"))
	set.StringArrayVar(&f.Houses, "house", nil,
		f.phrase("load a house rule, by `NAME or FILE` (repeatable)", "読み込むハウスルールの`名前かファイル`（複数回指定できる）"))
	set.StringArrayVar(&f.Settings, "set", nil,
		f.phrase("set an option or a sheet's value, `KEY=VALUE` (repeatable)", "オプションやシートの値を`項目=値`の形で変える（複数回指定できる）"))
}

func (f *flags) addSeed(command *cobra.Command) {
	command.Flags().Uint64Var(&f.seed, "seed", 0,
		f.phrase("seed the dice with `N`, to get the same rolls again (default: random)", "ダイスの`シード`。同じ数なら同じ出目になる（省略時：ランダム）"))
}

func (f *flags) addDice(command *cobra.Command) {
	f.addSeed(command)
	command.Flags().StringVar(&f.faces, "dice", "",
		f.phrase("force these `FACES`, in the order drawn; with --seed, the rest are rolled", "`出目`を、振る順に指定する。--seed も付けると、足りない分は振る"))
}

func (f *flags) addTables(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.tables, "table", nil,
		f.phrase("load a table of your own from `FILE`, to roll by its name (repeatable)", "オリジナル表の`ファイル`を読み込み、表の名前で振れるようにする（複数回指定できる）"))
}

func (f *flags) addJSON(command *cobra.Command) {
	command.Flags().BoolVar(&f.json, "json", false, f.phrase("print one JSON object", "結果を JSON で出力する"))
}

func (f *flags) checkFlags(command *cobra.Command, _ []string) error {
	f.seedGiven, f.facesGiven = command.Flags().Changed("seed"), command.Flags().Changed("dice")
	if !f.seedGiven {
		f.seed = dice.RandomSeed()
	}
	if f.langFlag != "" && !slices.Contains(languages, f.langFlag) {
		return problem.Say("--lang %s: there is no such language; choose en or ja", "--lang %s：その言語はありません。ja（日本語）か en（英語）にしてください", f.langFlag)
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
			return nil, problem.Say(`--dice: %q is not a face; give whole numbers, such as --dice "6 5 1"`,
				`--dice：「%s」は出目として読めません。--dice "6 5 1" のように整数を並べてください`, word)
		}
		faces = append(faces, face)
	}
	forced.Force("", faces...)
	return forced, nil
}
