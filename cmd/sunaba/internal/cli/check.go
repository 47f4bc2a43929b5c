package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/check"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func (a *app) checkCommand() *cobra.Command {
	c := &check.Check{}
	command := &cobra.Command{
		Use:     a.phrase("check [RULESET, HOUSE.lua or ENCOUNTER]...", "check [ルールセット、ハウスルール.lua、戦闘]..."),
		Short:   a.phrase("Load rules, look for misspellings, and try them in random fights", "ルールを読み込んで書き間違いを探し、ランダムな戦闘で試す"),
		Example: a.examples("check ENCOUNTER", "check RULESET --fights 1"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.check(c, args) },
	}
	a.addRules(command)
	a.addSeed(command)
	command.Flags().IntVar(&c.Fights, "fights", 5, a.phrase("play `N` fights of each encounter", "それぞれの戦闘を試す`回数`"))
	return command
}

func (a *app) check(c *check.Check, targets []string) error {
	if c.Fights < 1 {
		return problem.Say("--fights is not positive; give a number such as 20", "--fights は 20 のような正の数にしてください")
	}
	rulesetDir := ruleset.OnDisk(".")
	for _, target := range targets {
		if ruleset.HasSuffix(target, ".lua") {
			rulesetDir = ruleset.OnDisk(target).Dir()
		}
		if err := a.addTarget(c, target); err != nil {
			return err
		}
	}
	if c.Encounter == "" {
		if err := a.needRuleset(rulesetDir); err != nil {
			return err
		}
	}
	c.Library, c.Flags = a.library, a.Flags
	c.Seed = a.seed
	c.Lang, c.Out = a.lang, a.out
	c.Progress = a.progress()
	passed, err := c.Run()
	if err == nil && !passed {
		return reported(exitFailure)
	}
	return err
}

// progress shows a count on standard error, if that is a terminal.
func (a *app) progress() *suite.Progress {
	return &suite.Progress{NewMeter: func() suite.Meter { return new(term.NewMeter(a.err, a.lang)) }}
}

// addTarget works out whether an argument names a ruleset, a house rule or an encounter, and records it as that.
func (a *app) addTarget(c *check.Check, target string) error {
	file := ruleset.OnDisk(target)
	// Only one ruleset and one encounter can be checked. chosen points to whichever of them the target is.
	chosen := &c.Encounter
	switch {
	case ruleset.HasSuffix(target, ruleset.TestSuffix):
		return problem.Say("%s holds tests; run them with sunaba test, or check the house rule itself",
			"%s はテストのファイルです。sunaba test で実行するか、ハウスルール本体を指定してください", target)
	case ruleset.HasSuffix(target, ".lua") && a.partOfRuleset(file):
		return a.needRuleset(file.Dir())
	case ruleset.HasSuffix(target, ".lua") || a.isShippedHouse(target):
		a.Houses = append(a.Houses, target)
		return nil
	case file.Name() == ruleset.ManifestName:
		target = file.Dir().String() + "/"
		chosen = &a.Ruleset
	case a.isRuleset(target) || file.IsDir():
		chosen = &a.Ruleset
	case ruleset.OnDisk(target + ".lua").IsFile():
		return problem.Say("there is no %s; did you mean %[1]s.lua?", "%s はありません。%[1]s.lua のことですか？", target)
	}
	if *chosen != "" && *chosen != target {
		return problem.Say("%s and %s cannot be checked at once; check one at a time", "%s と %s は同時には検査できません。1つずつ指定してください", *chosen, target)
	}
	*chosen = target
	return nil
}

// partOfRuleset reports whether a file loads with the ruleset around it, and so is no house rule.
func (a *app) partOfRuleset(file ruleset.File) bool {
	dir, ok := ruleset.Enclosing(file.Dir())
	if !ok {
		return false
	}
	set, err := a.library.Open(dir)
	return err == nil && slices.ContainsFunc(set.Files, file.Same)
}

func (a *app) isShippedHouse(house string) bool {
	set, err := a.library.Ruleset(a.Ruleset, ruleset.OnDisk("."))
	return err == nil && slices.Contains(set.Houses(), house)
}
