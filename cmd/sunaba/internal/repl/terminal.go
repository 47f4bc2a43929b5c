package repl

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/peterh/liner"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/core/problem"
)

// terminal is input with line editing.
type terminal struct {
	editor *editor
}

func (t terminal) read(prompt string) (string, error) {
	// liner refuses a prompt with an invisible character, such as the joiner inside some emoji.
	prompt = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.C, r) {
			return -1
		}
		return r
	}, prompt)
	line, err := t.editor.Prompt(prompt)
	switch {
	case errors.Is(err, liner.ErrInternal):
		// liner stops reading at Enter, even if an unfinished escape sequence has swallowed that.
		fmt.Println()
		return "", problem.ErrInterrupted
	case errors.Is(err, liner.ErrPromptAborted):
		return "", problem.ErrInterrupted
	case errors.Is(err, io.EOF):
		fmt.Println()
	}
	return line, err
}

// converse is the loop at a terminal.
func (r *repl) converse() error {
	editor, err := newEditor()
	if err != nil {
		return err
	}
	closeEditor := func() { _ = editor.Close() }
	defer closeEditor()
	defer r.catchSignals(func() {
		closeEditor()
		fmt.Println()
	})()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(r.session.Complete)
	earlier := history{filepath.Join(r.session.StateDir, "history")}
	for _, line := range earlier.load() {
		editor.AppendHistory(line)
	}
	r.screen.read = terminal{editor}.read
	if err := r.session.Greet(); err != nil {
		return err
	}
	return r.end(r.readTerminal(func(line string) {
		editor.AppendHistory(line)
		earlier.add(line)
	}))
}

// readTerminal runs lines until the user leaves. remember receives each that is not empty.
func (r *repl) readTerminal(remember func(line string)) error {
	for {
		line, err := r.screen.read(r.unsavedMark() + r.prompt())
		switch {
		case errors.Is(err, problem.ErrInterrupted):
			continue
		case errors.Is(err, io.EOF) && r.session.InLua:
			r.session.InLua = false
			continue
		case errors.Is(err, io.EOF):
			err = command.ErrQuit
		case err != nil:
			return err
		default:
			if typed := strings.TrimSpace(line); typed != "" {
				remember(typed)
			}
			err = r.enter(line)
		}
		if errors.Is(err, command.ErrQuit) {
			if err = r.session.Leave(); !errors.Is(err, command.ErrStay) {
				return err
			}
		}
		if err != nil {
			r.complain("", err)
		}
	}
}

// unsavedMark stands before the prompt for as long as leaving would lose play.
func (r *repl) unsavedMark() string {
	if !r.session.IsUnsaved() {
		return ""
	}
	return problem.Say("(unsaved) ", "（未保存）").In(r.session.Lang)
}

// prompt shows the round and whose move it is, and in brackets who is asked if that is another.
func (r *repl) prompt() string {
	state := r.session.State()
	f := state.Fight()
	switch {
	case r.session.InLua:
		return "lua> "
	case state.Ruleset() == nil:
		return "sunaba> "
	case f == nil || f.Done():
		return state.Ruleset().ID + "> "
	}
	prompt, actor := fmt.Sprintf("R%d", f.Round()), f.View().Actor()
	if actor != 0 {
		prompt += " " + f.Roster().Unit(actor).Name
	}
	if asked := state.Asked(); asked != actor {
		prompt += " [" + f.Roster().Unit(asked).Name + "]"
	}
	return prompt + "> "
}
