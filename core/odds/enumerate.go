// Package odds works out exact probabilities from any fight.Rules, by running each step once for
// every way that its dice can fall.
package odds

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// maxRuns bounds the steps that one enumeration may run.
const maxRuns = 2_000_000

// Branch is one way that a fight can go, with its exact probability.
type Branch struct {
	// Fight stands for all the paths that merged here. Its log and journal are those of one of them.
	Fight fight.Fight
	P     *big.Rat
	// Events holds the ids of the events emitted on the way, sorted and without repeats.
	Events []string
}

// Enumerate plays start along every path of dice until stop says so or the fight is done.
// Decisions are left to pins and tactics. Paths with equal states and events merge.
func Enumerate(start fight.Fight, stop func(*fight.Fight) bool) ([]Branch, error) {
	source := &odometer{known: map[dice.Request][]dice.Outcome{}}
	open, ended := branchSet{}, branchSet{}
	open.add(Branch{Fight: start, P: big.NewRat(1, 1)})
	for runs := 0; len(open) > 0; {
		next := branchSet{}
		for _, branch := range open.sorted() {
			if branch.Fight.Done() || stop(&branch.Fight) {
				ended.add(branch)
				continue
			}
			for more := true; more; more = source.advance() {
				if runs++; runs > maxRuns {
					return nil, problem.Limitf("exact odds need more than the limit of %d steps; ask about less", maxRuns)
				}
				child, err := branch.step(source)
				if err != nil {
					return nil, err
				}
				next.add(child)
			}
		}
		open = next
	}
	return ended.sorted(), nil
}

func (b Branch) step(source *odometer) (Branch, error) {
	logged := b.Fight.EventCount()
	if err := b.Fight.Step(source); err != nil {
		return b, err
	}
	b.P = source.weigh(b.P)
	for _, event := range b.Fight.Events(logged) {
		if at, found := slices.BinarySearch(b.Events, event.ID); !found {
			b.Events = slices.Insert(slices.Clip(b.Events), at, event.ID)
		}
	}
	return b, nil
}

type branchSet map[string]Branch

func (s branchSet) add(branch Branch) {
	key := branch.Fight.Key() + "\x00" + strings.Join(branch.Events, "\x00")
	if same, ok := s[key]; ok {
		same.P = new(big.Rat).Add(same.P, branch.P)
		branch = same
	}
	s[key] = branch
}

func (s branchSet) sorted() []Branch {
	branches := make([]Branch, 0, len(s))
	for _, key := range slices.Sorted(maps.Keys(s)) {
		branches = append(branches, s[key])
	}
	return branches
}
