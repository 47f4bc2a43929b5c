package web

import (
	"cmp"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/problem"
)

// frontEnd is the command.FrontEnd of one request, or of one report.
//
// It never waits for the user. If a command asks for more than the request has answered, the command fails, which
// changes nothing. The page then puts the question, and sends the request again with one more answer.
type frontEnd struct {
	answers []string
	blocks  []block
	// question is what has been said since the last answer, and unanswered is set once the answers have run out.
	question   unanswered
	unanswered *unanswered

	// progress and result are for a report. Either may be nil.
	progress func(report.Progress)
	result   *command.Report
}

// unanswered is a question that a command could not do without.
type unanswered struct {
	Text, Prompt string
	IsYesOrNo    bool
}

func (u *unanswered) Error() string { return u.Text }

// Show implements command.FrontEnd.
func (f *frontEnd) Show(lang string, replies ...command.Reply) error {
	for _, reply := range replies {
		switch reply := reply.(type) {
		case command.Confirmation:
			f.question = unanswered{Text: reply.Text, IsYesOrNo: true}
		case command.Waiting:
			if reply.Roll != nil {
				f.question.Text += reply.Roll.In(lang)
			}
		case command.Report:
			f.result = &reply
		default:
			if note, isNote := reply.(command.Note); isNote && note.Tone == command.Question {
				f.question.Text += note.Text
			} else if b, isShown := blockOf(reply, lang); isShown {
				f.blocks = append(f.blocks, b)
			}
		}
	}
	return nil
}

// Alert implements command.FrontEnd. A fault is a complaint about the last answer, which is asked for again.
func (f *frontEnd) Alert(note command.Note) {
	if note.Tone == command.Fault {
		f.question.Text += note.Text + "\n"
	} else {
		f.blocks = append(f.blocks, noteBlock(note))
	}
}

// Ask implements command.FrontEnd.
func (f *frontEnd) Ask(prompt string) (string, error) {
	question := f.question
	f.question = unanswered{}
	if len(f.answers) == 0 {
		question.Prompt = prompt
		f.unanswered = cmp.Or(f.unanswered, &question)
		return "", problem.ErrInterrupted
	}
	answer := f.answers[0]
	f.answers = f.answers[1:]
	return answer, nil
}

// Write takes what Lua prints.
func (f *frontEnd) Write(printed []byte) (int, error) {
	const mostBytes = 1 << 20
	if n := len(f.blocks); n == 0 || f.blocks[n-1].Kind != "code" {
		f.blocks = append(f.blocks, block{Kind: "code"})
	}
	if last := &f.blocks[len(f.blocks)-1]; len(last.Text) < mostBytes {
		last.Text += string(printed)
	}
	return len(printed), nil
}

// Meter implements command.FrontEnd.
func (f *frontEnd) Meter(string) command.Meter { return f }

// Playing implements command.Meter. The page shows by itself that it is waiting.
func (f *frontEnd) Playing(int) {}

// Reporting implements command.Meter.
func (f *frontEnd) Reporting(p report.Progress) {
	if f.progress != nil {
		f.progress(p)
	}
}

// Clear implements command.Meter.
func (f *frontEnd) Clear() {}
