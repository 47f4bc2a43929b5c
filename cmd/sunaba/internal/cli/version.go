package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is what Go recorded of the build: a tag, or else the commit's time and hash.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// addVersion gives root the command and the flag.
func (a *app) addVersion(root *cobra.Command) {
	line := fmt.Sprintf("sunaba %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	root.Version = version()
	root.SetVersionTemplate(line)
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Args: needs(0, 0), Example: a.examples("version"),
		RunE: func(*cobra.Command, []string) error { return a.print(line) },
	})
}
