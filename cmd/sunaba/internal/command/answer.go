package command

import (
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/text"
)

// tryAnswer takes line as the faces or the answer that the fight waits for, if it reads as that.
// An empty line has the dice rolled, or takes the advice.
func (s *Session) tryAnswer(line string) (answered bool, err error) {
	wait := s.evening.Wait()
	if wait.Roll != nil {
		faces, ok := facesIn(line, wait.Roll.Request)
		if !ok {
			return false, nil
		}
		return true, s.move(strings.TrimSpace(wait.Roll.String()+" "+line), play.Supply{Faces: faces})
	}
	q := wait.Question
	if q == nil {
		return false, nil
	}
	if line == "" {
		return true, s.answer(q.Advice)
	}
	if answer, err := s.evening.Roster().Choose(q.Question, text.Number(line)); err == nil {
		return true, s.answer(answer)
	}
	for _, choice := range q.Choices {
		if name := text.Name(line); name == text.Name(s.narrator().Value(choice.Value)) || name == text.Name(choice.Spelling) {
			return true, s.answer(choice.Value)
		}
	}
	return false, nil
}

// abbreviatedAnswer returns the only option that begins with line, or nil. A pipe must spell it out.
func (s *Session) abbreviatedAnswer(line string) fight.Value {
	q := s.evening.Wait().Question
	if q == nil || !s.Interactive {
		return nil
	}
	isAbbreviated := func(word string) bool { return strings.HasPrefix(text.Keyword(word), text.Keyword(line)) }
	var matches []fight.Value
	for _, choice := range q.Choices {
		if isAbbreviated(choice.Spelling) || isAbbreviated(s.narrator().Value(choice.Value)) {
			matches = append(matches, choice.Value)
		}
	}
	if len(matches) != 1 {
		return nil
	}
	return matches[0]
}

// wrongAnswer explains a line that is meant as an answer but is not on offer, and is otherwise nil.
func (s *Session) wrongAnswer(line string) error {
	q := s.evening.Wait().Question
	if q == nil {
		return nil
	}
	if err := s.evening.Roster().WhyBarred(q.Question, s.evening.Word(line, q.Values)); err != nil {
		return err
	}
	// Bare digits are no arithmetic here.
	if !strings.ContainsFunc(line, func(c rune) bool { return !unicode.IsDigit(c) }) {
		return s.do(play.Answer{Value: line})
	}
	return nil
}

func (s *Session) answer(answer fight.Value) error {
	return s.move(s.evening.Spelling(answer), play.Answer{Value: answer})
}
