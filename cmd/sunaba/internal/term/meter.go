package term

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/mattn/go-runewidth"

	"sunaba/core/problem"
)

// Meter shows progress on one line of a terminal, once the work has taken long enough to need it.
// The zero value shows nothing.
type Meter struct {
	out   io.Writer
	lang  string
	now   func() time.Time
	began time.Time
	// width gives that of the terminal, which may be resized meanwhile.
	width func() int
	// last is when the line was last written, or zero.
	last time.Time
	// layout counts the layouts of a report's line that have proved too wide.
	layout int
}

// NewMeter returns a meter for work that begins now.
func NewMeter(out io.Writer, lang string) Meter {
	if !IsTerminal(out) {
		return Meter{}
	}
	return Meter{out: out, lang: lang, now: time.Now, began: time.Now(), width: func() int { return StyleFor(out).width }}
}

// isDue reports whether the work has taken as long as patience, and the line has stood long enough to be read.
func (m *Meter) isDue(patience time.Duration) bool {
	return m.out != nil && m.now().Sub(m.began) >= patience && m.now().Sub(m.last) >= 100*time.Millisecond
}

func (m *Meter) show(en, ja string, args ...any) {
	m.write(m.say(en, ja, args...))
}

func (m *Meter) say(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(m.lang)
}

// room is the columns that the line may take. A line that wrapped could not be written over, so it leaves space
// for the cursor and an echoed ^C.
func (m *Meter) room() int { return max(1, cmp.Or(m.width(), screenWidth)-3) }

func (m *Meter) write(line string) {
	m.last = m.now()
	_, _ = fmt.Fprintf(m.out, "\r%s\x1b[K", runewidth.Truncate(line, m.room(), ""))
}

// Playing shows that a command is still playing. Its narration has to wait, since a command that
// fails or is cancelled has not happened.
func (m *Meter) Playing(events int) {
	if m.isDue(time.Second) {
		m.show("Playing: %d lines so far. Ctrl-C cancels.", "進行中：ここまで%d行。Ctrl-C で取り消し", events)
	}
}

// Clear wipes the line, if it has been written.
func (m *Meter) Clear() {
	if !m.last.IsZero() {
		_, _ = io.WriteString(m.out, "\r\x1b[K")
	}
	m.last = time.Time{}
}
