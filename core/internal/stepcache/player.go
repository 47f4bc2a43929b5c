package stepcache

import (
	"errors"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stream"
	"sunaba/core/problem"
)

// longestRound is the most steps of one round that are played from the trees. A fight with a longer round, or
// one that fills its log, is left to the engine, which enforces the real limits.
const longestRound = 100_000

// Result is how a trial went.
type Result struct {
	// Slots is as in fight.Packed, at the moment that the fight was decided or play stopped.
	Slots []int32
	// Closing is the same after the steps that follow the decision. It may have more words at its end.
	Closing []int32
	Rounds  int
	// Steps counts those of an exploring trial. It is a measure of work that no cache changes.
	Steps int
	// Events counts each kind by its number in the Numbering. Kinds past its end did not happen.
	Events []int32
	// Tallies holds the sums for the fight's measures, in the places that TallyOf gives, up to the moment of Slots.
	Tallies []int64
}

// Outcome returns the place of the outcome in Roster.Outcomes, or -1.
func (r *Result) Outcome() int { return int(r.Slots[len(r.Slots)-2]) - 1 }

func (r *Result) count(event int32) {
	for int(event) >= len(r.Events) {
		r.Events = append(r.Events, 0)
	}
	r.Events[event]++
}

// countAll takes the events of a leaf.
func (r *Result) countAll(events []int32, isDecided bool) {
	for i := 0; i < len(events); i++ {
		if events[i] >= 0 {
			r.count(events[i])
			continue
		}
		if !isDecided {
			r.Tallies[^events[i]] += int64(events[i+1])
		}
		i++
	}
}

// Player plays trials on one goroutine.
type Player struct {
	Result
	cache *Cache
	start fight.Fight
	// Opening is as in fight.Packed. The slots that Carries was given may be changed before each trial.
	Opening []int32
	carries bool
	// agenda is that of start, as far as it is played.
	agenda []fight.Step
	stop   func() bool

	walker walker
	shortcuts
	exploring
	// dice is the key of the trial, or of its present turn.
	dice uint64
	// slots is the walker's.
	slots []int32
	// earlier counts the trial's rolls by label. rolled lists the labels of the latest rolls, for rewind.
	earlier []int
	rolled  []int32
}

// Player makes a player. start is the cache's fight, on rules of its own. When stop returns true, the trial
// under way ends with problem.ErrInterrupted.
func (c *Cache) Player(start fight.Fight, stop func() bool) *Player {
	p := &Player{cache: c, start: start, Opening: slices.Clone(c.opening.Slots), agenda: c.opening.Agenda, stop: stop}
	p.walker = walker{
		numbering: c.numbering, fight: &p.start, rolls: p, beforeRun: p.checkStop, countsAnswers: true,
		state: newState(c.opening.Slots, start.Roster().Len(), c.values), constants: c.family.slots, tallying: tallyingOf(&start),
	}
	p.Tallies = make([]int64, p.walker.tallying.size())
	p.slots = p.walker.slots
	// The slot before the spare one is the stage. It varies although no leaf writes it, because players set it themselves.
	p.walker.letVary(p.walker.spare - 1)
	return p
}

// Carries must come before the first trial, of a fight that has not begun. It lets a slot of Opening be changed.
func (p *Player) Carries(slot int) {
	p.walker.letVary(int32(slot))
	p.carries = true
}

func (p *Player) checkStop(bool) error {
	if p.stop() {
		return problem.ErrInterrupted
	}
	return nil
}

// Play plays the trial that has this key, and leaves its Result in p.
func (p *Player) Play(trial uint64) error {
	if p.cache.family.bytes > 0 {
		s := p.cache.family.current.Load()
		err := p.playTrees(s, trial)
		if err == nil || Stops(err) || errors.Is(err, ErrStalled) {
			return err
		}
		if s.full.Load() {
			p.cache.family.retire(s)
		}
	}
	// The engine plays whatever the trees cannot, so even an error is the same with the cache as without.
	return p.playRules(trial)
}

// playTrees is the hot loop of a simulation.
func (p *Player) playTrees(s *store, trial uint64) error {
	agenda, err := p.begin(s)
	if err != nil {
		return err
	}
	words, slots := *p.words.Load(), p.slots
	copy(slots, p.Opening)
	// The fight's last slot is its stage, and the spare slot after that holds the latest roll.
	spare := len(p.cache.opening.Slots)
	logRoom := p.cache.opening.LogRoom
	steps, decided := 0, false
	p.Rounds = p.cache.opening.Round
	clear(p.Events)
	clear(p.Tallies)
	clear(p.earlier)
	p.behind = true
	p.dice, p.Steps, p.choices = trial, 0, 0
	if p.explores {
		p.dice = p.turns.begin(trial, p.Rounds, slots[actorSlot])
	}
	for agenda != 0 {
		p.rolled = p.rolled[:0]
		at := p.descend(words, agenda)
		leaf := Leaf(words[at:])
		if at == 0 {
			if leaf, err = p.makeShortcut(agenda); err != nil {
				return err
			}
			words = *p.words.Load()
			p.behind = false
		} else {
			leaf.Apply(slots)
			p.behind = true
		}
		p.countAll(leaf.Events(), decided)
		// A shortcut's leaf queues one thing, right after its writes: the agenda that follows.
		agenda = leaf[leaf[leafWrites]]
		steps += leaf.steps()
		logRoom -= int(leaf[leafLogBytes])
		if steps > longestRound || logRoom < 0 {
			return p.tooLong(steps)
		}
		if leaf.BeginsRound() {
			p.Rounds++
			p.Steps += steps
			steps = 0
			p.behind = true
			slots[spare-1] = fight.StageOf(p.Rounds, p.cache.opening.MaxRounds)
		} else if leaf.Ends() {
			p.Slots = append(p.Slots[:0], slots[:spare]...)
			decided = true
			if p.cache.settles || p.explores {
				break
			}
		}
		if p.explores && p.turns.movesOn(p.Rounds, slots[actorSlot]) {
			p.dice = p.turns.key()
			clear(p.earlier)
		}
	}
	p.Steps += steps
	p.Closing = slots
	if !decided {
		p.Slots = append(p.Slots[:0], slots[:spare]...)
	}
	return nil
}

// tooLong is the error of a trial that has passed a limit of the trees, after so many steps of its round.
func (p *Player) tooLong(steps int) error {
	if p.explores && steps > longestRound {
		return ErrStalled
	}
	return ErrUnfit
}

// descend returns the leaf that the fight reaches in the tree of an agenda, or 0.
func (p *Player) descend(words []int32, agenda int32) int32 {
	slots := p.slots
	for at := words[agenda]; at != 0; {
		node := (*[testLinks + 1]int32)(words[at:])
		slot := node[0]
		if slot == leafNode {
			return at
		}
		if slot == rollNode {
			slots[p.walker.spare] = p.roll((*[rollWords]int32)(words[at:]))
			at = node[rollNext]
			continue
		}
		switch offset := slots[slot] - node[testLow]; {
		case offset|(node[testSize]-1) == 0:
			// Most tests have one link. Where that leads does not wait on the slot, so the processor can run ahead.
			at = node[testLinks]
		case uint32(offset) < uint32(node[testSize]):
			at = words[at+testLinks+offset]
		default:
			at = node[testElse]
		}
	}
	return 0
}

// next begins the next roll with a label.
func (p *Player) next(label int32, key uint64) stream.Roll {
	if int(label) >= len(p.earlier) {
		p.earlier = slices.Concat(p.earlier, make([]int, label+1))
	}
	p.earlier[label]++
	p.rolled = append(p.rolled, label)
	return stream.Start(p.dice, key, p.earlier[label]-1)
}

// roll draws the dice of a roll node. It returns the same word as valueOf would, without making a list of faces.
func (p *Player) roll(node *[rollWords]int32) int32 {
	if node[rollReading] == readsChoice {
		return p.chooseAt(node)
	}
	roll := p.next(node[rollLabel], uint64(uint32(node[rollKeyLow]))|uint64(node[rollKeyHigh])<<32)
	value, sides, reading := 0, int(node[rollSides]), int(node[rollReading])
	switch reading {
	case readsSum:
		for range node[rollCount] {
			value += roll.Face(sides)
		}
	case readsFaces:
		for range node[rollCount] {
			value = value*sides + roll.Face(sides) - 1
		}
	default:
		for range node[rollCount] {
			// This adds 1 for a hit, with no branch to mispredict.
			value += int(uint(reading-1-roll.Face(sides)) >> 63)
		}
	}
	return int32(value)
}

func (p *Player) rollAt(node *[rollWords]int32) (int32, error) { return p.roll(node), nil }

// Roll implements dice.Roller, for a step that runs in the rules.
func (p *Player) Roll(request dice.Request) (dice.Result, error) {
	return p.next(p.cache.numbering.label(request.Label), stream.Label(request.Label)).Resolve(request)
}

// rewind takes back the rolls since rolled was emptied.
func (p *Player) rewind() {
	for _, label := range p.rolled {
		if label == choiceLabel {
			p.choices--
		} else {
			p.earlier[label]--
		}
	}
	p.rolled = p.rolled[:0]
}
