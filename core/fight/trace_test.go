package fight_test

import (
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/toy"
)

func TestTraceTellsFirstReadsAndWritesAndAMemoSparesWork(t *testing.T) {
	var memo fight.Memo
	computed := 0
	f := duel(toy.Game{Before: func(tx *fight.Tx, _ fight.Step) error {
		tx.Look(func() {
			if tx.Memoizes() && memo.Recall(tx) == nil {
				memo.Learn(tx, func() any {
					computed++
					return tx.Get(toy.Life(a))
				})
			}
		})
		tx.Get(toy.Life(a))
		return tx.Set(toy.Life(b), 2)
	}})
	lifeOfA, lifeOfB := f.Roster().Position(toy.Life(a)), f.Roster().Position(toy.Life(b))
	for _, life := range []int32{3, 3, 1} {
		slots := f.Pack().Slots
		slots[lifeOfA] = life
		var reads []int
		effect, err := f.Trace(slots, fight.Step{Name: "bow"}, &dice.Forced{}, func(slot int) { reads = append(reads, slot) })
		must(t, err)
		equal(t, "the reads", reads, []int{lifeOfA})
		equal(t, "the writes", effect.Written, []int{lifeOfB})
		equal(t, "B's life after and before", []int32{effect.Slots[lifeOfB], slots[lifeOfB]}, []int32{2, 3})
	}
	equal(t, "the computations", computed, 2)
}
