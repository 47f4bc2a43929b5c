package repl

import (
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/narrate"
)

// waiting puts the open question, or asks for faces. As a reminder of a long question that was just put,
// it gives only the default.
func (s *Screen) waiting(w command.Waiting, lang string) string {
	if !w.IsReminder {
		s.lastQuestion = ""
	}
	if !s.interactive || w.Roll == nil && w.Question == nil {
		return ""
	}
	if w.Roll != nil {
		return noteText(command.Note{Tone: command.Question, Text: w.Roll.In(lang)}, s.style)
	}
	q, narrator := w.Question, w.Narrator
	narrator.Lang = lang
	var choices []string
	var advice string
	for _, choice := range q.Choices {
		shown := choiceText(choice, narrator)
		if choice.Value == q.Advice {
			shown = s.style.Paint(term.Bold, "["+shown+"]")
			advice = shown
		}
		choices = append(choices, shown)
	}
	asking := s.style.Paint(term.Cyan, "? "+term.Printable(narrator.Question(q.Question)))
	text := term.Wrap([]string{asking, strings.Join(choices, " / ")}, "  ", "")
	if strings.Count(text, "\n") > 1 {
		choices[0] = "    " + choices[0]
		text = asking + "\n" + term.Wrap(choices, " / ", "    ")
	}
	text = term.Printable(narrator.Log(q.Reasons)) + text
	if text == s.lastQuestion && strings.Count(text, "\n") > 2 {
		return asking + "  " + advice + " / ...\n"
	}
	s.lastQuestion = text
	return text
}

// choiceText gives a choice in the user's language, with its other spelling and the rules' hint in brackets.
func choiceText(choice play.Choice, narrator narrate.Narrator) string {
	text, translation := choice.Spelling, narrator.Value(choice.Value)
	var notes []string
	switch {
	case play.ReadAlike(translation, text):
	case narrator.Lang == "ja":
		text, notes = translation, []string{choice.Spelling}
	default:
		notes = []string{translation}
	}
	if choice.Hint != nil {
		notes = append(notes, narrator.Value(choice.Hint))
	}
	if notes != nil {
		text += "(" + strings.Join(notes, " ") + ")"
	}
	return term.Printable(text)
}
