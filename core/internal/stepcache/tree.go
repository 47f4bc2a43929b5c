// Package stepcache remembers what steps do, so that rules run only for what is new.
//
// A step is pure, so its behavior is a tree. An inner node is a roll, an open choice, a test of a slot that the step
// read, or a call that only looks at the fight. A leaf holds the writes, the queued steps and the events. A call has a tree
// of its own, whose leaves hold its results. All the trees lie in one array of words, which any number of players
// read without a lock.
//
// A path is true whatever the order of its tests, as long as each roll comes after those that led to it. So a new
// path follows the tree as far as that goes, and then adds the inputs that it has not met.
package stepcache

import (
	"math"
	"math/bits"
	"sync/atomic"

	"sunaba/core/dice"
)

// A link is the address of a node, or 0 for a path that has not been seen. Only links change once a
// node can be reached. A node's first word is the slot that it tests, or one of these.
const (
	leafNode = -1
	rollNode = -2
	callNode = -3
)

// The words of a test. It has a link for each of Size values from Low. Values that are far apart
// have tests of their own, chained by Else.
const (
	testLow = 1 + iota
	testSize
	testElse
	testLinks
)

// widestTest is the most values that one test has links for. It is a power of two.
const widestTest = 64

// The words of a roll. Its value goes in a spare slot after the fight's own, which the next node tests.
const (
	rollNext = 1 + iota
	rollLabel
	rollKeyLow
	rollKeyHigh
	rollCount
	rollSides
	// rollReading is the lowest face that hits, or one of the constants below.
	rollReading
	rollWords
)

// An open Choice is a roll that reads readsChoice. It uses two of a roll's words.
const (
	choiceNumber = rollLabel
	// choiceWrites is the number of a list. That holds pairs of a slot and a value that the path has written, but a walk has not.
	choiceWrites = rollCount
)

func choiceNode(number, writes int32) *[rollWords]int32 {
	return &[rollWords]int32{0: rollNode, choiceNumber: number, choiceWrites: writes, rollReading: readsChoice}
}

// The words of a call. After the node and the call's number comes a branch for the first result that it gave.
const (
	callNumber = 1 + iota
	callBranch
)

// The words of a branch. The first of a call has one link to further branches, since most calls never need it. The
// others have several, which the bits of a result's hash choose between.
const (
	branchResult = iota
	branchNext
	branchElse

	elseBits = 2
)

// goldenRatio spreads numbers over the high bits of a word.
const goldenRatio = 0x9e3779b1

const (
	readsSum    = -1
	readsFaces  = -2
	readsChoice = -3
	// A pick among dice.Cases is a roll that reads readsCases, and has their number as its count.
	readsCases = -4
)

func readingOf(request dice.Request) int32 {
	switch request.Read {
	case dice.Hits:
		return int32(min(max(request.HitOn, 1), request.Sides+1))
	case dice.Faces:
		return readsFaces
	}
	return readsSum
}

func requestAt(node []int32) dice.Request {
	request := dice.Request{Count: int(node[rollCount]), Sides: int(node[rollSides]), Read: dice.Sum}
	if reading := node[rollReading]; reading == readsFaces {
		request.Read = dice.Faces
	} else if reading != readsSum {
		request.Read, request.HitOn = dice.Hits, int(reading)
	}
	return request
}

// valueOf gives all that a rule learns from a roll as one word. It fails if a word is too small.
func valueOf(request dice.Request, result dice.Result) (int32, bool) {
	if request.Read != dice.Faces {
		return int32(result.Score), request.Count*request.Sides <= math.MaxInt32
	}
	value, ways := 0, 1
	for _, face := range result.Faces {
		value = value*request.Sides + face - 1
		ways *= request.Sides
		if ways > math.MaxInt32 {
			return 0, false
		}
	}
	return int32(value), true
}

// followChain returns the link that a test takes, or one of the tests that are chained to it by Else. It takes the link 0 too.
func followChain(words []int32, at, value int32) int32 {
	for at != 0 {
		if offset := value - words[at+testLow]; uint32(offset) < uint32(words[at+testSize]) {
			return atomic.LoadInt32(&words[at+testLinks+offset])
		}
		at = atomic.LoadInt32(&words[at+testElse])
	}
	return 0
}

// followResult returns the link that a call takes.
func followResult(words []int32, at, result int32) int32 {
	if at += callBranch; words[at+branchResult] == result {
		return atomic.LoadInt32(&words[at+branchNext])
	}
	at = atomic.LoadInt32(&words[at+branchElse])
	for hash := uint32(result) * goldenRatio; at != 0; hash <<= elseBits {
		if words[at+branchResult] == result {
			return atomic.LoadInt32(&words[at+branchNext])
		}
		at = atomic.LoadInt32(&words[at+branchElse+int32(hash>>(32-elseBits))])
	}
	return 0
}

// block returns the least aligned run of values, a power of two long, that holds both a and b.
func block(a, b int32) (low, size int32) {
	size = 1 << bits.Len32(uint32(a^b))
	return a &^ (size - 1), size
}

// ending is the last node of a path in the store. It has what the path costs, and then a step's Leaf or a call's result.
type ending []int32

// The words of an ending. Its repeats follow them, up to the place that endingHeld gives.
const (
	endingWork = 1 + iota
	endingDepth
	endingHeld
	endingRepeats
)

// cost leaves out the calls on the path.
func (e ending) cost() cost { return cost{e[endingWork], e[endingDepth]} }

// repeats holds pairs of a call on the path, and how many more times than once it was made.
func (e ending) repeats() []int32 { return e[endingRepeats:e[endingHeld]] }

func (e ending) held() []int32 { return e[e[endingHeld]:] }

// Step is a step of the agenda: the address of the link to its tree.
type Step = int32

// Leaf is what a step did on one path.
type Leaf []int32

// The words of a leaf. Its three lists follow them, and leafWrites, leafQueued and leafEvents hold where each list ends.
const (
	leafFlags = 1 + iota
	leafLogBytes
	leafWrites
	leafQueued
	leafEvents
	leafLists
)

const (
	endsFlag = 1 << iota
	roundFlag
	// The flags of a shortcut also count its steps.
	oneStep
)

// Ends is as in fight.Effect.
func (l Leaf) Ends() bool { return l[leafFlags]&endsFlag != 0 }

// BeginsRound is as in fight.Effect.
func (l Leaf) BeginsRound() bool { return l[leafFlags]&roundFlag != 0 }

// Writes holds pairs of a slot and its value.
func (l Leaf) Writes() []int32 { return l[leafLists:l[leafWrites]] }

// Queued has the step that runs next at its end, as a stack would.
func (l Leaf) Queued() []Step { return l[l[leafWrites]:l[leafQueued]] }

// Events holds the number of each event and answer in the Numbering. A player's leaves hold tallies there too.
func (l Leaf) Events() []int32 { return l[l[leafQueued]:l[leafEvents]] }

func (l Leaf) steps() int { return int(l[leafFlags] / oneStep) }

// Apply makes the writes.
func (l Leaf) Apply(slots []int32) {
	for i, end := int32(leafLists), l[leafWrites]; i < end; i += 2 {
		slots[l[i]] = l[i+1]
	}
}
