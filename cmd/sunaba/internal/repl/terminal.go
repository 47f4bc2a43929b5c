package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"unicode"

	"github.com/peterh/liner"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/core/problem"
)

// terminal is input with line editing.
type terminal struct {
	editor *liner.State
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
	defer func() { _ = editor.Close() }()
	defer r.catchSignals(editor)()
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
	for {
		if err := r.flush(); err != nil {
			return err
		}
		line, err := r.input.read(r.prompt())
		switch {
		case errors.Is(err, problem.ErrInterrupted):
			continue
		case errors.Is(err, io.EOF) && r.inLua:
			r.inLua = false
			continue
		case errors.Is(err, io.EOF):
			return r.farewell()
		case err != nil:
			return err
		}
		if typed := strings.TrimSpace(line); typed != "" {
			editor.AppendHistory(typed)
			recalled.add(typed)
		}
		r.interrupt.Store(false)
		if err = r.enter(line); errors.Is(err, errQuit) {
			return r.farewell()
		} else if err != nil {
			r.output.Reset()
			r.complain("", render.Red, err)
		}
	}
}

// catchSignals keeps the terminal usable. Between prompts Ctrl-C and Ctrl-\ are real signals, which
// cancel the running command. A request to terminate first gives the terminal back its echo.
func (r *repl) catchSignals(editor *liner.State) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM)
	go func() {
		for received := range signals {
			if received == syscall.SIGTERM {
				_ = editor.Close()
				os.Exit(128 + int(syscall.SIGTERM))
			}
			r.interrupt.Store(true)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

func (r *repl) greet() {
	if r.table.Fight() != nil {
		return
	}
	r.tell("sunaba: type a roll such as 2d6+1, load ENCOUNTER to start a fight, or help.",
		"sunaba：2d6+1 でダイス、load（読込）で戦闘、help（ヘルプ）で一覧です。")
	if earlier, ok := r.latestAutosave(); ok && !r.Resume && earlier.underWay() {
		r.advise("Type resume to go on with %s.", "resume で前回の続きを遊べます：%s", earlier.summary())
	}
}

func (r *repl) farewell() error {
	r.output.Reset()
	if f := r.table.Fight(); f != nil && !f.Done() && r.autosaved {
		r.advise("The fight is autosaved. Go on with: sunaba play --resume", "戦闘は自動保存されています。続きは sunaba play --resume で遊べます")
	}
	return r.flush()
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
