package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

func (a *app) fightCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     a.phrase("fight ENCOUNTER", "fight 戦闘"),
		Short:   a.phrase("Play one fight by tactics, and narrate it", "戦闘を自動で1回行い、経過を表示する"),
		Example: a.examples("fight ENCOUNTER", "fight ENCOUNTER --seed 7 --lang ja"),
		Args:    needs(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.fight(args[0]) },
	}
	a.addRules(command)
	a.addDice(command)
	a.addJSON(command)
	return command
}

// load reads an encounter, applies the flags and loads its rules.
func (a *app) load(name string) (study.Scene, error) {
	if ruleset.HasSuffix(name, ".json") {
		return study.Scene{}, problem.Say("%s is no encounter. If it is a save, open it with %s, and type the command at the prompt",
			"%s は戦闘のファイルではありません。セーブなら %s で開いて、プロンプトでコマンドを入力してください", name, "sunaba "+setup.Flags{}.Line("play", name))
	}
	encounter, err := a.Encounter(a.library, name)
	if err != nil {
		return study.Scene{}, err
	}
	return a.loadRules(encounter)
}

// loadRules notes what looks mistaken in the rules and the sheets, to warn of it when the command ends.
func (a *app) loadRules(encounter *ruleset.Encounter) (study.Scene, error) {
	a.tellOfImports(encounter.Imports)
	scene, err := study.Load(encounter)
	if err != nil {
		return scene, err
	}
	suspicions := scene.Rules.Suspicions()
	// Sheets that cannot start a fight have an error, which the command reports if it needs them.
	if f, err := scene.Rules.Start(scene.Encounter, nil); err == nil {
		suspicions = slices.Concat(suspicions, scene.Rules.Remarks(f.Roster()))
	}
	for _, suspicion := range suspicions {
		// The fights of a day have rules in common.
		if !slices.ContainsFunc(a.suspicions, func(known *problem.Error) bool { return known.Error() == suspicion.Error() }) {
			a.suspicions = append(a.suspicions, suspicion)
		}
	}
	return scene, nil
}

func (a *app) fight(name string) error {
	scene, err := a.load(name)
	if err != nil {
		return err
	}
	f, err := scene.Rules.Start(scene.Encounter, nil)
	if err != nil {
		return err
	}
	dice, err := a.dice()
	if err != nil {
		return err
	}
	replay := &report.Replay{Title: name, Fight: &f, Source: fight.Auto{Roller: dice}, Narrator: scene.Rules.Narrator(&f, a.lang)}
	if a.seeded() {
		replay.Seed = &a.seed
	}
	if !a.json {
		err := term.Result(a.out, report.Result{Replay: replay}, report.AsText, term.StyleFor(a.out))
		return cmp.Or(scene.Rules.Translated(err), dice.Unused())
	}
	data, err := replay.Data()
	if err = cmp.Or(scene.Rules.Translated(err), dice.Unused()); err != nil {
		return err
	}
	return a.printJSON(data)
}
