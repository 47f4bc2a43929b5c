//go:build !unix

package repl

import (
	"runtime"

	"github.com/peterh/liner"
)

// editor is the line editor.
type editor struct {
	*liner.State
}

// newEditor cannot filter keys here, because liner reads the console directly.
func newEditor() (*editor, error) { return &editor{liner.NewLiner()}, nil }

// Prompt reads a line. The history search of Ctrl-R can panic on Japanese text, which here costs only that line.
func (e *editor) Prompt(prompt string) (line string, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case runtime.Error:
			line, err = "", liner.ErrInternal
		default:
			panic(fault)
		}
	}()
	return e.State.Prompt(prompt)
}
