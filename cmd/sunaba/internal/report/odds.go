package report

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// chances is a section of things that may happen, each with its chance.
type chances struct {
	page.Section
	trials int
	bars   page.Bars
}

// newChances takes the columns that name each thing.
func (q *Inquiry) newChances(heading string, trials int, columns ...string) *chances {
	last := q.say("exactly", "分数")
	if trials > 0 {
		last = q.say("95%% interval", "95%%信頼区間")
	}
	return &chances{Section: page.Section{Heading: heading, Columns: append(columns, q.say("chance", "確率"), last)}, trials: trials}
}

func (c *chances) add(p *big.Rat, names ...string) {
	chance, decimals, detail := odds.Chance(p, c.trials), decimalsFor(c.trials), fraction(p)
	if c.trials > 0 {
		detail = interval(chance, decimals)
	}
	c.bars = append(c.bars, page.Mark{Label: names[0], Estimate: chance, Text: percent(chance.Value, decimals)})
	c.Rows, c.Chart = append(c.Rows, append(names, percent(chance.Value, decimals), detail)), c.bars
}

func (c *chances) into(p *page.Page) {
	if c.Rows != nil {
		p.Sections = append(p.Sections, c.Section)
	}
}

// method says whether odds are exact, and gives the flags that they then depend on.
func (q *Inquiry) method(trials int) (about string, flags []string) {
	if trials == 0 {
		return q.say("Exact.", "厳密な確率です。"), nil
	}
	return q.say("Too large to work out exactly, so sampled: %s trials, with the seed %d.", "厳密に計算するには大きすぎるため、標本調査です：%s回、シード %d",
		grouped(trials), q.Seed), []string{"--seed", strconv.FormatUint(q.Seed, 10)}
}

// Roll gives the odds of a roll.
func (q *Inquiry) Roll(notation dice.Notation, text string) error {
	if q.With != nil {
		return problem.Say("--with changes a fight, and this is a roll; use --house or --set", "--with は戦闘を変えるものです。ダイスには --house か --set を使ってください")
	}
	command, err := notation.Parse(text)
	if err == nil {
		err = q.checkOutput()
	}
	if err != nil {
		return err
	}
	found, err := command.Odds(q.Seed, q.Stop)
	if err != nil {
		return err
	}
	if comment, hint := command.Comment(); hint != nil {
		defer q.warn(q.say("hint: %s", "ヒント：%s", hint))
	} else if comment != "" {
		defer q.warn(q.say("hint: %q was read as a comment", "ヒント：「%s」はコメントとして読みました", comment))
	}
	understood, notes := command.Understood(q.Lang)
	data := func() map[string]any {
		data := odds.RollData(found, q.Seed, q.Lang)
		data["roll"] = understood
		return data
	}
	if q.JSON && q.HTML == "" {
		return q.present(page.Page{}, data)
	}
	p := q.rollPage(strings.TrimSpace(text), found)
	p.Title = understood
	for _, note := range notes {
		p.Title += q.say(" (%s)", "（%s）", note)
	}
	return q.present(p, data)
}

func (q *Inquiry) rollPage(text string, found dice.Odds) page.Page {
	const rows = 48
	about, flags := q.method(found.Trials)
	p := page.Page{About: []string{about}, Command: q.Line("odds", append([]string{text}, flags...)...)}
	if found.CutOff != nil {
		cut, _ := found.CutOff.Float64()
		p.About = []string{q.say("Exact, but for endless dice: a probability of %.1e is cut off.", "振り足しが続く確率 %.1e を打ち切ったほかは、厳密な確率です。", cut)}
	}
	outcomes := q.newChances(q.say("Results", "結果"), found.Trials, "")
	for _, outcome := range found.Outcomes {
		outcomes.add(outcome.P, outcome.Text.In(q.Lang))
	}
	if outcomes.into(&p); found.Distribution != nil {
		spread := odds.SpreadOf(found.Distribution)
		p.Sections = append(p.Sections, q.distribution(q.say("Distribution", "分布"), q.say("total", "値"), spread, found.Trials, rows))
		p.Verdicts = []string{q.say("Mean %s, standard deviation %s.", "平均 %s、標準偏差 %s", number(spread.Mean, 4), number(spread.SD, 4))}
	}
	if found.Success != nil {
		chance, detail := odds.Chance(found.Success, found.Trials), fraction(found.Success)
		if found.Trials > 0 {
			detail = interval(chance, 2)
		}
		if detail != "" {
			detail = q.say(" (%s)", "（%s）", detail)
		}
		p.Verdicts = append(p.Verdicts, q.say("Success %s%s.", "成功率 %s%s", percent(chance.Value, 2), detail))
	}
	return p
}

// Action gives the odds of an action, as it is typed at the prompt.
func (q *Inquiry) Action(words []string) error {
	if err := q.begin(); err != nil {
		return err
	}
	config := odds.Config{Seed: q.Seed, Trials: study.DefaultTrials, Stop: q.Stop}
	var roster *fight.Roster
	var command fight.Command
	found, rolled, err := q.Scene.Settle(func(f *fight.Fight) (_ fight.Command, err error) {
		roster = f.Roster()
		command, err = q.command(f, words)
		return command, err
	}, config)
	if err != nil {
		return err
	}
	about, flags := q.method(found.Trials)
	p := page.Page{Title: q.say("%s, in %s", "%s（%s）", strings.Join(words, " "), q.Title), About: []string{about, q.tactics()}}
	p.About = append(p.About, q.say("%s acts.", "行動するのは%sです。", roster.Unit(command.Actor).Name))
	if rolled {
		_, flags = q.method(1)
		p.About = append(p.About, q.say("The dice before the action were rolled, with the seed %d.", "行動より前のダイスは、シード %d で振りました。", q.Seed))
	}
	p.Command = q.Line("odds", slices.Concat(words, each("--with", q.With), flags)...)
	q.describeAction(&p, found, roster)
	return q.present(p, func() map[string]any { return q.Scene.WithTactics(found.Data(q.Seed, q.Lang)) })
}

func (q *Inquiry) command(f *fight.Fight, words []string) (fight.Command, error) {
	reader := typed.Reader{Narrator: q.Scene.Rules.Narrator(f, q.Lang), Actions: f.Rules().Actions(), Mover: cmp.Or(f.Mover(), f.View().Actor())}
	if order := f.Order(); reader.Mover == 0 && len(order) > 0 {
		reader.Mover = order[0]
	}
	action, rest, ok := reader.FindAction(words)
	if !ok {
		_, err := fight.FindAction(f.Rules(), words[0])
		return fight.Command{}, err
	}
	return reader.Command(action, rest), nil
}

func (q *Inquiry) describeAction(p *page.Page, found odds.Consequences, roster *fight.Roster) {
	const rows, fewest = 26, 4
	events := q.newChances(q.say("What happens", "起きること"), found.Trials, q.say("event", "イベント"), "")
	for _, event := range found.Events {
		events.add(event.P, event.ID, q.gloss(event.EventKind))
		events.bars[len(events.bars)-1].Label = q.eventName(event.EventKind)
	}
	for _, outcome := range found.Outcomes {
		events.add(outcome.P, q.outcome(outcome.Value.(string)), "")
	}
	events.into(p)
	others := q.newChances(q.say("Other changes", "その他の変化"), found.Trials, "", "")
	for _, change := range found.Changes {
		if change.Bookkeeping {
			continue
		}
		name, shift := q.ownedField(change.Field), change.Shift()
		if change.Kind == fight.Integer && len(change.After) >= fewest {
			heading := q.say("%s, now %d", "%s（現在 %d）", name, change.Before)
			p.Sections = append(p.Sections, q.distribution(heading, q.say("change", "増減"), shift, found.Trials, rows))
			p.Verdicts = append(p.Verdicts, q.say("%s: %s on average.", "%s：平均 %s", name, signed(shift.Mean, 1, 2)))
			continue
		}
		for _, after := range change.After {
			if after.Value != change.Before {
				others.add(after.P, name, q.value(roster, change.Field, change.Before)+" → "+q.value(roster, change.Field, after.Value))
			}
		}
	}
	others.Chart = nil
	others.into(p)
}
