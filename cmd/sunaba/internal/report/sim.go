package report

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"sunaba/cmd/sunaba/internal/page"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/luabind/study"
)

// Sim plays the scene many times, or narrates one of those trials.
func (q *Inquiry) Sim() error {
	if err := q.begin(); err != nil {
		return err
	}
	if q.Trial != "" || q.First != "" {
		return q.replay()
	}
	config, err := q.config(study.DefaultTrials)
	if err != nil {
		return err
	}
	sampled, err := q.sample(config)
	if err != nil {
		return err
	}
	p := page.Page{
		Title: q.Title, About: q.about(sampled, q.say("Fights played: %s", "試行 %s回", grouped(sampled.Trials))),
		Sections: slices.Concat([]page.Section{q.length(sampled)}, q.endState(sampled), q.events(sampled), []page.Section{q.outcomes(sampled)}),
		Verdicts: []string{q.verdict(sampled.Outcomes, sampled.Rounds.Value, decimalsFor(sampled.Trials), 2)},
		Command:  q.Line("sim", slices.Concat(each("--with", q.With), q.sampling(sampled))...),
	}
	return q.present(p, func() map[string]any { return q.Scene.WithTactics(sampled.Data(q.Lang)) })
}

func (q *Inquiry) sample(config odds.Config) (odds.Sampled, error) {
	config, done := q.running(config)
	defer done()
	sampled, err := odds.Sample(q.Scene.Start, config)
	return sampled, q.reproducing(err, func(int) []string { return q.With })
}

// verdict names the likeliest outcome.
func (q *Inquiry) verdict(outcomes []odds.Outcome, rounds float64, decimals, roundDecimals int) string {
	likeliest := outcomes[0]
	for _, outcome := range outcomes {
		if outcome.P.Value > likeliest.P.Value {
			likeliest = outcome
		}
	}
	chance := percent(likeliest.P.Value, decimals)
	if likeliest.P.Margin() > 0 {
		chance += q.say(" (%s)", "（%s）", interval(likeliest.P, decimals))
	}
	if rounds == 0 {
		return q.say("%s: %s.", "%s：%s", q.outcome(likeliest.ID), chance)
	}
	return q.say("%s: %s. Rounds: %s on average.", "%s：%s、平均 %s ラウンド", q.outcome(likeliest.ID), chance, number(rounds, roundDecimals))
}

func trialNumber(first int) string {
	if first == 0 {
		return ""
	}
	return strconv.Itoa(first)
}

func (q *Inquiry) outcomes(s odds.Sampled) page.Section {
	section := page.Section{
		Heading: q.say("Outcomes", "勝敗"), Columns: []string{"", q.say("chance", "確率"), q.say("95%% interval", "95%%信頼区間"), q.say("first trial", "初出の試行")},
		Main: true, Note: q.say("To read a trial: %s", "試行の経過を読むには：%s", q.trialLine("N", q.With...)),
	}
	var bars page.Bars
	for i, outcome := range s.Outcomes {
		name, chance := q.outcome(outcome.ID), percent(outcome.P.Value, decimalsFor(s.Trials))
		section.Rows = append(section.Rows, []string{name, chance, interval(outcome.P, decimalsFor(s.Trials)), trialNumber(outcome.First)})
		bars = append(bars, page.Mark{Label: name, Estimate: outcome.P, Text: chance, Color: page.ColorOf(outcome.ID, i)})
	}
	section.Chart = bars
	return section
}

func (q *Inquiry) length(s odds.Sampled) page.Section {
	const rows = 14
	var lengths []dice.TotalChance
	for rounds, count := range s.Lengths {
		if count > 0 {
			lengths = append(lengths, dice.TotalChance{Total: rounds, P: big.NewRat(int64(count), int64(s.Trials))})
		}
	}
	return q.distribution(q.say("Length", "戦闘の長さ"), q.say("rounds", "ラウンド"), odds.SpreadOf(lengths), s.Trials, rows)
}

// endState has a row for each field, and a column for each unit. It takes a section for every few units.
func (q *Inquiry) endState(s odds.Sampled) (sections []page.Section) {
	const mostUnits = 4
	var units []string
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(field odds.Field) bool { return field.Bookkeeping })
	for _, field := range fields {
		if !slices.Contains(units, field.Unit) {
			units = append(units, field.Unit)
		}
	}
	for some := range slices.Chunk(units, mostUnits) {
		section := page.Section{Heading: q.say("When the fight is decided (start → mean, or how often)", "決着した時点の状態（開始時 → 平均、または割合）"), Columns: []string{""}}
		for _, unit := range some {
			if unit == "" {
				unit = q.say("the fight", "戦場")
			}
			section.Columns = append(section.Columns, unit)
		}
		for _, field := range fields {
			if column := slices.Index(some, field.Unit); column >= 0 {
				row := rowNamed(&section, q.field(field))
				if row[column+1] = percent(field.Mean.Value, 1); field.Kind == fight.Integer {
					row[column+1] = fmt.Sprintf("%d → %.2f", field.Start, field.Mean.Value)
				}
			}
		}
		sections = append(sections, section)
	}
	return sections
}

// rowNamed returns the row with a first cell, which it adds if need be.
func rowNamed(section *page.Section, name string) []string {
	at := slices.IndexFunc(section.Rows, func(row []string) bool { return row[0] == name })
	if at < 0 {
		at, section.Rows = len(section.Rows), append(section.Rows, make([]string, len(section.Columns)))
		section.Rows[at][0] = name
	}
	return section.Rows[at]
}

func (q *Inquiry) events(s odds.Sampled) []page.Section {
	section := page.Section{Heading: q.say("Events and table rows", "イベントと表の行"), Columns: []string{
		"", "", q.say("a fight", "1戦あたり"), q.say("fights", "起きた割合"), q.say("first trial", "初出の試行"),
	}}
	for _, event := range s.Events {
		section.Rows = append(section.Rows, []string{
			event.ID, q.gloss(event.EventKind), fmt.Sprintf("%.3f", event.Mean.Value), percent(event.P.Value, 1), trialNumber(event.First),
		})
	}
	if section.Rows == nil {
		return nil
	}
	return []page.Section{section}
}
