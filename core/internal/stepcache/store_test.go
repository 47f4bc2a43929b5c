package stepcache

import (
	"slices"
	"testing"
)

func TestAListKeepsItsNumberAsTheTableGrows(t *testing.T) {
	s := newStore(1 << 20)
	var numbers []int32
	for n := range int32(5000) {
		numbers = append(numbers, s.number([]int32{n, -n}))
	}
	for n, number := range numbers {
		list := []int32{int32(n), int32(-n)}
		if s.number(list) != number || !slices.Equal(s.list(number), list) {
			t.Fatalf("%v had the number %d, which now gives %v", list, number, s.list(number))
		}
	}
}

func TestAFullStoreGivesNoNewNumberButKeepsTheOldOnes(t *testing.T) {
	s := newStore(1 << 10)
	first := s.number([]int32{0})
	for n := int32(1); s.number([]int32{n}) != 0; n++ {
		if n > 1<<10 {
			t.Fatal("the store never filled")
		}
	}
	if !s.full.Load() || first == 0 || s.number([]int32{0}) != first {
		t.Errorf("full is %v, and the first list had the number %d and has %d", s.full.Load(), first, s.number([]int32{0}))
	}
}

func TestACallFindsTheBranchOfEachOfManyResults(t *testing.T) {
	s := newStore(1 << 20)
	root := s.number([]int32{1})
	for result := range int32(1000) {
		if err := s.insert(root, []input{{slot: callNode, call: 7, value: result}}, []int32{leafNode, result}); err != nil {
			t.Fatal(err)
		}
	}
	words := *s.words.Load()
	for result := range int32(1000) {
		if at := followResult(words, words[root], result); at == 0 || words[at+1] != result {
			t.Fatalf("the result %d leads to %d", result, at)
		}
	}
	if at := followResult(words, words[root], 1000); at != 0 {
		t.Errorf("a result that was never seen leads to %d", at)
	}
}
