package web

import (
	"fmt"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
)

// block is one thing that a command has to say. Kind says which of the other fields it has.
type block struct {
	// Kind is a tone of a note, or "code", "rows", "lines", "why" or "sheet".
	Kind string
	Text string `json:",omitempty"`
	// Rows with one cell are headings.
	Rows  [][]string          `json:",omitempty"`
	Lines []line              `json:",omitempty"`
	Why   *play.Explanation   `json:",omitempty"`
	Sheet []play.SheetSection `json:",omitempty"`
}

var toneNames = map[command.Tone]string{
	command.Plain: "plain", command.Heading: "heading", command.Advice: "advice", command.Warning: "warning", command.Fault: "fault",
}

func noteBlock(note command.Note) block {
	return block{Kind: toneNames[note.Tone], Text: strings.Trim(note.Text, "\n")}
}

// blockOf passes over what the board and the log show anyway.
func blockOf(reply command.Reply, lang string) (_ block, isShown bool) {
	switch reply := reply.(type) {
	case command.Note:
		return noteBlock(reply), reply.Text != ""
	case command.Columns:
		var rows [][]string
		for i, row := range reply.Rows {
			if heading, has := reply.Headings[i]; has {
				rows = append(rows, []string{heading})
			}
			rows = append(rows, row)
		}
		return block{Kind: "rows", Rows: rows}, rows != nil
	case command.List:
		return block{Kind: "plain", Text: reply.Label + strings.Join(reply.Items, problem.Say(", ", "、").In(lang))}, true
	case command.Entry:
		return block{Kind: "rows", Rows: [][]string{{reply.Name + reply.Usage, reply.Doc}}}, true
	case play.Explanation:
		return block{Kind: "why", Why: &reply}, true
	case lookup.Listing:
		return block{Kind: "code", Text: reply.Text(lang, term.Style{})}, true
	case []play.Line:
		return block{Kind: "lines", Lines: linesOf(reply, lang)}, len(reply) > 0
	case play.Sheet:
		return block{Kind: "sheet", Text: reply.View.Units[0].Name, Sheet: reply.Sections(lang)}, true
	case play.Logged, play.View, play.Began, play.Resumed, play.Ended:
		return block{}, false
	case problem.Wording:
		return block{Kind: "plain", Text: reply.In(lang)}, true
	}
	panic(fmt.Sprintf("no layout for %T", reply))
}
