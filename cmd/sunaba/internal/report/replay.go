package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// replay narrates the trial of --trial or --first.
func (q *Inquiry) replay() error {
	if q.Trial != "" && q.First != "" || q.HTML != "" || q.Precision != "" {
		return problem.Say("--trial and --first each narrate one fight; give one of them, without --html or --precision",
			"--trial と --first は1回の戦闘を表示します。どちらか1つを、--html や --precision なしで指定してください")
	}
	f, err := q.Scene.Start()
	if err != nil {
		return err
	}
	trial, err := count("--trial", q.Trial, 0)
	if err != nil {
		err = problem.Place{File: "--trial " + q.Trial}.Say("trials are numbered from 1 to %d; give one that sim lists as a first trial",
			"試行の番号は 1 から %d です。sim の「初出の試行」にある番号などを指定してください", study.MaxCount)
	}
	if q.First != "" {
		trial, err = q.search(&f)
	}
	if err != nil {
		return err
	}
	narrator, source := q.Scene.Rules.Narrator(&f, q.Lang), fight.Auto{Roller: odds.Dice(q.Seed, trial)}
	if !q.JSON {
		heading := fmt.Sprintf("%s  (--seed %d --trial %d)\n\n", q.Title, q.Seed, trial)
		if _, err := io.WriteString(q.Out, term.Printable(heading)); err != nil {
			return err
		}
		return term.Narrate(q.Out, &f, source, narrator, q.Style)
	}
	if err := f.Play(source, nil); err != nil {
		return err
	}
	report := term.NewReport(&f, narrator, &q.Seed)
	report.Trial = trial
	return term.JSON(q.Out, report)
}

// search finds the first trial in which something happens.
func (q *Inquiry) search(f *fight.Fight) (int, error) {
	const mostTrials = 100_000
	known := append(f.Roster().Outcomes(), fight.BarredEvent)
	for _, entry := range q.Scene.Rules.Entries() {
		if entry.Kind == "event" {
			// Its grades are not declared, so any may happen.
			if known = append(known, entry.Name); strings.HasPrefix(q.First, entry.Name+":") {
				known = append(known, q.First)
			}
		}
	}
	for _, table := range q.Scene.Rules.Notation(nil).Tables {
		for row := range table.Rows {
			known = append(known, fmt.Sprintf("%s:%d", table.Names[0], row+1))
		}
	}
	if !slices.Contains(known, q.First) {
		return 0, problem.Place{File: "--first " + q.First}.Wrap(problem.Unknown("event", q.First, known))
	}
	config, err := q.config(mostTrials)
	if err != nil {
		return 0, err
	}
	config.Until = q.First
	sampled, err := q.sample(config)
	if trial := sampled.First(q.First); err != nil || trial > 0 {
		return trial, err
	}
	return 0, problem.Limit(problem.Say("%s did not happen in %s trials; raise -n, or see that it can happen in this fight",
		"%s は %s回の試行で1度も起きませんでした。-n を増やすか、この戦闘で起こりうるかを確かめてください", q.First, grouped(sampled.Trials)))
}
