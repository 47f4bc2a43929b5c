package odds

import (
	"cmp"
	"errors"
	"slices"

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
	// Progress, if not nil, is called from the goroutine of Search.
	Progress func(Searching)
}

// Searching is how far a search has got.
type Searching struct {
	// Done is the part of all the work that is done.
	Done float64
	// Fight is the place of the one under way. Chance is roughly that of winning it with what has been found, from so many Trials.
	Fight  int
	Chance Estimate
	Trials int
}

// Found is a way to play that wins more often than the tactics, or none.
type Found struct {
	// Findings is in the order in which they were found. Where two apply, the later is followed.
	Findings []Finding
	// Others have answers that the Findings never give. Each by itself does better than the tactics, by its Gain.
	Others      []Finding
	Interrupted bool
}

// Finding is one rule, or two that go together.
type Finding struct {
	Rules []policy.Rule
	// Gain is the chance of winning that is lost if this finding alone is left out.
	Gain Estimate
}

// SearchError is a fault that a search met in the fight at some place. Tried holds any answers that led to it.
type SearchError struct {
	Fight int
	Tried []policy.Rule
	Err   error
}

func (e *SearchError) Error() string { return e.Err.Error() }

// In implements problem.Wording.
func (e *SearchError) In(lang string) string { return problem.Message(e.Err, lang) }

func (e *SearchError) Unwrap() error { return e.Err }

// Search looks for answers with which a side wins more often, while pins bind and the other sides play their tactics.
// Each fight has a search of its own, and then tries what was found in the others, or of many in those beside it.
// If it is stopped, it leaves out the fights whose searches were cut short or not begun, except for the first.
func Search(starts []Start, config SearchConfig) ([]Found, error) {
	settings := Config{Workers: config.Workers, Shared: config.Shared, Stop: config.Stop}
	settings.fillDefaults()
	config.Workers, config.Shared, config.Stop = settings.Workers, settings.Shared, settings.Stop
	s := searches{SearchConfig: config, starts: starts}
	err := s.each(0, search.Improving, s.improve)
	if err == nil {
		err = s.each(search.Improving, 1, s.finish)
	}
	if err != nil && !errors.Is(err, problem.ErrInterrupted) {
		return nil, err
	}
	return s.found, nil
}

// searches is the work of Search. found is parallel to drafts.
type searches struct {
	SearchConfig
	starts []Start
	drafts []search.Draft
	found  []Found
}

// each runs a stage in every fight. Together they take the work from one part done to another.
func (s *searches) each(from, to float64, stage func(place int, config search.Config) error) error {
	for place := range s.starts {
		config, err := s.configFor(place)
		config.Progress = func(done float64, wins, trials int) {
			if s.Progress != nil {
				done = (float64(place) + min(1, done)) / float64(len(s.starts))
				s.Progress(Searching{from + (to-from)*done, place, share(wins, max(1, trials)), trials})
			}
		}
		if err == nil {
			err = stage(place, config)
		}
		if trying, ok := errors.AsType[*search.TryingError](err); ok {
			return &SearchError{place, trying.Rules, trying.Err}
		} else if err != nil {
			return &SearchError{Fight: place, Err: err}
		}
	}
	return nil
}

func (s *searches) configFor(place int) (search.Config, error) {
	fights, err := startEach(s.starts[place], s.Workers)
	if err == nil {
		err = checkSide(&fights[0], s.Side)
	}
	if err != nil {
		return search.Config{}, err
	}
	return search.Config{
		Fights: fights, Cache: s.Shared.pool.Caches(fights[:1], len(fights), defaultCacheBytes)[0], Side: s.Side, Stop: s.Stop,
		Dice: stream.Part(stream.Label("search"), int(s.Seed)), Steps: int(cmp.Or(s.Effort, 1) * searchSteps(&fights[0])),
	}, nil
}

func (s *searches) improve(place int, config search.Config) error {
	// The roster of a fight that has been played would keep that fight's whole cache in memory.
	unplayed, err := s.starts[place]()
	if err != nil {
		return err
	}
	findings, err := search.Improve(config)
	if err == nil || place == 0 {
		s.drafts = append(s.drafts, search.Draft{Roster: unplayed.Roster(), Findings: findings})
		s.found = append(s.found, Found{Findings: findingsOf(findings), Interrupted: true})
	}
	return err
}

func (s *searches) finish(place int, config search.Config) error {
	const fewFights, reach = 17, 3
	var rivals []search.Draft
	for other, draft := range s.drafts {
		isNear := max(other-place, place-other) <= reach
		if other != place && (len(s.drafts) <= fewFights || isNear) {
			rivals = append(rivals, draft)
		}
	}
	result, err := search.Finish(config, s.drafts[place], rivals)
	if err == nil {
		s.found[place] = Found{Findings: findingsOf(result.Findings), Others: findingsOf(result.Others)}
	}
	return err
}

func findingsOf(counted []search.Finding) (findings []Finding) {
	for _, f := range counted {
		differences := moments{sum: int64(f.Gains - f.Losses), count: f.Gains + f.Losses}
		findings = append(findings, Finding{f.Rules, differences.shift(f.Trials)})
	}
	return findings
}

// searchSteps is the work of a search at an effort of 1. More units have more to find. But the time of a step grows about
// as the square of the fight's slots, so a large fight gets only as many as two cores play in about two minutes.
func searchSteps(f *fight.Fight) float64 {
	const stepsEachUnit, stepsOfOneSlot = 100e6, 2e13
	slots := float64(len(f.Pack().Slots))
	return min(stepsEachUnit*float64(len(f.Units())), stepsOfOneSlot/(slots*slots))
}

// startEach makes a fight for each worker.
func startEach(start Start, workers int) ([]fight.Fight, error) {
	return startAll(slices.Repeat([]Start{start}, workers))
}
