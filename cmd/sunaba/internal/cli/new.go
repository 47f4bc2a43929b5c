package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/cmd/sunaba/internal/workshop/scaffold"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func (a *app) newCommand() *cobra.Command {
	var extends string
	var refresh bool
	house := &cobra.Command{
		Use:     a.phrase("house NAME", "house 名前"),
		Short:   a.phrase("Write NAME.lua, a small house rule, and its test", "ハウスルールの見本（名前.lua）と、そのテストを作る"),
		Args:    needs(1, 1),
		Example: a.examples("new house my_rule -r RULESET"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.newHouse(args[0]) },
	}
	game := &cobra.Command{
		Use:     a.phrase("ruleset NAME", "ruleset 名前"),
		Short:   a.phrase("Write the folder NAME, a small game of your own", "自作ゲームの見本を、その名前のフォルダに作る"),
		Args:    needs(1, 1),
		Example: a.examples("new ruleset my_game", "new ruleset my_variant --extends RULESET"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.newRuleset(args[0], extends) },
	}
	encounter := &cobra.Command{
		Use:     a.phrase("encounter [NAME]", "encounter [名前]"),
		Short:   a.phrase("Write NAME.toml, an encounter with every key explained", "全項目の説明がついた戦闘のファイル（名前.toml）を作る"),
		Args:    needs(0, 1),
		Example: a.examples("new encounter my_fight -r RULESET"),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.newEncounter("encounter")
			}
			return a.newEncounter(args[0])
		},
	}
	editor := &cobra.Command{
		Use:     "editor",
		Short:   a.phrase("Set up the Lua language server for this folder", "このフォルダで、エディタが Lua を補完できるように設定する"),
		Args:    needs(0, 0),
		Example: a.examples("new editor -r RULESET", "new editor -r RULESET --refresh"),
		RunE:    func(*cobra.Command, []string) error { return a.newEditor(refresh) },
	}
	for _, sub := range []*cobra.Command{house, encounter, editor} {
		sub.Flags().StringVarP(&a.Ruleset, "ruleset", "r", "",
			a.phrase("the ruleset, a built-in `ID or DIR` (default: the one in this folder)", "ルールセットの`名前かフォルダ`（省略時：このフォルダのルールセット）"))
	}
	for _, sub := range []*cobra.Command{encounter, editor} {
		sub.Flags().StringArrayVar(&a.Houses, "house", nil,
			a.phrase("include a house rule, by `NAME or FILE` (repeatable)", "一緒に使うハウスルールの`名前かファイル`（複数回指定できる）"))
	}
	game.Flags().StringVarP(&extends, "extends", "r", "",
		a.phrase("hold only the differences from this ruleset, a built-in `ID or DIR`", "元にするルールセットの`名前かフォルダ`。違いだけを書けばよくなる"))
	editor.Flags().BoolVar(&refresh, "refresh", false, a.phrase("write the definitions in %s anew", "%s の中の定義を作り直す", scaffold.TypesFolder))
	command := &cobra.Command{
		Use:                "new",
		Short:              a.phrase("Start a house rule, a ruleset or an encounter", "ハウスルール、ルールセット、戦闘の見本を作る"),
		Example:            strings.Join([]string{house.Example, game.Example, encounter.Example}, "\n"),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(command *cobra.Command, args []string) error {
			return problem.Say("say what to make, house, ruleset, encounter or editor; for example:\n%s",
				"何を作るか（house、ruleset、encounter、editor）を指定してください。例：\n%s", command.Example)
		},
	}
	command.AddCommand(house, game, encounter, editor)
	return command
}

// shellLine writes words as a shell would take them.
var shellLine = setup.Flags{}.Line

func (a *app) maker() scaffold.Maker { return scaffold.Maker{Library: a.library, Lang: a.lang} }

// indexAround loads the ruleset that the flags name, or else the one around dir or the working folder.
func (a *app) indexAround(dir ruleset.File) (lookup.Index, error) {
	if a.needRuleset(dir) != nil {
		if err := a.needRuleset(ruleset.OnDisk(".")); err != nil {
			return lookup.Index{}, err
		}
	}
	a.Ruleset = strings.TrimRight(a.Ruleset, `/\`)
	return a.index()
}

func (a *app) newHouse(name string) error {
	file, err := scaffold.Target(name, ".lua")
	if err != nil {
		return err
	}
	index, err := a.indexAround(file.Dir())
	if err != nil {
		return err
	}
	files, err := a.maker().House(file, index.Ruleset, a.Ruleset)
	if err != nil {
		return err
	}
	withRuleset := setup.Flags{Ruleset: a.Ruleset}
	return a.announce(files, file.Dir(), &index, withRuleset.Line("rules"), shellLine("test", suite.Beside(file).String(), "--watch"), withRuleset.Line("check", file.String()))
}

func (a *app) newRuleset(name, extends string) error {
	dir, err := scaffold.Target(name, "")
	if err != nil {
		return err
	}
	var base *ruleset.Ruleset
	a.Ruleset = extends
	if extends != "" {
		if _, err := a.library.Ruleset(extends, ruleset.OnDisk(".")); err != nil {
			return problem.Place{File: "--extends " + extends}.Wrap(err)
		}
		index, err := a.index()
		if err != nil {
			return err
		}
		base = index.Ruleset
	}
	files, err := a.maker().Ruleset(dir, base)
	if err != nil {
		return err
	}
	a.Ruleset = dir.String()
	index, err := a.index()
	if err != nil {
		return err
	}
	next := []string{shellLine("test", a.Ruleset), shellLine("check", a.Ruleset)}
	if len(index.Ruleset.Encounters()) > 0 {
		next = append(next, shellLine("fight", a.Ruleset+"/"+index.Ruleset.SampleEncounter()))
	}
	return a.announce(files, dir, &index, next...)
}

func (a *app) newEncounter(name string) error {
	file, err := scaffold.Target(name, ".toml")
	if err != nil {
		return err
	}
	index, err := a.indexAround(file.Dir())
	if err != nil {
		return err
	}
	files, err := a.maker().Encounter(file, index)
	if err != nil {
		return err
	}
	return a.announce(files, file.Dir(), nil, shellLine("fight", file.String()), shellLine("play", file.String()))
}

func (a *app) newEditor(refresh bool) error {
	index, err := a.indexAround(ruleset.OnDisk("."))
	if err != nil {
		return err
	}
	text, err := a.setUpEditor(ruleset.OnDisk("."), index, refresh)
	if err != nil {
		return err
	}
	if text == "" {
		text = a.phrase("The editor is set up already. To write its definitions anew, add --refresh.\n", "エディタの設定はすでにあります。定義を作り直すには --refresh を付けてください。\n")
	}
	return a.print(text)
}

func (a *app) setUpEditor(dir ruleset.File, index lookup.Index, refresh bool) (text string, err error) {
	made, advice, err := a.maker().Editor(dir, index, refresh)
	if len(made) > 0 && err == nil {
		text = a.phrase("Set up the Lua language server, in .luarc.json and %s\n", "エディタで Lua を補完するための設定を .luarc.json と %s に置きました\n", scaffold.TypesFolder)
	}
	if advice != nil {
		text += advice.In(a.lang) + "\n"
	}
	return text, err
}

// announce tells what was written and which commands to try. With an index, it also sets up the editor in dir.
func (a *app) announce(files []scaffold.File, dir ruleset.File, index *lookup.Index, next ...string) error {
	text := ""
	for _, file := range files {
		text += a.phrase("Wrote %s\n", "%s を作りました\n", file.File)
	}
	if index != nil {
		more, err := a.setUpEditor(dir, *index, false)
		text += more
		if err != nil {
			a.warnf("%s\n", a.phrase("warning: the editor is not set up: %s", "警告：エディタを設定できませんでした：%s", err))
		}
	}
	return a.print(term.Printable(text + a.phrase("\nTry:\n", "\n次に試すコマンド：\n") + "  sunaba " + strings.Join(next, "\n  sunaba ") + "\n"))
}
