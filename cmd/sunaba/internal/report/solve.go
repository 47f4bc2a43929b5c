package report

import (
	"context"
	"errors"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// Solve gives the scene's exact result.
func Solve(ctx context.Context, request Request) (Result, error) {
	j, err := begin(ctx, request)
	if err != nil {
		return Result{}, err
	}
	solved, err := j.Scene.Solve(odds.SolveConfig{States: j.States, Stop: func(stored int) bool {
		j.Progress(Progress{Solving: true, States: stored})
		return j.stopped()
	}})
	sim := j.Line("sim", slices.Concat(each("--with", j.With...), j.bestFlags())...)
	switch {
	case errors.Is(err, odds.ErrOverBudget):
		return Result{}, problem.Say("%w; raise --states, or sample it: %s", "%w。--states を増やすか、標本調査にしてください：%s", err, sim)
	case errors.Is(err, odds.ErrTooLarge):
		return Result{}, problem.Say("%w; sample it instead: %s", "%w。標本調査にしてください：%s", err, sim)
	case err != nil && solved.Usual.States > 0:
		return Result{}, untried(err)
	case err != nil:
		return Result{}, err
	}
	return j.result(func() Page { return j.solvedPage(solved) }, solved.Data), nil
}

func (j *job) solvedPage(solved study.Solution) Page {
	const decimals = 4
	section := Section{Heading: j.say("Outcomes", "勝敗"), Columns: []string{"", j.say("chance", "確率")}}
	var bars Bars
	for i, outcome := range solved.Outcomes {
		name, chance := j.outcome(outcome.ID), percent(outcome.P.Value, decimals)
		section.Rows = append(section.Rows, []string{name, chance})
		bars = append(bars, Mark{Label: name, Estimate: outcome.P, Text: chance, Color: ColorOf(outcome.ID, i)})
		if outcome.ID == fight.Unfinished && outcome.P.Value > 0 {
			section.Note = j.sayOfRounds("An unfinished fight never ends. The mean of rounds leaves those out.", "未決着は永久に終わらない戦闘で、平均ラウンド数には含みません。")
		}
	}
	section.Chart = bars
	p := Page{
		Title: j.Title, Sections: []Section{section}, Verdicts: []string{j.solvedVerdict(solved.Solved, decimals)},
		About:   []string{j.sayOfRounds("Exact, with no limit on rounds. States: %s.", "ラウンド数の上限なしで厳密に計算しました。状態数 %s", Grouped(solved.States)), j.assumedPlay(true)},
		Command: j.Line("solve", slices.Concat(each("--with", j.With...), j.bestFlags(), countFlag("--states", j.States))...),
	}
	if solved.CutOff > 0 {
		p.About = slices.Insert(p.About, 1, j.say("For endless dice, a probability of %.1e is cut off.", "振り足しが続く確率 %.1e は打ち切りました。", solved.CutOff))
	}
	if j.side != "" {
		best, usual := chanceIn(solved.Outcomes, j.side).Value, chanceIn(solved.Usual.Outcomes, j.side).Value
		p.Sections[0].addUsual(j, solved.Usual.Outcomes, decimals)
		p.Sections[0].Columns[1] = j.say("best play", "最善手")
		p.Sections = append(p.Sections, j.departures(solved, best-usual))
		p.Verdicts = []string{j.say("%s: %s with the best play, and %s with the ordinary tactics.", "%s：最善手で %s、通常の戦術で %s",
			j.outcome(j.side), percent(best, decimals), percent(usual, decimals))}
	}
	return p
}

// solvedVerdict names the likeliest outcome.
func (j *job) solvedVerdict(s odds.Solved, decimals int) string {
	likeliest := s.Outcomes[likeliestOf(s.Outcomes)]
	name, chance := j.outcome(likeliest.ID), percent(likeliest.P.Value, decimals)
	if s.Rounds == 0 {
		return j.say("%s: %s.", "%s：%s", name, chance)
	}
	return j.sayOfRounds("%s: %s. Rounds: %s on average.", "%s：%s、平均 %s ラウンド", name, chance, number(s.Rounds, decimals))
}

// departures lists where the best play differs from the tactics, which lose gap in all.
func (j *job) departures(solved study.Solution, gap float64) Section {
	const mostRows, leastCost = 8, 0.00005
	section := Section{Heading: j.say("Where the best play differs from the tactics, most costly first", "最善手が戦術と違うところ（損の大きい順）")}
	words, listed := j.wordsFor(solved.Narrator), 0.0
	for _, d := range solved.Departures[:min(mostRows, len(solved.Departures))] {
		if d.Cost >= leastCost {
			section.Rows = append(section.Rows, []string{signed(d.Cost, 100, 2), words.departure(d, hasRival(d, solved.Departures, leastCost))})
			listed += d.Cost
		}
	}
	if section.Rows != nil {
		section.Columns = []string{j.say("points", "勝率の差"), ""}
	}
	switch rest := gap - listed; {
	case gap < leastCost:
		section.Note = j.say("Nowhere that matters: the tactics do as well as any play can.", "ありません。戦術どおりで、最善手と同じだけ勝てます。")
	case rest >= leastCost && chanceIn(solved.Usual.Outcomes, fight.Unfinished).Value > 0:
		section.Note = j.say("The other %.2f points come from smaller differences, and from ending fights that the tactics never end.",
			"残りの %.2f ポイントは、もっと小さな違いと、戦術では終わらない戦闘を終わらせることによります。", 100*rest)
	case rest >= leastCost:
		section.Note = j.say("The other %.2f points come from smaller differences.", "残りの %.2f ポイントは、もっと小さな違いによります。", 100*rest)
	}
	if len(solved.Departures) > 1 && section.Rows != nil {
		caution := j.say("Each line counts on the best play in all else. By itself it may gain less, or even lose; sim --best finds lines to follow as they stand.",
			"各行は、ほかの場面でも最善手を選ぶことが前提です。1行だけまねると、効果が小さいことや逆効果のこともあります。そのまま使える方針は sim --best で探せます。")
		section.Note = strings.TrimSpace(section.Note + j.say(" %s", "%s", caution))
	}
	return section
}

// hasRival reports whether the best play sometimes gives yet another answer in place of the same usual one.
func hasRival(d odds.Departure, all []odds.Departure, leastCost float64) bool {
	return slices.ContainsFunc(all, func(other odds.Departure) bool {
		isSameChoice := other.Unit == d.Unit && other.Question == d.Question && other.When[0] == d.When[0]
		return isSameChoice && other.Answer != d.Answer && other.Cost >= leastCost
	})
}

// departure gives the conditions only if they tell most of the story. An answer that always gains may still not be the best, if it has a rival.
func (w playWords) departure(d odds.Departure, hasRival bool) string {
	const exact, good = 0.999, 0.6
	switch hasConditions := len(d.When) > 1; {
	case d.Fit >= exact && !hasRival:
		return w.rule(d.Rule)
	case d.Fit >= good && hasConditions:
		return w.asked(d.Rule) + w.conditions(w.say("mostly ", "おもに、"), d.When)
	case d.Fit >= good && !hasRival:
		return w.asked(d.Rule) + w.say(", as a rule", "（たいていの場面で）")
	}
	return w.asked(d.Rule) + w.say(", in %s of such cases", "（そのうち %s の場面で）", percent(d.Share, 0))
}
