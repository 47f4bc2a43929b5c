package repl

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
)

// spelling gives an option as it can be typed.
func (r *repl) spelling(option fight.Value) string {
	if truth, ok := option.(bool); ok {
		return map[bool]string{true: "yes", false: "no"}[truth]
	}
	return fmt.Sprint(r.fight.Roster().Plain(option))
}

func readsAlike(a, b string) bool {
	return fight.FoldName(strings.ReplaceAll(a, "-", "")) == fight.FoldName(strings.ReplaceAll(b, "-", ""))
}

func (r *repl) sayQuestion() {
	q := r.question()
	if q == nil || !r.interactive {
		return
	}
	r.sayReasons(q)
	options := make([]string, len(q.Options()))
	for i, option := range q.Options() {
		options[i] = r.spelling(option)
		var notes []string
		if shown := r.narrator.Value(option); !readsAlike(shown, options[i]) {
			notes = append(notes, shown)
		}
		if hint := r.hints[option]; hint != nil {
			notes = append(notes, r.narrator.Value(hint))
		}
		if notes != nil {
			options[i] += "(" + strings.Join(notes, " ") + ")"
		}
		if option == r.advice {
			options[i] = "[" + options[i] + "]"
		}
	}
	r.say(fmt.Sprintf("? %s  %s\n", r.narrator.Question(q), strings.Join(options, " / ")))
}

// answerIn reads line as an answer to the open question, or returns nil. An empty line takes the advice.
func (r *repl) answerIn(line string) fight.Value {
	q := r.question()
	if q == nil {
		return nil
	}
	if line == "" {
		return r.advice
	}
	if answer, err := r.fight.Roster().Choose(q, line); err == nil {
		return answer
	}
	if at := slices.IndexFunc(q.Options(), func(option fight.Value) bool { return r.narrator.Value(option) == line }); at >= 0 {
		return q.Options()[at]
	}
	return nil
}

func (r *repl) answer(answer fight.Value) error {
	if err := r.fight.Answer(answer); err != nil {
		return err
	}
	return r.proceed()
}

// unexplained lists the reasons that a prompt shows. The log gives that of a pin.
func (r *repl) unexplained(q *fight.Question) (reasons []fight.Reason) {
	roster := r.fight.Roster()
	pinned, _ := roster.Parse(q.Type, q.Chooser, roster.Unit(q.Chooser).Pins[q.ID])
	for _, candidate := range q.Candidates {
		if q.Explains && candidate != pinned && !q.Allows(candidate) {
			reasons = append(reasons, q.Barred(candidate))
		}
	}
	return reasons
}

func (r *repl) sayReasons(q *fight.Question) {
	for _, why := range r.unexplained(q) {
		r.say(r.narrator.Log([]fight.Event{{ID: fight.BarredEvent, Fields: fight.Args{{Name: "reason", Value: reasonOf(why())}}}}))
	}
}
