package repl

import (
	"strings"
	"testing"
	"time"
)

func TestProgressIsShownOnlyOnceALineHasTakenLong(t *testing.T) {
	var out strings.Builder
	var start time.Time
	p := progress{out: &out, next: start.Add(time.Second)}
	for _, elapsed := range []time.Duration{0, 900, 1000, 1010} {
		p.count(start.Add(elapsed*time.Millisecond), "en")
	}
	p.clear()
	if want := "\rPlaying: 3 lines so far. Ctrl-C cancels.\x1b[K\r\x1b[K"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
