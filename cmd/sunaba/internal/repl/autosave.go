package repl

import (
	"path/filepath"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

func (r *repl) autosaveFile() *savefile.Autosave {
	if r.autosaves[r.table.Sitting()] == nil {
		r.autosaves[r.table.Sitting()] = &savefile.Autosave{Dir: filepath.Join(r.StateDir, "autosave")}
	}
	return r.autosaves[r.table.Sitting()]
}

// autosave keeps the table on disk, once there is something to lose. It tells when that stops working,
// and when it works again.
func (r *repl) autosave() error {
	if !r.autosaving || r.autosaveFile().Path == "" && len(r.table.UnitNames()) == 0 && len(term.Lines(r.table.Log(), true)) == 0 {
		return nil
	}
	err := r.autosaveFile().Write(r.saved(r.autosaveFile().Dir))
	if err != nil && !r.autosaveFailed {
		r.warn(problem.Say("the autosave failed (%w). Until it works again, keep the fight with save FILE. XDG_STATE_HOME chooses the autosaves' folder",
			"自動保存に失敗しました（%w）。直るまでは save ファイル名 で保存してください。自動保存の場所は XDG_STATE_HOME で変えられます", err))
	}
	if err == nil && r.autosaveFailed {
		r.advise("The autosave works again, and holds everything.", "自動保存が復旧しました。ここまでの進行はすべて保存されています。")
	}
	r.autosaved, r.autosaveFailed = err == nil, err != nil
	return err
}

// earlierRun is an autosave that has been read. If that failed, err is set.
type earlierRun struct {
	savefile.Earlier
	savefile.Loaded
	err error
}

func readEarlier(file savefile.Earlier) earlierRun {
	loaded, err := savefile.Read(file.Path)
	return earlierRun{file, loaded, err}
}

func (e earlierRun) underWay() bool {
	return e.err == nil && e.State.Fight != nil && e.State.Fight.Outcome == ""
}

func (e earlierRun) summary() *problem.Phrase {
	when := e.Written.Format("2006-01-02 15:04")
	switch {
	case e.err != nil:
		return problem.Say("%s: cannot be read", "%s：読めません", when)
	case e.State.Fight == nil:
		return problem.Say("%s: no fight", "%s：戦闘なし", when)
	case !e.underWay():
		return problem.Say("%s: %s, over", "%s：%s（終了）", when, e.Setup.Title)
	}
	return problem.Say("%s: %s, R%d", "%s：%s、R%d", when, e.Setup.Title, e.State.Fight.Round)
}

const autosavesListed = 20

// latestAutosave passes over runs that only rolled dice, unless there is nothing else.
func (r *repl) latestAutosave() (latest earlierRun, ok bool) {
	others := r.autosaveFile().Others()
	for i, file := range others[:min(len(others), autosavesListed)] {
		run := readEarlier(file)
		if run.err != nil || run.Setup.Units != nil {
			return run, true
		}
		if i == 0 {
			latest = run
		}
	}
	return latest, len(others) > 0
}

var errNoAutosave = problem.Say("there is no autosave to go on from; start a fight with load", "再開できる自動保存はありません。load で戦闘を始めてください")

// openAutosave opens the latest, or one by its number in the list. The caller proceeds.
func (r *repl) openAutosave(number string) error {
	if number == "" {
		latest, ok := r.latestAutosave()
		r.warnOfRescue(latest.Written)
		if !ok {
			return errNoAutosave
		}
		return r.openSave(latest.Path)
	}
	others := r.autosaveFile().Others()
	if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= len(others) {
		return r.openSave(others[n-1].Path)
	}
	return problem.Say("there is no autosave %q; type resume list", "自動保存「%s」はありません。resume list で一覧を表示します", number)
}

func (r *repl) resume(args arguments) error {
	if !args.take(true, "list", "一覧") {
		return r.after(r.openAutosave(fold(args.name())))
	}
	var rows [][]string
	others := r.autosaveFile().Others()
	for i, file := range others[:min(len(others), autosavesListed)] {
		run, last := readEarlier(file), ""
		if run.err == nil && len(run.Log) > 0 {
			last, _, _ = strings.Cut(run.Log[len(run.Log)-1].Command, "\n")
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), term.Printable(run.summary().In(r.Lang)), term.Printable(last)})
	}
	r.say(term.Columns(rows))
	r.tell("Other autosaves in %s: %d", "%s にある、ほかの自動保存：%d件", r.autosaveFile().Dir, len(others))
	return nil
}
