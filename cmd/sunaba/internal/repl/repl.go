// Package repl is the prompt at a terminal or on a pipe. It passes lines to a command.Session, and prints the replies.
package repl

import (
	"context"
	"errors"
	"io"
	"sync/atomic"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

// ErrReported ends a piped run in which some line failed. The faults have been shown.
var ErrReported = errors.New("a line failed")

// errOnlyLimits is ErrReported for a run whose every fault was a limit.
var errOnlyLimits = errors.Join(ErrReported, problem.ErrLimit)

type repl struct {
	screen  *Screen
	session *command.Session
	// cancel stops the line that is running.
	cancel atomic.Pointer[context.CancelFunc]
}

// Run reads lines until the input ends or the user quits. It sets the parts of config that depend on the streams.
func Run(config command.Config, in io.Reader, out, errOut io.Writer) error {
	config.Autosaves = term.IsTerminal(in)
	config.Interactive = term.IsTerminal(in) && term.IsTerminal(out)
	config.LuaOutput = out
	r := &repl{screen: NewScreen(out, errOut)}
	r.screen.interactive = config.Interactive
	r.session = command.New(config, r.screen)
	if err := r.session.Begin(context.Background()); err != nil {
		return err
	}
	if config.Interactive {
		return r.converse()
	}
	defer r.catchSignals(func() {})()
	return r.end(r.readPipe(in))
}

func (r *repl) enter(line string) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	r.cancel.Store(&cancel)
	return r.session.Enter(ctx, line)
}

// end closes the session. outcome is how the run would end if nothing were lost.
func (r *repl) end(outcome error) error {
	if lost := r.session.End(); outcome == nil {
		return lost
	}
	return outcome
}

func (r *repl) complain(prefix string, err error) {
	r.screen.Alert(command.Note{Tone: command.Fault, Text: prefix + problem.Message(err, r.session.Lang)})
}
