package odds

import (
	"reflect"
	"testing"
)

func TestAnswersAreCounted(t *testing.T) {
	// Three rounds offer 1, then 1 and 2, then 1 to 3, with the greatest as the usual answer.
	start := alone(func(b board) error {
		round := b.get("x") + 1
		b.set("x", round)
		if b.ask(unitA, "pick", []int{3, 2, 1}[3-round:]...); round == 3 {
			return b.redWinsIf(b.ask(unitB, "yield", 0, 1) == 1)
		}
		return nil
	})
	const n = 200
	want := []Decision{
		{Question: "pick", Unit: "A", Asked: 3 * n, Answers: []Answer{{1, n, 3 * n}, {2, n, 2 * n}, {3, n, n}}},
		{Question: "yield", Unit: "B", Asked: n, Answers: []Answer{{0, n, n}, {1, 0, n}}},
	}
	for _, config := range []Config{{Workers: 1}, {Workers: 3}, {NoCache: true}} {
		config.Trials, config.CountOffers = n, true
		if got := must(Sample(start, config)).Decisions; !reflect.DeepEqual(got, want) {
			t.Errorf("with %+v: got %+v, want %+v", config, got, want)
		}
	}
}
