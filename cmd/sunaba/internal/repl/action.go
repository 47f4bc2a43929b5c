package repl

import (
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
)

func (r *repl) actions() []fight.Action {
	if r.table.Rules() == nil {
		return nil
	}
	return r.table.Rules().Actions()
}

// act takes an action. The unit whose move it is need not be named.
func (r *repl) act(action fight.Action, words []string) error {
	if err := r.reachMove(action); err != nil {
		return err
	}
	return r.playOn(r.table.Act(r.reader().Command(action, words)))
}

// reachMove lets an action be typed at a question that comes before any unit's turn: the questions
// until the first choice of action take their defaults. In a pipe, so does any that a save had open.
func (r *repl) reachMove(action fight.Action) error {
	f, err := r.playing()
	if err != nil || len(action.Timings) == 0 || r.table.Question() == nil || f.Mover() != 0 || f.View().Actor() != 0 && r.interactive {
		return err
	}
	if err := r.table.Delegate(func(now *fight.Fight) bool { return now.Mover() != 0 }); err != nil {
		return err
	}
	return r.table.Proceed()
}

func (r *repl) reader() typed.Reader {
	return typed.Reader{Narrator: r.narrator(), Actions: r.actions(), Mover: r.asked()}
}
