package odds

import (
	"cmp"
	"errors"

	"sunaba/core/fight"
	"sunaba/core/internal/stream"
	"sunaba/core/odds/internal/search"
	"sunaba/core/policy"
	"sunaba/core/problem"
)

// SearchConfig sets up Search. Only Side, Seed and Effort bear on its result.
type SearchConfig struct {
	Side string
	// Seed gives dice that no trial of Sample has, with that seed or another.
	Seed uint64
	// Effort multiplies the work. 0 stands for 1.
	Effort float64

	// Workers, Shared and Stop are as in Config. Once Stop returns true, the result is what has been found so far.
	Workers int
	Shared  *SharedCache
	Stop    func() bool
	// Progress, if not nil, is told the part of the work that is done, and a rough chance of winning with what has been
	// found, from so many trials. It is called from the goroutine of Search.
	Progress func(done float64, chance Estimate, trials int)
}

// Found is a way to play that wins more often than the tactics, or none.
type Found struct {
	// Findings is in the order in which they were found. Where two apply, the later is followed.
	Findings    []Finding
	Interrupted bool
}

// Finding is one rule, or two that go together.
type Finding struct {
	Rules []policy.Rule
	// Gain is the chance of winning that is lost if this finding alone is left out.
	Gain Estimate
}

// SearchError is a fault that the rules met when the search gave some answers.
type SearchError struct {
	Tried []policy.Rule
	Err   error
}

func (e *SearchError) Error() string { return e.Err.Error() }

// In implements problem.Wording.
func (e *SearchError) In(lang string) string { return problem.Message(e.Err, lang) }

func (e *SearchError) Unwrap() error { return e.Err }

// Search looks for answers with which a side wins more often, while pins bind and the other sides play their tactics.
func Search(start Start, config SearchConfig) (Found, error) {
	settings := Config{Workers: config.Workers, Shared: config.Shared, Stop: config.Stop}
	settings.fillDefaults()
	fights, err := startEach(start, settings.Workers)
	if err == nil {
		err = checkSide(&fights[0], config.Side)
	}
	if err != nil {
		return Found{}, err
	}
	steps := int(cmp.Or(config.Effort, 1) * searchSteps)
	findings, err := search.Search(settings.Shared.pool.Caches(fights[:1], len(fights), defaultCacheBytes)[0], fights, search.Config{
		Side: config.Side, Dice: stream.Part(stream.Label("search"), int(config.Seed)), Steps: steps, Stop: settings.Stop,
		Progress: func(spent, wins, trials int) {
			if config.Progress != nil {
				config.Progress(min(1, float64(spent)/float64(steps)), share(wins, max(1, trials)), trials)
			}
		},
	})
	if trying, ok := errors.AsType[*search.TryingError](err); ok {
		return Found{}, &SearchError{trying.Rules, trying.Err}
	}
	found := Found{Interrupted: errors.Is(err, problem.ErrInterrupted)}
	if err != nil && !found.Interrupted {
		return Found{}, err
	}
	for _, f := range findings {
		differences := moments{sum: int64(f.Gains - f.Losses), count: f.Gains + f.Losses}
		found.Findings = append(found.Findings, Finding{f.Rules, differences.shift(f.Trials)})
	}
	return found, nil
}

const searchSteps = 100e6

// startEach makes a fight for each worker.
func startEach(start Start, workers int) (fights []fight.Fight, err error) {
	for range workers {
		f, err := undecided(start)
		if err != nil {
			return nil, err
		}
		fights = append(fights, f)
	}
	return fights, nil
}
