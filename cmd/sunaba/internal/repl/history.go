package repl

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/term"
)

// history is the file of the lines typed in earlier runs. Each line is appended as it is typed, so
// that runs side by side keep each other's. It is a convenience, so its faults are passed over.
type history struct {
	path string
}

// load returns the latest lines, and cuts the file down to them once it has grown to twice that.
func (h history) load() []string {
	text, _ := os.ReadFile(h.path)
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(text), ""), func(r rune) bool { return r == '\n' || r == '\r' })
	latest := lines[max(0, len(lines)-liner.HistoryLimit):]
	for i, line := range latest {
		latest[i] = term.Printable(line)
	}
	if len(lines) > 2*liner.HistoryLimit {
		_ = disk.Write(h.path, []byte(strings.Join(latest, "\n")+"\n"))
	}
	return latest
}

func (h history) add(line string) {
	_ = os.MkdirAll(filepath.Dir(h.path), 0o700)
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
