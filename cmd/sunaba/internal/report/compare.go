package report

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// Compare plays each variant against the scene, on the same dice.
func Compare(ctx context.Context, request Request) (Result, error) {
	j := newJob(ctx, request)
	variants, err := j.variants()
	if err != nil {
		return Result{}, err
	}
	if variants == nil {
		return Result{}, problem.Say("there is nothing to compare with; name a house rule, a .lua file or KEY=VALUE, as in: %s",
			"比べるものがありません。ハウスルール名、.lua ファイル、KEY=VALUE のどれかを指定してください（例：%s）", j.Line("compare", "--with", "max_rounds=3"))
	}
	if j.SaveTactics != "" && len(variants) > 1 {
		return Result{}, problem.Say("--save-tactics saves the play of one variant; compare only that one", "--save-tactics で保存できるのは、変更1つ分の方針です。比べる変更を1つにしてください")
	}
	if err := j.askForBest(); err != nil {
		return Result{}, err
	}
	config := j.config(study.DefaultTrials)
	config.CountOffers = j.WantsData
	config.Watch = j.watch(func(interim odds.Interim) ([]Figure, int) { return j.differencesSoFar(variants, interim) })
	c, err := j.Scene.Compare(variants, config)
	if err != nil {
		return Result{}, j.reproducing(err, func(variant int) []string { return j.With[max(0, variant-1):variant] })
	}
	command := j.Line("compare", slices.Concat(each("--with", j.With...), j.samplingFlags(c.Base), j.allFlag())...)
	result := j.simulated(command, func() Page { return j.comparisonPage(c) }, func() map[string]any { return c.Data(j.Lang) })
	if j.SaveTactics == "" {
		return result, nil
	}
	return j.savingTactics(result, study.Sample{Sampled: c.Variants[0].Sampled, Best: c.Best[1]}, command)
}

// differencesSoFar leads with the first of the greatest differences.
func (j *job) differencesSoFar(variants []study.Variant, interim odds.Interim) (figures []Figure, lead int) {
	for v, difference := range interim.Differences {
		for i, outcome := range difference.Outcomes {
			figures = append(figures, Figure{
				Kind: Difference, Of: variants[v].Name, Name: j.outcome(outcome.ID), Color: ColorOf(outcome.ID, i), Estimate: outcome.P, Trials: interim.Played,
			})
			if math.Abs(outcome.P.Value) > math.Abs(figures[lead].Value) {
				lead = len(figures) - 1
			}
		}
	}
	return figures, lead
}

func (j *job) comparisonPage(c study.Comparison) Page {
	p := Page{
		Title: j.say("%s: what the variants change", "%s：変更による違い", j.Title),
		About: j.about(c.Base, j.say("%s of each, on the same dice: %s", "同じ出目で各 %[2]s回", j.trialsWord(), Grouped(c.Base.Trials))),
	}
	p.About = append(p.About, j.aboutSearch(c.Best...)...)
	var differences []Section
	results := []odds.Sampled{c.Base}
	for i, variant := range c.Variants {
		varied := *j
		varied.catalog = c.Catalogs[i]
		differences = append(differences, varied.measureDifferences(c.Names[i], c.Base, variant)...)
		differences = append(differences, varied.otherDifferences(c.Names[i], c.Base, variant))
		p.Verdicts = append(p.Verdicts, j.variantVerdicts(c, i)...)
		results = append(results, variant.Sampled)
	}
	if c.Base.Fights != nil {
		differences = append(differences, j.fightsCompared(append([]string{j.say("base", "基準")}, c.Names...), results))
	}
	switch {
	case c.Best == nil:
		p.Sections = slices.Concat(differences, []Section{j.outcomeDifferences(c)})
	case wasStopped(c.Best):
		// The differences would show only which search got further.
		p.Sections = j.findingsOfEach(c)
		p.Verdicts = []string{j.say("No verdict, since the search was stopped before %s had adapted to every fight.",
			"%sがすべての戦闘に適応する前に探索を中断したため、判定できません。", j.sideName())}
	default:
		p.Sections = slices.Concat(differences, j.findingsOfEach(c), []Section{j.outcomeDifferences(c), j.bestBesideUsual(c)})
	}
	return p
}

func (j *job) findingsOfEach(c study.Comparison) []Section {
	sections := j.findings(c.Best[0], c.Base, j.say("base", "基準"))
	for i, variant := range c.Variants {
		sections = append(sections, j.findings(c.Best[i+1], variant.Sampled, c.Names[i])...)
	}
	return sections
}

func (j *job) variantVerdicts(c study.Comparison, i int) (verdicts []string) {
	add := func(verdict string) { verdicts = append(verdicts, j.say("%s: %s", "%s：%s", c.Names[i], verdict)) }
	unchosen, effect := j.neverChosen(c, i), j.effectOnWinning(c.Variants[i])
	isSame := !slices.ContainsFunc(c.Variants[i].Difference.Outcomes, func(o odds.Outcome) bool { return o.First > 0 })
	switch {
	case unchosen != "" && isSame:
	case c.Best != nil:
		add(j.say("with the best play found, %s", "見つかった最善手では、%s", effect))
	default:
		add(effect)
	}
	if unchosen != "" {
		add(unchosen)
	}
	return verdicts
}

// bestBesideUsual has the side's chance in each fight, with the best play found and with its tactics.
func (j *job) bestBesideUsual(c study.Comparison) Section {
	best, usual, change := j.say("best found", "最善手"), j.say("ordinary tactics", "通常の戦術"), j.say("points", "差")
	section := Section{
		Heading: j.say("%s, by its play", "%s（動き方別）", j.outcome(j.side)), Columns: []string{"", best, change, usual, change},
		Note: j.say("Each fight had its own search, and then tried what the others found. Another --seed may find other play; the intervals do not allow for that.",
			"戦闘ごとに探索したうえで、互いに見つけた手も試しました。--seed を変えると別の手が見つかることがあり、信頼区間はその差を含みません。"),
	}
	chance := func(s odds.Sampled) string { return percent(chanceOf(s.Summary, j.side).Value, decimalsFor(s.Trials)) }
	points := func(v odds.Variant) string { return signed(chanceOf(v.Difference, j.side).Value, 100, 2) }
	section.Rows = append(section.Rows, []string{j.say("base", "基準"), chance(c.Base), "", chance(c.Best[0].Usual), ""})
	for i, variant := range c.Variants {
		section.Rows = append(section.Rows, []string{c.Names[i], chance(variant.Sampled), points(variant), chance(c.Usual[i].Sampled), points(c.Usual[i])})
	}
	return section
}

// chanceOf is 0 for an outcome that the fight could not have.
func chanceOf(s odds.Summary, id string) odds.Estimate { return chanceIn(s.Outcomes, id) }

func chanceIn(outcomes []odds.Outcome, id string) odds.Estimate {
	if at := slices.IndexFunc(outcomes, func(o odds.Outcome) bool { return o.ID == id }); at >= 0 {
		return outcomes[at].P
	}
	return odds.Estimate{}
}

func span(e odds.Estimate, unit float64, decimals int) string {
	return fmt.Sprintf("%s … %s", signed(e.Low, unit, decimals), signed(e.High, unit, decimals))
}

var differenceAxis = problem.Say("change in the chance, in percentage points", "確率の差（ポイント）")

func (j *job) outcomeDifferences(c study.Comparison) Section {
	section := Section{
		Heading: j.say("Outcomes", "勝敗"), Main: true,
		Columns: []string{"", j.say("base", "基準"), j.say("variant", "変更後"), j.say("points", "差"), j.say("95%% interval", "95%%信頼区間")},
	}
	chart, decimals := Differences{Axis: differenceAxis.In(j.Lang)}, decimalsFor(c.Base.Trials)
	for v, variant := range c.Variants {
		for i, outcome := range variant.Difference.Outcomes {
			name := j.outcome(outcome.ID)
			before := chanceOf(c.Base.Summary, outcome.ID).Value
			after := chanceOf(variant.Summary, outcome.ID).Value
			if before == 0 && after == 0 && (outcome.ID == fight.Draw || outcome.ID == fight.Unfinished) {
				continue
			}
			if len(c.Variants) > 1 {
				name = j.say("%s: %s", "%s：%s", c.Names[v], name)
			}
			if outcome.P.Margin() > 0 {
				section.Note = j.say("An interval that takes in 0 is too close to call.", "区間が 0 をまたぐ差は、判定できません。")
			}
			points := signed(outcome.P.Value, 100, 2)
			section.Rows = append(section.Rows, []string{name, percent(before, decimals), percent(after, decimals), points, span(outcome.P, 100, 2)})
			example := exampleOf(variant.Outcomes, outcome.ID, j.With[v])
			chart.Marks = append(chart.Marks, Mark{Label: name, Estimate: outcome.P, Text: points, Color: ColorOf(outcome.ID, i), Example: example})
		}
	}
	section.Chart = chart
	return section
}

// effectOnWinning says in words what a variant does to who wins.
func (j *job) effectOnWinning(variant odds.Variant) string {
	d := variant.Difference
	surest, widest := d.Outcomes[0], 0.0
	for _, outcome := range d.Outcomes {
		widest = max(widest, outcome.P.High, -outcome.P.Low)
		isSurer := !surest.P.ExcludesZero() || math.Abs(outcome.P.Value) > math.Abs(surest.P.Value)
		if outcome.P.ExcludesZero() && isSurer {
			surest = outcome
		}
	}
	switch {
	case widest == 0:
		return j.say("no difference at all in these fights. Perhaps no rule reads it here, or it bears only on a choice that is never made.",
			"どの試行にも、まったく差がありません。この戦闘ではどのルールにも使われないか、1度も選ばれない手にしか関わらないようです。")
	case !surest.P.ExcludesZero():
		return j.say("too close to call. Any change in who wins is likely under %.2f points; more fights would narrow that.",
			"差が小さく、判定できません。勝率の差はおそらく %.2f ポイント未満です。試行を増やすと絞り込めます。", 100*widest)
	case surest.P.Value > 0:
		return j.say("%q is %.2f points more likely (%.2f to %.2f).", "「%s」が %.2f ポイント増えます（%.2f〜%.2f）。",
			j.outcome(surest.ID), 100*surest.P.Value, 100*surest.P.Low, 100*surest.P.High)
	}
	return j.say("%q is %.2f points less likely (%.2f to %.2f).", "「%s」が %.2f ポイント減ります（%.2f〜%.2f）。",
		j.outcome(surest.ID), -100*surest.P.Value, -100*surest.P.High, -100*surest.P.Low)
}
