package repl

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/peterh/liner"

	"sunaba/cmd/sunaba/internal/term"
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
	editor.SetWordCompleter(r.complete)
	recalled := recall{filepath.Join(r.StateDir, "history")}
	for _, line := range recalled.load() {
		editor.AppendHistory(line)
	}
	r.input = terminal{editor}
	r.greet()
	return r.end(r.readTerminal(func(line string) {
		editor.AppendHistory(line)
		recalled.add(line)
	}))
}

// readTerminal runs lines until the user leaves. remember receives each that is not empty.
func (r *repl) readTerminal(remember func(line string)) error {
	for {
		if err := r.flush(); err != nil {
			return err
		}
		line, err := r.input.read(r.unsavedMark() + r.prompt())
		switch {
		case errors.Is(err, problem.ErrInterrupted):
			continue
		case errors.Is(err, io.EOF) && r.inLua:
			r.inLua = false
			continue
		case errors.Is(err, io.EOF):
			err = errQuit
		case err != nil:
			return err
		default:
			if typed := strings.TrimSpace(line); typed != "" {
				remember(typed)
			}
			r.interrupt.Store(false)
			err = r.enter(line)
		}
		if errors.Is(err, errQuit) {
			if err = r.farewell(); !errors.Is(err, errStay) {
				return err
			}
		}
		if err != nil {
			r.output.Reset()
			r.complain("", term.Red, err)
		}
	}
}

func (r *repl) greet() {
	if r.table.Fight() != nil {
		return
	}
	r.tell("sunaba: type a roll such as 2d6+1, load ENCOUNTER to start a fight, or help.",
		"sunaba：2d6+1 でダイス、load（読込）で戦闘、help（ヘルプ）で一覧です。")
	earlier, ok := r.latestAutosave()
	r.warnOfRescue(earlier.Written)
	if ok && !r.Resume && earlier.underWay() {
		r.advise("Type resume to go on with %s.", "resume で前回の続きを遊べます：%s", earlier.summary())
	}
}

func (r *repl) farewell() error {
	r.output.Reset()
	if err := r.leave(r.table); err != nil {
		return err
	}
	if f := r.table.Fight(); f != nil && !f.Done() && r.autosaved {
		r.advise("The fight is autosaved. Go on with: sunaba play --resume", "戦闘は自動保存されています。続きは sunaba play --resume で遊べます")
	}
	return r.flush()
}

// unsavedMark stands before the prompt for as long as leaving would lose play.
func (r *repl) unsavedMark() string {
	if r.unsaved.get() == nil {
		return ""
	}
	return r.phrase("(unsaved) ", "（未保存）")
}

// prompt shows the round and whose move it is, and in brackets who is asked if that is another.
func (r *repl) prompt() string {
	f := r.table.Fight()
	switch {
	case r.inLua:
		return "lua> "
	case r.table.Ruleset() == nil:
		return "sunaba> "
	case f == nil || f.Done():
		return r.table.Ruleset().ID + "> "
	}
	prompt, actor := fmt.Sprintf("R%d", f.Round()), f.View().Actor()
	if actor != 0 {
		prompt += " " + f.Roster().Unit(actor).Name
	}
	if asked := r.asked(); asked != actor {
		prompt += " [" + f.Roster().Unit(asked).Name + "]"
	}
	return prompt + "> "
}
