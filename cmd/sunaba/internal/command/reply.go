package command

import (
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/problem"
)

// FrontEnd is what a session needs of the place where its user is.
type FrontEnd interface {
	// Show lays out what a line has to say.
	Show(lang string, replies ...Reply) error
	// Alert shows a warning or an error at once. Session.Abandon may call it from another goroutine.
	Alert(Note)
	// Ask reads one more line in the middle of a command. Its error is io.EOF at the end of the input, and
	// problem.ErrInterrupted if the user cancels.
	Ask(prompt string) (string, error)
	// Meter shows the progress of work that begins now.
	Meter(lang string) Meter
}

// Meter shows the progress of play or of a report, until it is cleared.
type Meter interface {
	Playing(events int)
	Reporting(report.Progress)
	Clear()
}

// Reply is one of the types below, one of the events in play/event.go, a play.View, a play.Sheet, a play.Explanation,
// a []play.Line of the log, or a lookup.Listing.
// Any text in it may be a user's own, so the front end must escape it.
type Reply any

type (
	// Note is one or more lines of text.
	Note struct {
		Tone Tone
		Text string
	}
	// Columns holds rows to align. Headings go before the rows that their keys count from 0.
	Columns struct {
		Rows     [][]string
		Headings map[int]string
	}
	// List is one or more items after a label, which may begin with an indent.
	List struct {
		Label string
		Items []string
	}
	// Entry describes an action or an option in a list of them.
	Entry struct{ Name, Usage, Doc string }
	// Waiting puts the open question, or asks for faces. IsReminder says that no move has been made since the last.
	// InFull asks for every choice, even of a long menu that the user has seen.
	Waiting struct {
		play.Wait
		IsReminder, InFull bool
	}
	// Confirmation is a question to which the next Ask wants yes or no. Anything else means no.
	Confirmation struct{ Text string }
	// Report is the result of a Measure.
	Report struct {
		report.Result
		Form report.Form
	}
)

// Tone is what kind of thing a Note says.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Heading
	// Advice helps a person, and is left out unless the session is interactive.
	Advice
	Question
	Warning
	Fault
)

func (s *Session) say(replies ...Reply) { s.replies = append(s.replies, replies...) }

// flush shows what has been said so far.
func (s *Session) flush() error {
	replies := s.replies
	s.replies = nil
	return s.front.Show(s.Lang, replies...)
}

// phrase picks the wording for the user's language.
func (s *Session) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(s.Lang)
}

// tell says a line to the user alone. Only play writes to the log.
func (s *Session) tell(en, ja string, args ...any) { s.say(Note{Plain, s.phrase(en, ja, args...)}) }

func (s *Session) heading(text string) { s.say(Note{Heading, text}) }

func (s *Session) advise(en, ja string, args ...any) {
	if s.Interactive {
		s.say(Note{Advice, s.phrase(en, ja, args...)})
	}
}

func (s *Session) sayEvents(events []play.Event) {
	for _, event := range events {
		s.say(event)
	}
}

// sayQuestion says what the fight waits for, if anything.
func (s *Session) sayQuestion() { s.say(Waiting{Wait: s.evening.Wait()}) }

func (s *Session) remindOfQuestion() { s.say(Waiting{Wait: s.evening.Wait(), IsReminder: true}) }

// ask puts a question in the middle of a command, ahead of whatever the command has said so far.
func (s *Session) ask(question problem.Wording) (string, error) {
	return s.askAfter(Note{Question, question.In(s.Lang)})
}

func (s *Session) askAfter(question Reply) (string, error) {
	if err := s.front.Show(s.Lang, question); err != nil {
		return "", err
	}
	answer, err := s.front.Ask("> ")
	return strings.TrimSpace(answer), err
}

// warn does nothing with nil.
func (s *Session) warn(err error) {
	if err != nil {
		s.front.Alert(warning(s.Lang, err))
	}
}

func warning(lang string, err error) Note {
	return Note{Warning, problem.Say("warning: %s", "注意：%s", err).In(lang)}
}

// complain shows a fault in an answer, which is then asked for again.
func (s *Session) complain(err error) { s.front.Alert(Note{Fault, problem.Message(err, s.Lang)}) }

// Hint words the hint that a roll may not have been read as it was meant.
func Hint(hint problem.Wording, lang string) Note {
	return Note{Warning, problem.Say("hint: %s", "ヒント：%s", hint).In(lang)}
}
