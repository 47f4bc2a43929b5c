package command

import (
	"errors"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// ErrUnsaved ends a session whose autosave failed, and whose fight was then saved nowhere. That has been told.
var ErrUnsaved = errors.New("the fight is not saved")

// ErrStay is the answer of a user who would rather not leave an unsaved fight after all.
var ErrStay = problem.Say("nothing was changed, and the fight is still not saved", "何も変更していません。戦闘は未保存のままです")

// lastRecord identifies the state of an evening, since each change adds a record that never changes.
func lastRecord(state *play.State) *play.Record {
	log := state.Log()
	if len(log) == 0 {
		return nil
	}
	return log[len(log)-1]
}

// keep follows each change of the evening. It autosaves, and notes whether leaving would now lose anything.
func (s *Session) keep() {
	failure := s.autosave()
	f := s.evening.Fight()
	switch {
	case lastRecord(s.State()) == s.inFile:
		s.unsaved.set(nil)
	case failure != nil:
		s.unsaved.set(&unsavedPlay{lang: s.Lang, failure: failure, save: s.saved(".")})
	case !s.Autosaves && f != nil && !f.Done():
		s.unsaved.set(&unsavedPlay{lang: s.Lang})
	default:
		s.unsaved.set(nil)
	}
}

// offerToSave is called before a state is put away, by another fight or by the end of the session. If
// no file holds its play, it asks where to save it. Its error is ErrUnsaved if the play is lost all the
// same, and ErrStay if the user takes the line back.
func (s *Session) offerToSave(left play.State) error {
	if !s.IsUnsaved() {
		return nil
	}
	next := s.evening.State
	defer func() { s.evening.State = next }()
	s.evening.State = left
	// There may be room on the disk by now.
	s.keep()
	for s.Interactive && s.IsUnsaved() {
		answer, err := s.ask(problem.Say("The fight is not saved, because the autosave failed (%s).\n"+
			"  Name a file elsewhere to save it in.  FILE.json / discard / [back]",
			"自動保存に失敗したため、戦闘は未保存です（%s）。\n"+
				"  別の場所にセーブするなら、ファイル名を入力してください。  ファイル名.json / 破棄 / [戻る]", s.unsaved.get().failure))
		switch {
		case errors.Is(err, problem.ErrInterrupted):
			return ErrStay
		case err != nil:
			// The input has ended, so nobody is there to answer.
			return s.Abandon()
		case isOneOf(answer, "", "back", "戻る"):
			return ErrStay
		case isOneOf(answer, "discard", "破棄"):
			s.unsaved.set(nil)
			return ErrUnsaved
		}
		if err := s.saveAsAnswered(answer); err != nil {
			s.complain(err)
		}
	}
	return s.Abandon()
}

// saveAsAnswered takes a file's name, or a whole save command. A stray word does not become a file.
func (s *Session) saveAsAnswered(answer string) error {
	args := arguments{words: Split(answer)}
	c, isCommand := findCommand(strings.Fields(answer)[0])
	if isCommand && c.name == "save" {
		args.words = args.words[1:]
	} else if !ruleset.HasSuffix(args.name(), ".json") {
		return problem.Say("type a file's name that ends in .json, or discard to lose the fight, or back",
			".json で終わるファイル名か、戦闘を捨てるなら 破棄、やめるなら 戻る と入力してください")
	}
	told, err := s.writeSave(args)
	if err != nil {
		return err
	}
	return s.front.Show(s.Lang, told)
}

// IsUnsaved reports whether leaving now would lose some play.
func (s *Session) IsUnsaved() bool { return s.unsaved.get() != nil }

// Leave is for a user who wants to quit, and can still be asked about an unsaved fight. Its errors are ErrStay and ErrUnsaved.
func (s *Session) Leave() error {
	if err := s.offerToSave(s.evening.State); err != nil {
		return err
	}
	if f := s.evening.Fight(); f != nil && !f.Done() && s.autosaved {
		s.advise("The fight is autosaved. Go on with: sunaba play --resume", "戦闘は自動保存されています。続きは sunaba play --resume で遊べます")
	}
	return s.flush()
}

// End closes the session, and asks nothing. It returns ErrUnsaved if some play is lost.
func (s *Session) End() error {
	// Leaving early is no fault, so faces that are left over only get a warning.
	defer s.warn(s.evening.UnusedDice())
	if s.IsUnsaved() {
		s.keep()
	}
	return s.Abandon()
}
