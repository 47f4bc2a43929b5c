package web

import (
	"context"
	"math"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
)

// reportView is a job as a page shows it.
type reportView struct {
	ID, Revision         int
	Slot                 slot
	Name, Title, Subject string
	IsRunning, IsStopped bool
	Progress             progressView
	Sketch               *chartView
	// Before holds the verdicts on the file before its last edit.
	Before []string
	Notes  []block
	Fault  string
	resultView
}

type progressView struct {
	Played, Planned, States, SecondsLeft int
	IsSearching                          bool
}

func progressOf(p report.Progress) progressView {
	return progressView{p.Played, p.Planned, p.States, int(math.Ceil(p.Left.Seconds())), p.Searching}
}

// resultView has a Page, a Story, or else the Text of JSON or CSV.
type resultView struct {
	Page  *pageView
	Story []line
	Text  string
	// Chances is from a hint, by the place of each choice.
	Chances map[int]chanceView
}

type chanceView struct {
	Chance, Margin, Move string
	IsBest               bool
}

type pageView struct {
	report.Page
	Sections []sectionView
}

type sectionView struct {
	report.Section
	Chart     *chartView
	IsNumeric []bool
}

// chartView has bars, which the page draws to fit its width, or else a drawing.
type chartView struct {
	Bars, Differences []report.Mark
	Axis              string
	Drawing           *page.Drawing
}

func chartOf(chart any) *chartView {
	switch chart := chart.(type) {
	case nil:
		return nil
	case report.Bars:
		return &chartView{Bars: chart}
	case report.Differences:
		return &chartView{Differences: chart.Marks, Axis: chart.Axis}
	}
	return &chartView{Drawing: page.Draw(chart)}
}

func resultOf(ctx context.Context, result command.Report, choices []play.Choice) (view resultView, err error) {
	switch {
	case result.Form != report.AsText:
		var text strings.Builder
		err = term.Result(&text, result.Result, result.Form, term.Style{})
		return resultView{Text: text.String()}, err
	case result.Replay != nil:
		view.Story, err = storyOf(ctx, result.Replay)
		return view, err
	}
	view.Page = &pageView{Page: page.Arranged(result.Page)}
	for _, section := range view.Page.Page.Sections {
		shown := sectionView{Section: section, Chart: chartOf(section.Chart)}
		for column := range section.Columns {
			shown.IsNumeric = append(shown.IsNumeric, section.Numeric(column))
		}
		view.Page.Sections = append(view.Page.Sections, shown)
	}
	view.Chances = map[int]chanceView{}
	for _, answer := range result.Answers {
		at := slices.IndexFunc(choices, func(choice play.Choice) bool { return choice.Value == answer.Answer })
		view.Chances[at] = chanceView{answer.Chance, answer.Margin, answer.Move, answer.IsBest}
	}
	return view, nil
}

// storyOf plays a fight, or each of a day. After an error, it has told as far as play got.
func storyOf(ctx context.Context, replay *report.Replay) (story []line, err error) {
	for replay != nil && err == nil {
		err = replay.Fight.Play(replay.Source, func(*fight.Fight) bool { return ctx.Err() != nil })
		story = append(story, line{Text: term.Heading(*replay)})
		for _, event := range replay.Fight.Events(0) {
			if sentence := replay.Narrator.Sentence(event); sentence != "" {
				story = append(story, line{Level: replay.Narrator.Catalog.Events[event.ID].Level, Text: sentence})
			}
		}
		if replay.Next == nil || err != nil || ctx.Err() != nil {
			break
		}
		replay, err = replay.Next()
	}
	return story, err
}
