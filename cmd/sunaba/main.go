// Sunaba is a rules sandbox for tabletop RPGs.
package main

import (
	"os"

	"github.com/inconshreveable/mousetrap"

	"sunaba/cmd/sunaba/internal/cli"
)

func main() {
	run := cli.Main
	if mousetrap.StartedByExplorer() {
		run = cli.MainInOwnWindow
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
