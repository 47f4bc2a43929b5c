package stepcache

import (
	"slices"
	"testing"

	"sunaba/core/fight"
)

func TestALeafHasRoomForTheGradesOfItsEvents(t *testing.T) {
	// These fit a new store at one word each, but not at two.
	const count = 10_000
	s := newStore([]int32{0}, []fight.Step{{Name: "step"}}, []bool{true}, &Numbering{}, 1<<20)
	graded := fight.Event{ID: "check", Fields: fight.Args{{Name: "grade", Value: "success"}}}
	if err := s.insert(s.agenda[0], nil, fight.Effect{Events: slices.Repeat([]fight.Event{graded}, count)}); err != nil {
		t.Fatal(err)
	}
	words := *s.words.Load()
	if events := Leaf(words[words[s.agenda[0]]:]).Events(); !slices.Equal(events, slices.Repeat([]int32{0, 1}, count)) {
		t.Errorf("the leaf holds %d numbers, want each event and then its grade", len(events))
	}
}
