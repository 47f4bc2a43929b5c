package suite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// settleTime is how long files must be still: an editor saves in several steps.
const settleTime = 150 * time.Millisecond

// Watch calls run, which returns the names of the files that it read, and calls ready once those are watched.
// Until ctx ends, it does so again whenever a file changes at places or beside a file that run has read.
func Watch(ctx context.Context, places []ruleset.File, run func() []string, ready func()) error {
	var reads []string
	for ctx.Err() == nil {
		// Each run has a new watcher, because an old one would follow a folder that has been moved.
		w, err := newWatch(places)
		if err != nil {
			return err
		}
		w.addFiles(reads)
		reads = run()
		w.addFiles(reads)
		ready()
		w.wait(ctx)
		_ = w.watcher.Close()
	}
	return nil
}

// watch knows which changes could matter. It watches folders, because editors replace a file rather than
// write to it. Its paths are absolute, with the links among their folders resolved.
type watch struct {
	watcher *fsnotify.Watcher
	// folders holds the folders in which any file of rules, and any folder, matters.
	folders map[string]bool
	// routes holds each file, folder and link on the way to something that matters.
	routes map[string]bool
	// working is the working folder. Moving it, or a folder around it, changes no relative path.
	working string
}

func newWatch(places []ruleset.File) (*watch, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, problem.Say("--watch cannot watch files here: %w; run the tests without it",
			"ここではファイルの変更を監視できません：%w。--watch を付けずに実行してください", err)
	}
	w := &watch{watcher: watcher, folders: map[string]bool{}, routes: map[string]bool{}, working: resolved(".")}
	for _, place := range places {
		if err := w.addPlace(place); err != nil {
			_ = watcher.Close()
			return nil, err
		}
	}
	return w, nil
}

// resolved gives an absolute path without links, as far as it exists.
func resolved(path string) string {
	path = disk.Absolute(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (w *watch) addPlace(place ruleset.File) error {
	if place.BuiltIn() {
		return nil
	}
	w.addRoute(place.String())
	if !place.IsDir() {
		return w.addFolder(place.Dir().String())
	}
	if err := w.addFolder(place.String()); err != nil {
		return err
	}
	for _, entry := range place.List() {
		if !entry.IsDir() && !mayHoldRules(entry.Name()) {
			continue
		}
		if err := w.addPlace(entry); err != nil {
			return err
		}
	}
	return nil
}

func (w *watch) addFiles(names []string) {
	for _, name := range names {
		w.addRoute(name)
		// A built-in file has no folder to watch.
		_ = w.addFolder(filepath.Dir(name))
	}
}

func (w *watch) addFolder(name string) error {
	folder := resolved(name)
	w.folders[folder] = true
	// A folder that is gone is noticed by its route when it comes back.
	if err := w.watcher.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return problem.Say("--watch cannot watch %s: %w; name a smaller folder", "--watch で %s を監視できません：%w。もっと小さなフォルダを指定してください", name, err)
	}
	return nil
}

// addRoute watches a path, the folders that lead to it, and whatever the links among them point to.
func (w *watch) addRoute(name string) {
	name = disk.Absolute(name)
	folder := resolved(filepath.Dir(name))
	path := filepath.Join(folder, filepath.Base(name))
	toWorking, err := filepath.Rel(path, w.working)
	holdsWorking := err == nil && filepath.IsLocal(toWorking)
	isRoot := filepath.Dir(name) == name
	if holdsWorking || isRoot {
		return
	}
	w.addRoute(filepath.Dir(name))
	if w.routes[path] {
		return
	}
	w.routes[path] = true
	// A folder on the way may be gone, or closed to this user.
	_ = w.watcher.Add(folder)
	if target, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		w.addRoute(target)
	}
}

func mayHoldRules(name string) bool {
	return ruleset.HasSuffix(name, ".lua") || ruleset.HasSuffix(name, ".toml") || ruleset.HasSuffix(name, ".txt")
}

func (w *watch) matters(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod {
		return false
	}
	if w.routes[event.Name] || w.folders[event.Name] {
		return true
	}
	file := ruleset.OnDisk(event.Name)
	if !w.folders[filepath.Dir(event.Name)] || strings.HasPrefix(file.Name(), ".") {
		return false
	}
	return mayHoldRules(file.Name()) || file.IsDir()
}

// wait returns once something that could matter has changed, or ctx has ended.
func (w *watch) wait(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-settled:
			return
		case <-w.watcher.Errors: //nolint:errcheck
			// Events were lost, so anything may have changed.
			settled = time.After(settleTime)
		case event := <-w.watcher.Events:
			if w.matters(event) {
				settled = time.After(settleTime)
			}
		}
	}
}
