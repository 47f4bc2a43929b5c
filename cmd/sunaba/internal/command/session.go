// Package command reads the lines that a GM types, for any front end. It turns each into commands of play or a
// request of report, keeps the evening's files, and answers with replies that the front end lays out.
package command

import (
	"context"
	"errors"
	"io"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/dice"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// ErrQuit is the result of a line that asks to leave. The front end then calls Leave or End.
var ErrQuit = errors.New("quit")

// Config sets up a session.
type Config struct {
	Library ruleset.Library
	Lang    string
	// LangGiven says that the user chose Lang. Otherwise, an interactive session takes the language of a save.
	LangGiven bool
	// Interactive says that a person is there. Without it, there is no advice, and only actions are asked for.
	Interactive bool
	// Autosaves keeps every change in StateDir. Lines that can be run again, such as a file's, do without.
	Autosaves bool
	StateDir  string
	// LuaOutput receives what Lua prints, at once.
	LuaOutput io.Writer
	// OnlyUsualNames is as in disk.Consent.
	OnlyUsualNames bool
	// Background, if not nil, is given each query that is ready for its Answer, which then does not hold up the session.
	Background func(*Query) error

	Dice dice.Forced
	// Seed is that of Lua and of reports. SeedGiven says that the user chose it.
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

// Session is one user's evening, with its files. It serves one goroutine at a time.
type Session struct {
	Config
	front   FrontEnd
	evening *play.Evening
	// ctx, meter and replies belong to the current line. The replies are shown only if it succeeds.
	ctx     context.Context
	meter   Meter
	replies []Reply
	// hints keeps what one hint has learned of the rules for the next.
	hints odds.SharedCache
	files
	luaMode
}

// New returns a session, on which the front end calls Begin first.
func New(config Config, front FrontEnd) *Session {
	s := &Session{Config: config, front: front}
	s.known, s.autosaves = map[int]*knownFiles{}, map[int]*savefile.Autosave{}
	s.evening = play.New(play.Config{
		Library: config.Library, Dice: config.Dice, Overrides: config.Overrides, Asks: config.Interactive,
		LuaSeed: config.Seed, LuaOutput: config.LuaOutput, Progress: func(events int) { s.meter.Playing(events) },
	})
	return s
}

// State is the evening as it stands, for reading.
func (s *Session) State() *play.State { return &s.evening.State }

// Begin does what the Config asks for. That cannot be undone.
func (s *Session) Begin(ctx context.Context) error {
	defer s.evening.ClearHistory()
	return s.change(ctx, strings.TrimSpace("play "+s.Start), s.begin)
}

// Enter runs one typed line. If it fails or ctx ends, nothing has changed.
func (s *Session) Enter(ctx context.Context, line string) error {
	if !s.InLua {
		line = strings.TrimSpace(line)
	}
	return s.change(ctx, line, func() error { return s.execute(line) })
}

// Do is Enter for a front end that has a command of play already, as from a button. label names it in the log.
func (s *Session) Do(ctx context.Context, label string, command play.Command) error {
	return s.change(ctx, label, func() error { return s.move("", command) })
}

// AddText is Enter for a front end that has the characters of a file already, as when one is dropped.
func (s *Session) AddText(ctx context.Context, name, text string) error {
	label := s.phrase("add %s", "追加 %s", name)
	return s.change(ctx, label, func() error { return s.bringIn("", play.Add{Name: name, Text: text}) })
}

// Run is Enter for a front end that has a command of the prompt by name, and its words apart. No action or answer can hide it.
func (s *Session) Run(ctx context.Context, name string, words ...string) error {
	c, found := findCommand(name)
	if !found {
		return problem.Unknown("command", name, nil)
	}
	args := arguments{words, strings.Join(words, " ")}
	return s.change(ctx, strings.TrimSpace(s.nameOf(c)+" "+args.text), func() error { return c.call(s, args) })
}

// Undoable reports whether there is a change to undo, and one to redo.
func (s *Session) Undoable() (undo, redo bool) { return s.evening.Undoable() }

func (s *Session) begin() error {
	if s.Start != "" {
		s.Start = savefile.Find(s.Start)
	}
	var then []play.Command
	if s.RealDice {
		then = append(then, play.UseRealDice{On: true})
	}
	for _, path := range s.Tables {
		then = append(then, play.AddTable{Path: path})
	}
	for _, name := range s.Auto {
		then = append(then, play.Hand{Name: name, Auto: true, Place: problem.Place{File: "--auto " + name}})
	}
	if s.Resume || s.Start != "" && savefile.Is(s.Start) {
		if s.SeedGiven {
			s.warn(problem.Say("a save goes on with its own dice, so --seed does not change them", "セーブは自身のダイスの続きを使うため、--seed は影響しません"))
		}
		if s.Resume {
			return s.openAutosave("", then...)
		}
		return s.openSave(s.Start, then...)
	}
	var first []play.Command
	if s.RealDice {
		// A fight may roll as it begins.
		first = append(first, play.UseRealDice{On: true})
	}
	if s.Start != "" {
		s.opened = true
		first = append(first, play.Load{Encounter: s.Start})
	} else if s.Overrides.Ruleset != nil {
		first = append(first, play.Choose{Ruleset: s.Overrides.Ruleset.Value.(string)})
	}
	return s.do(append(first, then...)...)
}

// change runs work as one change to the evening, which is autosaved before the user sees what came of it. If
// work puts away a fight that is not saved, the user may still take the change back.
func (s *Session) change(ctx context.Context, label string, work func() error) error {
	before := s.evening.State
	s.ctx, s.replies, s.opened = ctx, nil, false
	err := s.evening.Change(label, func() error {
		if err := work(); err != nil {
			return err
		}
		if s.evening.AutosaveID() != before.AutosaveID() && errors.Is(s.offerToSave(before), ErrStay) {
			return ErrStay
		}
		return nil
	})
	if err != nil {
		s.replies = nil
		if rules := s.evening.Rules(); rules != nil {
			return rules.Translated(err)
		}
		return err
	}
	if s.opened && !s.IsUnsaved() {
		s.inFile = lastRecord(s.State())
	}
	if lastRecord(s.State()) != lastRecord(&before) {
		s.keep()
	}
	return s.flush()
}

// apply carries out commands, and says nothing. A label that is not empty renames the change.
func (s *Session) apply(label string, commands ...play.Command) ([]play.Event, error) {
	s.meter = s.front.Meter(s.Lang)
	defer s.meter.Clear()
	return s.evening.Do(s.ctx, label, commands...)
}

// do carries out commands, and says what came of them and what the fight waits for.
func (s *Session) do(commands ...play.Command) error { return s.tellAndDo(func() {}, commands...) }

// tellAndDo is do, but lets tell say what the commands have changed before the play that followed is told.
func (s *Session) tellAndDo(tell func(), commands ...play.Command) error {
	events, err := s.apply("", commands...)
	tell()
	s.sayEvents(events)
	s.remindOfQuestion()
	return err
}

// move is do for a move in the fight, after which the next question is put in full. label is as for apply.
func (s *Session) move(label string, command play.Command) error {
	events, err := s.apply(label, command)
	if fault := (*problem.Error)(nil); errors.As(err, &fault) && fault.File != "" && s.Interactive {
		return problem.Say("%w\nMend the rule and reload, or cancel the action.", "%w\nルールを直して「再読込」するか、「取消」で行動を取り消してください。", err)
	}
	s.sayEvents(events)
	s.sayQuestion()
	return err
}

// needFight begins the fight if its units have been gathered, and fails if there is still none.
func (s *Session) needFight() error {
	if !s.isGathering() {
		return s.evening.NeedFight()
	}
	events, err := s.apply("", play.Start{})
	s.sayEvents(events)
	return err
}

// isGathering reports whether units have been added for a fight that has not begun.
func (s *Session) isGathering() bool {
	return s.evening.Fight() == nil && len(s.evening.UnitNames()) > 0
}

func (s *Session) narrator() narrate.Narrator { return s.evening.Narrator(s.Lang) }
