package web

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// watcher notices edits to the Lua, whoever makes them. It has the table reload them, and measures them again.
type watcher struct {
	server *Server

	// noticing is held while a change is dealt with, and before the table's mutex. It guards the next four.
	noticing sync.Mutex
	// followed is the file that is being measured, or "". measured is the Lua of its folder, as that was then.
	followed, measured string
	// seen holds the text of each file when it was last dealt with, and changes counts the times.
	seen    map[string]string
	changes int

	// covering guards the paths that are watched beside the working folder, and restart, which makes the watch take them up.
	covering sync.Mutex
	paths    []string
	restart  context.CancelFunc
}

func newWatcher(server *Server) *watcher {
	return &watcher{server: server, seen: map[string]string{}, restart: func() {}}
}

// cover has the folders of some files watched too.
func (w *watcher) cover(paths []string) {
	w.covering.Lock()
	defer w.covering.Unlock()
	if !slices.Equal(paths, w.paths) {
		w.paths = paths
		w.restart()
	}
}

// watch returns when ctx ends.
func (w *watcher) watch(ctx context.Context, warn func(text string)) {
	for ctx.Err() == nil {
		untilRestart, restart := context.WithCancel(ctx)
		w.covering.Lock()
		w.restart = restart
		// A file stands for its folder alone, without those below it.
		places := []ruleset.File{here.Join(ruleset.ManifestName)}
		for _, path := range w.paths {
			places = append(places, ruleset.OnDisk(path))
		}
		w.covering.Unlock()
		err := suite.Watch(untilRestart, places, func() []string { return nil }, func() { w.notice(ctx) })
		restart()
		if err != nil {
			warn(problem.Say("warning: edits in another editor will not be noticed, so type reload after one (%s)",
				"注意：ほかのエディタでの編集を検知できません。編集後は「再読込」と入力してください（%s）", err).In(w.server.table.lang()))
			return
		}
	}
}

// textOf gives "" for a file that cannot be read. Loading it says why.
func textOf(path string) string {
	text, _ := ruleset.OnDisk(path).Read(mostFileBytes)
	return text
}

// luaAround gives the text of a file, and of any other in its folder that it might require.
func luaAround(path string) string {
	var texts []string
	for _, file := range ruleset.OnDisk(path).Dir().List() {
		if ruleset.HasSuffix(file.Name(), ".lua") && !ruleset.HasSuffix(file.Name(), ruleset.TestSuffix) {
			texts = append(texts, textOf(file.String()))
		}
	}
	return strings.Join(texts, "\x00")
}

// notice deals with whatever has changed on disk since it last ran, and tells the pages to read their files again.
func (w *watcher) notice(ctx context.Context) {
	w.noticing.Lock()
	defer w.noticing.Unlock()
	edited := w.reloadEdits(ctx)
	switch {
	case w.followed != "" && luaAround(w.followed) != w.measured:
		w.measure(ctx, w.followed)
	case edited != nil:
		w.measure(ctx, cmp.Or(w.followed, edited[0]))
	}
	for _, path := range edited {
		w.seen[path] = textOf(path)
	}
	w.changes++
	// A number can always be published.
	_ = w.server.gmFeed.publish("files", w.changes)
}

// reloadEdits lists the files of the table's rules that have been edited. An edit that was undone at the table stays undone.
func (w *watcher) reloadEdits(ctx context.Context) (edited []string) {
	t := w.server.table
	// A fault is kept for the page to show.
	_, _ = t.useNow(nil, listed, func(session *command.Session) error {
		differs := false
		for path, loaded := range session.State().LuaOnDisk() {
			text := textOf(path)
			differs = differs || text != loaded
			if seen, isSeen := w.seen[path]; isSeen && text != seen || !isSeen && text != loaded {
				edited = append(edited, path)
			}
		}
		if !differs {
			t.reloadFault = nil
		} else if edited != nil {
			t.reloadFault = session.Run(ctx, "reload")
		}
		return nil
	})
	slices.Sort(edited)
	return edited
}

func (w *watcher) follow(ctx context.Context, file ruleset.File) {
	w.noticing.Lock()
	defer w.noticing.Unlock()
	w.followed = file.String()
	w.reloadEdits(ctx)
	w.measure(ctx, w.followed)
}

// measure needs noticing. Its fault is shown in the place of its result.
func (w *watcher) measure(ctx context.Context, path string) {
	t := w.server.table
	w.seen[path], w.measured = textOf(path), luaAround(path)
	_, _ = t.useNow(nil, watching, func(session *command.Session) error {
		if session.State().Rules() == nil {
			return nil
		}
		t.subject = path
		defer func() { t.subject = "" }()
		err := session.MeasureLua(ctx, path, encounterToMeasure(session))
		if err != nil {
			_, err = w.server.reports.start(&job{fault: err, slot: watching, subject: path, lang: session.Lang})
		}
		return err
	})
}
