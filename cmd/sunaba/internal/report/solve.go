package report

import (
	"errors"
	"slices"

	"sunaba/cmd/sunaba/internal/page"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Solve gives the scene's exact result.
func (q *Inquiry) Solve() error {
	states, err := count("--states", q.States, odds.DefaultStates)
	if err == nil {
		err = q.begin()
	}
	var f fight.Fight
	if err == nil {
		f, err = q.Scene.Start()
	}
	if err != nil {
		return err
	}
	meter := newMeter(q.Err, q.Lang)
	solved, err := odds.Solve(f, odds.SolveConfig{States: states, Stop: func(stored int) bool {
		meter.states(stored)
		return q.Stop()
	}})
	meter.clear()
	sim := q.Line("sim", each("--with", q.With)...)
	switch {
	case errors.Is(err, odds.ErrOverBudget):
		return problem.Say("%w; raise --states, or sample it: %s", "%w。--states を増やすか、標本調査にしてください：%s", err, sim)
	case errors.Is(err, odds.ErrTooLarge):
		return problem.Say("%w; sample it instead: %s", "%w。標本調査にしてください：%s", err, sim)
	case err != nil:
		return err
	}
	return q.present(q.solvedPage(solved), func() map[string]any { return q.Scene.WithTactics(solved.Data()) })
}

func (q *Inquiry) solvedPage(solved odds.Solved) page.Page {
	const decimals = 4
	section := page.Section{Heading: q.say("Outcomes", "勝敗"), Columns: []string{"", q.say("chance", "確率")}}
	var bars page.Bars
	for i, outcome := range solved.Outcomes {
		name, chance := q.outcome(outcome.ID), percent(outcome.P.Value, decimals)
		section.Rows = append(section.Rows, []string{name, chance})
		bars = append(bars, page.Mark{Label: name, Estimate: outcome.P, Text: chance, Color: page.ColorOf(outcome.ID, i)})
		if outcome.ID == fight.Unfinished && outcome.P.Value > 0 {
			section.Note = q.say("An unfinished fight never ends. The mean of rounds leaves those out.", "未決着は永久に終わらない戦闘で、平均ラウンド数には含みません。")
		}
	}
	section.Chart = bars
	return page.Page{
		Title: q.Title, Sections: []page.Section{section}, Verdicts: []string{q.verdict(solved.Outcomes, solved.Rounds, decimals, decimals)},
		About:   []string{q.say("Exact, with no limit on rounds. States: %s.", "ラウンド数の上限なしで厳密に計算しました。状態数 %s", grouped(solved.States)), q.tactics()},
		Command: q.Line("solve", slices.Concat(each("--with", q.With), repeated("--states", q.States))...),
	}
}
