package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/problem"
)

// slot is the place of a report on the page. Each but listed holds only the latest.
type slot string

const (
	listed   slot = "listed"
	hinting  slot = "hint"
	rolling  slot = "roll"
	watching slot = "lua"
	telling  slot = "story"
)

const mostListed, mostRunning = 12, 4

// reports runs queries beside the table, and publishes each as it sharpens. They outlive the page that asked for them.
type reports struct {
	feed    *feed
	running sync.WaitGroup

	mutex  sync.Mutex
	jobs   []*job
	lastID int
	// turns lets one job of a slot run at a time, since hints share a cache, and stories the rules of their report.
	turns map[slot]*sync.Mutex
}

// job is one report. With no query, it only shows its fault.
type job struct {
	query *command.Query
	fault error
	slot  slot
	// revision is that of the table. choices are those of the question that a hint is for.
	revision int
	choices  []play.Choice
	// subject names the file of Lua that is being measured, and lang is for a job with no query.
	subject, lang string
	// basis tells apart the encounters and the rules that a file is measured on.
	basis string

	id   int
	stop context.CancelFunc
	// These are guarded by the mutex of reports. page is nil until the job has ended with one.
	view reportView
	page *report.Page
}

func newReports(feed *feed) *reports {
	return &reports{feed: feed, turns: map[slot]*sync.Mutex{hinting: {}, telling: {}}}
}

var errNoReport = problem.Say("that result has been closed; run it again", "その結果はすでに閉じられています。もう一度実行してください")

func topicOf(id int) string { return "report/" + strconv.Itoa(id) }

func (r *reports) start(j *job) (id int, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	j.view = reportView{Slot: j.slot, Revision: j.revision, Subject: j.subject, IsRunning: true, Notes: j.view.Notes}
	if err := r.makeRoom(j); err != nil {
		return 0, err
	}
	r.lastID++
	j.id, j.view.ID = r.lastID, r.lastID
	r.jobs = append(r.jobs, j)
	ctx, stop := context.WithCancel(context.Background())
	j.stop = stop
	if j.query == nil {
		j.view.IsRunning, j.view.Fault = false, problem.Message(j.fault, j.lang)
	} else {
		j.view.Name, j.view.Title = j.query.Name(), j.query.Title
		r.running.Go(func() { r.run(ctx, j) })
	}
	return j.id, r.feed.publish(topicOf(j.id), j.view)
}

// follow takes over the last verdict on the same file, unless that was measured on another encounter or under other rules.
func (j *job) follow(old *job) {
	j.basis = cmp.Or(j.basis, old.basis)
	if j.subject == "" || j.subject != old.subject || j.basis != old.basis {
		return
	}
	j.view.Before = old.view.Before
	if old.page != nil && !old.view.IsStopped {
		j.view.Before = old.page.Verdicts
	}
}

// makeRoom needs the mutex.
func (r *reports) makeRoom(next *job) error {
	inSlot := slices.DeleteFunc(slices.Clone(r.jobs), func(j *job) bool { return j.slot != next.slot })
	if next.slot != listed {
		for _, old := range inSlot {
			next.follow(old)
			r.remove(old)
		}
		return nil
	}
	ended := slices.DeleteFunc(slices.Clone(inSlot), func(j *job) bool { return j.view.IsRunning })
	if len(inSlot)-len(ended) >= mostRunning {
		return problem.Say("%d calculations are running already; stop one, or wait for one to end", "すでに%d件の計算が動いています。どれかを止めるか、終わるのを待ってください", mostRunning)
	}
	if len(inSlot) >= mostListed {
		r.remove(ended[0])
	}
	return nil
}

// remove needs the mutex.
func (r *reports) remove(j *job) {
	j.stop()
	r.jobs = slices.DeleteFunc(r.jobs, func(other *job) bool { return other == j })
	// Nil can always be published.
	_ = r.feed.publish(topicOf(j.id), nil)
}

// update changes a job, and publishes it unless it has been closed.
func (r *reports) update(j *job, change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
	if !slices.Contains(r.jobs, j) {
		return
	}
	if err := r.feed.publish(topicOf(j.id), j.view); err != nil {
		// JSON has no room for a number that is not finite.
		_ = r.feed.publish(topicOf(j.id), reportView{ID: j.id, Slot: j.slot, Title: j.view.Title, IsRunning: j.view.IsRunning, Fault: err.Error()})
	}
}

func (r *reports) run(ctx context.Context, j *job) {
	if turn := r.turns[j.slot]; turn != nil {
		turn.Lock()
		defer turn.Unlock()
	}
	var sketch report.Sketch
	var shownAt time.Time
	front := &frontEnd{progress: func(p report.Progress) {
		// Solving tells its progress far more often than anyone can read it.
		const pace = 100 * time.Millisecond
		if sketch.Add(p); time.Since(shownAt) >= pace {
			shownAt = time.Now()
			r.update(j, func() { j.view.Progress, j.view.Sketch = progressOf(p), chartOf(sketch.Chart(j.query.Lang)) })
		}
	}}
	result, err := j.answer(ctx, front)
	r.update(j, func() {
		j.view.IsRunning, j.view.IsStopped = false, ctx.Err() != nil
		if errors.Is(err, problem.ErrInterrupted) {
			// It was stopped too soon for a result, so its sketch is all that there is to show.
			return
		}
		j.view.Sketch = nil
		j.view.Notes, j.view.resultView = append(j.view.Notes, front.blocks...), result
		if result.Page != nil {
			j.page = &front.result.Page
		}
		if err != nil {
			j.view.Fault = problem.Message(err, j.query.Lang)
		}
	})
}

func (j *job) answer(ctx context.Context, front *frontEnd) (result resultView, err error) {
	defer tellOfBug(&err)
	if err = j.query.Answer(ctx, front); front.result == nil {
		return result, err
	}
	result, untold := resultOf(ctx, *front.result, j.choices)
	return result, cmp.Or(err, untold)
}

// with calls use on a job, while holding the mutex.
func (r *reports) with(id int, use func(*job)) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	at := slices.IndexFunc(r.jobs, func(j *job) bool { return j.id == id })
	if at < 0 {
		return errNoReport
	}
	use(r.jobs[at])
	return nil
}

func (r *reports) closeSlot(s slot) { r.closeIf(func(j *job) bool { return j.slot == s }) }

func (r *reports) closeIf(isClosed func(*job) bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, j := range slices.Clone(r.jobs) {
		if isClosed(j) {
			r.remove(j)
		}
	}
}

func (r *reports) stopAll() {
	r.closeIf(func(*job) bool { return true })
	r.running.Wait()
}
