package stepcache

import (
	"slices"
	"sync/atomic"

	"sunaba/core/problem"
)

// Most steps do next to nothing, and passing from one to the next costs more than they do. So a player
// joins the store's trees into shortcuts of its own: one tree for each agenda, which runs on until a step
// has rolled or branched widely. A shortcut's leaf queues one thing, the whole agenda after it.

const (
	shortcutBytes = 8 << 20
	// agendaWords is about what an agenda takes outside the array of trees.
	agendaWords = 8
	// A shortcut ends after a test with more links than narrowTest, or at this many steps or inputs.
	narrowTest      = 8
	longestShortcut = 32
)

// The words of an agenda, after the link to its tree. The empty agenda has the address 0.
const (
	agendaStep = 1 + iota
	agendaRest
	agendaSize
)

type shortcuts struct {
	treeArray
	// store is the store that the shortcuts were made from, and varying its count of varying slots at that time.
	store   *store
	varying int32
	agendas map[[2]int32]int32
	opening int32

	// The rest is working memory for making one shortcut.
	inputs                 []input
	written, events, stack []int32
	leaf                   Leaf
	logBytes               int32
	// made numbers the shortcut that is being made. known holds, for each slot, the number of the last
	// shortcut that read or wrote it.
	known []int
	made  int
}

// begin returns the opening agenda.
func (c *shortcuts) begin(s *store) int32 {
	if c.store != s {
		c.store, c.known = s, make([]int, len(s.opening))
		c.forget(0)
	}
	return c.opening
}

// forget drops all the shortcuts, and leaves room for an agenda of so many steps.
func (c *shortcuts) forget(steps int) {
	c.varying = c.store.varying.Load()
	c.agendas = map[[2]int32]int32{}
	c.reset(shortcutBytes, agendaSize*(len(c.store.agenda)+steps))
	c.opening = c.push(0, c.store.agenda)
}

func (c *shortcuts) push(agenda int32, stack []Step) int32 {
	for _, step := range stack {
		key := [2]int32{step, agenda}
		agenda = c.agendas[key]
		if agenda == 0 {
			agenda = c.add(0, key[0], key[1])
			c.room -= agendaWords
			c.agendas[key] = agenda
		}
	}
	return agenda
}

// unstack puts the steps of an agenda under those of stack.
func (c *shortcuts) unstack(agenda int32) {
	words := *c.words.Load()
	slices.Reverse(c.stack)
	for ; agenda != 0; agenda = words[agenda+agendaRest] {
		c.stack = append(c.stack, words[agenda+agendaStep])
	}
	slices.Reverse(c.stack)
}

// depth counts the inputs that the tree of an agenda already has on the fight's path. A new shortcut
// cannot end before them.
func (p *Player) depth(agenda int32) (inputs int) {
	defer p.takeBackRolls()
	words := *p.words.Load()
	for at, chained := words[agenda], false; at != 0; {
		if slot := words[at]; slot == rollNode {
			p.slots[len(p.slots)-1] = p.roll(words[at : at+rollWords])
			at = words[at+rollNext]
		} else {
			if !chained {
				inputs++
			}
			next := follow(words, at, p.slots[slot])
			// Tests that are chained by Else read the same input.
			chained = next == words[at+testElse]
			at = next
		}
	}
	return inputs
}

// makeShortcut plays from an agenda by the store's trees, and keeps that as a shortcut. It returns the
// shortcut's leaf, whose writes it has made.
func (p *Player) makeShortcut(agenda int32) (Leaf, error) {
	p.takeBackRolls()
	depth := p.depth(agenda)
	words := *p.words.Load()
	rest, flags := agenda, int32(0)
	p.inputs, p.written, p.events, p.stack = p.inputs[:0], p.written[:0], p.events[:0], p.stack[:0]
	p.made++
	p.logBytes = 0
	for ended := false; !ended && (len(p.stack) > 0 || rest != 0); {
		if len(p.stack) == 0 {
			p.stack = append(p.stack, words[rest+agendaStep])
			rest = words[rest+agendaRest]
		}
		leaf, wide, err := p.playStep(p.stack[len(p.stack)-1])
		if err != nil {
			return nil, err
		}
		p.stack = p.stack[:len(p.stack)-1]
		if leaf.Ends() {
			p.stack, rest = p.stack[:0], 0
		}
		p.stack = append(p.stack, leaf.Queued()...)
		p.events = append(p.events, leaf.Events()...)
		flags += oneStep + leaf[leafFlags]
		p.logBytes += leaf[leafLogBytes]
		if int(p.logBytes) > p.cache.opening.LogRoom {
			return nil, ErrUnfit
		}
		steps := flags / oneStep
		long := steps >= longestShortcut || len(p.inputs) >= longestShortcut
		endsRoundOrFight := leaf[leafFlags] != 0
		ended = endsRoundOrFight || steps > longestRound || ((wide || long) && len(p.inputs) >= depth)
	}
	// If a slot has begun to vary, the shortcuts so far are wrong to leave it out. They are dropped then, and when full.
	leafWords := leafLists + 2*len(p.written) + 1 + len(p.events)
	keeps := p.varying == p.store.varying.Load() && p.reserve(len(p.inputs), leafWords+agendaSize*len(p.stack))
	if !keeps {
		p.unstack(rest)
		p.forget(len(p.stack))
		rest = 0
	}
	p.makeLeaf(flags, p.push(rest, p.stack))
	if keeps {
		return p.leaf, p.addPath(agenda, p.inputs, p.leaf)
	}
	return p.leaf, nil
}

func (p *Player) makeLeaf(flags, agenda int32) {
	leaf := p.leaf[:0]
	leaf = append(leaf, leafNode, flags, p.logBytes, 0, 0, 0)
	slices.Sort(p.written)
	for _, slot := range slices.Compact(p.written) {
		leaf = append(leaf, slot, p.slots[slot])
	}
	leaf[leafWrites] = int32(len(leaf))
	leaf = append(leaf, agenda)
	leaf[leafQueued] = int32(len(leaf))
	leaf = append(leaf, p.events...)
	leaf[leafEvents] = int32(len(leaf))
	p.leaf = leaf
}

// playStep plays one step as part of a shortcut. It runs the rules if the store lacks the step's path.
func (p *Player) playStep(step Step) (leaf Leaf, wide bool, err error) {
	before := len(p.inputs)
	for leaf, wide = p.walk(step); leaf == nil; leaf, wide = p.walk(step) {
		if p.stop() {
			return nil, false, problem.ErrInterrupted
		}
		p.takeBackRolls()
		if _, err := p.store.learn(&p.start, step, p.slots, p); err != nil {
			return nil, false, err
		}
		p.takeBackRolls()
		p.inputs = p.inputs[:before]
	}
	// A slot that the shortcut has already read or written needs no second test.
	fresh := p.inputs[:before]
	for _, in := range p.inputs[before:] {
		if in.roll != nil {
			fresh = append(fresh, in)
		} else if p.known[in.slot] != p.made {
			fresh = append(fresh, in)
			p.known[in.slot] = p.made
		}
	}
	p.inputs = fresh
	for write := range slices.Chunk(leaf.Writes(), 2) {
		p.slots[write[0]] = write[1]
		p.known[write[0]] = p.made
		p.written = append(p.written, write[0])
	}
	return leaf, wide, nil
}

// walk adds a step's inputs to the shortcut's. It returns nil if the store lacks the step's path.
func (p *Player) walk(step Step) (leaf Leaf, wide bool) {
	p.rolled = p.rolled[:0]
	words, spare := *p.store.words.Load(), int32(len(p.slots)-1)
	for at := atomic.LoadInt32(&words[step]); at != 0; {
		switch slot := words[at]; slot {
		case leafNode:
			return words[at:], wide
		case rollNode:
			p.slots[spare] = p.roll(words[at : at+rollWords])
			wide = true
			p.inputs = append(p.inputs, input{words[at : at+rollWords], spare, p.slots[spare]})
			at = atomic.LoadInt32(&words[at+rollNext])
		default:
			if slot != spare {
				p.inputs = append(p.inputs, input{nil, slot, p.slots[slot]})
				wide = wide || words[at+testSize] > narrowTest
			}
			at = follow(words, at, p.slots[slot])
		}
	}
	return nil, false
}
