// Package report answers questions about odds, for any front end. Each of its functions takes a Request and
// gives a Result as data. It reads no input, lays nothing out and writes no file.
package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
	"sunaba/luabind/study"
)

// Request says what to report on. Each function reads the fields that make sense for it. A count of 0 is the default.
type Request struct {
	// Title names Scene, which the odds of a roll do without.
	Title string
	Scene study.Scene
	// With holds variants, and Vary the ranges of a sweep or of Tune, as study reads them.
	With, Vary []string
	// Words is a roll in Notation, or else an action that ReadAction reads.
	Words      []string
	Notation   dice.Notation
	ReadAction func(*fight.Fight, narrate.Narrator) (fight.Command, error)

	Seed                    uint64
	Trials, Workers, States int
	// Precision is a share, such as 0.01 for one point. With it, Trials is the most to play.
	Precision float64
	// For, if not 0, is about how long a simulation may take. With it too, Trials is the most to play.
	For     time.Duration
	NoCache bool
	// Trial, or else First, asks Sim for the Replay of one trial: by its number, or the first in which something happens.
	Trial int
	First string
	// Profile asks Sim where the rules ran Lua, in place of its usual tables.
	Profile bool
	// Show is what a sweep charts, as study.Scene.Find reads it. Goal is as in study.Aim.
	Show, Goal string
	// All asks Sim and Compare for their long tables too.
	All bool
	// Best names a side that is to play its best, and Effort is as in study.Best. SaveTactics asks Sim for
	// Result.Tactics, and names the file that it is for.
	Best        string
	Effort      float64
	SaveTactics string
	// Question is the open one, for Hint. Shared, which may be nil, makes a hint quicker after others on the same fight.
	Question *fight.Question
	Shared   *odds.SharedCache

	// Lang is the language of the result. WantsPage and WantsData say which of its forms to fill in, so set at least one.
	Lang                 string
	WantsPage, WantsData bool
	// Line writes a command on the same scene, as the user would type it. It is required.
	Line func(command string, words ...string) string
	// Progress is called from one goroutine at a time. Suspect is told of each likely mistake in the house rule of a variant.
	// Either may be nil.
	Progress func(Progress)
	Suspect  func(*problem.Error)
}

// Result is a report, in the forms that were asked for. A simulation that was cancelled gives what it had.
type Result struct {
	// Page is for reading, and Data is ready for JSON.
	Page Page
	Data map[string]any
	// Rows holds the figures of a sweep, for a spreadsheet.
	Rows scenario.Report
	// Replay, if not nil, takes the place of all those.
	Replay *Replay
	// Repeat, if not "", is a sentence with the command that repeats a simulation whose time was limited.
	Repeat string
	// Tactics is the Lua for Request.SaveTactics, and Saved a sentence to show once that is written.
	Tactics, Saved string
	// Answers is from Hint, and has the best first.
	Answers []AnswerChance
	// Hint, if not nil, says that a roll may not have been read as it was meant.
	Hint problem.Wording
}

// Form is how a Result is to be printed.
type Form int

// The forms.
const (
	AsText Form = iota
	AsJSON
	AsCSV
)

// job is a request that is being answered.
type job struct {
	Request
	ctx     context.Context
	began   time.Time
	profile *luabind.Profile
	// side is the one that Best names, or "".
	side string
	// catalog, if not nil, words things in place of the scene's.
	catalog *narrate.Catalog
}

func newJob(ctx context.Context, request Request) *job {
	if request.Progress == nil {
		request.Progress = func(Progress) {}
	}
	return &job{Request: request, ctx: ctx, began: time.Now(), profile: &luabind.Profile{}}
}

func (j *job) stopped() bool { return j.ctx.Err() != nil }

func (j *job) say(en, ja string, args ...any) string { return problem.Say(en, ja, args...).In(j.Lang) }

// sayOfRounds is say for a text whose Japanese has ラウンド, in place of which it puts the game's own word.
func (j *job) sayOfRounds(en, ja string, args ...any) string {
	round := strings.ReplaceAll(j.narrator().Catalog.RoundInJapanese(), "%", "%%")
	return j.say(en, strings.ReplaceAll(ja, "ラウンド", round), args...)
}

func (j *job) narrator() narrate.Narrator {
	return narrate.Narrator{Catalog: cmp.Or(j.catalog, j.Scene.Rules.Catalog()), Lang: j.Lang}
}

// result fills in the forms that are wanted. Either can take long for a wide distribution.
func (j *job) result(page func() Page, data func() map[string]any) (result Result) {
	if j.WantsPage {
		result.Page = page()
		result.Page.Lang, result.Page.Midfight = j.Lang, j.Scene.Fight != nil
		result.Page.Warnings = append(result.Page.Warnings, j.returningFoes())
	}
	if j.WantsData {
		result.Data = data()
	}
	return result
}

func here(string) ruleset.File { return ruleset.OnDisk(".") }

func (j *job) variants() (variants []study.Variant, err error) {
	for _, text := range j.With {
		variant, err := study.ParseVariant(text, problem.Place{File: "--with " + text}, here)
		if err != nil {
			return nil, err
		}
		variants = append(variants, variant)
	}
	j.suspectHouseRules(variants)
	return variants, nil
}

// begin makes the changes of With to the request's scene.
func begin(ctx context.Context, request Request) (*job, error) {
	j := newJob(ctx, request)
	variants, err := j.variants()
	for _, variant := range variants {
		j.Title += " + " + variant.Name
		if j.Scene, err = j.Scene.Vary(variant.Changes...); err != nil {
			break
		}
	}
	if err == nil {
		err = j.askForBest()
	}
	return j, err
}

// config sets up a simulation. trials is the count if the request gives no count, precision or time.
func (j *job) config(trials int) odds.Config {
	if j.Precision > 0 || j.For > 0 {
		trials = study.MaxCount
	}
	config := odds.Config{Seed: j.Seed, Trials: cmp.Or(j.Trials, trials), Precision: j.Precision, Workers: j.Workers, NoCache: j.NoCache, Stop: j.stopped}
	if j.For > 0 {
		config.Deadline = j.began.Add(j.For)
	}
	return config
}

// simulated is result for a simulation, which command repeats. After a limit on time, the user needs to be told that command.
func (j *job) simulated(command string, page func() Page, data func() map[string]any) Result {
	result := j.result(page, data)
	if j.WantsPage {
		result.Page.Command = command
	}
	if j.For == 0 {
		return result
	}
	result.Repeat = j.say("To repeat this: %s", "同じ結果を出すには：%s", command)
	if j.WantsData {
		result.Data["repeat"] = command
	}
	return result
}

func (j *job) precision() string { return strconv.FormatFloat(100*j.Precision, 'g', 10, 64) + "%" }

func (j *job) seedFlag() []string { return []string{"--seed", strconv.FormatUint(j.Seed, 10)} }

// samplingFlags gives the flags that decide a simulation's result. After an interrupt or a limit on time, they are those for what it had.
func (j *job) samplingFlags(s odds.Sampled) []string {
	if s.Interrupted || j.Precision == 0 || j.For > 0 {
		return slices.Concat(j.bestFlags(), countFlag("-n", s.Trials), j.seedFlag())
	}
	return slices.Concat(j.bestFlags(), []string{"--precision", j.precision()}, countFlag("-n", j.Trials), j.seedFlag())
}

func (j *job) allFlag() []string {
	if j.All {
		return []string{"--all"}
	}
	return nil
}

// countFlag gives nothing for 0.
func countFlag(flag string, n int) []string {
	if n == 0 {
		return nil
	}
	return []string{flag, strconv.Itoa(n)}
}

// each gives a flag once for each value that is not empty.
func each(flag string, values ...string) (words []string) {
	for _, value := range values {
		if strings.TrimSpace(value) != "" {
			words = append(words, flag, value)
		}
	}
	return words
}

func (j *job) trialLine(trial string, with ...string) string {
	return j.Line("sim", slices.Concat(each("--with", with...), j.bestFlags(), j.seedFlag(), []string{"--trial", trial})...)
}

// reproducing adds to the error of a trial the command that narrates it. with gives the changes of each variant.
func (j *job) reproducing(err error, with func(variant int) []string) error {
	var trial *odds.TrialError
	if !errors.As(err, &trial) {
		return j.trying(err)
	}
	return problem.Say("%w; to see it: %s", "%w。再現するには：%s", err, j.trialLine(strconv.Itoa(trial.Trial), with(trial.Variant)...))
}
