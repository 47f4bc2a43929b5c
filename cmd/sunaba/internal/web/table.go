package web

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/ruleset"
)

// table lets requests use the session one at a time, and publishes each change.
type table struct {
	server  *Server
	library ruleset.Library
	// language is that of the session, for those who do not hold the mutex.
	language atomic.Value

	mutex   sync.Mutex
	session *command.Session
	// front is emptied for each use of the session. slot and subject are for any report that this use starts, and started is then its id.
	front   frontEnd
	subject string
	slot    slot
	started int
	// revision counts the changes of shown, so that a click on an earlier state is known as one.
	revision int
	shown    moment
	// opening holds the warnings of the start until the first click, and reloadFault says why the rules on disk are not those in use.
	opening     []block
	reloadFault error
}

// moment tells apart the states that a page can show.
type moment struct {
	record *play.Record
	lang   string
	inLua  bool
}

func newTable(config command.Config, server *Server) *table {
	t := &table{server: server, library: config.Library}
	config.Interactive, config.Autosaves, config.OnlyUsualNames = true, true, true
	// The page has a switch for the language, which a save should not turn.
	config.LangGiven = true
	config.LuaOutput, config.Background = &t.front, t.startReport
	t.session = command.New(config, &t.front)
	t.language.Store(config.Lang)
	return t
}

func (t *table) lang() string { return t.language.Load().(string) }

func (t *table) begin(ctx context.Context) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if err := t.session.Begin(ctx); err != nil {
		return err
	}
	t.session.WarnOfRescue()
	t.opening = slices.DeleteFunc(t.front.blocks, func(b block) bool { return b.Kind != "warning" })
	_, err := t.publish()
	return err
}

func (t *table) end(warn func(text string)) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.front = frontEnd{}
	err := t.session.End()
	for _, b := range t.front.blocks {
		warn(b.Text)
	}
	return err
}

// read calls look while nothing else uses the session.
func read[Reply any](t *table, look func(*command.Session) (Reply, error)) (Reply, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return look(t.session)
}

// click begins each request that changes the evening. Revision is the one that the page showed, and Answers are as in frontEnd.
type click struct {
	Revision int
	Answers  []string
}

// outcome is the reply to a click. Report is the id of one that it has started, or 0.
type outcome struct {
	Table   tableView
	Blocks  []block
	Report  int
	HasQuit bool
}

// change refuses a click on a state that has passed, and otherwise does its work.
func (t *table) change(c click, work func(*command.Session) error) (outcome, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if c.Revision != t.revision {
		return outcome{}, errStale
	}
	t.opening = nil
	return t.use(c.Answers, listed, work)
}

// useNow is change for work that does not depend on what a page showed.
func (t *table) useNow(answers []string, slot slot, work func(*command.Session) error) (outcome, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.use(answers, slot, work)
}

// use needs the mutex.
func (t *table) use(answers []string, slot slot, work func(*command.Session) error) (outcome, error) {
	t.front, t.slot, t.started = frontEnd{answers: answers}, slot, 0
	err := work(t.session)
	if t.front.unanswered != nil {
		return outcome{}, t.front.unanswered
	}
	view, unpublished := t.publish()
	return outcome{Table: view, Blocks: t.front.blocks, Report: t.started}, cmp.Or(err, unpublished)
}

func (t *table) startReport(q *command.Query) (err error) {
	j := &job{query: q, slot: t.slot, subject: t.subject, basis: q.Title, revision: t.revision}
	if q.Name() == "hint" {
		j.slot, j.choices = hinting, t.session.State().Wait().Question.Choices
	} else {
		// A warning must stay beside the result that it is about.
		j.view.Notes, t.front.blocks = t.front.blocks, nil
	}
	t.started, err = t.server.reports.start(j)
	return err
}

// publish needs the mutex.
func (t *table) publish() (tableView, error) {
	state := t.session.State()
	now := moment{lang: t.session.Lang, inLua: t.session.InLua}
	if log := state.Log(); len(log) > 0 {
		now.record = log[len(log)-1]
	}
	if now != t.shown {
		t.shown = now
		t.revision++
		t.language.Store(now.lang)
		t.server.reports.closeSlot(hinting)
		t.server.watcher.cover(slices.Sorted(maps.Keys(state.LuaOnDisk())))
	}
	gm, players := t.views()
	return gm, errors.Join(t.server.gmFeed.publish("table", gm), t.server.playersFeed.publish("table", players))
}
