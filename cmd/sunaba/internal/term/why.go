package term

import (
	"fmt"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// Why explains an event: each named modifier with the line that added it, and then the rules that
// rolled, gave a number, or were changed.
func Why(event fight.Event, narrator narrate.Narrator, style Style) string {
	w := why{narrator, style}
	text := style.Paint(Bold, Printable(narrator.Sentence(event))) + "\n"
	for _, field := range event.Fields {
		if sum, ok := field.Value.(fight.Sum); ok {
			text += w.sum(sum)
		}
	}
	var rows [][]string
	var seen []string
	for _, cause := range event.Causes {
		if lines := w.cause(cause); !slices.Contains(seen, fmt.Sprint(lines)) {
			rows, seen = append(rows, lines...), append(seen, fmt.Sprint(lines))
		}
	}
	if rows == nil {
		return text
	}
	return text + w.say("The rules behind it:\n", "関わったルール：\n") + Columns(rows)
}

type why struct {
	narrator narrate.Narrator
	style    Style
}

func (w why) say(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(w.narrator.Lang)
}

func (w why) place(origin fight.Origin) string {
	if origin.House {
		return w.style.Paint(Yellow, w.say("%s (house rule)", "%s（ハウスルール）", origin.Place))
	}
	return w.style.Paint(Dim, origin.Place.String())
}

func (w why) sum(sum fight.Sum) string {
	var rows [][]string
	for i, part := range sum {
		row := []string{fmt.Sprintf("%+3d", part.Value), Printable(w.narrator.Part(part.Name))}
		if i == 0 {
			row[0] = fmt.Sprintf("%3d", part.Value)
		}
		if part.Origin != nil {
			row = append(row, part.Origin.Rule, w.place(*part.Origin))
		}
		rows = append(rows, row)
	}
	return Columns(rows)
}

// cause gives no rows for a rule that had no bearing that can be shown.
func (w why) cause(cause *fight.Cause) [][]string {
	result := ""
	if cause.Result != nil {
		result = "= " + Printable(w.narrator.Value(cause.Result))
	}
	rows := [][]string{{cause.Rule, result, w.place(cause.Origin)}}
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

func (w why) hook(hook fight.Hook) []string {
	verb, change := w.say("  adjusted", "  調整"), ""
	switch {
	case hook.Verb == "before":
		verb = w.say("  preceded", "  前処理")
	case hook.Verb == "replace":
		verb = w.say("  replaced", "  置き換え")
	case hook.Verb == "after":
		verb = w.say("  followed", "  後処理")
	case hook.From != hook.To:
		change = Printable(w.narrator.Value(hook.From) + " → " + w.narrator.Value(hook.To))
	}
	if hook.Effect != "" {
		verb += w.say(" by %s", "：%s", hook.Effect)
	}
	return []string{verb, change, w.place(hook.Origin)}
}
