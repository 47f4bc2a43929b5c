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
	"sunaba/core/odds/internal/moves"
	"sunaba/core/problem"
)

// rollouts plays on after each move of a hint, all on the same dice.
type rollouts struct {
	HintConfig
	goal int
	// Each worker has a player, and the fight after each move on that player's rules.
	players []*stepcache.Player
	after   [][]fight.Fight
	// wins has, for each move, whether each trial was won. Only the first played count.
	wins   [][]bool
	played int
	// late ends the trials under way.
	late atomic.Bool
}

func (h *Hinted) rollOut(start Start, choice moves.Choice, config HintConfig) error {
	r, err := newRollouts(start, choice, config)
	if err != nil {
		return err
	}
	err = r.playAll(cmp.Or(config.Trials, DefaultHintTrials))
	if err != nil && (r.played == 0 || !errors.Is(err, problem.ErrInterrupted)) {
		return err
	}
	h.Trials, h.Interrupted = r.played, config.Stop()
	leader := 0
	for i := range h.Moves {
		h.Moves[i].Win = share(r.compare(i, -1).count, r.played)
		if h.Moves[i].Win.Value > h.Moves[leader].Win.Value {
			leader = i
		}
	}
	for i := range h.Moves {
		// The leader is the luckiest of many, so its lead has to be wider than one interval.
		const widening = 1.25
		behind := r.compare(i, leader).shift(r.played)
		h.Moves[i].Close = behind.Value+widening*behind.Margin() >= 0
	}
	return nil
}

func newRollouts(start Start, choice moves.Choice, config HintConfig) (*rollouts, error) {
	fights, err := startEach(start, config.Workers)
	if err != nil {
		return nil, err
	}
	roster := fights[0].Roster()
	r := &rollouts{HintConfig: config, goal: slices.Index(roster.Outcomes(), roster.Unit(choice.Unit).Side), wins: make([][]bool, len(choice.Moves))}
	for _, f := range fights {
		after, err := choice.On(f)
		if err != nil {
			return nil, err
		}
		r.after = append(r.after, after)
	}
	cache := config.Shared.pool.Caches(r.after[0][:1], config.Workers, defaultCacheBytes)[0]
	for _, after := range r.after {
		player := cache.Player(after[0], func() bool { return r.late.Load() || config.Stop() })
		player.Explore()
		r.players = append(r.players, player)
	}
	return r, nil
}

// playAll plays the same trials after every move, a few more at a time. At least one batch is played, whatever the deadline.
func (r *rollouts) playAll(trials int) error {
	const firstBatch, growth = 4, 8
	err := r.playTo(min(trials, firstBatch))
	if !r.Deadline.IsZero() {
		defer time.AfterFunc(time.Until(r.Deadline), func() { r.late.Store(true) }).Stop()
	}
	for err == nil && r.played < trials {
		if r.Progress != nil {
			r.Progress(r.played, trials)
		}
		err = r.playTo(min(trials, r.played+max(firstBatch, min(r.played/growth, DefaultHintTrials))))
	}
	return err
}

func (r *rollouts) playTo(goal int) error {
	errs := make([]error, len(r.wins))
	var taken atomic.Int64
	var working sync.WaitGroup
	for worker := range r.players {
		working.Go(func() {
			for move := int(taken.Add(1)) - 1; move < len(r.wins); move = int(taken.Add(1)) - 1 {
				errs[move] = r.playAfter(worker, move, goal)
			}
		})
	}
	working.Wait()
	err := cmp.Or(errs...)
	if err == nil {
		r.played = goal
	}
	return err
}

func (r *rollouts) playAfter(worker, move, goal int) error {
	player := r.players[worker]
	player.StartFrom(r.after[worker][move])
	for trial := r.played; trial < goal; trial++ {
		if r.late.Load() || r.Stop() {
			return problem.ErrInterrupted
		}
		err := player.Play(stream.Part(stream.Label("hint"), trial))
		if errors.Is(err, stepcache.ErrStalled) {
			// An ordinary trial names the rule that goes round in circles.
			f := r.after[worker][move]
			err = cmp.Or(f.Play(fight.Auto{Roller: Dice(0, trial)}, func(*fight.Fight) bool { return r.Stop() }), err)
		}
		if err != nil {
			return err
		}
		r.wins[move] = append(r.wins[move], player.Outcome() == r.goal)
	}
	return nil
}

// compare sums up how much more often one move won than another, which may be -1 for one that never wins.
func (r *rollouts) compare(move, other int) (m moments) {
	for trial, won := range r.wins[move][:r.played] {
		if difference := count(won) - count(other >= 0 && r.wins[other][trial]); difference != 0 {
			m.add(trial+1, int64(difference))
		}
	}
	return m
}
