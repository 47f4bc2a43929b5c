package stepcache

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"sunaba/core/fight"
)

// stepWords is about what a step takes outside the array of trees.
const stepWords = 96

// The words of a numbered list. Its number is its address. A list that stands for a call begins with the link to the call's tree.
const (
	listHash = 1 + iota
	listLength
	listWords
)

// store holds the tree of each step and of each call, until it is full. No tree relies on the fight's opening
// state, so a store serves any state of any fight on the same rules and roster.
type store struct {
	treeArray
	// lists is a hash table of the numbered lists. It is replaced by a larger one when it is half full.
	lists atomic.Pointer[[]int32]
	// full is set once something has found no room.
	full atomic.Bool

	mutex     sync.Mutex
	listCount int
	steps     map[Step]fight.Step
	addresses map[string]Step
}

func newStore(bytes int) *store {
	s := &store{steps: map[Step]fight.Step{}, addresses: map[string]Step{}}
	s.reset(bytes, 0)
	s.lists.Store(new(make([]int32, 1024)))
	return s
}

// hasRoom is reserve, but notes that the store is full. The mutex must be held.
func (s *store) hasRoom(inputs, more int) bool {
	if !s.reserve(inputs, more) {
		s.full.Store(true)
	}
	return !s.full.Load()
}

func (s *store) step(address Step) fight.Step {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.steps[address]
}

// stack appends the addresses of steps, with the first step last.
func (s *store) stack(stack []Step, steps []fight.Step) ([]Step, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.hasRoom(0, len(steps)) {
		return nil, ErrFull
	}
	for _, step := range slices.Backward(steps) {
		key := step.Key()
		address := s.addresses[key]
		if address == 0 {
			address = s.add(0)
			s.room -= stepWords + len(key)/4
			s.addresses[key], s.steps[address] = address, step
		}
		stack = append(stack, address)
	}
	return stack, nil
}

// insert adds a path to the tree at link. It returns ErrUnfit if the tree has meanwhile grown in another way.
func (s *store) insert(link int32, inputs []input, ending []int32) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.hasRoom(len(inputs), len(ending)) {
		return ErrFull
	}
	return s.addPath(link, inputs, ending)
}

var hashSeed = maphash.MakeSeed()

func hashOf(list []int32) int32 {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), 4*len(list))
	return int32(maphash.Bytes(hashSeed, bytes) >> 33)
}

func (s *store) list(number int32) []int32 {
	words := *s.words.Load()
	return words[number+listWords : number+listWords+words[number+listLength]]
}

// findList returns a list's number, or else 0 and the free place in the hash table.
func (s *store) findList(list []int32, hash int32) (number int32, free *int32) {
	table := *s.lists.Load()
	for place := int(hash); ; place++ {
		entry := &table[place&(len(table)-1)]
		number := atomic.LoadInt32(entry)
		if number == 0 {
			return 0, entry
		}
		if (*s.words.Load())[number+listHash] == hash && slices.Equal(s.list(number), list) {
			return number, nil
		}
	}
}

// number returns the number of a list, or 0 if the list is new and there is no room for it.
func (s *store) number(list []int32) int32 {
	hash := hashOf(list)
	if number, _ := s.findList(list, hash); number != 0 {
		return number
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	number, free := s.findList(list, hash)
	if number != 0 || !s.hasRoom(0, listWords+len(list)) {
		return number
	}
	number = s.add(0, hash, int32(len(list)))
	s.add(list...)
	atomic.StoreInt32(free, number)
	s.listCount++
	if 2*s.listCount > len(*s.lists.Load()) {
		s.growLists()
	}
	return number
}

func (s *store) growLists() {
	words, old := *s.words.Load(), *s.lists.Load()
	table := make([]int32, 2*len(old))
	for _, number := range old {
		if number == 0 {
			continue
		}
		place := int(words[number+listHash])
		for table[place&(len(table)-1)] != 0 {
			place++
		}
		table[place&(len(table)-1)] = number
	}
	s.room -= len(old)
	s.lists.Store(&table)
}
