//go:build unix

package repl

import (
	"bytes"
	"os"

	"github.com/peterh/liner"
)

const ctrlR = "\x12"

// newEditor returns a line editor that never sees Ctrl-R, because liner's history search panics on
// Japanese text. liner reads keys from whatever os.Stdin is when it is made, so it is given a pipe.
func newEditor() (*liner.State, error) {
	filtered, sink, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	keyboard := os.Stdin
	go func() {
		defer func() { _ = sink.Close() }()
		for keys := make([]byte, 4096); ; {
			n, readErr := keyboard.Read(keys)
			if _, err := sink.Write(bytes.ReplaceAll(keys[:n], []byte(ctrlR), nil)); err != nil || readErr != nil {
				return
			}
		}
	}()
	os.Stdin = filtered
	defer func() { os.Stdin = keyboard }()
	return liner.NewLiner(), nil
}
