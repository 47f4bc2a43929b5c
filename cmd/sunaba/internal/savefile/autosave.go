package savefile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/play"
)

// Autosave keeps an evening in a file that nothing else writes to.
type Autosave struct {
	// Dir is the folder of all autosaves.
	Dir string
	// Path is "" until the first write.
	Path string

	// log and setup are what the file holds. whole is its size when last rewritten, and 0 if it
	// must be rewritten; appended is what has been added since.
	log             []*play.Record
	setup           []byte
	whole, appended int
	// checksum is that of the file's last line.
	checksum string
}

// Write brings the file up to s, by appending a line. When old states make up most of the file, it
// is rewritten instead, so that its size follows that of the save.
func (a *Autosave) Write(s play.Saved) error {
	const slack = 1 << 20
	setup, err := marshal(s.Setup)
	if err != nil {
		return err
	}
	// Records never change, so equal pointers mean that all before them are equal too.
	keep := min(len(a.log), len(s.Log))
	for keep > 0 && a.log[keep-1] != s.Log[keep-1] {
		keep--
	}
	next := update{Keep: keep, Saved: play.Saved{Setup: s.Setup, State: s.State, Log: append([]*play.Record{}, s.Log[keep:]...)}}
	if bytes.Equal(setup, a.setup) {
		next.Setup = nil
	}
	a.log, a.setup = append(a.log[:keep], next.Log...), setup
	if a.whole > 0 && a.appended < slack+4*a.whole && a.append(next) == nil {
		return nil
	}
	return a.rewrite(s)
}

func (a *Autosave) append(next update) error {
	line, err := sealed(&next, &next.Checksum, a.checksum)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(a.Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	a.appended += len(line)
	a.checksum = next.Checksum
	return errors.Join(err, file.Sync(), file.Close())
}

func (a *Autosave) rewrite(s play.Saved) error {
	a.whole, a.appended = 0, 0
	text, checksum, err := encode(s, autosaveFormat)
	if err != nil {
		return err
	}
	err = os.MkdirAll(a.Dir, 0o700)
	if err == nil && a.Path == "" {
		err = a.claimPath()
	}
	if err != nil {
		return disk.Failed(a.Dir, err)
	}
	if err := disk.Write(a.Path, text); err != nil {
		return err
	}
	a.whole, a.checksum = len(text), checksum
	return nil
}

func (a *Autosave) claimPath() error {
	file, err := os.CreateTemp(a.Dir, time.Now().Format("2006-01-02-1504")+"-*.json")
	if err != nil {
		return err
	}
	a.Path = file.Name()
	a.prune()
	return file.Close()
}

// Earlier is another autosave.
type Earlier struct {
	Path    string
	Written time.Time
}

// Others lists the other autosaves, the last written first.
func (a *Autosave) Others() []Earlier {
	entries, _ := os.ReadDir(a.Dir)
	var others []Earlier
	for _, entry := range entries {
		path := filepath.Join(a.Dir, entry.Name())
		if info, err := entry.Info(); err == nil && path != a.Path && filepath.Ext(path) == ".json" && info.Size() > 0 {
			others = append(others, Earlier{path, info.ModTime()})
		}
	}
	slices.SortStableFunc(others, func(a, b Earlier) int { return b.Written.Compare(a.Written) })
	return others
}

// prune deletes the autosaves that are both old and not among the latest.
func (a *Autosave) prune() {
	const kept, age = 20, 90 * 24 * time.Hour
	for i, other := range a.Others() {
		if i >= kept && time.Since(other.Written) > age {
			_ = os.Remove(other.Path)
		}
	}
}
