//go:build !unix

package repl

import "github.com/peterh/liner"

// newEditor cannot filter keys here, because liner reads the console directly.
func newEditor() (*liner.State, error) { return liner.NewLiner(), nil }
