package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

// addHelp words the parts of the help that cobra supplies, which it has only in English.
func (a *app) addHelp(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.phrase("show this help", "この説明を表示する"))
	root.SetUsageFunc(func(command *cobra.Command) error {
		command.Print(a.usage(command))
		return nil
	})
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			a.wordHelpCommand(command)
		case "completion":
			a.wordCompletionCommand(command)
		}
	}
}

func (a *app) usage(command *cobra.Command) string {
	text := a.phrase("Usage:\n  %s [flags]\n", "使い方：\n  %s [フラグ]\n", useLine(command))
	var commands [][]string
	for _, sub := range command.Commands() {
		if !sub.Hidden {
			commands = append(commands, []string{sub.Name(), sub.Short})
		}
	}
	if commands != nil {
		text += a.phrase("  %s [command]\n", "  %s [コマンド]\n", command.CommandPath())
	}
	section := func(heading, body string) {
		if body != "" {
			text += "\n" + heading + "\n" + strings.TrimSuffix(body, "\n") + "\n"
		}
	}
	section(a.phrase("Examples:", "例："), command.Example)
	section(a.phrase("Available Commands:", "コマンド："), term.Columns(commands))
	section(a.phrase("Flags:", "フラグ："), setup.FlagHelp(command.LocalFlags(), a.lang))
	section(a.phrase("Global Flags:", "共通のフラグ："), setup.FlagHelp(command.InheritedFlags(), a.lang))
	if commands != nil {
		text += a.phrase("\nFor more about a command: %s COMMAND --help\n", "\n各コマンドの説明は %s コマンド --help で表示できます。\n", command.CommandPath())
	}
	return text
}

// useLine gives a command's whole name, and its arguments.
func useLine(command *cobra.Command) string {
	return command.CommandPath() + strings.TrimPrefix(command.Use, command.Name())
}

func errNoSubcommand(parent *cobra.Command, typed string) error {
	var names []string
	for _, sub := range parent.Commands() {
		names = append(names, sub.Name())
	}
	return problem.Unknown("command", typed, names)
}

func (a *app) wordHelpCommand(help *cobra.Command) {
	help.Use = a.phrase("help [COMMAND]", "help [コマンド]")
	help.Short, help.Long = a.phrase("Show the help of a command", "コマンドの説明を表示する"), ""
}

// wordCompletionCommand keeps cobra's English, which says more about each system.
func (a *app) wordCompletionCommand(completion *cobra.Command) {
	if a.lang != "ja" {
		return
	}
	completion.Short, completion.Long = "シェルで Tab 補完を使うためのスクリプトを出力する", ""
	lines := map[string]string{
		"bash":       "source <(sunaba completion bash)",
		"zsh":        "autoload -U compinit; compinit; source <(sunaba completion zsh)",
		"fish":       "sunaba completion fish | source",
		"powershell": "sunaba completion powershell | Out-String | Invoke-Expression",
	}
	for _, shell := range completion.Commands() {
		shell.Short = shell.Name() + " 用の補完スクリプトを出力する"
		shell.Long = shell.Short + "\n\n例の1行を実行すると、補完が有効になります。いつも使うなら、シェルの起動時に読まれるファイルに書いてください。"
		shell.Example = "  " + lines[shell.Name()]
		shell.Args = needs(0, 0)
		shell.Flag("no-descriptions").Usage = "補完の候補に説明を付けない"
	}
}
