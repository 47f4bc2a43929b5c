//go:build unix

package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is a program on a pseudo-terminal.
type terminal struct {
	t       *testing.T
	command *exec.Cmd
	device  *os.File
	output  chan string
	// screen holds what has been shown and not yet matched, and raw all that has been shown.
	screen, raw string
}

// openTerminal runs a shell command, in English and with its state in stateDir.
func openTerminal(t *testing.T, stateDir, line string, env ...string) *terminal {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Env = append(append(os.Environ(), "TERM=xterm", "LC_ALL=C", "NO_COLOR=", "XDG_STATE_HOME="+stateDir), env...)
	device, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 100})
	if err != nil {
		t.Skip("there is no pseudo-terminal:", err)
	}
	t.Cleanup(func() { _ = device.Close() })
	term := &terminal{t: t, command: command, device: device, output: make(chan string, 100_000)}
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 4096); ; {
			n, err := device.Read(buffer)
			if err != nil {
				return
			}
			term.output <- string(buffer[:n])
		}
	}()
	return term
}

var escapes = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]|[\r\a]")

// receive waits for more output, and reports whether the program is still running.
func (term *terminal) receive(awaited string) bool {
	term.t.Helper()
	select {
	case text, open := <-term.output:
		// All that is waiting is taken at once, or a test that types after each piece would fall ever further behind.
		pieces := []string{text}
		for range len(term.output) {
			pieces = append(pieces, <-term.output)
		}
		text = strings.Join(pieces, "")
		term.raw, term.screen = term.raw+text, escapes.ReplaceAllString(term.screen+text, "")
		return open
	case <-time.After(30 * time.Second):
		term.t.Fatalf("there was no %q:\n%s", awaited, term.screen)
		return false
	}
}

// send types keys, and waits for each of want in turn. It returns what was shown up to the last.
func (term *terminal) send(keys string, want ...string) (shown string) {
	term.t.Helper()
	_, err := term.device.WriteString(keys)
	check(term.t, err)
	for len(want) > 0 {
		if before, rest, found := strings.Cut(term.screen, want[0]); found {
			shown, term.screen, want = shown+before+want[0], rest, want[1:]
		} else if !term.receive(want[0]) {
			term.t.Fatalf("after %q, the program ended without %q:\n%s", keys, want[0], shown+term.screen)
		}
	}
	return shown
}

// end waits for the program to end well, and returns the rest of what it showed.
func (term *terminal) end() string {
	term.t.Helper()
	return term.endWith("exit status 0")
}

// endWith is end for any status, as os.ProcessState words it.
func (term *terminal) endWith(status string) string {
	term.t.Helper()
	for term.receive("end") {
	}
	_ = term.command.Wait()
	if got := term.command.ProcessState.String(); got != status {
		term.t.Errorf("it ended with %s, want %s:\n%s", got, status, term.screen)
	}
	return term.screen
}

var typedLine = regexp.MustCompile(`^((?:R\d+[^>]*|[a-z0-9]+|\.\.\.)> )(.*)$`)

// In a console block, "$ " begins a run, a line that begins with a prompt is typed, and "..." is any text.
func TestTranscriptsInTheDocs(t *testing.T) {
	state, ran := t.TempDir(), 0
	for _, b := range docBlocks(t) {
		b.save(t)
		for _, run := range strings.Split("\n"+b.code, "\n$ ")[1:] {
			line, transcript, _ := strings.Cut(run, "\n")
			// A dumb terminal has no line editing, so what is shown is just the transcript.
			term, shown := openTerminal(t, state, line, "TERM=dumb"), ""
			var pattern strings.Builder
			for line := range strings.Lines(strings.TrimSuffix(transcript, "\n") + "\n") {
				if typed := typedLine.FindStringSubmatch(strings.TrimSuffix(line, "\n")); typed != nil {
					shown += term.send("", typed[1]) + term.send(typed[2]+"\n", typed[2]+"\n")
					pattern.WriteString(regexp.QuoteMeta(line))
				} else if line == "...\n" {
					pattern.WriteString(`(?s:.*)`)
				} else {
					pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`+"\n", ".*\n"))
				}
			}
			_, _ = term.device.WriteString("\x04")
			if shown += term.end(); !regexp.MustCompile("^" + pattern.String()).MatchString(shown) {
				t.Errorf("%s shows:\n%s\nbut the docs have:\n%s", line, shown, transcript)
			}
			ran++
		}
	}
	if ran == 0 {
		t.Error("no transcript was found")
	}
}
