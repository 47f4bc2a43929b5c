package play

import (
	"fmt"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// Event is something that came of a command. It is one of the types below, for a front end to word and lay out.
type Event any

// Logged is an Event that the log keeps, as a line in both languages.
type Logged interface {
	Line() Line
}

type (
	// Narrated is an event of the fight, with the narrator that words it. The narrator's Lang is not set.
	Narrated struct {
		fight.Event
		Narrator narrate.Narrator
	}
	// Notice tells of a change that the GM made, or of something that no longer fits the rules.
	// Level is as in narrate.Message.
	Notice struct {
		Level int
		Text  problem.Wording
	}
	// Rolled is the result of a Roll.
	Rolled struct {
		dice.Report
		// rolls holds the events of a ruleset's own roll.
		rolls []Narrated
	}
	// Began shows a fight as its first round begins, Resumed shows one that a save held, and Ended one that is over.
	Began   struct{ View }
	Resumed struct{ View }
	Ended   struct{ View }
	// Undone and Redone give the label of a change.
	Undone struct{ Label string }
	Redone struct{ Label string }
)

// In implements problem.Wording.
func (u Undone) In(lang string) string {
	return problem.Say("Undone: %s", "取り消しました：%s", u.Label).In(lang)
}

// In implements problem.Wording.
func (r Redone) In(lang string) string {
	return problem.Say("Redone: %s", "やり直しました：%s", r.Label).In(lang)
}

// In implements problem.Wording. It gives "" for an event that the rules leave unsaid.
func (n Narrated) In(lang string) string {
	n.Narrator.Lang = lang
	if path, isPath := n.Fields.Get("field").(string); isPath && n.ID == fight.SetEvent {
		n.Fields = append(fight.Args{{Name: "field", Value: wordedKey(n.Narrator, path)}}, n.Fields...)
	}
	return n.Narrator.Sentence(n.Event)
}

// Line implements Logged.
func (n Narrated) Line() Line {
	line := Line{Level: n.Narrator.Catalog.Events[n.ID].Level, Text: bilingual(n.In)}
	if n.hasRoll() {
		line.rolls = []Narrated{n}
	}
	return line
}

// Line implements Logged.
func (n Notice) Line() Line { return Line{Level: n.Level, Text: bilingual(n.Text.In)} }

// Line implements Logged.
func (r Rolled) Line() Line {
	return Line{Level: 1, Text: bilingual(r.Text), Secret: r.Secret, rolls: r.rolls}
}

// Rolls lists the events of the line that Explain can explain. It is nil for a line from a save.
func (l Line) Rolls() []Narrated { return l.rolls }

func bilingual(text func(lang string) string) fight.Text {
	both := fight.Text{"en": text("en"), "ja": text("ja")}
	if both["ja"] == both["en"] {
		delete(both, "ja")
	}
	return both
}

// Warning words a fault that stops nothing.
func Warning(fault *problem.Error) *problem.Error {
	warning := *fault
	warning.Err = problem.Say("warning: %w", "警告：%w", fault.Err)
	return &warning
}

// emit passes an event on. If the log keeps it, the command has made a change.
func (s *State) emit(event Event) {
	if logged, ok := event.(Logged); ok {
		line := logged.Line()
		if line.Text["en"] == "" {
			return
		}
		s.write(line)
	}
	s.run.events = append(s.run.events, event)
	if s.run.Progress != nil {
		s.run.Progress(len(s.run.events))
	}
}

func (s *State) write(line Line) {
	s.record.Lines = append(s.record.Lines, line)
	s.changed = true
}

// announce logs a Notice.
func (s *State) announce(level int, text problem.Wording) { s.emit(Notice{level, text}) }

// ruled announces and journals a change that the GM made outside the fight's own state.
func (s *State) ruled(kind, name string, value any, text problem.Wording) {
	s.record.Journal = append(s.record.Journal, fight.NamedEntry{Kind: kind, Name: name, Value: value})
	s.announce(1, text)
}

// narrate emits the fight's new events, and those of a paused step, so that its question makes
// sense. What a step has told before it was paused is not told again.
func (s *State) narrate() {
	var preview []fight.Event
	if pending := s.fight.Pending(); pending != nil {
		preview = pending.Events
	}
	narrator, expected := s.Narrator(""), s.previewed
	for _, happened := range append(s.fight.Events(s.told), preview...) {
		event := Narrated{happened, narrator}
		// A save of format 1 may identify an event by its sentence in English.
		if len(expected) == 0 || expected[0] != event.identity() && expected[0] != event.In("en") {
			s.emit(event)
			s.remember(event)
			continue
		}
		expected = expected[1:]
		if s.rolls == nil {
			s.remember(event)
		}
	}
	// A step that another has cut in on is still to tell its events again.
	if !s.fight.Midway() || len(expected) < len(s.previewed) {
		expected = nil
	}
	s.previewed = nil
	for _, event := range preview {
		s.previewed = append(s.previewed, Narrated{event, narrator}.identity())
	}
	s.previewed = append(s.previewed, expected...)
	s.record.Journal = append(s.record.Journal, s.fight.NamedEntries(s.journalled)...)
	s.told, s.journalled = s.fight.EventCount(), s.fight.EntryCount()
}

// identity is the same for two events that tell the same: their kind, their dice, and the fields that their message names.
func (n Narrated) identity() string {
	message, data := n.Narrator.Catalog.Events[n.ID].Text, n.Narrator.Data(n.Event)
	named := append(narrate.Placeholders(message["en"]+message["ja"]), "id", "dice")
	for key := range data {
		if !slices.Contains(named, key) {
			delete(data, key)
		}
	}
	return fmt.Sprint(data)
}
