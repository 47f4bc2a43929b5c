package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func (a *app) rulesCommand() *cobra.Command {
	var kind string
	var all bool
	command := &cobra.Command{
		Use:     a.phrase("rules [NAME or WORD]", "rules [ルール名か語句]"),
		Short:   a.phrase("List a ruleset's rules, search them, or explain one", "ルールの一覧や説明を表示したり、語句で探したりする"),
		Example: a.examples("rules -r RULESET", "rules -r RULESET damage", "rules -r RULESET damage.apply", "rules -r RULESET --kind option"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.rules(strings.Join(args, " "), kind, all) },
	}
	a.addRules(command)
	a.addJSON(command)
	command.Flags().StringVar(&kind, "kind", "",
		a.phrase("list only one `KIND`, such as option, field, event or house", "この`種類`だけを表示する（--kind option ならオプション、--kind house ならハウスルール）"))
	command.Flags().BoolVar(&all, "all", false,
		a.phrase("also list the rules that give each action's options and refusals", "各行動の選択肢や、行動できない理由を決めるルールも表示する"))
	return command
}

// needRuleset supplies --ruleset from a ruleset's folder around dir, if it was not given.
func (a *app) needRuleset(dir ruleset.File) error {
	if enclosing, ok := ruleset.Enclosing(dir); ok && a.Ruleset == "" {
		a.Ruleset = enclosing.String()
		if slices.Contains(a.library.IDs(), a.Ruleset) {
			a.Ruleset = "./" + a.Ruleset
		}
	}
	if a.Ruleset != "" {
		return nil
	}
	return problem.Say("which ruleset is this for? Add -r and one of %s, or the folder of your own",
		"どのルールセットか分かりません。-r に続けて %s のどれか、または自作のフォルダを指定してください", strings.Join(a.library.IDs(), ", "))
}

func (a *app) index() (lookup.Index, error) {
	draft, err := a.Draft(a.library)
	if err != nil {
		return lookup.Index{}, err
	}
	return lookup.Load(a.library, draft)
}

func (a *app) rules(query, kind string, all bool) error {
	if a.Ruleset == "" && a.isRuleset(query) {
		a.Ruleset, query = query, ""
	}
	if err := a.needRuleset(ruleset.OnDisk(".")); err != nil {
		return err
	}
	if ruleset.HasSuffix(query, ".lua") {
		a.Houses, query = append(a.Houses, query), ruleset.OnDisk(query).String()
	}
	index, err := a.index()
	if err != nil {
		return err
	}
	// Programs rely on the JSON to list every entry.
	index.All = all || a.json
	index.Progress = a.progress()
	found, err := index.Find(query, kind)
	if err != nil {
		return err
	}
	answer := index.Answer(found, a.lang)
	if a.json {
		return a.printJSON(answer)
	}
	text := answer.Text(a.lang, term.StyleFor(a.out))
	if found.Named == nil {
		text += a.phrase("\nFor one in full: sunaba %s NAME\n", "\n詳しく見るには：sunaba %s 名前\n", a.Line("rules"))
	}
	return a.print(text)
}
