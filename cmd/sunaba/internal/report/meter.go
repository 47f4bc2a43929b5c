package report

import (
	"fmt"
	"io"
	"strings"
	"time"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

// meter shows progress on one line of a terminal, once the work has taken long enough to need it.
type meter struct {
	// out is nil where there is no terminal.
	out         io.Writer
	lang        string
	began, next time.Time
	shown       bool
}

func newMeter(out io.Writer, lang string) *meter {
	if !term.IsTerminal(out) {
		out = nil
	}
	now := time.Now()
	return &meter{out: out, lang: lang, began: now, next: now.Add(300 * time.Millisecond)}
}

func (m *meter) show(line func() problem.Wording) {
	if m.out == nil || time.Now().Before(m.next) {
		return
	}
	m.next, m.shown = time.Now().Add(100*time.Millisecond), true
	_, _ = fmt.Fprintf(m.out, "\r%s\x1b[K", line().In(m.lang))
}

func (m *meter) trials(played, planned int) {
	const columns = 20
	m.show(func() problem.Wording {
		filled := columns * played / planned
		left := time.Duration(float64(time.Since(m.began)) * float64(planned-played) / float64(max(1, played))).Round(time.Second)
		return problem.Say("[%s%s] %s of %s, %s left. Ctrl-C stops.", "[%s%s] %s / %s、残り %s。Ctrl-C で中断",
			strings.Repeat("#", filled), strings.Repeat(".", columns-filled), grouped(played), grouped(planned), left)
	})
}

func (m *meter) states(stored int) {
	m.show(func() problem.Wording {
		return problem.Say("Solving: %s states so far. Ctrl-C stops.", "計算中：ここまでの状態数 %s。Ctrl-C で中断", grouped(stored))
	})
}

func (m *meter) clear() {
	if m.shown {
		_, _ = io.WriteString(m.out, "\r\x1b[K")
	}
}
