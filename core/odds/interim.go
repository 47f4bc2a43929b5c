package odds

import (
	"sync"
	"time"
)

// Interim is what the trials of a run have come to so far. Its summaries have only the outcomes, the rounds and the measures.
type Interim struct {
	// Planned is Config.Trials or, with a Precision, as many as that seems to need. A Deadline does not bear on it.
	Played, Planned int
	// Fights has the base and then each variant, and Differences each variant. Both are empty while Played is 0.
	Fights, Differences []Summary
}

// watch keeps Config.Watch told, until end is called. It has a goroutine of its own, so that quick trials pay
// nothing for it and slow ones do not hold it up.
func (r *run) watch() (end func()) {
	const pace = 125 * time.Millisecond
	if r.Watch == nil {
		return func() {}
	}
	r.Watch(r.interim())
	ended := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-time.After(pace):
				r.Watch(r.interim())
			case <-ended:
				return
			}
		}
	})
	return func() {
		close(ended)
		watching.Wait()
		r.Watch(r.interim())
	}
}

func (r *run) interim() Interim {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	interim := Interim{Played: r.played, Planned: r.planned()}
	if r.played == 0 {
		return interim
	}
	for variant := range r.records {
		interim.Fights = append(interim.Fights, r.read(variant, false).outline())
		if variant > 0 {
			interim.Differences = append(interim.Differences, r.read(variant, true).outline())
		}
	}
	return interim
}

// planned looks past the present goal, to the one at which the run is likely to end.
func (r *run) planned() int { return max(r.goal, r.goalFor(float64(r.Trials))) }
