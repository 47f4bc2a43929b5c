package phase

import (
	"slices"
	"testing"
)

func TestAgendaRunsPushedStepsFirstAndNeverChanges(t *testing.T) {
	base := Agenda[string]{}.Push("c", "d")
	grown := base.Push("a", "b")
	next, rest := grown.Pop()
	if got := slices.Collect(rest.All()); next != "a" || !slices.Equal(got, []string{"b", "c", "d"}) {
		t.Errorf("got %q, then %v", next, got)
	}
	if base.Len() != 2 || grown.Len() != 4 {
		t.Errorf("the earlier agendas now have %d and %d steps", base.Len(), grown.Len())
	}
}

func TestOrderIsStableAndAsksOnlyToBreakTies(t *testing.T) {
	keys := map[string][]float64{"slow": {1, 9}, "twin1": {2, 1}, "bold": {2, 5}, "twin2": {2, 1}, "fast": {2.25, 0}}
	var askedAgain []string
	order, err := Order([]string{"slow", "twin1", "bold", "twin2", "fast"}, 2, func(unit string, level int) (float64, error) {
		if level == 1 {
			askedAgain = append(askedAgain, unit)
		}
		return keys[unit][level], nil
	})
	if err != nil || !slices.Equal(order, []string{"fast", "bold", "twin1", "twin2", "slow"}) {
		t.Errorf("got %v, %v", order, err)
	}
	if !slices.Equal(askedAgain, []string{"twin1", "bold", "twin2"}) {
		t.Errorf("the second key was asked of %v", askedAgain)
	}
}
