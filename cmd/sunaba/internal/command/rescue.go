package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/problem"
)

// unsavedPlay is play that no file holds.
type unsavedPlay struct {
	lang string
	// failure is that of the autosave. It is nil in a pipe, which has none, and then save is empty.
	failure error
	save    play.Saved
}

// unsaved holds the play that leaving would lose, if any. A signal may abandon it at any time.
type unsaved struct {
	mutex sync.Mutex
	play  *unsavedPlay
	// lost is ErrUnsaved once some play has been abandoned that could be saved nowhere.
	lost error
}

func (u *unsaved) get() *unsavedPlay {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return u.play
}

func (u *unsaved) set(play *unsavedPlay) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.play = play
}

// Abandon lets go of unsaved play when nobody can be asked about it, and tells what became of it. If the autosave
// failed, it saves wherever it can. It returns ErrUnsaved if that is nowhere, or was so earlier in the session.
// Any goroutine may call it at any time, as on a signal.
func (s *Session) Abandon() error {
	u := &s.unsaved
	warn := func(lang string, err error) { s.front.Alert(warning(lang, err)) }
	// The lock is held throughout, so that the run cannot end halfway through the write.
	u.mutex.Lock()
	defer u.mutex.Unlock()
	left := u.play
	u.play = nil
	if left == nil {
		return u.lost
	}
	if left.failure == nil {
		warn(left.lang, problem.Say("the fight is left unfinished and unsaved, as a pipe has no autosave; to keep it, add a line: save FILE",
			"戦闘は途中のまま、保存されていません（パイプでは自動保存されません）。残すには「保存 ファイル名」の行を足してください"))
		return nil
	}
	path, rescued := rescue(left.save)
	if !rescued {
		warn(left.lang, problem.Say("the fight could not be saved anywhere, and what was played since the autosave failed is lost (%w)",
			"戦闘をどこにも保存できませんでした。自動保存に失敗してからの進行は失われます（%w）", left.failure))
		u.lost = ErrUnsaved
		return u.lost
	}
	warn(left.lang, problem.Say("the autosave failed, so the fight is saved in %[1]s; go on with: sunaba play %[1]s",
		"自動保存に失敗したため、戦闘を %[1]s にセーブしました。続きは sunaba play %[1]s で遊べます", path))
	return u.lost
}

const rescuePrefix = "sunaba-unsaved-"

// rescueFolders are tried in turn, since they may be on different disks.
func rescueFolders() []string {
	folders := []string{"."}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, home)
	}
	return append(folders, os.TempDir())
}

func rescue(saved play.Saved) (path string, rescued bool) {
	contents, err := savefile.Encode(saved)
	if err != nil {
		return "", false
	}
	name := fmt.Sprintf("%s%s-%d.json", rescuePrefix, time.Now().Format("2006-01-02-150405"), os.Getpid())
	for _, folder := range rescueFolders() {
		// It is as private as the autosave that it stands in for.
		if path := filepath.Join(folder, name); disk.Create(path, contents, 0o600) == nil {
			return path, true
		}
	}
	return "", false
}

// WarnOfRescue is for a front end that lists the autosaves by itself, and so does not call Greet.
func (s *Session) WarnOfRescue() {
	latest, _ := s.latestAutosave()
	s.warnOfRescue(latest.Written)
}

// warnOfRescue names a fight that was rescued after the latest autosave was written. A closed terminal
// shows no message, so its user would otherwise resume an earlier state and not know it.
func (s *Session) warnOfRescue(autosaved time.Time) {
	newest, written := "", autosaved
	for _, folder := range rescueFolders() {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), rescuePrefix) {
				continue
			}
			if info, err := entry.Info(); err == nil && info.ModTime().After(written) {
				newest, written = filepath.Join(folder, entry.Name()), info.ModTime()
			}
		}
	}
	if newest != "" {
		s.warn(problem.Say("%[1]s is newer than any autosave, and holds a fight whose autosave failed; open it with load %[1]s",
			"%[1]s は、自動保存に失敗した戦闘のセーブで、どの自動保存よりも新しいものです。「読込 %[1]s」で開けます", newest))
	}
}
