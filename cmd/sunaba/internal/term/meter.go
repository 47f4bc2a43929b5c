package term

import (
	"fmt"
	"io"
	"strings"
	"time"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/problem"
)

// Meter shows progress on one line of a terminal, once the work has taken long enough to need it.
// The zero value shows nothing.
type Meter struct {
	out   io.Writer
	lang  string
	now   func() time.Time
	began time.Time
	// last is when the line was last written, or zero.
	last time.Time
}

// NewMeter returns a meter for work that begins now.
func NewMeter(out io.Writer, lang string) Meter {
	if !IsTerminal(out) {
		return Meter{}
	}
	return Meter{out: out, lang: lang, now: time.Now, began: time.Now()}
}

// isDue reports whether the work has taken as long as patience, and the line has stood long enough to be read.
func (m *Meter) isDue(patience time.Duration) bool {
	return m.out != nil && m.now().Sub(m.began) >= patience && m.now().Sub(m.last) >= 100*time.Millisecond
}

func (m *Meter) show(en, ja string, args ...any) {
	m.last = m.now()
	_, _ = fmt.Fprintf(m.out, "\r%s\x1b[K", problem.Say(en, ja, args...).In(m.lang))
}

// Playing shows that a command is still playing. Its narration has to wait, since a command that
// fails or is cancelled has not happened.
func (m *Meter) Playing(events int) {
	if m.isDue(time.Second) {
		m.show("Playing: %d lines so far. Ctrl-C cancels.", "進行中：ここまで%d行。Ctrl-C で取り消し", events)
	}
}

// Reporting shows the progress of a report.
func (m *Meter) Reporting(p report.Progress) {
	const columns = 20
	if !m.isDue(300 * time.Millisecond) {
		return
	}
	if p.Planned == 0 {
		m.show("Solving: %s states so far. Ctrl-C stops.", "計算中：ここまでの状態数 %s。Ctrl-C で中断", report.Grouped(p.States))
		return
	}
	filled := columns * p.Played / p.Planned
	left := time.Duration(float64(m.now().Sub(m.began)) * float64(p.Planned-p.Played) / float64(max(1, p.Played)))
	m.show("[%s%s] %s of %s, %s left. Ctrl-C stops.", "[%s%s] %s / %s、残り %s。Ctrl-C で中断", strings.Repeat("#", filled),
		strings.Repeat(".", columns-filled), report.Grouped(p.Played), report.Grouped(p.Planned), left.Round(time.Second))
}

// Clear wipes the line, if it has been written.
func (m *Meter) Clear() {
	if !m.last.IsZero() {
		_, _ = io.WriteString(m.out, "\r\x1b[K")
	}
	m.last = time.Time{}
}
