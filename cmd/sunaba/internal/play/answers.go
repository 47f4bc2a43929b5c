package play

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// AnswerIn returns the choice of the open question that a user wrote in either language, or nil.
func (s *State) AnswerIn(written string) fight.Value {
	q := s.Wait().Question
	if q == nil {
		return nil
	}
	if answer, err := s.Roster().Choose(q.Question, text.Number(written)); err == nil {
		return answer
	}
	for _, choice := range q.Choices {
		spellings := []string{choice.Spelling, s.Narrator("en").Value(choice.Value), s.Narrator("ja").Value(choice.Value)}
		if slices.ContainsFunc(spellings, func(word string) bool { return text.Name(word) == text.Name(written) }) {
			return choice.Value
		}
	}
	return nil
}

// Answers answers the open question and those that the same unit is asked next, each with the first word that fits it.
// The name of a yes-or-no question says yes to it. It fails unless every word is used.
type Answers struct{ Words []string }

func (c Answers) apply(e *Evening) error {
	asked, words := e.Asked(), slices.Clone(c.Words)
	for len(words) > 0 {
		told := len(e.run.events)
		at, answer := e.firstAnswerAmong(words, asked)
		if answer == nil {
			return problem.Say("%q answers no question that %s is asked here; leave it out", "「%s」は、ここで%sが受ける質問の答えになりません。外して入力してください",
				words[0], e.Roster().Unit(asked).Name)
		}
		if err := (Answer{answer}).apply(e); err != nil {
			return err
		}
		if words = slices.Delete(words, at, at+1); len(words) == 0 {
			break
		}
		e.answering = asked
		err := e.proceed()
		e.answering = 0
		if err != nil {
			return err
		}
		if _, next := e.firstAnswerAmong(words, asked); next == nil {
			if reason := firstReason(e.run.events[told:]); reason != nil {
				return problem.Say("%q is not allowed: %s", "「%s」は選べません：%s", words[0], reason)
			}
		}
	}
	return nil
}

func (s *State) firstAnswerAmong(words []string, asked fight.UnitID) (at int, answer fight.Value) {
	q := s.Wait().Question
	if q == nil || q.IsMove || q.Chooser != asked {
		return 0, nil
	}
	for at, word := range words {
		if answer := s.AnswerIn(word); answer != nil {
			return at, answer
		}
		if q.Allows(true) && s.Word(word, []string{q.ID}) == q.ID {
			return at, true
		}
	}
	return 0, nil
}

// firstReason finds why the question after an answer had only one option, if events begin with that.
func firstReason(events []Event) fight.Value {
	for _, event := range events {
		if told, ok := event.(Narrated); ok && told.ID == fight.BarredEvent {
			return told.Fields.Get("reason")
		} else if ok && told.Rolls != nil {
			break
		}
	}
	return nil
}

// AsUsual carries out First, and then takes the default of each question that the same unit is asked next. It stops at the
// first dice, or at the unit's next move. First is an Act, or an answer to the open question.
type AsUsual struct{ First Command }

func (c AsUsual) apply(e *Evening) error {
	unit, told := e.Asked(), len(e.run.events)
	hasDice := func(event Event) bool {
		narrated, ok := event.(Narrated)
		return ok && narrated.Rolls != nil
	}
	for next := c.First; ; {
		if err := next.apply(e); err != nil {
			return err
		}
		if err := e.proceed(); err != nil {
			return err
		}
		q := e.Wait().Question
		if q == nil || q.IsMove || q.Gathered != nil || q.Chooser != unit || slices.ContainsFunc(e.run.events[told:], hasDice) {
			return nil
		}
		next = Answer{q.Advice}
	}
}

// leavesTheFightAlone holds because apply has played on already.
func (AsUsual) leavesTheFightAlone() {}
