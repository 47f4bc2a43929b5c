// Package repl is the prompt at which a GM rolls dice and steps through a fight.
package repl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// ErrReported ends a piped run in which some line failed. The faults have been shown.
var ErrReported = errors.New("a line failed")

var errQuit = errors.New("quit")

// Config sets up a run.
type Config struct {
	In       io.Reader
	Out, Err io.Writer
	Lang     string
	Dice     dice.Forced
	// Encounter, if not empty, is loaded at the start. Encounters lists the built-in ones.
	Encounter  string
	Encounters []string
	Open       func(encounter string) (fight.Fight, narrate.Narrator, error)
}

type repl struct {
	Config
	// interactive is false for a pipe, which gets no prompts and is asked only for actions.
	interactive bool
	table
	// output holds what the current line has said. It is shown only if the line succeeds.
	output strings.Builder
}

// Run reads lines until the input ends or the user quits.
func Run(config Config) error {
	r := &repl{Config: config, table: table{dice: config.Dice}}
	in, isFile := config.In.(*os.File)
	out, toFile := config.Out.(*os.File)
	r.interactive = isFile && toFile && term.IsTerminal(int(in.Fd())) && term.IsTerminal(int(out.Fd()))
	if config.Encounter != "" {
		if err := r.attempt(func() error { return r.load([]string{config.Encounter}) }); err != nil {
			return err
		}
	}
	// Leaving early is no fault, so faces that are left over only get a warning.
	defer func() {
		if unused := r.dice.Unused(); unused != nil {
			r.complain("warning: ", unused)
		}
	}()
	if r.interactive {
		return r.converse()
	}
	return r.readPipe()
}

// readPipe does not use liner, which splits long lines and keeps a byte-order mark.
func (r *repl) readPipe() error {
	const longestLine = 1 << 20
	var outcome error
	lines := bufio.NewScanner(r.In)
	lines.Buffer(nil, longestLine)
	lines.Split(scanLines)
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if line == "" {
			continue
		}
		err := r.attempt(func() error { return r.execute(line) })
		if errors.Is(err, errQuit) {
			return outcome
		}
		if err != nil {
			r.complain(fmt.Sprintf("<stdin>:%d: ", number), err)
			outcome = ErrReported
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("cannot read the input: %w; give one command a line", err)
	}
	return outcome
}

// scanLines is bufio.ScanLines, except that a lone "\r" ends a line too.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// attempt runs a command. If it fails, the fight and the dice are as they were.
func (r *repl) attempt(command func() error) error {
	before := r.table
	r.output.Reset()
	if err := command(); err != nil {
		r.table = before
		return err
	}
	_, err := io.WriteString(r.Out, r.output.String())
	return err
}

func (r *repl) complain(prefix string, err error) {
	_, _ = fmt.Fprintln(r.Err, prefix+reasonOf(err).In(r.Lang))
}

// reasonOf gives an error in each language that it has. Only a refusal has more than English.
func reasonOf(err error) fight.Text {
	var refusal fight.Refusal
	if errors.As(err, &refusal) {
		return refusal.Reason
	}
	return fight.Text{"en": err.Error()}
}

func (r *repl) say(text string) { r.output.WriteString(text) }

// phrase picks the wording for the user's language.
func (r *repl) phrase(en, ja string) string { return fight.Text{"en": en, "ja": ja}.In(r.Lang) }
