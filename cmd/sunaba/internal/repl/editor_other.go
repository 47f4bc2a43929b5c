//go:build !unix

package repl

import "github.com/peterh/liner"

// editor is the line editor.
type editor struct {
	*liner.State
}

// newEditor cannot filter keys here, because liner reads the console directly.
func newEditor() (*editor, error) { return &editor{liner.NewLiner()}, nil }
