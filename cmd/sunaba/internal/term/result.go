package term

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/fight"
)

// JSON writes a value on one line.
func JSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Result prints a report.
func Result(out io.Writer, result report.Result, form report.Form, style Style) error {
	switch {
	case result.Replay != nil && form == report.AsJSON:
		data, err := result.Replay.Data()
		if err != nil {
			return err
		}
		return JSON(out, data)
	case result.Replay != nil:
		return narrateDay(out, result.Replay, style)
	case form == report.AsJSON:
		return JSON(out, result.Data)
	case form == report.AsCSV:
		return CSV(out, result.Rows)
	}
	text := style.Page(result.Page)
	if result.Repeat != "" {
		text += style.Paint(Dim, OneLine(result.Repeat)) + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}

// Heading names a replay, with the flags that give the same fight.
func Heading(replay report.Replay) string {
	switch {
	case replay.Seed == nil:
		return replay.Title
	case replay.Trial == 0:
		return fmt.Sprintf("%s  (--seed %d)", replay.Title, *replay.Seed)
	}
	return fmt.Sprintf("%s  (--seed %d --trial %d)", replay.Title, *replay.Seed, replay.Trial)
}

func narrateDay(out io.Writer, replay *report.Replay, style Style) error {
	err := narrateFight(out, *replay, style)
	if err != nil || replay.Next == nil {
		return err
	}
	if replay, err = replay.Next(); replay == nil {
		return err
	}
	if _, err := io.WriteString(out, "\n"); err != nil {
		return err
	}
	return narrateDay(out, replay, style)
}

// narrateFight plays a fight to its end, and tells it as it goes, between tables of its units. After an error it
// has been told as far as it got, which shows how the fight came there.
func narrateFight(out io.Writer, replay report.Replay, style Style) error {
	f, source, narrator := replay.Fight, replay.Source, replay.Narrator
	if _, err := io.WriteString(out, Printable(Heading(replay))+"\n\n"); err != nil {
		return err
	}
	told := 0
	tell := func() error {
		text := Printable(narrator.Log(f.Events(told)))
		told = f.EventCount()
		_, err := io.WriteString(out, text)
		return err
	}
	showUnits := func(before string) error {
		view, err := play.ViewOf(f, narrator)
		if err == nil {
			_, err = io.WriteString(out, before+style.Board(view, narrator.Lang).Table(false))
		}
		return err
	}
	err := f.Play(source, fight.Opened)
	if err == nil {
		err = showUnits("")
	}
	for {
		if err = cmp.Or(err, tell()); err != nil {
			return err
		}
		if f.Done() {
			return showUnits("\n")
		}
		err = f.Play(source, func(now *fight.Fight) bool { return now.EventCount() > told })
	}
}

// Indent puts prefix before each line of text that is not empty.
func Indent(text, prefix string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = prefix + line
		}
	}
	return strings.Join(lines, "\n")
}
