package repl

import (
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
)

// history holds the tables that undo and redo go to, the nearest last. Each has the dice as they
// were, so that going back gives no new roll.
type history struct {
	undone, done []change
}

// change is a line, with the table on its far side.
type change struct {
	table play.Table
	label string
}

func (h *history) push(before play.Table, label string) {
	h.done, h.undone = append(h.done, change{before, label}), nil
}

// travel moves steps changes from one list to the other.
func (r *repl) travel(from, to *[]change, steps int, told func(label string)) {
	for range steps {
		last := len(*from) - 1
		next := (*from)[last]
		*from, *to, r.table = (*from)[:last], append(*to, change{r.table, next.label}), next.table
		told(next.label)
	}
	r.sayQuestion()
}

func (r *repl) undo(args arguments) error {
	steps, err := count(args)
	switch {
	case err != nil:
		return r.misused("undo")
	case len(r.done) == 0:
		return problem.Say("there is nothing to undo", "戻せる操作がありません")
	case steps > len(r.done):
		return problem.Say("that is too far back; give a number up to %d", "そこまではさかのぼれません。%d までの数にしてください", len(r.done))
	}
	r.travel(&r.done, &r.undone, steps, func(label string) { r.tell("Undone: %s", "取り消しました：%s", label) })
	return nil
}

func (r *repl) redo(args arguments) error {
	steps, err := count(args)
	switch {
	case err != nil:
		return r.misused("redo")
	case len(r.undone) == 0:
		return problem.Say("there is nothing to redo", "やり直せる操作がありません")
	case steps > len(r.undone):
		return problem.Say("that is too far ahead; give a number up to %d", "そこまでは進めません。%d までの数にしてください", len(r.undone))
	}
	r.travel(&r.undone, &r.done, steps, func(label string) { r.tell("Redone: %s", "やり直しました：%s", label) })
	return nil
}
