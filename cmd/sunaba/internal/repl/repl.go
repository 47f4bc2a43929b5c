// Package repl is the prompt at which a GM rolls dice and runs a fight.
package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/dice"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/scenario"
)

// ErrReported ends a piped run in which some line failed. The faults have been shown.
var ErrReported = errors.New("a line failed")

// errOnlyLimits is ErrReported for a run whose every fault was a limit.
var errOnlyLimits = errors.Join(ErrReported, problem.ErrLimit)

var errQuit = errors.New("quit")

// Config sets up a run.
type Config struct {
	In       io.Reader
	Out, Err io.Writer
	Lang     string
	// LangGiven says that the user chose Lang. Otherwise a save that is opened at a terminal does.
	LangGiven bool
	Library   ruleset.Library
	// StateDir holds the history and the autosaves of runs at a terminal.
	StateDir string

	Dice dice.Forced
	// Seed is that of Lua at the prompt. SeedGiven says that the user chose it.
	Seed      uint64
	SeedGiven bool
	RealDice  bool
	Overrides ruleset.Overrides
	Tables    []string
	// Start, if not empty, is an encounter or a save to begin with. Resume begins with an autosave.
	Start  string
	Resume bool
	// Auto names the units and sides of Start that tactics play.
	Auto []string
}

type repl struct {
	Config
	// interactive is false for a pipe, which gets no prompts and is asked only for actions.
	interactive bool
	input       input
	style       term.Style
	interrupt   atomic.Bool
	// output holds what the current line has said. It is shown only if the line succeeds.
	output   strings.Builder
	progress progress

	table play.Table
	// label is what the current line is called in the log, and by undo.
	label string
	// lastQuestion is the text of the open question, if it has been put.
	lastQuestion string
	history
	files
	lua
}

// input supplies lines. Its error is io.EOF at the end, and problem.ErrInterrupted for Ctrl-C.
type input interface {
	read(prompt string) (string, error)
}

// Run reads lines until the input ends or the user quits.
func Run(config Config) error {
	r := &repl{Config: config, style: term.StyleFor(config.Out), interactive: term.IsTerminal(config.In) && term.IsTerminal(config.Out)}
	r.table = play.New(&play.Config{
		Library: config.Library, Asks: r.interactive, Interrupt: &r.interrupt,
		Tell: func(line savefile.Line) {
			r.say(r.style.Log([]savefile.Line{line}, r.Lang))
			r.progress.count(time.Now(), r.Lang)
		},
	}, config.Dice, config.Overrides)
	r.console = scenario.NewConsole(scenario.Config{Library: config.Library, Seed: config.Seed, Out: config.Out, Interrupt: &r.interrupt})
	r.files = files{evenings: map[int]*evening{}, autosaves: map[int]*savefile.Autosave{}, autosaving: term.IsTerminal(config.In)}
	if err := r.attempt(strings.TrimSpace("play "+config.Start), r.begin); err != nil {
		return err
	}
	r.history = history{}
	// Leaving early is no fault, so faces that are left over only get a warning.
	defer func() { r.warn(r.table.UnusedDice()) }()
	if r.interactive {
		return r.converse()
	}
	defer r.catchSignals(func() {})()
	return r.end(r.readPipe())
}

// begin does what the flags ask for.
func (r *repl) begin() error {
	opensSave := r.Resume || r.Start != "" && savefile.Is(r.Start)
	if r.RealDice && !opensSave {
		r.table.SetRealDice(true)
	}
	var err error
	switch {
	case r.Resume:
		err = r.openAutosave("")
	case r.Start != "":
		err = r.open(r.Start, false)
	case r.Overrides.Ruleset != nil:
		err = r.table.Choose(r.Overrides.Ruleset.Value.(string))
	}
	if err != nil {
		return err
	}
	if opensSave && r.SeedGiven {
		r.warn(problem.Say("a save goes on with its own dice, so --seed does not change them", "セーブは自身のダイスの続きを使うため、--seed は影響しません"))
	}
	if r.RealDice {
		r.table.SetRealDice(true)
	}
	for _, path := range r.Tables {
		if _, err := r.table.AddTable(path); err != nil {
			return err
		}
	}
	for _, name := range r.Auto {
		if err := r.table.SetAuto(name, true); err != nil {
			return problem.Place{File: "--auto " + name}.Wrap(err)
		}
	}
	return r.proceed()
}

// attempt runs a command. If it fails, the table is as it was. If it changes the table, it can be
// undone, and is autosaved before the user sees what came of it. If it puts away a fight that is not
// saved, the user may still take it back.
func (r *repl) attempt(label string, command func() error) (err error) {
	before, historyBefore := r.table, r.history
	r.label, r.opened = label, false
	r.output.Reset()
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v; nothing was changed, and please report this as a bug in sunaba", fault)
		}
		if err != nil {
			r.table, r.history = before, historyBefore
		}
	}()
	r.progress = r.newProgress()
	err = command()
	r.progress.clear()
	if err != nil {
		return err
	}
	if r.table.Sitting() != before.Sitting() {
		if err := r.leave(before); errors.Is(err, errStay) {
			return err
		}
	}
	if r.table.Commit(r.label) {
		r.push(before, r.label)
	}
	if r.opened && r.unsaved.get() == nil {
		r.inFile = lastRecord(&r.table)
	}
	if lastRecord(&r.table) != lastRecord(&before) {
		r.keep()
	}
	return r.flush()
}

func (r *repl) flush() error {
	defer r.output.Reset()
	_, err := io.WriteString(r.Out, r.output.String())
	return err
}

func (r *repl) complain(prefix string, color term.Color, err error) {
	text := term.Printable(prefix + problem.Message(err, r.Lang))
	_, _ = fmt.Fprintln(r.Err, term.StyleFor(r.Err).Paint(color, text))
}

// ask puts a question in the middle of a command, ahead of whatever that has said so far.
func (r *repl) ask(question problem.Wording) (answer string, err error) {
	if _, err := fmt.Fprintln(r.Out, r.style.Paint(term.Cyan, "? "+term.Printable(question.In(r.Lang)))); err != nil {
		return "", err
	}
	answer, err = r.input.read("> ")
	return strings.TrimSpace(answer), err
}

// warn does nothing with nil.
func (r *repl) warn(err error) {
	if err != nil {
		warnIn(r.Lang, r.Err, err)
	}
}

func warnIn(lang string, out io.Writer, warning error) {
	text := term.Printable(problem.Say("warning: %s", "注意：%s", warning).In(lang))
	_, _ = fmt.Fprintln(out, term.StyleFor(out).Paint(term.Yellow, text))
}

func (r *repl) say(text string) { r.output.WriteString(text) }

// phrase picks the wording for the user's language.
func (r *repl) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(r.Lang)
}

// tell says one line.
func (r *repl) tell(en, ja string, args ...any) {
	r.say(term.Printable(r.phrase(en, ja, args...)) + "\n")
}

// advise says a line that helps at a terminal, and that a pipe does without.
func (r *repl) advise(en, ja string, args ...any) {
	if r.interactive {
		r.say(r.style.Paint(term.Dim, term.Printable(r.phrase(en, ja, args...))) + "\n")
	}
}

func (r *repl) narrator() narrate.Narrator { return r.table.Narrator(r.Lang) }
