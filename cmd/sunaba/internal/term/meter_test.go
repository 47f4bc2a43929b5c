package term

import (
	"strings"
	"testing"
	"time"
)

func TestProgressIsShownOnlyOnceALineHasTakenLong(t *testing.T) {
	var out strings.Builder
	var elapsed time.Duration
	start := time.Unix(0, 0)
	m := Meter{out: &out, lang: "en", began: start, width: func() int { return 80 }, now: func() time.Time { return start.Add(elapsed * time.Millisecond) }}
	for i, milliseconds := range []time.Duration{0, 900, 1000, 1010} {
		elapsed = milliseconds
		m.Playing(i + 1)
	}
	m.Clear()
	if want := "\rPlaying: 3 lines so far. Ctrl-C cancels.\x1b[K\r\x1b[K"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
