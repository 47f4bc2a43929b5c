package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// ErrUnsaved ends a run whose autosave failed, and whose fight was then saved nowhere. That has been told.
var ErrUnsaved = errors.New("the fight is not saved")

// errStay is the answer of a user who would rather not leave an unsaved fight after all.
var errStay = problem.Say("nothing was changed, and the fight is still not saved", "何も変更していません。戦闘は未保存のままです")

// lastRecord identifies the state of a table, since each change adds a record that never changes.
func lastRecord(t *play.Table) *savefile.Record {
	log := t.Log()
	if len(log) == 0 {
		return nil
	}
	return log[len(log)-1]
}

// keep follows each change of the table. It autosaves, and notes whether leaving would now lose anything.
func (r *repl) keep() {
	failure := r.autosave()
	f := r.table.Fight()
	switch {
	case lastRecord(&r.table) == r.inFile:
		r.unsaved.set(nil)
	case failure != nil:
		r.unsaved.set(&unsavedPlay{lang: r.Lang, failure: failure, save: r.saved(".")})
	case !r.autosaving && f != nil && !f.Done():
		r.unsaved.set(&unsavedPlay{lang: r.Lang})
	default:
		r.unsaved.set(nil)
	}
}

// leave is called before the play at a table is put away, by another fight or by the end of the run. If
// no file holds that play, it offers to save it. Its error is ErrUnsaved if the play is lost all the
// same, and errStay if the user takes the line back.
func (r *repl) leave(left play.Table) error {
	if r.unsaved.get() == nil {
		return nil
	}
	next := r.table
	defer func() { r.table = next }()
	r.table = left
	// There may be room on the disk by now.
	r.keep()
	for r.interactive && r.unsaved.get() != nil {
		answer, err := r.ask(problem.Say("The fight is not saved, because the autosave failed (%s).\n"+
			"  Name a file elsewhere to save it in.  FILE.json / discard / [back]",
			"自動保存に失敗したため、戦闘は未保存です（%s）。\n"+
				"  別の場所にセーブするなら、ファイル名を入力してください。  ファイル名.json / 破棄(discard) / [戻る(back)]", r.unsaved.get().failure))
		switch {
		case errors.Is(err, problem.ErrInterrupted):
			return errStay
		case err != nil:
			// The input has ended, so nobody is there to answer.
			return r.unsaved.abandon(r.Err)
		case slices.Contains([]string{"", "back", "戻る"}, fold(answer)):
			return errStay
		case slices.Contains([]string{"discard", "破棄"}, fold(answer)):
			r.unsaved.set(nil)
			return ErrUnsaved
		}
		if err := r.saveAsAnswered(answer); err != nil {
			r.complain("", term.Red, err)
		}
	}
	return r.unsaved.abandon(r.Err)
}

// saveAsAnswered takes a file's name, or a whole save command. A stray word does not become a file.
func (r *repl) saveAsAnswered(answer string) error {
	args := arguments{words: typed.Split(answer)}
	c, isCommand := findCommand(strings.Fields(answer)[0])
	if isCommand && c.name == "save" {
		args.words = args.words[1:]
	} else if !ruleset.HasSuffix(args.name(), ".json") {
		return problem.Say("type a file's name that ends in .json, or discard to lose the fight, or back",
			".json で終わるファイル名か、戦闘を捨てるなら 破棄、やめるなら 戻る と入力してください")
	}
	told, err := r.writeSave(args)
	if err == nil {
		_, err = fmt.Fprintln(r.Out, term.Printable(told.In(r.Lang)))
	}
	return err
}

// end leaves the table when the run cannot go on, so that there is no way back. outcome is how it would end otherwise.
func (r *repl) end(outcome error) error {
	if r.unsaved.get() != nil {
		r.keep()
	}
	if lost := r.unsaved.abandon(r.Err); outcome == nil {
		return lost
	}
	return outcome
}
