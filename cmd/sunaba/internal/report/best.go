package report

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

// askForBest gives the scene the request's Best, if it has one. It must come after the changes of With, which may add the side.
func (j *job) askForBest() (err error) {
	if j.Best == "" {
		return nil
	}
	if j.side, err = j.Scene.Side(j.Best); err != nil {
		return problem.Place{File: "--best " + j.Best}.Wrap(err)
	}
	j.Scene.Best = &study.Best{Side: j.side, Effort: j.Effort, Progress: j.searching}
	if j.SaveTactics == "" {
		return nil
	}
	if j.Scene.Later != nil {
		return problem.Say("--save-tactics saves the play of one fight; give one encounter", "--save-tactics で保存できるのは、1つの戦闘の方針です。戦闘を1つにしてください")
	}
	return j.Scene.CheckSaving(ruleset.OnDisk(j.SaveTactics))
}

func (j *job) searching(s study.Searching) {
	const fewestTrials, parts = 30, 1000
	// The time of a simulation counts from the end of its search.
	j.began = time.Now()
	p := Progress{Searching: true, Played: int(parts * s.Done), Planned: parts}
	if s.Trials >= fewestTrials {
		p.Figures = []Figure{{Kind: Chance, Of: s.Of, Name: j.outcome(j.side), Estimate: s.Chance, Trials: s.Trials}}
	}
	j.Progress(p)
}

// bestFlags gives the flags that decide what a search finds, apart from the seed.
func (j *job) bestFlags() []string {
	flags := each("--best", j.side)
	if j.Effort != 0 {
		flags = append(flags, "--effort", strconv.FormatFloat(j.Effort, 'f', -1, 64))
	}
	return flags
}

// trying adds to a fault that a search met the answers that led to it.
func (j *job) trying(err error) error {
	fault, ok := errors.AsType[*study.SearchError](err)
	if !ok || fault.Tried == nil {
		return err
	}
	var tried []string
	for _, rule := range fault.Tried {
		tried = append(tried, j.wordsFor(fault.Narrator).rule(rule))
	}
	return problem.Say("%w\n    while the search tried this: %s", "%w\n    探索で試していた答え：%s", fault.Err, strings.Join(tried, "; "))
}

// untried explains a fault that was met only because every answer was tried.
func untried(err error) error {
	if _, hasPlace := errors.AsType[*problem.Error](err); !hasPlace || errors.Is(err, problem.ErrInterrupted) {
		return err
	}
	return problem.Say("%w\n    while every answer was being tried; sim --best names the answer that leads to this",
		"%w\n    すべての答えを試している途中で起きました。原因の答えは sim --best で調べられます", err)
}

func (j *job) sideName() string { return j.narrator().Value(j.side) }

func wasStopped(searches []*study.Adaptation) bool {
	return slices.ContainsFunc(searches, func(a *study.Adaptation) bool { return a.Interrupted })
}

// aboutSearch says how the best play was found.
func (j *job) aboutSearch(searches ...*study.Adaptation) []string {
	if j.side == "" {
		return nil
	}
	if wasStopped(searches) {
		return []string{j.say("The search was stopped early, so the same command would find more.", "探索を途中で中断したため、同じコマンドを最後まで実行すれば、もっと見つかることがあります。")}
	}
	return []string{j.say("The search had other dice than these fights. Better play may exist: --effort %s looks four times as long.",
		"探索には、この試行とは別の出目を使いました。もっと良い手がある可能性もあります（--effort %s で4倍の時間をかけます）。", number(4*cmp.Or(j.Effort, 1), 2))}
}

// besideUsual gives the chance of the side with the best play found, and with its tactics.
func (j *job) besideUsual(sample study.Sample) string {
	best, usual := chanceOf(sample.Summary, j.side), chanceOf(sample.Best.Usual.Summary, j.side)
	decimals := decimalsFor(sample.Trials)
	return j.say("%s: %s (%s) with the best play found, and %s (%s) with the ordinary tactics.", "%s：見つかった最善手で %s（%s）、通常の戦術で %s（%s）",
		j.outcome(j.side), percent(best.Value, decimals), interval(best, decimals), percent(usual.Value, decimals), interval(usual, decimals))
}

// savingTactics adds to a result the file that the request asks for, if it does. command repeats the search.
func (j *job) savingTactics(result Result, sample study.Sample, command string) (_ Result, err error) {
	if j.SaveTactics != "" {
		result.Saved = j.loadingTactics(sample)
		result.Tactics, err = j.tacticsFile(sample, command)
	}
	return result, err
}

// tacticsFile writes what a side has found as Lua, for the file SaveTactics.
func (j *job) tacticsFile(sample study.Sample, command string) (string, error) {
	a := sample.Best
	origin := j.say("Found by: %s", "探索したコマンド：%s", command)
	if a.Interrupted {
		origin = j.say("Found by this command, which was stopped early: %s", "探索したコマンド（途中で中断）：%s", command)
	}
	comments := study.Comments{Heading: []string{
		j.say("The best play found for %s in %s.", "%[2]s で見つかった、%[1]sの最善手。", j.sideName(), j.Title),
		j.besideUsual(sample),
		origin,
		"",
		j.say("To use it, give a unit's sheet tactics = %q.", "使うには、ユニットのシートに tactics = %q と書きます。", ruleset.OnDisk(j.SaveTactics).Name()),
		j.say("Each function answers one question, by the first of its lines that applies. If none does, the unit answers as usual.",
			"関数1つが質問1つに答えます。最初に当てはまる行が答えになり、どれも当てはまらなければ、いつもの戦術で答えます。"),
	}}
	for _, finding := range a.Findings {
		lines := j.findingLines(a, finding)
		lines[0] = j.say("%s: %s points", "%s：%s ポイント", lines[0], signed(finding.Gain.Value, 100, 1))
		comments.Findings = append(comments.Findings, lines)
	}
	return a.Lua(ruleset.OnDisk(j.SaveTactics), comments)
}

// loadingTactics is the command that plays the same fights by the saved file.
func (j *job) loadingTactics(sample study.Sample) string {
	var names, settings []string
	for _, unit := range sample.Best.Units() {
		names = append(names, sample.Best.Narrator.Roster.Unit(unit).Name)
	}
	if len(names) > 1 && slices.Equal(names, j.Scene.Encounter.Members(j.side)) {
		names = []string{j.side}
	}
	for _, name := range names {
		settings = append(settings, name+".tactics="+j.SaveTactics)
	}
	flags := slices.Concat(each("--with", slices.Concat(j.With, settings)...), countFlag("-n", sample.Trials), j.seedFlag())
	return j.say("Saved as %s. To play by it: %s", "%s に保存しました。この行動方針で試すには：%s", j.SaveTactics, j.Line("sim", flags...))
}
