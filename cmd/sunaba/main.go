// Sunaba is a rules sandbox for tabletop RPGs.
package main

import (
	"os"

	"sunaba/cmd/sunaba/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
