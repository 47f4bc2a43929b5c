package dice

import (
	"fmt"
	"strings"

	"sunaba/core/problem"
)

// Die is one face that was drawn. Dropped marks one that was left out of the total, or rerolled.
type Die struct {
	Sides, Value int
	Dropped      bool
}

// Report is a rolled Command.
type Report struct {
	// Total is the count where successes are counted, and for a repeat the sum of its runs.
	Total int
	// Success is nil where there is no verdict.
	Success *bool
	Comment string
	Secret  bool
	Dice    []Die
	// Hint, if not nil, says what may have been meant instead.
	Hint problem.Wording
	// Runs holds each roll of a repeat.
	Runs []Report
	// Details holds what else a kind of roll gives, by its key in Data.
	Details map[string]any

	line line
}

// echo begins the line with the canonical form.
func (r *Report) echo(formula string) {
	r.line.add("(" + formula + ")")
	r.line.then()
}

func (r *Report) judge(success bool, text problem.Wording) {
	r.Success = &success
	mark := Miss
	if success {
		mark = Hit
	}
	r.line.say(text, mark)
}

func (r *Report) countSuccesses(n int) {
	r.Total = n
	r.line.then()
	r.line.say(problem.Say("Successes: %d", "成功数%d", n), Plain)
}

// Text gives the result in BCDice's shape, for "ja" or "en". A comment follows on a line of its own.
func (r Report) Text(lang string) string {
	return r.Paint(lang, func(_ Mark, text string) string { return text })
}

// Paint is Text with each part passed through paint.
func (r Report) Paint(lang string, paint func(Mark, string) string) string {
	runs := make([]string, len(r.Runs))
	for i, run := range r.Runs {
		runs[i] = fmt.Sprintf("#%d\n%s", i+1, run.Paint(lang, paint))
	}
	return strings.TrimSuffix(strings.Join(runs, "\n\n")+r.line.paint(lang, paint)+"\n"+r.Comment, "\n")
}

// Data gives the report as JSON-ready data.
func (r Report) Data(lang string) map[string]any {
	dice := make([]any, len(r.Dice))
	for i, d := range r.Dice {
		entry := map[string]any{"sides": d.Sides, "value": d.Value}
		dice[i] = entry
		if d.Dropped {
			entry["dropped"] = true
		}
	}
	data := map[string]any{"total": r.Total, "comment": r.Comment, "dice": dice, "text": r.Text(lang)}
	for key, value := range r.Details {
		if worded, ok := value.(problem.Wording); ok {
			value = worded.In(lang)
		}
		data[key] = value
	}
	if r.Success != nil {
		data["success"] = *r.Success
	}
	if r.Hint != nil {
		data["hint"] = r.Hint.In(lang)
	}
	if r.Secret {
		data["secret"] = true
	}
	if r.Runs != nil {
		runs := make([]any, len(r.Runs))
		for i, run := range r.Runs {
			runs[i] = run.Data(lang)
		}
		data["runs"] = runs
	}
	return data
}
