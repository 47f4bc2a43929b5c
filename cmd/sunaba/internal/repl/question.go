package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
)

// spelling gives an option as it can be typed.
func (r *repl) spelling(option fight.Value) string {
	if truth, ok := option.(bool); ok {
		return map[bool]string{true: "yes", false: "no"}[truth]
	}
	return fmt.Sprint(r.table.Roster().Plain(option))
}

func readsAlike(a, b string) bool {
	return fight.FoldName(strings.ReplaceAll(a, "-", "")) == fight.FoldName(strings.ReplaceAll(b, "-", ""))
}

// asked returns the unit that is being asked or is rolling, or else whose turn it is, or 0.
func (r *repl) asked() fight.UnitID {
	if q := r.table.Question(); q != nil {
		return q.Chooser
	}
	if f := r.table.Fight(); f != nil {
		return cmp.Or(r.table.Roller(), f.View().Actor())
	}
	return 0
}

// sayQuestion says what the fight waits for, if anything.
func (r *repl) sayQuestion() {
	r.lastQuestion = ""
	r.remindOfQuestion()
}

// remindOfQuestion is sayQuestion, but gives only the default of a long question that was just put.
func (r *repl) remindOfQuestion() {
	if request := r.table.AwaitedRoll(); request != nil {
		r.sayRoll(*request, r.table.Roller())
	}
	q, narrator := r.table.Question(), r.narrator()
	if q == nil || !r.interactive {
		return
	}
	options, advice := make([]string, len(q.Options())), ""
	for i, option := range q.Options() {
		if options[i] = r.optionText(option, q.Hints[option]); option == q.Advice {
			advice = r.style.Paint(term.Bold, "["+options[i]+"]")
			options[i] = advice
		}
	}
	asking := r.style.Paint(term.Cyan, "? "+term.Printable(narrator.Question(q.Question)))
	text := term.Wrap([]string{asking, strings.Join(options, " / ")}, "  ", "")
	if strings.Count(text, "\n") > 1 {
		options[0] = "    " + options[0]
		text = asking + "\n" + term.Wrap(options, " / ", "    ")
	}
	text = term.Printable(narrator.Log(r.table.Reasons(q.Question))) + text
	if text == r.lastQuestion && strings.Count(text, "\n") > 2 {
		r.say(asking + "  " + advice + " / ...\n")
	} else {
		r.say(text)
	}
	r.lastQuestion = text
}

// optionText gives an option in the user's language, with its other spelling and the rules' hint in brackets.
func (r *repl) optionText(option, hint fight.Value) string {
	text, narrator := r.spelling(option), r.narrator()
	var notes []string
	if shown := narrator.Value(option); !readsAlike(shown, text) && r.Lang == "ja" {
		text, notes = shown, []string{text}
	} else if !readsAlike(shown, text) {
		notes = []string{shown}
	}
	if hint != nil {
		notes = append(notes, narrator.Value(hint))
	}
	if notes != nil {
		text += "(" + strings.Join(notes, " ") + ")"
	}
	return term.Printable(text)
}

// tryAnswer takes line as the faces or the answer that the fight waits for, if it reads as that.
// An empty line has the dice rolled, or takes the advice.
func (r *repl) tryAnswer(line string) (answered bool, err error) {
	if request := r.table.AwaitedRoll(); request != nil {
		faces, ok := facesIn(line, *request)
		if ok {
			r.label = strings.TrimSpace(request.String() + " " + line)
			err = r.playOn(r.table.Supply(faces))
		}
		return ok, err
	}
	q := r.table.Question()
	if q == nil {
		return false, nil
	}
	if line == "" {
		return true, r.answer(q.Advice)
	}
	if answer, err := r.table.Roster().Choose(q.Question, typed.FoldNumber(line)); err == nil {
		return true, r.answer(answer)
	}
	for _, option := range q.Options() {
		if name := fight.FoldName(line); fight.FoldName(r.narrator().Value(option)) == name || fight.FoldName(r.spelling(option)) == name {
			return true, r.answer(option)
		}
	}
	return false, nil
}

// abbreviatedAnswer returns the only option that begins with line, or nil. A pipe must spell it out.
func (r *repl) abbreviatedAnswer(line string) fight.Value {
	q := r.table.Question()
	if q == nil || !r.interactive {
		return nil
	}
	matches := slices.DeleteFunc(q.Options(), func(option fight.Value) bool {
		return !strings.HasPrefix(fold(r.spelling(option)), fold(line)) && !strings.HasPrefix(fold(r.narrator().Value(option)), fold(line))
	})
	if len(matches) != 1 {
		return nil
	}
	return matches[0]
}

// wrongAnswer explains a line that is meant as an answer but is not on offer, and is otherwise nil.
func (r *repl) wrongAnswer(line string) error {
	q := r.table.Question()
	if q == nil {
		return nil
	}
	if err := r.table.Roster().WhyBarred(q.Question, r.table.Word(line, q.Values)); err != nil {
		return err
	}
	// Bare digits are no arithmetic here.
	if !strings.ContainsFunc(line, func(c rune) bool { return !unicode.IsDigit(c) }) {
		return r.table.Answer(line)
	}
	return nil
}

func (r *repl) answer(answer fight.Value) error {
	r.label = r.spelling(answer)
	return r.playOn(r.table.Answer(answer))
}
