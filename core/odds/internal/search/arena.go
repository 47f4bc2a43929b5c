package search

import (
	"errors"
	"sync"
	"sync/atomic"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
	"sunaba/core/problem"
)

// arena plays the trials of a search. Each trial has dice that no other has, and nothing that comes of
// them depends on which worker played which.
type arena struct {
	workers []*worker
	stop    func() bool
	// dice is the key of all the trials, and trials counts those that have been handed out.
	dice   uint64
	trials int
	// spent counts the steps that have been played.
	spent int
	// onBatch is called after each batch of trials.
	onBatch func()
}

// worker plays on one goroutine.
type worker struct {
	player *stepcache.Player
	// fight is the one that it plays, on rules of its own.
	fight fight.Fight
	// goal is the place of the side among the outcomes.
	goal   int
	choose chooser
	steps  int
}

type chooser func(*stepcache.Choice, stepcache.Moment) int

// Choose implements stepcache.Chooser.
func (w *worker) Choose(c *stepcache.Choice, moment stepcache.Moment) int { return w.choose(c, moment) }

// result is how a trial went for the side.
type result struct {
	won bool
	// stalled says that the choices made the fight pass one of the engine's limits.
	stalled bool
}

// A trial counts as at least fewestSteps, for the work of beginning it. A stalled one counts as stalledSteps.
const fewestSteps, stalledSteps = 50, 100_000

func (w *worker) play(trial uint64, choose chooser) (result, error) {
	w.choose = choose
	err := w.player.Play(trial)
	if errors.Is(err, stepcache.ErrStalled) || errors.Is(err, problem.ErrLimit) && !stepcache.Stops(err) {
		w.steps += stalledSteps
		return result{stalled: true}, nil
	} else if err != nil {
		return result{}, err
	}
	w.steps += max(fewestSteps, w.player.Steps)
	return result{won: w.player.Outcome() == w.goal}, nil
}

// batch plays some fresh trials, and returns what came of each in order. The error is that of the first to fail.
func batch[T any](a *arena, count int, play func(w *worker, trial uint64) (T, error)) ([]T, error) {
	results, errs := make([]T, count), make([]error, len(a.workers))
	failedAt := make([]int, len(a.workers))
	var taken atomic.Int64
	var failed atomic.Bool
	var working sync.WaitGroup
	for number, w := range a.workers {
		working.Go(func() {
			for !failed.Load() {
				i := int(taken.Add(1)) - 1
				if i >= count {
					return
				}
				if a.stop() {
					errs[number] = problem.ErrInterrupted
				} else {
					results[i], errs[number] = play(w, stream.Part(a.dice, a.trials+i))
				}
				if errs[number] != nil {
					failedAt[number] = i
					failed.Store(true)
				}
			}
		})
	}
	working.Wait()
	a.trials += count
	var first error
	for number, w := range a.workers {
		a.spent += w.steps
		w.steps = 0
		if errs[number] != nil && failedAt[number] < count {
			first, count = errs[number], failedAt[number]
		}
	}
	a.onBatch()
	return results, first
}

// spend plays batches until about so many steps are spent, or until take, which is given each batch, returns false.
func spend[T any](a *arena, steps int, play func(w *worker, trial uint64) (T, error), take func([]T) (goOn bool)) error {
	// A batch is long enough to keep the workers busy, and short enough for progress to be shown.
	const fewestTrials, batchSteps = 8, 2_000_000
	began, played := a.spent, 0
	for count := fewestTrials; ; {
		results, err := batch(a, count, play)
		if err != nil {
			return err
		}
		played += count
		left, each := began+steps-a.spent, 1+(a.spent-began)/played
		if !take(results) || left < each {
			return nil
		}
		count = max(fewestTrials, min(played, min(left, batchSteps)/each))
	}
}
