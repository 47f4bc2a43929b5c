//go:build unix

package repl

import (
	"bytes"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/peterh/liner"
)

const (
	ctrlR = "\x12"
	ctrlZ = "\x1a"
)

// editor is the line editor, with job control added. liner sets the terminal's mode only once, and a shell
// puts its own mode back when it stops a job.
type editor struct {
	*liner.State
	// shellMode is the terminal's mode as it was found, and editingMode as liner set it.
	shellMode, editingMode liner.ModeApplier
	continued              chan os.Signal

	mutex sync.Mutex
	// mode is the one to go back to when the job is continued.
	mode liner.ModeApplier
}

// newEditor filters the keys. liner reads from whatever os.Stdin is when it is made, so it is given a pipe.
func newEditor() (*editor, error) {
	shellMode, err := liner.TerminalMode()
	if err != nil {
		return nil, err
	}
	filtered, sink, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	keyboard := os.Stdin
	os.Stdin = filtered
	e := &editor{State: liner.NewLiner(), shellMode: shellMode, continued: make(chan os.Signal, 1)}
	os.Stdin = keyboard
	if e.editingMode, err = liner.TerminalMode(); err != nil {
		return nil, err
	}
	e.mode = e.editingMode
	signal.Notify(e.continued, syscall.SIGCONT)
	go func() {
		for range e.continued {
			e.resume()
		}
	}()
	go e.filter(keyboard, sink)
	return e, nil
}

// filter obeys Ctrl-Z, which liner would ignore. It drops Ctrl-R, because liner's history search panics on
// Japanese text.
func (e *editor) filter(keyboard io.Reader, sink io.WriteCloser) {
	defer func() { _ = sink.Close() }()
	for buffer := make([]byte, 4096); ; {
		n, readErr := keyboard.Read(buffer)
		keys := bytes.ReplaceAll(buffer[:n], []byte(ctrlR), nil)
		if _, err := sink.Write(bytes.ReplaceAll(keys, []byte(ctrlZ), nil)); err != nil || readErr != nil {
			return
		}
		if bytes.Contains(keys, []byte(ctrlZ)) {
			e.suspend()
		}
	}
}

// suspend stops the job, as the terminal does on Ctrl-Z while no line is being edited.
func (e *editor) suspend() {
	if mode, err := liner.TerminalMode(); err == nil {
		e.setMode(mode)
	}
	_ = e.shellMode.ApplyMode()
	_ = syscall.Kill(0, syscall.SIGTSTP)
	// The stop may take a moment. Where no shell could continue the job, it never comes, and nor does SIGCONT.
	time.Sleep(100 * time.Millisecond)
	e.resume()
}

// resume takes the terminal back. liner draws the line again when it is told that the window has changed.
func (e *editor) resume() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	_ = e.mode.ApplyMode()
	_ = syscall.Kill(os.Getpid(), syscall.SIGWINCH)
}

func (e *editor) setMode(mode liner.ModeApplier) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.mode = mode
	_ = mode.ApplyMode()
}

// Prompt reads a line.
func (e *editor) Prompt(prompt string) (string, error) {
	// liner takes the mode that it finds for its own, and resume may not have run yet.
	e.setMode(e.editingMode)
	defer e.setMode(e.editingMode)
	return e.State.Prompt(prompt)
}

// Close gives the terminal back as it was found.
func (e *editor) Close() error {
	signal.Stop(e.continued)
	e.setMode(e.shellMode)
	return e.State.Close()
}
