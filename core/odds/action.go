package odds

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
)

// The budget of an action's exact odds: runs of a step in the rules, and paths followed.
const (
	actionRuns  = 20_000
	actionPaths = 300_000
)

// A path of an action that has made more than fewRolls is cut off once its chance is negligible.
const fewRolls, negligible = 12, 1e-22

// Consequences is all that can come of an action.
type Consequences struct {
	// Trials is 0 if the odds are exact. Otherwise each P is a count over Trials.
	Trials  int
	Events  []EventChance
	Changes []Change
	// Outcomes holds the chances that the action decides the fight.
	Outcomes []ValueChance
	// CutOff is the chance that endless rerolls went further than they were followed, or nil. No other figure counts that chance.
	CutOff *big.Rat
}

// EventChance is the chance that a kind of event happens at least once.
type EventChance struct {
	EventKind
	P *big.Rat
}

// Change is what becomes of a field that an action can change. Units and items are given by name.
// Its Start and Mean are not set.
type Change struct {
	Field
	Before fight.Value
	// After is in the order of the values.
	After []ValueChance
}

// ValueChance is the chance of one value.
type ValueChance struct {
	Value fight.Value
	P     *big.Rat
}

// branch is a state that an action can reach, with the kinds of event on the way to it.
type branch struct {
	slots, agenda, events []int32
	p                     *big.Rat
	// rolls is the least number of rolls on the way.
	rolls int
	// isRemote says that every way to it is, as stepcache.IsRemote has it.
	isRemote bool
}

// Settle plays a fight that has just been given an action, until it is Settled. The odds are exact if
// that fits a budget. Otherwise they are sampled, from config's Seed and Trials; config.Stop can end either kind of work.
func Settle(f fight.Fight, config Config) (Consequences, error) {
	config.fillDefaults()
	opening := f.Pack()
	explorer := stepcache.NewExplorer(f, actionRuns, defaultCacheBytes, negligible, config.Stop)
	explorer.KeepsEvents = true
	endings, err := explore(explorer, opening)
	for explorer.BeginsAgain() {
		endings, err = explore(explorer, opening)
	}
	if err == nil {
		return endings.consequences(&f, &explorer.Numbering, 0), nil
	} else if !errors.Is(err, stepcache.ErrTooLarge) {
		return Consequences{}, err
	}
	var pool stepcache.Pool
	player := pool.Settling(f, defaultCacheBytes).Player(f, config.Stop)
	certain := big.NewRat(1, 1)
	endings = newEndings(opening.Slots)
	for trial := 1; trial <= config.Trials; trial++ {
		if err := player.Play(stream.Trial(config.Seed, trial)); err != nil {
			return Consequences{}, err
		}
		ending := branch{slots: player.Slots, p: certain}
		for kind, count := range player.Events {
			if count > 0 {
				ending.events = append(ending.events, int32(kind))
			}
		}
		endings.add(ending)
	}
	return endings.consequences(&f, &pool.Numbering, config.Trials), nil
}

// explore advances all the branches one step at a time, and merges branches that reach the same state.
func explore(explorer *stepcache.Explorer, opening fight.Packed) (*endings, error) {
	agenda, err := explorer.Stack(opening.Agenda[:opening.Unsettled])
	if err != nil {
		return nil, err
	}
	ended, open := newEndings(opening.Slots), []*branch{{slots: opening.Slots, agenda: agenda, p: big.NewRat(1, 1)}}
	for paths := 0; len(open) > 0; {
		var next []*branch
		merged := map[string]*branch{}
		for _, from := range open {
			if len(from.agenda) == 0 {
				ended.add(*from)
				continue
			}
			if from.isNegligible() {
				continue
			}
			visit := func(path []*stepcache.RollOutcome, leaf stepcache.Leaf) {
				if leaf == nil {
					return
				}
				to := from.after(leaf, stepcache.Weigh(from.p, path))
				to.rolls, to.isRemote = from.rolls+len(path), from.isRemote || stepcache.IsRemote(path)
				key := to.key()
				if same := merged[key]; same != nil {
					same.p, same.rolls = new(big.Rat).Add(same.p, to.p), min(same.rolls, to.rolls)
					same.isRemote = same.isRemote && to.isRemote
				} else {
					merged[key] = to
					next = append(next, to)
				}
				// A path of a fight with many slots takes more memory, and so counts as several.
				paths += 1 + len(from.slots)/200
			}
			err := explorer.Paths(from.agenda[len(from.agenda)-1], from.slots, func(int32) {}, visit)
			if err != nil && from.isRemote && !stepcache.Stops(err) {
				return nil, stepcache.ErrTooLarge
			}
			if err != nil || paths > actionPaths {
				return nil, cmp.Or(err, stepcache.ErrTooLarge)
			}
		}
		open = next
	}
	return ended, nil
}

func (b *branch) isNegligible() bool {
	if b.rolls <= fewRolls {
		return false
	}
	p, _ := b.p.Float64()
	return p < negligible
}

func (b *branch) after(leaf stepcache.Leaf, p *big.Rat) *branch {
	next := &branch{slots: b.slots, events: b.events, p: p}
	if len(leaf.Writes()) > 0 {
		next.slots = slices.Clone(b.slots)
		leaf.Apply(next.slots)
	}
	if !leaf.Ends() {
		next.agenda = slices.Concat(b.agenda[:len(b.agenda)-1], leaf.Queued())
	}
	for _, kind := range leaf.Events() {
		if at, found := slices.BinarySearch(next.events, kind); !found {
			next.events = slices.Insert(slices.Clip(next.events), at, kind)
		}
	}
	return next
}

func (b *branch) key() string {
	return stepcache.Key(b.slots, []int32{int32(len(b.agenda))}, b.agenda, b.events)
}
