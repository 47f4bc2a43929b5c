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

// Warning words a fault that stops nothing.
func Warning(fault *problem.Error) *problem.Error {
	warning := *fault
	warning.Err = problem.Say("warning: %w", "警告：%w", fault.Err)
	return &warning
}
