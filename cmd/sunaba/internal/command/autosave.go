package command

import (
	"path/filepath"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/problem"
	"sunaba/core/text"
)

func (s *Session) autosaveFile() *savefile.Autosave {
	if s.autosaves[s.evening.AutosaveID()] == nil {
		s.autosaves[s.evening.AutosaveID()] = &savefile.Autosave{Dir: filepath.Join(s.StateDir, "autosave")}
	}
	return s.autosaves[s.evening.AutosaveID()]
}

// autosave keeps the evening on disk, once there is something to lose. It tells when that stops working,
// and when it works again.
func (s *Session) autosave() error {
	if !s.Autosaves {
		return nil
	}
	if s.autosaveFile().Path == "" && len(s.evening.UnitNames()) == 0 && len(play.Lines(s.evening.Log(), true)) == 0 {
		return nil
	}
	err := s.autosaveFile().Write(s.saved(s.autosaveFile().Dir))
	if err != nil && !s.autosaveFailed {
		s.warn(problem.Say("the autosave failed (%w). Until it works again, keep the fight with save FILE. XDG_STATE_HOME chooses the autosaves' folder",
			"自動保存に失敗しました（%w）。直るまでは「保存 ファイル名」で保存してください。自動保存の場所は XDG_STATE_HOME で変えられます", err))
	}
	if err == nil && s.autosaveFailed {
		s.advise("The autosave works again, and holds everything.", "自動保存が復旧しました。ここまでの進行はすべて保存されています。")
	}
	s.autosaved, s.autosaveFailed = err == nil, err != nil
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
func (s *Session) latestAutosave() (latest earlierRun, ok bool) {
	others := s.autosaveFile().Others()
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

var errNoAutosave = problem.Say("there is no autosave to go on from; start a fight with load", "再開できる自動保存はありません。「読込」で戦闘を始めてください")

// openAutosave opens the latest, or one by its number in the list. then is as for openSave.
func (s *Session) openAutosave(number string, then ...play.Command) error {
	if number == "" {
		latest, ok := s.latestAutosave()
		s.warnOfRescue(latest.Written)
		if !ok {
			return errNoAutosave
		}
		return s.openSave(latest.Path, then...)
	}
	others := s.autosaveFile().Others()
	if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= len(others) {
		return s.openSave(others[n-1].Path)
	}
	return problem.Say("there is no autosave %q; type resume list", "自動保存「%s」はありません。「再開 一覧」で一覧を表示します", number)
}

// Autosaved describes an autosave, which load opens by its Path.
type Autosaved struct {
	Path, Summary, LastCommand string
	UnderWay                   bool
}

// EarlierAutosaves lists the latest autosaves but the session's own, the last written first.
func (s *Session) EarlierAutosaves() (list []Autosaved) {
	others := s.autosaveFile().Others()
	for _, file := range others[:min(len(others), autosavesListed)] {
		run, last := readEarlier(file), ""
		if run.err == nil && len(run.Log) > 0 {
			last, _, _ = strings.Cut(run.Log[len(run.Log)-1].Command, "\n")
		}
		list = append(list, Autosaved{file.Path, run.summary().In(s.Lang), last, run.underWay()})
	}
	return list
}

func (s *Session) resume(args arguments) error {
	if !args.take("list", "一覧") {
		return s.openAutosave(text.Keyword(args.name()))
	}
	var rows [][]string
	for i, earlier := range s.EarlierAutosaves() {
		rows = append(rows, []string{strconv.Itoa(i + 1), earlier.Summary, earlier.LastCommand})
	}
	s.say(Columns{Rows: rows})
	s.tell("Other autosaves in %s: %d", "%s にある、ほかの自動保存：%d件", s.autosaveFile().Dir, len(s.autosaveFile().Others()))
	return nil
}

// Greet tells a newcomer what to type, and offers the fight that an earlier session left unfinished.
func (s *Session) Greet() error {
	if s.evening.Fight() != nil {
		return nil
	}
	s.tell("sunaba: type a roll such as 2d6+1, load ENCOUNTER to start a fight, or help.",
		"sunaba：2d6+1 でダイス、「読込」で戦闘、「ヘルプ」で一覧です。")
	earlier, ok := s.latestAutosave()
	s.warnOfRescue(earlier.Written)
	if ok && !s.Resume && earlier.underWay() {
		s.advise("Type resume to go on with %s.", "「再開」で前回の続きを遊べます：%s", earlier.summary())
	}
	return s.flush()
}
