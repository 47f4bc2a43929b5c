package stepcache

import (
	"slices"
)

// Most steps do next to nothing, and passing from one to the next costs more than they do. So a player
// joins the store's trees into shortcuts of its own: one tree for each agenda, which runs on until a step
// has rolled or branched widely. A shortcut's leaf queues one thing, the whole agenda after it.

const (
	// All the players share allShortcutBytes, but each has between the other two.
	allShortcutBytes, leastShortcutBytes, mostShortcutBytes = 48 << 20, 2 << 20, 16 << 20
	// agendaWords is about what an agenda takes outside the array of trees.
	agendaWords = 8
	// A shortcut ends after a read of a slot whose values span narrowTest, or at this many steps or inputs.
	narrowTest      = 16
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
	// first is the opening agenda, as a stack of the store's steps.
	first []Step
	// Shortcuts leave out the slots that do not vary. varying is the count of the others when the shortcuts were made.
	varying int
	agendas map[[2]int32]int32
	opening int32

	// The rest is working memory for making one shortcut.
	inputs                 []input
	written, events, stack []int32
	leaf                   Leaf
	logBytes               int32
	// rollsAhead counts the rolls among the inputs that no step has yet made. The shortcut cannot end before them.
	rollsAhead int
	// adds is set if the shortcut is to be kept.
	adds bool
	// behind is set if the slots have changed without the walker's knowledge.
	behind bool
	// made numbers the shortcut that is being made. known holds, for each slot, the number of the last
	// shortcut that read or wrote it.
	known []int
	made  int
}

// begin returns the opening agenda.
func (p *Player) begin(s *store) (int32, error) {
	if p.walker.store == s && p.first != nil {
		return p.opening, nil
	}
	first, err := s.stack(nil, p.agenda)
	if err != nil {
		return 0, err
	}
	if p.walker.store == s && p.reserve(0, agendaSize*len(first)) {
		p.first, p.opening = first, p.push(0, first)
		return p.opening, nil
	}
	p.walker.use(s)
	p.shortcuts = shortcuts{first: first, known: make([]int, len(p.slots))}
	p.forget(0)
	return p.opening, nil
}

// grows reports whether shortcuts are still being added. The paths that came first are the likeliest to come
// again, so once there is little room, steps are played one at a time and not kept.
func (c *shortcuts) grows() bool { return c.used < c.room-c.room/4 }

// forget drops all the shortcuts, and leaves room for an agenda of so many steps.
func (p *Player) forget(steps int) {
	p.varying = len(p.walker.varying)
	p.agendas = map[[2]int32]int32{}
	p.reset(p.cache.shortcutBytes, agendaSize*(len(p.first)+steps))
	p.opening = p.push(0, p.first)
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

// retrace begins a shortcut with the inputs that the tree of an agenda already has on the fight's path. It returns how many are rolls.
func (p *Player) retrace(agenda int32) (rolls int) {
	defer p.rewind()
	words := *p.words.Load()
	for at := words[agenda]; at != 0; {
		in := input{slot: words[at]}
		if in.slot == rollNode {
			node := (*[rollWords]int32)(words[at:])
			in = input{roll: node, slot: p.walker.spare, value: p.roll(node)}
			at = words[at+rollNext]
			rolls++
		} else {
			in.value = p.slots[in.slot]
			p.known[in.slot] = p.made
		}
		p.inputs = append(p.inputs, in)
		at = followChain(words, at, in.value)
	}
	return rolls
}

// makeShortcut plays from an agenda by the store's trees, and keeps that as a shortcut. It returns the
// shortcut's leaf, whose writes it has made.
func (p *Player) makeShortcut(agenda int32) (Leaf, error) {
	p.rewind()
	words := *p.words.Load()
	rest, flags := agenda, int32(0)
	p.inputs, p.written, p.events, p.stack = p.inputs[:0], p.written[:0], p.events[:0], p.stack[:0]
	p.made++
	if p.behind {
		p.walker.catchUp()
	}
	p.logBytes = 0
	p.adds = p.grows()
	p.rollsAhead = 0
	if p.adds {
		p.rollsAhead = p.retrace(agenda)
	}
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
		changesDice := p.explores && hasWrite(leaf.Writes(), actorSlot)
		ended = !p.adds || endsRoundOrFight || changesDice || steps > longestRound || ((wide || long) && p.rollsAhead == 0)
	}
	// If a slot has begun to vary, the shortcuts so far are wrong to leave it out. They are dropped then, and when full.
	leafWords := leafLists + 2*len(p.written) + 1 + len(p.events)
	keeps := p.varying == len(p.walker.varying) && p.reserve(len(p.inputs), leafWords+agendaSize*len(p.stack))
	if !keeps {
		p.unstack(rest)
		p.forget(len(p.stack))
		rest = 0
	}
	p.makeLeaf(flags, p.push(rest, p.stack))
	if keeps && p.adds {
		return p.leaf, p.addPath(agenda, p.inputs, p.leaf)
	}
	return p.leaf, nil
}

func (p *Player) makeLeaf(flags, agenda int32) {
	leaf := p.leaf[:0]
	leaf = append(leaf, leafNode, flags, p.logBytes, 0, 0, 0)
	slices.Sort(p.written)
	for _, slot := range slices.Compact(p.written) {
		if !slices.Contains(p.inputs, input{slot: slot, value: p.slots[slot]}) {
			leaf = append(leaf, slot, p.slots[slot])
		}
	}
	leaf[leafWrites] = int32(len(leaf))
	leaf = append(leaf, agenda)
	leaf[leafQueued] = int32(len(leaf))
	leaf = append(leaf, p.events...)
	leaf[leafEvents] = int32(len(leaf))
	p.leaf = leaf
}

// playStep plays one step as part of a shortcut. It reports whether the step rolled, or could have gone many ways.
func (p *Player) playStep(step Step) (leaf Leaf, wide bool, err error) {
	p.rolled = p.rolled[:0]
	if leaf, err = p.walker.play(step); err != nil {
		return nil, false, err
	}
	read := func(slot int32) {
		wide = wide || p.walker.span(slot) >= narrowTest
		// A slot that the shortcut has already read or written needs no second test.
		if p.known[slot] != p.made {
			p.known[slot] = p.made
			p.inputs = append(p.inputs, input{slot: slot, value: p.slots[slot]})
		}
	}
	rolled := func(roll input) {
		wide = true
		if p.rollsAhead > 0 {
			p.rollsAhead--
			return
		}
		if roll.roll[rollReading] == readsChoice {
			roll.roll = p.afterShortcutWrites(roll.roll)
			p.adds = p.adds && roll.roll[choiceWrites] != 0
		}
		p.inputs = append(p.inputs, roll)
	}
	if p.adds {
		if err := p.walker.listTrail(read, rolled); err != nil {
			return nil, false, err
		}
	}
	for write := range slices.Chunk(leaf.Writes(), 2) {
		slot := write[0]
		p.walker.set(slot, write[1])
		if p.walker.varies(slot) {
			p.known[slot] = p.made
			p.written = append(p.written, slot)
		}
	}
	return leaf, wide, nil
}
