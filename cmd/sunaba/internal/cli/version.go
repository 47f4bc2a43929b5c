package cli

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is the version that .ci/release stamps, through the linker.
var release string

// version is the release's, or else what Go recorded of the build: a tag, or the commit's time and hash.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// addVersion gives root the command and the flag.
func (a *app) addVersion(root *cobra.Command) {
	line := a.phrase("sunaba %s, built with %s for %s/%s\n", "sunaba %[1]s（%[3]s/%[4]s 用、%[2]s でビルド）\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	root.Version = version()
	root.SetVersionTemplate(line)
	root.Flags().BoolP("version", "v", false, a.phrase("print the version", "バージョンを表示する"))
	root.AddCommand(&cobra.Command{
		Use: "version", Short: a.phrase("Print the version", "バージョンを表示する"), Args: needs(0, 0), Example: a.examples("version"),
		RunE: func(*cobra.Command, []string) error { return a.print(line) },
	})
}
