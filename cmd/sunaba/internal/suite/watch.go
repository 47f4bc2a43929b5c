package suite

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"sunaba/core/ruleset"
)

// settling is how long files must be still: an editor saves in several steps.
const settling = 150 * time.Millisecond

// Watch calls run, and again whenever a file changes at places or beside one that run has read,
// until ctx ends. run returns the names of the files that it read; once they are watched, ready is
// called.
func Watch(ctx context.Context, places []ruleset.File, run func() []string, ready func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("--watch cannot watch files here: %w; run the tests without it", err)
	}
	defer func() { _ = watcher.Close() }()
	for {
		// Folders are watched, because editors replace a file rather than write to it.
		for _, folder := range folders(places) {
			if err := watcher.Add(folder); err != nil {
				return fmt.Errorf("--watch cannot watch %s: %w; name a smaller folder", folder, err)
			}
		}
		for _, name := range run() {
			// A built-in file has no folder to watch.
			_ = watcher.Add(filepath.Dir(name))
		}
		ready()
		if !changed(ctx, watcher) {
			return nil
		}
	}
}

func folders(places []ruleset.File) (names []string) {
	for _, place := range places {
		switch {
		case place.BuiltIn():
		case place.IsDir():
			names = append(append(names, place.String()), folders(slices.DeleteFunc(place.List(), ruleset.File.IsFile))...)
		case place.Dir().IsDir():
			names = append(names, place.Dir().String())
		}
	}
	return names
}

// changed waits for a change that could matter, and returns false if ctx ends first.
func changed(ctx context.Context, watcher *fsnotify.Watcher) bool {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false
		case <-settled:
			return true
		case <-watcher.Errors: //nolint:errcheck
			// Events were lost, so anything may have changed.
			settled = time.After(settling)
		case event := <-watcher.Events:
			file := ruleset.OnDisk(event.Name)
			read := slices.ContainsFunc([]string{".lua", ".toml", ".txt"}, func(suffix string) bool { return ruleset.HasSuffix(file.Name(), suffix) })
			if event.Op != fsnotify.Chmod && file.Name()[0] != '.' && (read || file.IsDir()) {
				settled = time.After(settling)
			}
		}
	}
}
