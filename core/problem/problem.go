// Package problem describes bad input: where it is, why it is wrong and how to mend it.
package problem

import (
	"errors"
	"fmt"
	"strings"
)

// Place is a position in a user's input. File may name a flag instead, and Line is 0 when unknown.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf reports a fault at p. The message gives the cause, and then how to mend it.
func (p Place) Errorf(format string, args ...any) *Error {
	return &Error{Place: p, Err: fmt.Errorf(format, args...)}
}

// Say reports a fault at p in both languages.
func (p Place) Say(en, ja string, args ...any) *Error {
	return &Error{Place: p, Err: Say(en, ja, args...)}
}

// Wrap puts err at p, unless it already has a place. It returns nil for nil.
func (p Place) Wrap(err error) error {
	var placed *Error
	if err == nil || errors.As(err, &placed) {
		return err
	}
	return &Error{Place: p, Err: err}
}

// Error is a fault with a place. Its text begins "FILE:LINE: ".
type Error struct {
	Place
	Err error
	// Notes are shown indented below the message: the source line, a caret, and "called from FILE:LINE" for each caller.
	Notes []string
	// Advice, if not nil, follows the notes.
	Advice Wording
}

func (e *Error) Error() string { return e.In("en") }

// In implements Wording.
func (e *Error) In(lang string) string {
	var text strings.Builder
	if e.File != "" {
		fmt.Fprintf(&text, "%s: ", e.Place)
	}
	text.WriteString(Message(e.Err, lang))
	for _, note := range e.Notes {
		if place, isCaller := strings.CutPrefix(note, "called from "); isCaller && lang == "ja" {
			note = "呼び出し元：" + place
		}
		text.WriteString("\n    " + note)
	}
	if e.Advice != nil {
		text.WriteString("\n    " + e.Advice.In(lang))
	}
	return text.String()
}

func (e *Error) Unwrap() error { return e.Err }

// Quote adds the offending line of source, the whole text of the file, as a note.
func (e *Error) Quote(source string) *Error {
	const longest = 160
	lines := strings.Split(source, "\n")
	if e.Line < 1 || e.Line > len(lines) {
		return e
	}
	line := []rune(strings.TrimSpace(lines[e.Line-1]))
	if len(line) > longest {
		line = append(line[:longest], '…')
	}
	if len(line) > 0 {
		e.Notes = append(e.Notes, fmt.Sprintf("%d | %s", e.Line, string(line)))
	}
	return e
}

// ErrLimit matches, through errors.Is, every error made by Limit or Limitf.
var ErrLimit = errors.New("a limit was reached")

type limitError struct{ error }

func (limitError) Is(target error) bool { return target == ErrLimit }

func (e limitError) In(lang string) string { return Message(e.error, lang) }

// Limit marks err as being about input that is well formed but too large, or that runs too long.
func Limit(err error) error { return limitError{err} }

// Limitf is Limit with a formatted message.
func Limitf(format string, args ...any) error { return Limit(fmt.Errorf(format, args...)) }

// ErrInterrupted ends work that the user has cancelled.
var ErrInterrupted error = Say("cancelled; nothing was changed", "中断しました。何も変更されていません")
