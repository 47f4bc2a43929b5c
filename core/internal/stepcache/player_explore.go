package stepcache

import (
	"errors"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stream"
)

// ErrStalled ends an exploring trial in which one round goes on and on, as it can if a choice may be made again without end.
var ErrStalled = errors.New("the round does not end")

// actorSlot is the slot of the unit whose turn it is.
const actorSlot = 0

// choiceLabel stands for a choice among a player's latest rolls.
const choiceLabel = -1

// exploring is the part of a player that compares ways to play one fight.
type exploring struct {
	explores bool
	turns    turnDice
	chooser  Chooser
	// choices counts the open choices of the trial. byNumber is the Numbering's list, as far as the player has needed it.
	choices  int
	byNumber []*Choice
}

// Explore must come before the first trial. A trial then stops as soon as it is decided, and each turn has dice of its
// own. So two ways of playing meet the same dice again after they part, and differ in fewer outcomes.
func (p *Player) Explore() {
	p.explores = true
	p.turns.counts = make([]int, p.start.Roster().Len()+1)
}

// Open must come before the first trial. It leaves the choices of a side, or with "" of all, to chooser.
func (p *Player) Open(side string, chooser Chooser) {
	p.chooser = chooser
	p.walker.setStances(stancesOf(p.start.Roster(), side, open))
}

// CountOffers must come before the first trial. The answers that are passed over are then counted too.
func (p *Player) CountOffers() { p.walker.setStances(stancesOf(p.start.Roster(), "", countingOffers)) }

// StartFrom makes later trials begin from f, which may differ from the cache's fight only in its agenda.
func (p *Player) StartFrom(f fight.Fight) {
	p.start, p.agenda, p.first = f, f.Pack().Agenda, nil
}

// Refresh drops the shortcuts if they have stopped growing. It is for when the play changes, and with it the likely paths.
func (p *Player) Refresh() {
	if p.walker.store != nil && !p.grows() {
		p.forget(0)
	}
}

func (p *Player) choose(number int32, moment Moment) int32 {
	if int(number) >= len(p.byNumber) {
		p.byNumber = p.cache.numbering.Choices()
	}
	moment.Earlier = p.choices
	p.choices++
	return int32(p.chooser.Choose(p.byNumber[number], moment))
}

func (p *Player) chooseAt(node *[rollWords]int32) int32 {
	p.rolled = append(p.rolled, choiceLabel)
	return p.choose(node[choiceNumber], Moment{slots: p.slots, writes: p.walker.store.list(node[choiceWrites])})
}

// afterShortcutWrites returns a choice's node as the shortcut that is being made needs it. A shortcut makes
// no writes until its end, so the node also lists those of the shortcut's earlier steps.
func (p *Player) afterShortcutWrites(node *[rollWords]int32) *[rollWords]int32 {
	var writes []int32
	for _, slot := range slices.Compact(slices.Sorted(slices.Values(p.written))) {
		writes = append(writes, slot, p.slots[slot])
	}
	s := p.walker.store
	return choiceNode(node[choiceNumber], s.number(append(writes, s.list(node[choiceWrites])...)))
}

// turnDice gives each turn of a trial a key for its dice. The steps outside the turns count as turns of no unit.
type turnDice struct {
	trial uint64
	round int
	actor int32
	// counts holds, for each unit, how many turns it has begun in this round.
	counts []int
}

func (t *turnDice) begin(trial uint64, round int, actor int32) (key uint64) {
	t.trial, t.round, t.actor = trial, round, actor
	clear(t.counts)
	return t.key()
}

// movesOn is told of the fight after a step, and reports whether another turn has begun.
func (t *turnDice) movesOn(round int, actor int32) bool {
	if round == t.round && actor == t.actor {
		return false
	}
	if round != t.round {
		clear(t.counts)
	}
	t.round, t.actor = round, actor
	t.counts[actor]++
	return true
}

func (t *turnDice) key() uint64 {
	return stream.Part(t.trial, t.round, int(t.actor), t.counts[t.actor])
}
