package cli

import (
	"bufio"
	"io"
	"os"

	"github.com/spf13/cobra"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// MainInOwnWindow is Main for a program that Windows's Explorer started, in a window that closes when it ends.
// It opens the page, with any file that was dropped on the program, and keeps an error on the screen until Enter is pressed.
func MainInOwnWindow(args []string, in io.Reader, out, errOut io.Writer) int {
	// Otherwise cobra would only say that this is a tool for the command line.
	cobra.MousetrapHelpText = ""
	if len(args) == 0 {
		args = []string{"web"}
	} else if dropped := ruleset.OnDisk(args[0]); dropped.IsFile() {
		// The page reads only the folder that it starts in. If this fails, the file is refused as being outside that.
		if os.Chdir(dropped.Dir().String()) == nil {
			dropped = ruleset.OnDisk(dropped.Name())
		}
		args = append([]string{"web", dropped.String()}, args[1:]...)
	}
	code := Main(args, in, out, errOut)
	if code != 0 {
		_, _ = io.WriteString(errOut, problem.Say("Press Enter to close this window.\n", "Enter キーを押すと、このウィンドウを閉じます。\n").In(languageOf(args)))
		bufio.NewScanner(in).Scan()
	}
	return code
}
