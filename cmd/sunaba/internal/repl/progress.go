package repl

import (
	"fmt"
	"io"
	"time"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

// progress shows that a long line is still playing. Its narration has to wait until it ends, since a line
// that fails or is cancelled has not happened.
type progress struct {
	// out is nil where there is no terminal.
	out   io.Writer
	lines int
	next  time.Time
	shown bool
}

func (r *repl) newProgress() progress {
	if !r.interactive || !term.IsTerminal(r.Err) {
		return progress{}
	}
	return progress{out: r.Err, next: time.Now().Add(time.Second)}
}

// count notes one more line of narration.
func (p *progress) count(now time.Time, lang string) {
	p.lines++
	if p.out == nil || now.Before(p.next) {
		return
	}
	p.next, p.shown = now.Add(100*time.Millisecond), true
	text := problem.Say("Playing: %d lines so far. Ctrl-C cancels.", "進行中：ここまで%d行。Ctrl-C で取り消し", p.lines)
	_, _ = fmt.Fprintf(p.out, "\r%s\x1b[K", text.In(lang))
}

func (p *progress) clear() {
	if p.shown {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K")
	}
}
