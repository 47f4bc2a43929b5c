package cli

import (
	"errors"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/repl"
	"sunaba/core/problem"
)

func (a *app) playCommand() *cobra.Command {
	var config command.Config
	c := &cobra.Command{
		Use:     a.phrase("play [ENCOUNTER or SAVE]", "play [戦闘かセーブ]"),
		Short:   a.phrase("Roll dice and run a fight at a prompt", "コマンドを入力しながら、ダイスを振ったり戦闘を進めたりする"),
		Example: a.examples("play ENCOUNTER", "play ENCOUNTER --auto blue --real-dice", "play -r RULESET"),
		Args:    needs(0, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.play(config, args) },
	}
	a.addEvening(c, &config)
	return c
}

// addEvening adds the flags that play and web share.
func (a *app) addEvening(c *cobra.Command, config *command.Config) {
	a.addRules(c)
	a.addDice(c)
	a.addTables(c)
	set := c.Flags()
	set.BoolVar(&config.Resume, "resume", false, a.phrase("go on from the latest autosave", "最新の自動保存から再開する"))
	set.BoolVar(&config.RealDice, "real-dice", false, a.phrase("roll real dice, and type their faces", "実物のダイスを振って、出目を入力する"))
	set.StringArrayVar(&config.Auto, "auto", nil,
		a.phrase("hand a `UNIT or SIDE` to tactics (repeatable)", "この`ユニットか陣営`を自動操作にする（複数回指定できる）"))
}

// eveningConfig completes a config from the other flags and the arguments.
func (a *app) eveningConfig(config command.Config, args []string) (command.Config, error) {
	dice, err := a.dice()
	if err != nil {
		return config, err
	}
	if config.Overrides, err = a.Overrides(); err != nil {
		return config, err
	}
	config.Library = a.library
	config.Lang, config.LangGiven = a.lang, a.langFlag != ""
	config.Seed, config.SeedGiven = a.seed, a.seedGiven
	config.Dice = *dice
	config.Tables = a.tables
	config.StateDir = filepath.Join(xdg.StateHome, "sunaba")
	if len(args) > 0 {
		config.Start = args[0]
	}
	if len(args) > 0 && config.Resume {
		return config, problem.Say("--resume opens an autosave, so it takes no encounter or save; drop one of the two",
			"--resume は自動保存を開くので、戦闘やセーブは一緒に指定できません。どちらかにしてください")
	}
	return config, nil
}

func (a *app) play(config command.Config, args []string) error {
	config, err := a.eveningConfig(config, args)
	if err != nil {
		return err
	}
	switch err = repl.Run(config, a.in, a.out, a.err); {
	case errors.Is(err, repl.ErrReported):
		return reported(exitCodeOf(err))
	case errors.Is(err, command.ErrUnsaved):
		return reported(exitFailure)
	}
	return err
}
