package stepcache

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stream"
	"sunaba/core/problem"
)

// playRules plays the trial with no cache.
func (p *Player) playRules(trial uint64) error {
	f := p.start
	if p.carries {
		f.OpenWith(p.Opening)
	}
	source := &plainSource{Roller: stream.NewRoller(trial), player: p, slots: slices.Clone(p.Opening)}
	clear(p.Events)
	clear(p.Tallies)
	p.Steps, p.choices = -1, 0
	if p.explores {
		source.Roller = stream.NewRoller(p.turns.begin(trial, f.Round(), source.slots[actorSlot]))
	}
	round, roundSteps := f.Round(), -1
	err := f.Play(source, func(f *fight.Fight) bool {
		p.Steps++
		roundSteps++
		if p.explores && roundSteps > longestRound {
			return true
		}
		if f.Round() > round {
			round, roundSteps = f.Round(), 0
		}
		if p.explores && p.turns.movesOn(round, source.slots[actorSlot]) {
			source.Roller = stream.NewRoller(p.turns.key())
		}
		return f.Outcome() != "" || (p.cache.settles && fight.Settled(f)) || p.stop()
	})
	p.Slots, p.Rounds = f.Pack().Slots, f.Round()
	p.countAll(p.walker.tallying.appendTo(nil, f.Events(p.start.EventCount())), false)
	if err == nil && !p.cache.settles && !p.explores {
		err = f.Play(source, func(*fight.Fight) bool { return p.stop() })
	}
	switch {
	case err == nil && p.stop():
		return problem.ErrInterrupted
	case p.explores && roundSteps > longestRound:
		return ErrStalled
	}
	p.countAll(p.cache.numbering.events(nil, f.Events(p.start.EventCount())), true)
	p.Closing = source.slots
	return err
}

// plainSource is the fight.Source of playRules. It is a fight.Recorder only to follow the slots within a step.
type plainSource struct {
	*stream.Roller
	player *Player
	slots  []int32
}

func (s *plainSource) Decide(q *fight.Question) (fight.Value, error) {
	p := s.player
	choose := func(number int32) (int32, error) { return p.choose(number, Moment{slots: s.slots}), nil }
	return answering{p.cache.numbering, p.start.Roster(), choose, p.count}.answer(q, p.slots[p.walker.stanceSlot(q.Chooser)])
}

func (s *plainSource) Write(slot int, word int32) { s.slots[slot] = word }

func (*plainSource) Read(int) {}

func (*plainSource) ReadConstant(fight.Ref) {}

func (*plainSource) Act() {}

func (*plainSource) Calls() fight.CallCache { return nil }
