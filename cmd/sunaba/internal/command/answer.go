package command

import (
	"cmp"
	"context"
	"slices"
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
	switch {
	case line == "" && q.Gathered != nil && len(q.Gathered.Units) > 1:
		return true, s.pick(q.Gathered.Advice)
	case line == "":
		return true, s.answer(q.Advice)
	}
	if answer := s.evening.AnswerIn(line); answer != nil {
		return true, s.answer(answer)
	}
	if s.usesWhatIsOffered(q, Split(line)) {
		return true, s.answer(true)
	}
	return false, nil
}

// usesWhatIsOffered reports whether a yes-or-no question is about an item, and words are an action on just that item.
func (s *Session) usesWhatIsOffered(q *play.Question, words []string) bool {
	action, rest, isAction := s.reader().findAction(words)
	if !isAction || len(action.Timings) == 0 || !q.Allows(true) {
		return false
	}
	command, err := s.reader().command(action, rest)
	if err != nil || command.Actor != q.Chooser || command.Modifier != 0 || len(command.Args) != 1 || len(action.Params) == 0 {
		return false
	}
	item, err := s.evening.Roster().Parse(action.Params[0].Type, q.Chooser, command.Args[0])
	_, isItem := item.(fight.ItemID)
	return err == nil && isItem && slices.ContainsFunc(q.About, func(about fight.Arg) bool { return about.Value == item })
}

// tryLooseAnswer takes a line that is no command or action as a list of units, as several answers, or as a part of one.
func (s *Session) tryLooseAnswer(line string) (answered bool, err error) {
	q := s.evening.Wait().Question
	if q == nil {
		return false, nil
	}
	words := s.reader().joinNames(Split(strings.ReplaceAll(text.Unify(line, ","), ",", " ")))
	if units, isList, err := s.evening.Picked(words); err != nil {
		return true, err
	} else if isList {
		return true, s.pick(units)
	}
	if len(words) > 1 && !q.IsMove && slices.ContainsFunc(words, func(word string) bool { return s.evening.AnswerIn(word) != nil }) {
		return true, s.move("", play.Answers{Words: words})
	}
	answer, err := s.abbreviatedAnswer(q, line)
	if answer == nil {
		return err != nil, err
	}
	return true, s.answer(answer)
}

// abbreviatedAnswer returns the only option that begins with line, which a pipe must spell out, or else the only unit or item
// that has line in its name. It is nil if there is none.
func (s *Session) abbreviatedAnswer(q *play.Question, line string) (fight.Value, error) {
	isAbbreviated := func(word string) bool { return strings.HasPrefix(text.Keyword(word), text.Keyword(line)) }
	var matches []fight.Value
	for _, choice := range q.Choices {
		if isAbbreviated(choice.Spelling) || isAbbreviated(s.narrator().Value(choice.Value)) {
			matches = append(matches, choice.Value)
		}
	}
	if len(matches) == 1 && s.Interactive {
		return matches[0], nil
	}
	if q.Kind != fight.UnitKind && q.Kind != fight.ItemKind {
		return nil, nil
	}
	var names []string
	for _, choice := range q.Choices {
		names = append(names, s.narrator().Value(choice.Value))
	}
	name, err := play.Whole(line, names)
	if name == "" {
		return nil, err
	}
	return q.Choices[slices.Index(names, name)].Value, nil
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

// Pick is Do for the answer to a gathered question.
func (s *Session) Pick(ctx context.Context, units []fight.UnitID) error {
	return s.change(ctx, "", func() error { return s.pick(units) })
}

func (s *Session) pick(units []fight.UnitID) error {
	var names []fight.Value
	for _, unit := range units {
		names = append(names, unit)
	}
	label := s.narrator().Value(names)
	return s.move(cmp.Or(label, s.narrator().Value(nil)), play.Pick{Units: units})
}
