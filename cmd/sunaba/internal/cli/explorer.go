package cli

import (
	"bufio"
	"io"

	"github.com/spf13/cobra"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// MainInOwnWindow is Main for a program that Windows's Explorer started, in a window that closes when it ends.
// It plays a file that was dropped on the program, and keeps an error on the screen until Enter is pressed.
func MainInOwnWindow(args []string, in io.Reader, out, errOut io.Writer) int {
	// Otherwise cobra would only say that this is a tool for the command line.
	cobra.MousetrapHelpText = ""
	if len(args) > 0 && ruleset.OnDisk(args[0]).IsFile() {
		args = append([]string{"play"}, args...)
	}
	code := Main(args, in, out, errOut)
	if code != 0 {
		_, _ = io.WriteString(errOut, problem.Say("Press Enter to close this window.\n", "Enter キーを押すと、このウィンドウを閉じます。\n").In(languageOf(args)))
		bufio.NewScanner(in).Scan()
	}
	return code
}
