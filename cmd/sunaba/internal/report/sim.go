package report

import (
	"context"
	"math/big"
	"slices"
	"strconv"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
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
	flags := slices.Concat(each("--with", j.With...), j.samplingFlags(sample.Sampled), j.allFlag())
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
	if j.Profile && j.Scene.Later != nil {
		return sample, problem.Say("--profile is for one fight; give one encounter", "--profile で調べられるのは1つの戦闘です。戦闘を1つにしてください")
	}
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
	p := Page{Title: j.Title, Leads: true, About: j.about(sampled, j.say("%s played: %s", "試行 %[2]s回", j.trialsWord(), Grouped(sampled.Trials)))}
	outcomes, middle := j.outcomes(sampled), j.length(sampled)
	p.Verdicts = []string{j.sampledVerdict(sampled)}
	if sampled.Fights != nil {
		outcomes.Heading = j.say("How the day ends", "連戦の結果")
		p.Verdicts, middle = j.dayVerdicts(sampled), j.fightByFight(sampled)
	}
	var findings []Section
	if best := sample.Best; best != nil {
		p.About = append(p.About, j.aboutSearch(best)...)
		outcomes.addUsual(j, best.Usual.Outcomes, decimalsFor(best.Usual.Trials))
		if best.Interrupted {
			// The command that narrates a trial would search to the end, and play otherwise.
			outcomes.Note = ""
		}
		findings = j.findings(best, sampled, "")
		p.Verdicts[0] = j.besideUsual(sample)
	}
	outcomes.dropUnseen(sampled.Outcomes)
	p.Sections = slices.Concat([]Section{outcomes, middle}, measureTables{job: j, Sampled: sampled, only: j.party()}.sections(), findings)
	if j.All {
		p.Sections = append(p.Sections, j.unitsByFight(sampled)...)
	}
	if j.All || sampled.Measures == nil {
		p.Sections = append(p.Sections, j.endState(sampled)...)
	}
	if j.All {
		p.Sections = append(p.Sections, j.events(sampled)...)
	} else {
		p.About = append(p.About, j.say("--all adds every event and field.", "--all を付けると、すべてのイベントとフィールドも表示します。"))
	}
	return p
}

// sampledVerdict is a sentence about the likeliest outcome.
func (j *job) sampledVerdict(s odds.Sampled) string {
	likeliest, decimals := s.Outcomes[likeliestOf(s.Outcomes)], decimalsFor(s.Trials)
	chance, within, rounds := percent(likeliest.P.Value, decimals), interval(likeliest.P, decimals), written(s.Rounds.Value, false, s.Trials)
	var who string
	switch likeliest.ID {
	case fight.Draw:
		who = j.say("%s of the fights are a draw (%s)", "戦闘の %s（%s）が引き分けで", chance, within)
	case fight.Unfinished:
		who = j.say("%s of the fights are unfinished (%s)", "戦闘の %s（%s）が未決着で", chance, within)
	default:
		who = j.say("%s wins %s of the fights (%s)", "%sの勝率は %s（%s）で", j.narrator().Value(likeliest.ID), chance, within)
	}
	return j.sayOfRounds("%s, and a fight lasts %s rounds on average.", "%s、1戦の長さは平均 %s ラウンドです。", who, rounds)
}

// dropUnseen takes a draw and an unfinished fight out of a table of outcomes, if no column has had them.
func (s *Section) dropUnseen(outcomes []odds.Outcome) {
	bars := s.Chart.(Bars)
	for at, outcome := range slices.Backward(outcomes) {
		isSide := outcome.ID != fight.Draw && outcome.ID != fight.Unfinished
		last := s.Rows[at][len(s.Rows[at])-1]
		if !isSide && outcome.First == 0 && (last == "" || last == percent(0, 0)) {
			s.Rows, bars = slices.Delete(s.Rows, at, at+1), slices.Delete(bars, at, at+1)
		}
	}
	s.Chart = bars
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
	for i, outcome := range outcomes {
		figures = append(figures, Figure{Kind: Chance, Name: j.outcome(outcome.ID), Color: ColorOf(outcome.ID, i), Estimate: outcome.P, Trials: interim.Played})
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
		bars = append(bars, Mark{Label: name, Estimate: outcome.P, Text: chance, Color: ColorOf(outcome.ID, i), Example: exampleOf(s.Outcomes, outcome.ID, j.With...)})
	}
	section.Chart = bars
	return section
}

func (j *job) length(s odds.Sampled) Section {
	rows := 8
	if j.All {
		rows = 14
	}
	var lengths []dice.TotalChance
	for rounds, count := range s.Lengths {
		if count > 0 {
			lengths = append(lengths, dice.TotalChance{Total: rounds, P: big.NewRat(int64(count), int64(s.Trials))})
		}
	}
	return j.distribution(j.say("Length", "戦闘の長さ"), j.sayOfRounds("rounds", "ラウンド"), odds.SpreadOf(lengths), s.Trials, rows, false)
}
