package stepcache

import (
	"context"
	"errors"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stream"
	"sunaba/core/memory"
	"sunaba/core/problem"
)

// longestRound is the most steps of one round that are played from the trees. A fight with a longer round, or
// one that fills its log, is left to the engine, which enforces the real limits.
const longestRound = 100_000

// Result is how a trial went.
type Result struct {
	// Slots is as in fight.Packed, at the moment that the fight was decided or play stopped.
	Slots  []int32
	Rounds int
	// Events counts each kind by its number in the Numbering. Kinds past its end did not happen.
	Events []int32
}

// Outcome returns the place of the outcome in Roster.Outcomes, or -1.
func (r *Result) Outcome() int { return int(r.Slots[len(r.Slots)-2]) - 1 }

func (r *Result) count(event int32) {
	for int(event) >= len(r.Events) {
		r.Events = append(r.Events, 0)
	}
	r.Events[event]++
}

// Player plays trials on one goroutine.
type Player struct {
	Result
	cache *Cache
	start fight.Fight
	stop  func() bool

	shortcuts
	trial uint64
	slots []int32
	// earlier counts the trial's rolls by label. rolled lists the labels of the latest rolls, for takeBackRolls.
	earlier []int
	rolled  []int32
}

// Player makes a player. start is the cache's fight, on rules of its own. When stop returns true, the trial
// under way ends with problem.ErrInterrupted.
func (c *Cache) Player(start fight.Fight, stop func() bool) *Player {
	return &Player{cache: c, start: start, stop: stop, slots: make([]int32, len(c.opening.Slots)+1)}
}

// Play plays the trial that has this key, and leaves its Result in p.
func (p *Player) Play(trial uint64) error {
	p.trial = trial
	if p.cache.bytes > 0 {
		s := p.cache.current.Load()
		err := p.playTrees(s)
		switch {
		case err == nil || errors.Is(err, problem.ErrInterrupted):
			return err
		case errors.Is(err, ErrFull):
			p.cache.retire(s)
		case errors.Is(err, memory.ErrFull) || errors.Is(err, context.DeadlineExceeded):
			// These take seconds to reach, and would not come at the same point again.
			return err
		}
	}
	// The engine plays whatever the trees cannot, so even an error is the same with the cache as without.
	return p.playRules()
}

func (p *Player) playRules() error {
	f, source := p.start, fight.Auto{Roller: stream.NewRoller(p.trial)}
	err := f.Play(source, func(f *fight.Fight) bool {
		return f.Outcome() != "" || (p.cache.settles && fight.Settled(f)) || p.stop()
	})
	p.Slots, p.Rounds = f.Pack().Slots, f.Round()
	if err == nil && !p.cache.settles {
		err = f.Play(source, func(*fight.Fight) bool { return p.stop() })
	}
	if err == nil && p.stop() {
		return problem.ErrInterrupted
	}
	clear(p.Events)
	for _, event := range p.cache.numbering.events(nil, f.Events(p.start.EventCount())) {
		p.count(event)
	}
	return err
}

// playTrees is the hot loop of a simulation.
func (p *Player) playTrees(s *store) error {
	agenda := p.begin(s)
	words, slots := *p.words.Load(), p.slots
	copy(slots, s.opening)
	// The fight's last slot is its stage, and the spare slot after that holds the latest roll.
	spare := len(s.opening)
	logRoom := p.cache.opening.LogRoom
	steps, decided := 0, false
	p.Rounds = p.cache.opening.Round
	clear(p.Events)
	clear(p.earlier)
	for agenda != 0 {
		p.rolled = p.rolled[:0]
		at := words[agenda]
		for at != 0 && words[at] != leafNode {
			if slot := words[at]; slot >= 0 {
				at = follow(words, at, slots[slot])
			} else {
				slots[spare] = p.roll(words[at : at+rollWords])
				at = words[at+rollNext]
			}
		}
		leaf := Leaf(words[at:])
		if at == 0 {
			var err error
			if leaf, err = p.makeShortcut(agenda); err != nil {
				return err
			}
			words = *p.words.Load()
		}
		leaf.Apply(slots)
		for _, event := range leaf.Events() {
			p.count(event)
		}
		// A shortcut's leaf queues one thing, right after its writes: the agenda that follows.
		agenda = leaf[leaf[leafWrites]]
		steps += leaf.steps()
		logRoom -= int(leaf[leafLogBytes])
		if steps > longestRound || logRoom < 0 {
			return ErrUnfit
		}
		if leaf.BeginsRound() {
			p.Rounds++
			steps = 0
			slots[spare-1] = fight.StageOf(p.Rounds, p.cache.opening.MaxRounds)
		} else if leaf.Ends() {
			p.Slots = append(p.Slots[:0], slots[:spare]...)
			decided = true
			if p.cache.settles {
				break
			}
		}
	}
	if !decided {
		p.Slots = append(p.Slots[:0], slots[:spare]...)
	}
	return nil
}

// next begins the next roll with a label.
func (p *Player) next(label int32, key uint64) stream.Roll {
	if int(label) >= len(p.earlier) {
		p.earlier = slices.Concat(p.earlier, make([]int, label+1))
	}
	p.earlier[label]++
	p.rolled = append(p.rolled, label)
	return stream.Start(p.trial, key, p.earlier[label]-1)
}

// roll draws the dice of a roll node. It returns the same word as valueOf would, without making a list of faces.
func (p *Player) roll(node []int32) int32 {
	roll := p.next(node[rollLabel], uint64(uint32(node[rollKeyLow]))|uint64(node[rollKeyHigh])<<32)
	value, sides, reading := 0, int(node[rollSides]), int(node[rollReading])
	for range node[rollCount] {
		face := roll.Face(sides)
		switch reading {
		case readsSum:
			value += face
		case readsFaces:
			value = value*sides + face - 1
		default:
			// This adds 1 for a hit, with no branch to mispredict.
			value += int(uint(reading-1-face) >> 63)
		}
	}
	return int32(value)
}

// Roll implements dice.Roller, for a step that runs in the rules.
func (p *Player) Roll(request dice.Request) (dice.Result, error) {
	return p.next(p.cache.numbering.label(request.Label), stream.Label(request.Label)).Resolve(request)
}

// takeBackRolls takes back the rolls since rolled was emptied.
func (p *Player) takeBackRolls() {
	for _, label := range p.rolled {
		p.earlier[label]--
	}
	p.rolled = p.rolled[:0]
}
