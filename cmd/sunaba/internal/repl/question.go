package repl

import (
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// waiting puts the open question, or asks for faces. A long menu is cut to its default if it was just put.
// A long menu of actions is cut to its default, and to the actions that no menu has listed yet.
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
	if q.Gathered != nil && len(q.Gathered.Units) > 1 {
		return s.gathered(q.Gathered, narrator)
	}
	var choices, short []string
	for _, choice := range q.Choices {
		shown := choiceText(choice, narrator)
		isNew := !s.listed[shown]
		if q.IsMove {
			s.listed[shown] = true
		}
		if choice.Value == q.Advice {
			shown = s.style.Paint(term.Bold, "["+shown+"]")
		}
		if choice.Value == q.Advice || isNew && q.IsMove {
			short = append(short, shown)
		}
		choices = append(choices, shown)
	}
	asking := narrator.Question(q.Question)
	text := term.Printable(narrator.Log(q.Reasons)) + s.menu(asking, choices)
	if text != s.lastQuestion && !q.IsMove {
		short = choices
	}
	s.lastQuestion = text
	if isLong := strings.Count(text, "\n") > 2; isLong && !w.InFull && len(short) < len(choices) {
		return s.menu(asking, append(short, problem.Say("... (choices lists all)", "…（「選択肢」で一覧）").In(lang)))
	}
	return text
}

// menu puts a question and its choices on one line if they fit.
func (s *Screen) menu(question string, choices []string) string {
	asking := s.style.Paint(term.Cyan, "? "+term.Printable(question))
	if text := term.Wrap([]string{asking, strings.Join(choices, " / ")}, "  ", ""); strings.Count(text, "\n") == 1 {
		return text
	}
	return asking + "\n" + term.Wrap(slices.Concat([]string{"    " + choices[0]}, choices[1:]), " / ", "    ")
}

// gathered lists the units that may be named, with those of the default in brackets.
func (s *Screen) gathered(g *play.Gathered, narrator narrate.Narrator) string {
	choice := func(value fight.Value, isDefault bool) string {
		if isDefault {
			return s.style.Paint(term.Bold, "["+term.Printable(narrator.Value(value))+"]")
		}
		return term.Printable(narrator.Value(value))
	}
	choices := []string{choice(nil, g.Advice == nil)}
	for _, unit := range g.Units {
		choices = append(choices, choice(unit, slices.Contains(g.Advice, unit)))
	}
	return s.menu(problem.Say("%s (any number)", "%s（複数可）", g).In(narrator.Lang), choices)
}

// choiceText gives a choice in the user's language, with the rules' hint in brackets. In English, the brackets also hold any other name of it.
func choiceText(choice play.Choice, narrator narrate.Narrator) string {
	text, translation := choice.Spelling, narrator.Value(choice.Value)
	var notes []string
	switch {
	case narrator.Lang == "ja":
		text = translation
	case !play.ReadAlike(translation, text):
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
