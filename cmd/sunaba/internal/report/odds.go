package report

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// chances is a section of things that may happen, each with its chance.
type chances struct {
	Section
	trials int
	bars   Bars
}

// newChances takes the columns that name each thing.
func (j *job) newChances(heading string, trials int, columns ...string) *chances {
	last := j.say("exactly", "分数")
	if trials > 0 {
		last = j.say("95%% interval", "95%%信頼区間")
	}
	return &chances{Section: Section{Heading: heading, Columns: append(columns, j.say("chance", "確率"), last)}, trials: trials}
}

func (c *chances) add(p *big.Rat, names ...string) {
	chance, decimals, detail := odds.Chance(p, c.trials), decimalsFor(c.trials), fraction(p)
	if c.trials > 0 {
		detail = interval(chance, decimals)
	}
	c.bars = append(c.bars, Mark{Label: names[0], Estimate: chance, Text: percent(chance.Value, decimals)})
	c.Rows = append(c.Rows, append(names, percent(chance.Value, decimals), detail))
	c.Chart = c.bars
}

func (c *chances) into(p *Page) {
	if c.Rows != nil {
		p.Sections = append(p.Sections, c.Section)
	}
}

// method says whether odds are exact, and gives the flags that they then depend on. cutOff may be nil.
func (j *job) method(trials int, cutOff *big.Rat) (about string, flags []string) {
	if cutOff != nil {
		cut, _ := cutOff.Float64()
		return j.say("Exact, but for endless dice: a probability of %.1e is cut off.", "振り足しが続く確率 %.1e を打ち切ったほかは、厳密な確率です。", cut), nil
	}
	if trials == 0 {
		return j.say("Exact.", "厳密な確率です。"), nil
	}
	return j.say("Too large to work out exactly, so sampled: %s trials, with the seed %d.", "厳密に計算するには大きすぎるため、標本調査です：%s回、シード %d",
		Grouped(trials), j.Seed), j.seedFlag()
}

// Odds gives the odds of an action if the request has a ReadAction, and otherwise those of a roll.
func Odds(ctx context.Context, request Request) (Result, error) {
	if request.ReadAction != nil {
		return actionOdds(ctx, request)
	}
	j := newJob(ctx, request)
	if j.With != nil {
		return Result{}, problem.Say("--with changes a fight, and this is a roll; use --house or --set", "--with は戦闘を変えるものです。ダイスには --house か --set を使ってください")
	}
	command, err := j.Notation.Parse(strings.Join(j.Words, " "))
	if err != nil {
		return Result{}, err
	}
	found, err := command.Odds(j.Seed, j.stopped)
	if err != nil {
		return Result{}, err
	}
	understood, notes := command.Understood(j.Lang)
	result := j.result(func() Page { return j.rollPage(understood, notes, found) }, func() map[string]any {
		data := odds.RollData(found, j.Seed, j.Lang)
		data["roll"] = understood
		return data
	})
	comment, hint := command.Comment()
	if hint == nil && comment != "" {
		hint = problem.Say("%q was read as a comment", "「%s」はコメントとして読みました", comment)
	}
	result.Hint = hint
	return result, nil
}

func (j *job) rollPage(understood string, notes []string, found dice.Odds) Page {
	const rows = 48
	about, flags := j.method(found.Trials, found.CutOff)
	written := strings.TrimSpace(strings.Join(j.Words, " "))
	p := Page{Title: understood, About: []string{about}, Command: j.Line("odds", append([]string{written}, flags...)...)}
	for _, note := range notes {
		p.Title += j.say(" (%s)", "（%s）", note)
	}
	outcomes := j.newChances(j.say("Results", "結果"), found.Trials, "")
	for _, outcome := range found.Outcomes {
		outcomes.add(outcome.P, outcome.Text.In(j.Lang))
	}
	outcomes.into(&p)
	if found.Distribution != nil {
		spread := odds.SpreadOf(found.Distribution)
		atMost := found.RollsUnder || found.Success == nil && spread.Values[len(spread.Values)-1] <= 0 && spread.Mean < 0
		p.Sections = append(p.Sections, j.distribution(j.say("Distribution", "分布"), j.say("total", "値"), spread, found.Trials, rows, atMost))
		p.Verdicts = []string{j.say("Mean %s, standard deviation %s.", "平均 %s、標準偏差 %s", number(spread.Mean, 4), number(spread.SD, 4))}
		if found.CutOff != nil && restsOnRareValues(spread) {
			p.Warnings = []string{j.say("Very rare results weigh so much here that what is cut off may make the true mean or deviation far greater, or infinite.",
				"ごくまれな結果の影響が大きいため、打ち切った分を含めた本当の平均や標準偏差は、はるかに大きいか、無限大の可能性があります。")}
		}
	}
	if found.Success != nil {
		chance, detail := odds.Chance(found.Success, found.Trials), fraction(found.Success)
		if found.Trials > 0 {
			detail = interval(chance, 2)
		}
		if detail != "" {
			detail = j.say(" (%s)", "（%s）", detail)
		}
		p.Verdicts = append(p.Verdicts, j.say("Success %s%s.", "成功率 %s%s", percent(chance.Value, 2), detail))
	}
	return p
}

// restsOnRareValues reports that a noticeable part of the variance comes from the far ends of a distribution.
func restsOnRareValues(s odds.Spread) bool {
	const rare, noticeable = 1e-9, 1e-3
	fromRare := 0.0
	for i, value := range s.Values {
		if min(s.AtLeast[i], s.AtMost[i]) < rare {
			fromRare += s.P[i] * math.Pow(float64(value)-s.Mean, 2)
		}
	}
	return fromRare > noticeable*s.SD*s.SD
}

func actionOdds(ctx context.Context, request Request) (Result, error) {
	j, err := begin(ctx, request)
	if err != nil {
		return Result{}, err
	}
	var roster *fight.Roster
	var command fight.Command
	found, rolled, err := j.Scene.Settle(func(f *fight.Fight) (_ fight.Command, err error) {
		roster = f.Roster()
		command, err = j.ReadAction(f, j.Scene.Rules.Narrator(f, j.Lang))
		return command, err
	}, odds.Config{Seed: j.Seed, Trials: study.DefaultTrials, Stop: j.stopped})
	if err != nil {
		return Result{}, err
	}
	about, flags := j.method(found.Trials, found.CutOff)
	p := Page{Title: j.say("%s, in %s", "%s（%s）", strings.Join(j.Words, " "), j.Title), About: []string{about, j.tactics()}}
	p.About = append(p.About, j.say("%s acts.", "行動するのは%sです。", roster.Unit(command.Actor).Name))
	if f := j.Scene.Fight; f != nil && f.Pending() != nil && f.Mover() == 0 && f.View().Actor() != 0 {
		p.Warnings = []string{j.say("These are the odds of a new action, with new dice. The rest of the action under way is left out.",
			"これは、ダイスを新しく振る別の行動の確率です。進行中の行動の残りは含みません。")}
	}
	if rolled {
		flags = j.seedFlag()
		p.About = append(p.About, j.say("The dice before the action were rolled, with the seed %d.", "行動より前のダイスは、シード %d で振りました。", j.Seed))
	}
	p.Command = j.Line("odds", slices.Concat(j.Words, each("--with", j.With...), flags)...)
	j.describeAction(&p, found, roster)
	return j.result(func() Page { return p }, func() map[string]any { return j.Scene.WithTactics(found.Data(j.Seed, j.Lang)) }), nil
}

func (j *job) describeAction(p *Page, found odds.Consequences, roster *fight.Roster) {
	const rows, fewest = 26, 4
	events := j.newChances(j.say("What happens", "起きること"), found.Trials, j.say("event", "イベント"), "ID")
	for _, event := range found.Events {
		events.add(event.P, j.eventName(event.EventKind), event.ID)
	}
	for _, outcome := range found.Outcomes {
		events.add(outcome.P, j.outcome(outcome.Value.(string)), "")
	}
	j.dropIDs(&events.Section)
	events.into(p)
	others := j.newChances(j.say("Other changes", "その他の変化"), found.Trials, "", "")
	for _, change := range found.Changes {
		if change.Bookkeeping {
			continue
		}
		name, shift := j.ownedField(change.Field), change.Shift()
		if change.Kind == fight.Integer && len(change.After) >= fewest {
			heading := j.say("%s, now %d", "%s（現在 %d）", name, change.Before)
			// Of a loss, one asks how likely it is to be at least so bad.
			isLoss := shift.Values[len(shift.Values)-1] <= 0
			p.Sections = append(p.Sections, j.distribution(heading, j.say("change", "増減"), shift, found.Trials, rows, isLoss))
			p.Verdicts = append(p.Verdicts, j.say("%s: %s on average.", "%s：平均 %s", name, signed(shift.Mean, 1, 2)))
			continue
		}
		for _, after := range change.After {
			if after.Value != change.Before {
				others.add(after.P, name, j.value(roster, change.Field, change.Before)+" → "+j.value(roster, change.Field, after.Value))
			}
		}
	}
	others.Chart = nil
	others.into(p)
}
