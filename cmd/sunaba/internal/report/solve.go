package report

import (
	"context"
	"errors"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Solve gives the scene's exact result.
func Solve(ctx context.Context, request Request) (Result, error) {
	j, err := begin(ctx, request)
	if err != nil {
		return Result{}, err
	}
	f, err := j.Scene.Start()
	if err != nil {
		return Result{}, err
	}
	solved, err := odds.Solve(f, odds.SolveConfig{States: j.States, Stop: func(stored int) bool {
		j.Progress(Progress{Solving: true, States: stored})
		return j.stopped()
	}})
	sim := j.Line("sim", each("--with", j.With...)...)
	switch {
	case errors.Is(err, odds.ErrOverBudget):
		return Result{}, problem.Say("%w; raise --states, or sample it: %s", "%w。--states を増やすか、標本調査にしてください：%s", err, sim)
	case errors.Is(err, odds.ErrTooLarge):
		return Result{}, problem.Say("%w; sample it instead: %s", "%w。標本調査にしてください：%s", err, sim)
	case err != nil:
		return Result{}, err
	}
	return j.result(func() Page { return j.solvedPage(solved) }, func() map[string]any { return j.Scene.WithTactics(solved.Data()) }), nil
}

func (j *job) solvedPage(solved odds.Solved) Page {
	const decimals = 4
	section := Section{Heading: j.say("Outcomes", "勝敗"), Columns: []string{"", j.say("chance", "確率")}}
	var bars Bars
	for i, outcome := range solved.Outcomes {
		name, chance := j.outcome(outcome.ID), percent(outcome.P.Value, decimals)
		section.Rows = append(section.Rows, []string{name, chance})
		bars = append(bars, Mark{Label: name, Estimate: outcome.P, Text: chance, Color: colorOf(outcome.ID, i)})
		if outcome.ID == fight.Unfinished && outcome.P.Value > 0 {
			section.Note = j.say("An unfinished fight never ends. The mean of rounds leaves those out.", "未決着は永久に終わらない戦闘で、平均ラウンド数には含みません。")
		}
	}
	section.Chart = bars
	return Page{
		Title: j.Title, Sections: []Section{section}, Verdicts: []string{j.verdict(solved.Outcomes, solved.Rounds, decimals, decimals)},
		About:   []string{j.say("Exact, with no limit on rounds. States: %s.", "ラウンド数の上限なしで厳密に計算しました。状態数 %s", Grouped(solved.States)), j.tactics()},
		Command: j.Line("solve", slices.Concat(each("--with", j.With...), countFlag("--states", j.States))...),
	}
}
