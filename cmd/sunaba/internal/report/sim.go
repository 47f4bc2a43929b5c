package report

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/luabind/study"
)

// Sim plays the scene many times, or gives the Replay of one of those trials.
func Sim(ctx context.Context, request Request) (Result, error) {
	j, err := begin(ctx, request)
	if err != nil {
		return Result{}, err
	}
	if j.Trial != 0 || j.First != "" {
		replay, err := j.replay()
		return Result{Replay: replay}, err
	}
	config := j.config(study.DefaultTrials)
	config.CountOffers = j.WantsData
	sample, err := j.sample(config)
	if err != nil {
		return Result{}, err
	}
	flags := slices.Concat(each("--with", j.With...), j.samplingFlags(sample.Sampled))
	page := func() Page { return j.sampledPage(sample) }
	if j.Profile {
		flags = append(flags, "--profile")
		page = func() Page { return j.profilePage(sample.Sampled, j.profile.Spent()) }
	}
	data := func() map[string]any {
		data := sample.Data(j.Lang)
		if j.Profile {
			data["profile"] = profileData(j.profile.Spent())
		}
		return data
	}
	command := j.Line("sim", flags...)
	return j.savingTactics(j.simulated(command, page, data), sample, command)
}

func (j *job) sample(config odds.Config) (sample study.Sample, err error) {
	config.Watch = j.watch(j.chancesSoFar)
	if j.Profile {
		// Counting offers would be profiled too.
		config.CountOffers = false
		sample.Scene = j.Scene
		sample.Sampled, err = odds.Sample(profiled(j.Scene.Start, j.profile), config)
	} else {
		sample, err = j.Scene.Sample(config)
	}
	return sample, j.reproducing(err, func(int) []string { return j.With })
}

func (j *job) sampledPage(sample study.Sample) Page {
	sampled := sample.Sampled
	p := Page{
		Title: j.Title, About: j.about(sampled, j.say("Fights played: %s", "試行 %s回", Grouped(sampled.Trials))),
		Sections: slices.Concat([]Section{j.length(sampled)}, j.endState(sampled), j.events(sampled), []Section{j.outcomes(sampled)}),
		Verdicts: []string{j.verdict(sampled.Outcomes, sampled.Rounds.Value, decimalsFor(sampled.Trials), 2)},
	}
	if best := sample.Best; best != nil {
		p.About = append(p.About, j.aboutSearch(best)...)
		p.Sections[len(p.Sections)-1].addUsual(j, best.Usual.Outcomes, decimalsFor(best.Usual.Trials))
		if best.Interrupted {
			// The command that narrates a trial would search to the end, and play otherwise.
			p.Sections[len(p.Sections)-1].Note = ""
		}
		p.Sections = append(p.Sections, j.findings(best, sampled, "")...)
		p.Verdicts = []string{j.besideUsual(sample)}
	}
	return p
}

// addUsual adds the chances with the ordinary tactics to a table of outcomes, whose second column has those with the best play.
func (s *Section) addUsual(j *job, usual []odds.Outcome, decimals int) {
	s.Columns[1] = j.say("best found", "最善手")
	s.Columns = append(s.Columns, j.say("ordinary tactics", "通常の戦術"))
	for i, outcome := range usual {
		s.Rows[i] = append(s.Rows[i], percent(outcome.P.Value, decimals))
	}
}

// chancesSoFar leads with the likeliest outcome.
func (j *job) chancesSoFar(interim odds.Interim) (figures []Figure, lead int) {
	outcomes := interim.Fights[0].Outcomes
	for _, outcome := range outcomes {
		figures = append(figures, Figure{Kind: Chance, Name: j.outcome(outcome.ID), Estimate: outcome.P, Trials: interim.Played})
	}
	return figures, likeliestOf(outcomes)
}

// likeliestOf gives the place of the first of the likeliest outcomes.
func likeliestOf(outcomes []odds.Outcome) (likeliest int) {
	for i, outcome := range outcomes {
		if outcome.P.Value > outcomes[likeliest].P.Value {
			likeliest = i
		}
	}
	return likeliest
}

// verdict names the likeliest outcome.
func (j *job) verdict(outcomes []odds.Outcome, rounds float64, decimals, roundDecimals int) string {
	likeliest := outcomes[likeliestOf(outcomes)]
	chance := percent(likeliest.P.Value, decimals)
	if likeliest.P.Margin() > 0 {
		chance += j.say(" (%s)", "（%s）", interval(likeliest.P, decimals))
	}
	if rounds == 0 {
		return j.say("%s: %s.", "%s：%s", j.outcome(likeliest.ID), chance)
	}
	return j.say("%s: %s. Rounds: %s on average.", "%s：%s、平均 %s ラウンド", j.outcome(likeliest.ID), chance, number(rounds, roundDecimals))
}

func trialNumber(first int) string {
	if first == 0 {
		return ""
	}
	return strconv.Itoa(first)
}

func (j *job) outcomes(s odds.Sampled) Section {
	section := Section{
		Heading: j.say("Outcomes", "勝敗"), Columns: []string{"", j.say("chance", "確率"), j.say("95%% interval", "95%%信頼区間"), j.say("first trial", "初出の試行")},
		Main: true, Note: j.say("To read a trial: %s", "試行の経過を読むには：%s", j.trialLine("N", j.With...)),
	}
	var bars Bars
	for i, outcome := range s.Outcomes {
		name, chance := j.outcome(outcome.ID), percent(outcome.P.Value, decimalsFor(s.Trials))
		section.Rows = append(section.Rows, []string{name, chance, interval(outcome.P, decimalsFor(s.Trials)), trialNumber(outcome.First)})
		bars = append(bars, Mark{Label: name, Estimate: outcome.P, Text: chance, Color: colorOf(outcome.ID, i)})
	}
	section.Chart = bars
	return section
}

func (j *job) length(s odds.Sampled) Section {
	const rows = 14
	var lengths []dice.TotalChance
	for rounds, count := range s.Lengths {
		if count > 0 {
			lengths = append(lengths, dice.TotalChance{Total: rounds, P: big.NewRat(int64(count), int64(s.Trials))})
		}
	}
	return j.distribution(j.say("Length", "戦闘の長さ"), j.say("rounds", "ラウンド"), odds.SpreadOf(lengths), s.Trials, rows)
}

// endState has a row for each field, and a column for each unit. It takes a section for every few units.
func (j *job) endState(s odds.Sampled) (sections []Section) {
	const mostUnits = 4
	var units []string
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(field odds.Field) bool { return field.Bookkeeping })
	for _, field := range fields {
		if !slices.Contains(units, field.Unit) {
			units = append(units, field.Unit)
		}
	}
	for some := range slices.Chunk(units, mostUnits) {
		section := Section{Heading: j.say("When the fight is decided (start → mean, or how often)", "決着した時点の状態（開始時 → 平均、または割合）"), Columns: []string{""}}
		for _, unit := range some {
			if unit == "" {
				unit = j.say("the fight", "戦場")
			}
			section.Columns = append(section.Columns, unit)
		}
		for _, field := range fields {
			if column := slices.Index(some, field.Unit); column >= 0 {
				row := rowNamed(&section, j.field(field))
				row[column+1] = percent(field.Mean.Value, 1)
				if field.Kind == fight.Integer {
					row[column+1] = fmt.Sprintf("%d → %.2f", field.Start, field.Mean.Value)
				}
			}
		}
		sections = append(sections, section)
	}
	return sections
}

// rowNamed returns the row with a first cell, which it adds if need be.
func rowNamed(section *Section, name string) []string {
	at := slices.IndexFunc(section.Rows, func(row []string) bool { return row[0] == name })
	if at < 0 {
		at = len(section.Rows)
		section.Rows = append(section.Rows, make([]string, len(section.Columns)))
		section.Rows[at][0] = name
	}
	return section.Rows[at]
}

func (j *job) events(s odds.Sampled) []Section {
	section := Section{Heading: j.say("Events and table rows", "イベントと表の行"), Columns: []string{
		"", "", j.say("a fight", "1戦あたり"), j.say("fights", "起きた割合"), j.say("first trial", "初出の試行"),
	}}
	for _, event := range s.Events {
		section.Rows = append(section.Rows, []string{
			event.ID, j.gloss(event.EventKind), fmt.Sprintf("%.3f", event.Mean.Value), percent(event.P.Value, 1), trialNumber(event.First),
		})
	}
	if section.Rows == nil {
		return nil
	}
	return []Section{section}
}
