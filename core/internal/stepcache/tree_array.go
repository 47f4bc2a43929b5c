package stepcache

import (
	"errors"
	"slices"
	"sync/atomic"

	"sunaba/core/memory"
)

var (
	// ErrFull says that there is no room for another path.
	ErrFull = errors.New("the step cache is full")
	// ErrUnfit says that a path has no place in its tree: it rolled too many faces, or its step is not pure.
	ErrUnfit = errors.New("the step does not fit the step cache")
)

// An array that is not small counts as full rather than take the last spareBytes of the limit on memory. It can
// start again, and the rules cannot. A smaller one would be no use as a cache, so it leaves the limit to stop the run.
const smallWords, spareBytes = 4 << 20, 12 << 20

// treeArray is an array of trees. One goroutine at a time may add to it while others read.
type treeArray struct {
	// words is replaced by a larger copy as it fills. An old copy stays true, but gains nothing.
	words      atomic.Pointer[[]int32]
	used, room int
	// starved is the error of the limit on memory, if that has kept the array from growing.
	starved error
}

// input is a slot that was read, a roll or a call, with its value. A roll's value is in the spare slot, after the fight's own.
type input struct {
	// roll is the roll's node, or nil.
	roll *[rollWords]int32
	// For a call, slot is callNode. For anything else, call is 0.
	slot, call, value int32
}

func (in input) isCall() bool { return in.call != 0 }

// reset empties the array, and allocates at least few words, which need no call of reserve.
func (f *treeArray) reset(bytes, few int) {
	const firstWords = 1 << 14
	f.used, f.room = 1, bytes/4
	f.words.Store(new(make([]int32, firstWords+few)))
}

// reserve makes room for a path with these inputs, and more words besides.
func (f *treeArray) reserve(inputs, more int) bool {
	words, needed := *f.words.Load(), f.used+inputs*(rollWords+testLinks+widestTest)+more
	if needed > f.room {
		return false
	}
	if needed > len(words) {
		// Growing fourfold, up to just the room, keeps the copies that are left behind to a third of the last.
		size := f.room
		for size/4 >= needed+needed/2 {
			size /= 4
		}
		if size > smallWords {
			if f.starved = memory.Check(4*size + spareBytes); f.starved != nil {
				return false
			}
		}
		larger := make([]int32, size)
		copy(larger, words)
		f.words.Store(&larger)
	}
	return true
}

// add appends a node and returns its address. The room must have been reserved.
func (f *treeArray) add(node ...int32) int32 {
	f.used += copy((*f.words.Load())[f.used:], node)
	return int32(f.used - len(node))
}

// addPath adds a path to the tree at link, unless the tree has the path already.
func (f *treeArray) addPath(link int32, inputs []input, leaf []int32) error {
	words, fits := *f.words.Load(), true
	for _, in := range inputs {
		if in.roll != nil {
			link, fits = f.throughRoll(link, in.roll)
		}
		if in.isCall() {
			link, fits = f.throughCall(link, in.call, in.value)
		} else if fits {
			link, fits = f.throughTest(link, in.slot, in.value)
		}
		if !fits {
			return ErrUnfit
		}
	}
	if words[link] == 0 {
		atomic.StoreInt32(&words[link], f.add(leaf...))
	} else if words[words[link]] != leafNode {
		return ErrUnfit
	}
	return nil
}

// throughRoll returns the link after the roll at link, which it makes if need be.
func (f *treeArray) throughRoll(link int32, roll *[rollWords]int32) (next int32, fits bool) {
	words := *f.words.Load()
	if words[link] == 0 {
		at := f.add(rollNode, 0)
		f.add(roll[rollLabel:rollWords]...)
		atomic.StoreInt32(&words[link], at)
	}
	at := words[link]
	return at + rollNext, words[at] == rollNode && slices.Equal(words[at+rollLabel:at+rollWords], roll[rollLabel:rollWords])
}

// throughCall returns the link that the call at link has for a result. It adds a node if need be.
func (f *treeArray) throughCall(link, call, result int32) (next int32, fits bool) {
	words := *f.words.Load()
	if words[link] == 0 {
		atomic.StoreInt32(&words[link], f.add(callNode, call, result, 0, 0))
	}
	at := words[link]
	if words[at] != callNode || words[at+callNumber] != call {
		return 0, false
	}
	at += callBranch
	link = at + branchElse
	for hash := uint32(result) * goldenRatio; words[at+branchResult] != result; hash <<= elseBits {
		if words[link] == 0 {
			branch := [branchElse + 1<<elseBits]int32{branchResult: result}
			atomic.StoreInt32(&words[link], f.add(branch[:]...))
		}
		at = words[link]
		link = at + branchElse + int32(hash>>(32-elseBits))
	}
	return at + branchNext, true
}

// throughTest returns the link that the test at link has for a value. It makes or widens the test if need be.
func (f *treeArray) throughTest(link, slot, value int32) (next int32, fits bool) {
	words := *f.words.Load()
	for ; words[link] != 0; link = words[link] + testElse {
		at := words[link]
		if words[at] != slot {
			return 0, false
		}
		oldLow, oldSize := words[at+testLow], words[at+testSize]
		if uint32(value^oldLow) >= widestTest {
			continue
		}
		if low, size := block(value, oldLow); size > oldSize {
			wider := append([]int32{slot, low, size, words[at+testElse]}, make([]int32, size)...)
			copy(wider[testLinks+oldLow-low:], words[at+testLinks:at+testLinks+oldSize])
			at = f.add(wider...)
			atomic.StoreInt32(&words[link], at)
		}
		return at + testLinks + value - words[at+testLow], true
	}
	atomic.StoreInt32(&words[link], f.add(slot, value, 1, 0, 0))
	return words[link] + testLinks, true
}
