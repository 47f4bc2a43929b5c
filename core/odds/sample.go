// Package odds finds how any fight.Rules come out: by playing many trials, or exactly. Decisions are left to pins and
// tactics, unless a side's best play is asked for.
package odds

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"time"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
	"sunaba/core/problem"
)

// Start makes a fight on rules of its own, for one goroutine. Every call must give the same fight.
type Start func() (fight.Fight, error)

const defaultCacheBytes = 128 << 20

// Config sets up a run of trials. Only Seed, Trials, Precision, Until, Deadline and CountOffers bear on its result.
type Config struct {
	Seed uint64
	// Trials is how many to play. With Precision, Until or Deadline, it is the most.
	Trials int
	// Precision, if not 0, stops the run once every outcome's interval reaches no further than this on either
	// side. In a comparison, it applies to the differences in the outcomes.
	Precision float64
	// Until, if not "", stops soon after a trial has had the outcome or the kind of event with this ID.
	Until string
	// Deadline, if not zero, ends the run then, or else as soon as it has one trial. The result is that of the
	// trials so far, and does not count as interrupted.
	Deadline time.Time
	// CountOffers asks how often each answer is on offer, which takes some more trials.
	CountOffers bool
	// vetsAll is set for those trials.
	vetsAll bool

	// Workers is the number of goroutines, or 0 for one on each core.
	Workers int
	// NoCache runs every step in the rules. CacheBytes bounds the memory that steps are remembered in, which is 128 MB if it is 0.
	NoCache    bool
	CacheBytes int
	// Shared, if not nil, carries what one run has learned to the next.
	Shared *SharedCache
	// Stop, if not nil, is called often and from any goroutine. Once it returns true, the result is
	// that of the trials so far.
	Stop func() bool
	// Progress, if not nil, is called from one goroutine at a time.
	Progress func(played, planned int)
	// Watch, if not nil, is told the estimates so far: as play begins, several times a second, and as it ends.
	// It is called from one goroutine at a time.
	Watch func(Interim)
}

// SharedCache serves runs that come one after another. It saves time where their fights differ only in numbers, as
// fight.SharingRules describes. The zero value is ready.
type SharedCache struct {
	pool stepcache.Pool
}

// Expect notes a fight that a later run will play. Without that, the cache starts again whenever a fight differs in a new way.
func (c *SharedCache) Expect(f fight.Fight) { c.pool.Expect(&f) }

func (c *Config) fillDefaults() {
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	c.Shared = cmp.Or(c.Shared, new(SharedCache))
	if c.Stop == nil {
		c.Stop = func() bool { return false }
	}
}

// Sampled is what trials 1 to Trials of a fight came to.
type Sampled struct {
	Summary
	Seed   uint64
	Trials int
	// Lengths counts the trials by their rounds.
	Lengths []int
	// Interrupted says that Config.Stop cut the run short, and Imprecise that the trials or the time ran out
	// before Config.Precision was met.
	Interrupted, Imprecise bool
	// Decisions is in the order of the questions, and then of the units. OfferTrials is how many of the first trials
	// the offers were counted in, or 0. For the rest they are estimated from those.
	Decisions   []Decision
	OfferTrials int
	// Fights has each fight of a Day that has several. The rest of the result is for the whole day.
	Fights []DayFight
	// showsDecisions puts them in the JSON.
	showsDecisions bool
}

// Variant is a fight that was played on the dice of another.
type Variant struct {
	Sampled
	// Difference is estimated from the difference between the variant and the base within each trial.
	Difference Summary
}

// TrialError is a fault that the rules met. No earlier trial met one.
type TrialError struct {
	// Variant counts from 1, and is 0 for the base.
	Trial, Variant int
	Err            error
}

func (e *TrialError) Error() string { return e.In("en") }

// In implements problem.Wording.
func (e *TrialError) In(lang string) string {
	return problem.Say("%s\n    in trial %d", "%s\n    第%d試行", e.Err, e.Trial).In(lang)
}

func (e *TrialError) Unwrap() error { return e.Err }

var errDecided = problem.Say("the fight is already decided; go back to before that, or start another", "戦闘はすでに決着しています。決着の前に戻すか、別の戦闘を始めてください")

// Dice returns the dice of a trial, which is numbered from 1. With them and fight.Auto, the fight goes as that trial did.
func Dice(seed uint64, trial int) dice.Roller { return stream.NewRoller(stream.Trial(seed, trial)) }

// Sample plays a fight many times.
func Sample(start Start, config Config) (Sampled, error) {
	base, _, err := Compare(start, nil, config)
	return base, err
}

// Compare plays a fight and its variants on the same dice.
func Compare(base Start, variants []Start, config Config) (Sampled, []Variant, error) {
	days := []Day{{base}}
	for _, variant := range variants {
		days = append(days, Day{variant})
	}
	return CompareDays(days, config)
}

// CompareDays is Compare for days, of which the first is the base.
func CompareDays(days []Day, config Config) (Sampled, []Variant, error) {
	if config.Trials < 1 {
		return Sampled{}, nil, errors.New("odds: Config.Trials is not positive")
	}
	config.fillDefaults()
	r, err := newRun(days, config)
	if err == nil {
		err = r.playAll()
	}
	interrupted := errors.Is(err, problem.ErrInterrupted) && r.played > 0
	if err != nil && !interrupted {
		return Sampled{}, nil, err
	}
	results := make([]Variant, len(r.records))
	imprecise := !interrupted && r.Precision > 0 && r.margin() > r.Precision
	for i, record := range r.records {
		results[i].Sampled = Sampled{
			Summary: r.summarize(i, false), Seed: config.Seed, Trials: r.played, Lengths: record.lengths,
			Interrupted: interrupted, Imprecise: imprecise, Decisions: r.decisions(i), showsDecisions: config.CountOffers,
			Fights: r.dayFights(i),
		}
		if i > 0 {
			results[i].Difference = r.summarize(i, true)
		}
	}
	if config.CountOffers {
		r.countOffers(results)
	}
	return results[0].Sampled, results[1:], nil
}

func (r *run) dayFights(variant int) (fights []DayFight) {
	layouts := r.variants[variant].fights
	for place := 0; place < len(layouts) && len(layouts) > 1; place++ {
		record := r.records[variant].fight(place)
		sampled := Sampled{Summary: r.readingOf(&layouts[place], record).summary(), Seed: r.Seed, Trials: record.trials, Lengths: record.lengths}
		fights = append(fights, DayFight{sampled, share(record.trials, r.played)})
	}
	return fights
}

func (r *run) playAll() (err error) {
	defer r.watch()()
	if !r.Deadline.IsZero() {
		defer time.AfterFunc(time.Until(r.Deadline), r.expire).Stop()
	}
	for err == nil && r.setGoal() {
		err = r.playTo(r.goal)
	}
	if errors.Is(err, problem.ErrInterrupted) && r.played > 0 && !r.Stop() && r.isLate() {
		return nil
	}
	return err
}

// setGoal reports whether there is more to play.
func (r *run) setGoal() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.goal = r.nextGoal()
	return r.goal > r.played
}

// nextGoal says how many trials should have been played before it is asked again. It goes by the
// results alone, so that a run stops at the same trial on any machine.
func (r *run) nextGoal() int {
	const growth = 8
	switch {
	case r.Until != "" && r.played > 0 && r.summarize(0, false).First(r.Until) > 0:
		return r.played
	case r.Until != "":
		return min(r.Trials, r.played+1+r.played/4)
	}
	return r.goalFor(growth)
}

// precisionStep divides every count at which a run checks its precision.
const precisionStep = 1000

// goalFor estimates the trials that meet Precision, up to growth times those played. With no Precision, that is all of them.
func (r *run) goalFor(growth float64) int {
	switch {
	case r.Precision == 0:
		return r.Trials
	case r.played == 0:
		return min(r.Trials, precisionStep)
	}
	margin := r.margin()
	if margin <= r.Precision {
		return r.played
	}
	needed := float64(r.played) * min(growth, margin*margin/(r.Precision*r.Precision))
	return min(r.Trials, (int(needed)/precisionStep+1)*precisionStep)
}

// margin is the widest margin that Precision applies to.
func (r *run) margin() (widest float64) {
	// In a comparison only the differences count, so the base is left out.
	for variant := min(1, len(r.records)-1); variant < len(r.records); variant++ {
		for _, outcome := range r.read(variant, variant > 0).outline().Outcomes {
			// A difference that no trial has shown yet is as uncertain as an outcome that no trial has had.
			widest = max(widest, outcome.P.Margin(), share(0, r.played).Margin())
		}
	}
	return widest
}

// First returns the earliest trial with an outcome or a kind of event, or 0.
func (s Summary) First(id string) int {
	if at := slices.IndexFunc(s.Outcomes, func(o Outcome) bool { return o.ID == id }); at >= 0 {
		return s.Outcomes[at].First
	}
	if at := slices.IndexFunc(s.Events, func(e Event) bool { return e.ID == id }); at >= 0 {
		return s.Events[at].First
	}
	return 0
}
