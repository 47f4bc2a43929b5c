package repl

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
)

// Screen is the command.FrontEnd of a terminal or a pipe.
type Screen struct {
	out, err io.Writer
	style    term.Style
	// interactive is false for a pipe, which is shown no questions.
	interactive bool
	read        func(prompt string) (string, error)
	// lastQuestion is the text of the question that was put last.
	lastQuestion string
	// listed holds each action that a menu has shown.
	listed map[string]bool
}

// NewScreen returns a screen that has no input yet.
func NewScreen(out, errOut io.Writer) *Screen {
	return &Screen{out: out, err: errOut, style: term.StyleFor(out), listed: map[string]bool{}}
}

// Ask implements command.FrontEnd.
func (s *Screen) Ask(prompt string) (string, error) { return s.read(prompt) }

// Meter implements command.FrontEnd.
func (s *Screen) Meter(lang string) command.Meter { return new(term.NewMeter(s.err, lang)) }

// Alert implements command.FrontEnd. A failure to write has nowhere to be reported.
func (s *Screen) Alert(note command.Note) {
	_, _ = io.WriteString(s.err, noteText(note, term.StyleFor(s.err)))
}

// Show implements command.FrontEnd.
func (s *Screen) Show(lang string, replies ...command.Reply) (err error) {
	for _, reply := range replies {
		if result, isReport := reply.(command.Report); isReport {
			err = term.Result(s.out, result.Result, result.Form, s.style)
		} else {
			_, err = io.WriteString(s.out, s.layOut(reply, lang))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Screen) layOut(reply command.Reply, lang string) string {
	switch reply := reply.(type) {
	case command.Note:
		return noteText(reply, s.style)
	case command.Confirmation:
		return noteText(command.Note{Tone: command.Question, Text: problem.Say("%s  yes / [no]", "%s  はい / [いいえ]", reply.Text).In(lang)}, s.style)
	case command.Columns:
		return s.columns(reply)
	case command.List:
		items := slices.Clone(reply.Items)
		items[0] = reply.Label + items[0]
		return term.Printable(term.Wrap(items, ", ", "    "))
	case command.Entry:
		entry := "  " + s.style.Paint(term.Bold, term.Printable(reply.Name)) + term.Printable(reply.Usage) + "\n"
		if reply.Doc != "" {
			entry += "      " + term.Printable(reply.Doc) + "\n"
		}
		return entry
	case command.Waiting:
		return s.waiting(reply, lang)
	case play.Explanation:
		return s.style.Why(reply, lang)
	case lookup.Listing:
		return reply.Text(lang, s.style)
	case []play.Line:
		return s.style.Log(reply, lang)
	case play.Rolled:
		return s.style.Roll(reply.Report, lang)
	case play.Logged:
		return s.style.Log([]play.Line{reply.Line()}, lang)
	case play.View:
		return s.board(reply, lang)
	case play.Sheet:
		return s.style.Sheet(reply, lang)
	case play.Began:
		return s.board(reply.View, lang) + s.howToAnswer(lang)
	case play.Resumed:
		return s.board(reply.View, lang)
	case play.Ended:
		return "\n" + s.style.Board(reply.View, lang).Table(false)
	case problem.Wording:
		return term.Printable(reply.In(lang)) + "\n"
	}
	panic(fmt.Sprintf("no layout for %T", reply))
}

var toneColors = map[command.Tone]term.Color{
	command.Heading: term.Bold, command.Advice: term.Dim, command.Question: term.Cyan, command.Warning: term.Yellow, command.Fault: term.Red,
}

func noteText(note command.Note, style term.Style) string {
	if note.Tone == command.Question {
		note.Text = "? " + note.Text
	}
	return style.Paint(toneColors[note.Tone], term.Printable(note.Text)) + "\n"
}

func (s *Screen) columns(columns command.Columns) (text string) {
	for i, line := range slices.Collect(strings.Lines(term.Printable(term.Columns(columns.Rows)))) {
		if heading, ok := columns.Headings[i]; ok {
			text += s.style.Paint(term.Bold, heading) + "\n"
		}
		text += line
	}
	return text
}

func (s *Screen) board(view play.View, lang string) string {
	board := s.style.Board(view, lang)
	text := board.Table(view.Round > 0 && !view.Over)
	if picture := board.Picture(); picture != "" {
		text += "\n" + picture
	}
	return text
}

func (s *Screen) howToAnswer(lang string) string {
	if !s.interactive {
		return ""
	}
	advice := problem.Say("\nType an answer or an action; Enter takes the one in [brackets].\nAlso try next, show, undo and help.",
		"\n答えか行動を入力します。Enter だけなら [ ] の答えです。\n「次」「状態」「戻す」「ヘルプ」も使えます。")
	return noteText(command.Note{Tone: command.Advice, Text: advice.In(lang)}, s.style)
}
