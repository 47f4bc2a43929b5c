package term

import (
	"sunaba/core/problem"
	"sunaba/luabind"
)

// Parts lists functions of rules and rows of tables, each with its line.
func Parts(parts []luabind.Part, lang string) string {
	var rows [][]string
	for _, part := range parts {
		what := part.Rule
		if part.Verb != "define" {
			what = part.Verb + " " + what
		}
		if part.Effect != "" {
			what += " (" + part.Effect + ")"
		}
		if part.Row != "" {
			what += problem.Say(", row %s", "、行 %s", part.Row).In(lang)
		}
		rows = append(rows, []string{Printable(part.String()), Printable(what)})
	}
	return Columns(rows)
}
