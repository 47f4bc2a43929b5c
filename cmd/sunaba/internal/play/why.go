package play

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/luabind"
)

// Explanation says how an event came about, in one language.
type Explanation struct {
	Sentence string
	// Sums has each named modifier with the line that added it. Rules has those that rolled, gave a number, or were changed.
	Sums  [][]Reason
	Rules []Reason
}

// Reason is a row of an Explanation. Place is "" if it is not known, and House marks one in a house rule.
type Reason struct {
	Cells []string
	Place string
	House bool
}

// Explain words the modifiers and the rules behind an event.
func (s *State) Explain(event Narrated, lang string) Explanation {
	event.Narrator.Lang = lang
	w := explainer{event.Narrator, s.rules, s.rules.Entries()}
	explanation := Explanation{Sentence: w.Sentence(event.Event)}
	for _, field := range event.Fields {
		if sum, ok := field.Value.(fight.Sum); ok {
			explanation.Sums = append(explanation.Sums, w.sum(sum))
		}
	}
	var seen []string
	for _, cause := range event.Causes {
		if rows := w.cause(cause); !slices.Contains(seen, fmt.Sprint(rows)) {
			explanation.Rules = append(explanation.Rules, rows...)
			seen = append(seen, fmt.Sprint(rows))
		}
	}
	return explanation
}

type explainer struct {
	narrate.Narrator
	rules   *luabind.Rules
	entries []luabind.Entry
}

func (w explainer) say(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(w.Lang)
}

// ruleName gives a rule's id, or in Japanese the name with which its description begins.
func (w explainer) ruleName(id string) string {
	for _, entry := range w.entries {
		isRule := entry.Kind == "rule" || entry.Kind == "table"
		if name, _, isNamed := strings.Cut(entry.Doc["ja"], "："); isRule && entry.Name == id && isNamed && w.Lang == "ja" {
			return name
		}
	}
	return id
}

func (w explainer) reason(origin fight.Origin, cells ...string) Reason {
	reason := Reason{Cells: cells, Place: origin.Place.String(), House: origin.House}
	if origin.House {
		reason.Place = w.say("%s (house rule)", "%s（ハウスルール）", origin.Place)
	}
	return reason
}

func (w explainer) sum(sum fight.Sum) (rows []Reason) {
	for i, part := range sum {
		amount := fmt.Sprintf("%+3d", part.Value)
		if i == 0 {
			amount = fmt.Sprintf("%3d", part.Value)
		}
		if part.Origin == nil {
			rows = append(rows, Reason{Cells: []string{amount, w.Part(part.Name), ""}})
		} else {
			rows = append(rows, w.reason(*part.Origin, amount, w.Part(part.Name), w.ruleName(part.Origin.Rule)))
		}
	}
	return rows
}

// cause gives no rows for a rule that had no bearing that can be shown.
func (w explainer) cause(cause *fight.Cause) []Reason {
	result := ""
	if cause.Result != nil {
		result = "= " + w.Value(cause.Result)
	}
	rows := []Reason{w.reason(cause.Origin, w.ruleName(cause.Rule), result)}
	for _, hook := range cause.Hooks {
		if hook.House || hook.Verb == "replace" || hook.From != hook.To {
			rows = append(rows, w.hook(hook))
		}
	}
	switch cause.Result.(type) {
	case int, float64:
		if cause.Result != 0 {
			return rows
		}
	}
	if cause.Rolled || cause.House || len(rows) > 1 {
		return rows
	}
	return nil
}

func (w explainer) hook(hook fight.Hook) Reason {
	verb, change := w.say("  adjusted", "  調整"), ""
	switch {
	case hook.Verb == "before":
		verb = w.say("  preceded", "  前処理")
	case hook.Verb == "replace":
		verb = w.say("  replaced", "  置き換え")
	case hook.Verb == "after":
		verb = w.say("  followed", "  後処理")
	case hook.From != hook.To:
		change = w.Value(hook.From) + " → " + w.Value(hook.To)
	}
	if hook.Effect != "" {
		// The effect of one item is named by its kind and its id.
		id := hook.Effect[strings.LastIndex(hook.Effect, " ")+1:]
		verb += problem.Message(w.rules.Translated(problem.Say(" by %[1]s", "：%[2]s", hook.Effect, problem.Term(id))), w.Lang)
	}
	return w.reason(hook.Origin, verb, change)
}
