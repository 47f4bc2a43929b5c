package odds

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
	"sunaba/core/problem"
)

// run shares trials out among workers in batches, and adds the batches up in their order. So however it
// ends, it holds trials 1 to played.
type run struct {
	Config
	*layout
	days []Day
	// caches has one for each fight of each day, in order.
	caches  []*stepcache.Cache
	workers []*worker
	// over stops the workers once err is set, or the deadline has passed.
	over atomic.Bool

	mutex         sync.Mutex
	records       []record
	played, taken int
	// goal is the count of trials that the workers are playing to.
	goal int
	// waiting holds the batches that ended before an earlier one, by their first trials.
	waiting map[int]batch
	err     error
}

type batch struct {
	trials  int
	records []record
	// err is the error of the first trial that failed, which is not counted in trials.
	err error
}

type worker struct {
	// players is parallel to the variants.
	players []*dayPlayer
	size    int
	// These are reused for the rows of each trial: the base's, a variant's, and that of one fight in a day.
	base, varied, fight []int64
}

func newRun(days []Day, config Config) (*run, error) {
	// Each fight of a day needs the room that it would have by itself, up to this many.
	const mostShares = 3
	r := &run{Config: config, days: days, records: make([]record, len(days)), waiting: map[int]batch{}}
	fights, err := startDays(days)
	if err != nil {
		return r, err
	}
	pool := &config.Shared.pool
	r.layout = newLayout(fights, &pool.Numbering)
	bytes := cmp.Or(config.CacheBytes, min(len(days[0]), mostShares)*defaultCacheBytes)
	if config.NoCache {
		bytes = 0
	}
	r.caches = pool.Caches(slices.Concat(fights...), config.Workers, bytes)
	r.workers = make([]*worker, config.Workers)
	r.workers[0] = r.newWorker(fights)
	return r, nil
}

func startDays(days []Day) (all [][]fight.Fight, err error) {
	for _, day := range days {
		fights, err := startAll(day)
		if err != nil {
			return nil, err
		}
		all = append(all, fights)
	}
	return all, nil
}

func startAll(starts []Start) (fights []fight.Fight, err error) {
	for _, start := range starts {
		f, err := undecided(start)
		if err != nil {
			return nil, err
		}
		fights = append(fights, f)
	}
	return fights, nil
}

// undecided makes a fight that is still to be decided.
func undecided(start Start) (fight.Fight, error) {
	f, err := start()
	if err == nil && f.Outcome() != "" {
		err = errDecided
	}
	return f, err
}

func (r *run) newWorker(days [][]fight.Fight) *worker {
	w, caches := &worker{size: 1}, r.caches
	for _, fights := range days {
		players := make([]*stepcache.Player, len(fights))
		for place, f := range fights {
			players[place], caches = caches[0].Player(f, r.stopped), caches[1:]
			if r.vetsAll {
				players[place].CountOffers()
			}
		}
		w.players = append(w.players, newDayPlayer(fights, players))
	}
	return w
}

func (r *run) stopped() bool { return r.over.Load() || r.Stop() }

func (r *run) isLate() bool { return !r.Deadline.IsZero() && !time.Now().Before(r.Deadline) }

// expire ends the trials under way at the deadline. If the first is among them, it is left to collect.
func (r *run) expire() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.played > 0 {
		r.over.Store(true)
	}
}

func (r *run) playTo(goal int) error {
	var working sync.WaitGroup
	for i := range r.workers {
		if r.workers[i] == nil {
			// The workers so far may finish the job while this one's rules load.
			r.mutex.Lock()
			finished := r.taken == goal || r.err != nil
			r.mutex.Unlock()
			if finished {
				break
			}
			fights, err := startDays(r.days)
			if err != nil {
				r.over.Store(true)
				working.Wait()
				return err
			}
			r.workers[i] = r.newWorker(fights)
		}
		working.Go(func() { r.work(r.workers[i], goal) })
	}
	working.Wait()
	return r.err
}

func (r *run) work(w *worker, goal int) {
	// A batch is long enough to be worth its bookkeeping, and short enough to lose to an interrupt.
	const pace = 20 * time.Millisecond
	for {
		r.mutex.Lock()
		first, size := r.taken+1, min(w.size, goal-r.taken)
		r.taken += size
		r.mutex.Unlock()
		if size == 0 {
			return
		}
		began := time.Now()
		b := r.play(w, first, size)
		if time.Since(began) < pace {
			w.size = 2 * size
		} else {
			w.size = max(1, size/2)
		}
		r.collect(first, b, goal)
		if b.err != nil {
			return
		}
	}
}

func (r *run) play(w *worker, first, size int) batch {
	b := batch{records: make([]record, len(w.players))}
	if r.stopped() {
		b.err = problem.ErrInterrupted
		return b
	}
	for trial := first; trial < first+size; trial++ {
		for variant, player := range w.players {
			if b.err = player.play(stream.Trial(r.Seed, trial)); b.err != nil {
				if !errors.Is(b.err, problem.ErrInterrupted) {
					b.err = &TrialError{trial, variant, b.err}
				}
				return b
			}
		}
		r.add(b.records, w, trial)
		b.trials++
	}
	return b
}

// add records the trial that the worker's players have just played.
func (r *run) add(records []record, w *worker, trial int) {
	w.base = r.addOwn(&records[0], w, 0, trial, w.base)
	for variant := 1; variant < len(w.players); variant++ {
		w.varied = grown(r.addOwn(&records[variant], w, variant, trial, w.varied), len(w.base))
		for column, base := range w.base {
			w.varied[column] -= base
		}
		records[variant].differences.add(trial, w.varied)
	}
}

// addOwn records one variant's trial, and returns its row. It reuses the memory of the row that it is given.
func (r *run) addOwn(to *record, w *worker, variant, trial int, row []int64) []int64 {
	own, player := &r.variants[variant], w.players[variant]
	if len(own.fights) == 1 {
		row = r.rowOf(row, &own.fights[0], &player.fights[0].Result)
	} else {
		row = append(row[:0], own.opening...)
		for place, f := range player.fights[:player.played] {
			w.fight = r.rowOf(w.fight, &own.fights[place], &f.Result)
			to.fight(place).add(trial, w.fight, f.Rounds)
			row = r.joinDay(row, &own.fights[place], w.fight)
		}
	}
	to.add(trial, row, int(row[r.rounds()]))
	return row
}

func (r *run) collect(first int, ended batch, goal int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.waiting[first] = ended
	for r.err == nil {
		b, ok := r.waiting[r.played+1]
		if !ok {
			break
		}
		delete(r.waiting, r.played+1)
		for variant, record := range b.records {
			r.records[variant].merge(record)
		}
		r.played += b.trials
		r.err = b.err
	}
	if r.err != nil || r.played > 0 && r.isLate() {
		r.over.Store(true)
	}
	if r.Progress != nil {
		r.Progress(r.played, goal)
	}
}
