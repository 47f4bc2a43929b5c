package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/peterh/liner"
)

// converse is the loop at a terminal.
func (r *repl) converse() error {
	// Between prompts Ctrl-C is a real signal, which would end the program with the terminal still raw.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	editor, err := newEditor()
	if err != nil {
		return err
	}
	defer func() { _ = editor.Close() }()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetWordCompleter(r.complete)

	if !r.loaded {
		_, _ = fmt.Fprintln(r.Out, r.phrase(
			"sunaba: type a roll such as 2d6+1, or help.", "sunaba：2d6+1 のようにダイスを入力するか、help と入力してください。"))
	}
	for {
		line, err := editor.Prompt(r.prompt())
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			continue
		case errors.Is(err, io.EOF):
			_, err = fmt.Fprintln(r.Out)
			return err
		case err != nil:
			return err
		}
		if line = strings.TrimSpace(line); line != "" {
			editor.AppendHistory(line)
		}
		if err = r.attempt(func() error { return r.execute(line) }); errors.Is(err, errQuit) {
			return nil
		} else if err != nil {
			r.complain("", err)
		}
	}
}

func (r *repl) prompt() string {
	if q := r.question(); q != nil {
		return fmt.Sprintf("R%d %s> ", r.fight.Round(), r.fight.Roster().Unit(q.Chooser).Name)
	}
	return "sunaba> "
}

// complete offers commands, actions, answers, units and encounters. liner counts position in runes.
func (r *repl) complete(line string, position int) (head string, completions []string, tail string) {
	typed, tail := string([]rune(line)[:position]), string([]rune(line)[position:])
	start := strings.LastIndex(typed, " ") + 1
	words := r.Encounters
	if start == 0 {
		words = r.firstWords()
	} else if r.loaded && !strings.HasPrefix(typed, "load ") {
		words = nil
		for _, unit := range r.fight.Units() {
			words = append(words, strings.ReplaceAll(r.fight.Roster().Unit(unit).Name, " ", "_"))
		}
	}
	for _, word := range words {
		if strings.HasPrefix(strings.ToLower(word), strings.ToLower(typed[start:])) {
			completions = append(completions, word+" ")
		}
	}
	return typed[:start], completions, tail
}
