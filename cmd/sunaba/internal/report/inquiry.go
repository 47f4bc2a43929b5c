// Package report carries out odds, sim, solve, compare and sweep, for the command line and the prompt alike.
package report

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

// Inquiry is one use of one of the commands.
type Inquiry struct {
	Options
	Seed uint64
	Lang string
	// Out receives the result, which Style suits. Err receives progress and hints.
	Out, Err io.Writer
	Style    term.Style
	// Stop reports that the user has pressed Ctrl-C.
	Stop func() bool
	// Consent lets the page of --html replace a file of another kind.
	Consent disk.Consent

	// Title names Scene, which the odds of a roll do without.
	Title string
	Scene study.Scene
	// Line writes a command on the same scene, as the user would type it.
	Line func(command string, words ...string) string
}

// Register adds the flags that a command takes.
func (q *Inquiry) Register(set *pflag.FlagSet, command string) {
	q.Options.Register(set, command)
	q.Consent.Word = "--overwrite"
	set.BoolVar(&q.Consent.Given, "overwrite", false, "let --html replace a file that is not a page of odds")
}

func (q *Inquiry) say(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(q.Lang)
}

func (q *Inquiry) warn(line string) { _, _ = io.WriteString(q.Err, term.Printable(line)+"\n") }

func (q *Inquiry) narrator() narrate.Narrator {
	return narrate.Narrator{Catalog: q.Scene.Rules.Catalog(), Lang: q.Lang}
}

func here(string) ruleset.File { return ruleset.OnDisk(".") }

// rejoined puts together a variant whose parts were typed with spaces around the plus signs, and no quotes.
func rejoined(words []string) (texts []string) {
	for _, word := range words {
		if last := len(texts) - 1; last >= 0 && (strings.TrimLeft(word, "+＋") != word || strings.TrimRight(texts[last], "+＋") != texts[last]) {
			texts[last] += " " + word
		} else {
			texts = append(texts, word)
		}
	}
	return texts
}

func (q *Inquiry) variants() (variants []study.Variant, err error) {
	q.With = rejoined(q.With)
	for _, text := range q.With {
		variant, err := study.ParseVariant(text, problem.Place{File: "--with " + text}, here)
		if err != nil {
			return nil, err
		}
		variants = append(variants, variant)
	}
	q.warnOfHouseRules(variants)
	return variants, nil
}

// checkOutput refuses at once what would fail only after the work.
func (q *Inquiry) checkOutput() error {
	if q.JSON && q.CSV {
		return problem.Say("--json and --csv ask for two forms of one result; drop one", "--json と --csv は同時に使えません。片方にしてください")
	}
	if q.HTML == "" {
		return nil
	}
	if err := page.CheckTarget(q.HTML); err != nil {
		return err
	}
	return q.Consent.Permit(q.HTML, disk.OddsPage, disk.Stamp{})
}

// begin checks the flags, and makes the changes of --with.
func (q *Inquiry) begin() error {
	variants, err := q.variants()
	for _, variant := range variants {
		if q.Title += " + " + variant.Name; err == nil {
			q.Scene, err = q.Scene.Vary(variant.Changes...)
		}
	}
	if err != nil {
		return err
	}
	return q.checkOutput()
}

// running completes a simulation's config. Call done when it has ended.
func (q *Inquiry) running(config odds.Config) (_ odds.Config, done func()) {
	meter := newMeter(q.Err, q.Lang)
	config.Seed, config.Stop, config.Progress = q.Seed, q.Stop, meter.trials
	return config, meter.clear
}

// sampling gives the flags that decide a simulation's result. After an interrupt, they are those for what it had.
func (q *Inquiry) sampling(s odds.Sampled) []string {
	if s.Interrupted || q.Precision == "" {
		return []string{"-n", strconv.Itoa(s.Trials), "--seed", strconv.FormatUint(q.Seed, 10)}
	}
	return repeated("--precision", q.Precision, "-n", q.Trials, "--seed", strconv.FormatUint(q.Seed, 10))
}

func (q *Inquiry) trialLine(trial string, with ...string) string {
	return q.Line("sim", slices.Concat(each("--with", with), []string{"--seed", strconv.FormatUint(q.Seed, 10), "--trial", trial})...)
}

// reproducing adds to the error of a trial the command that narrates it. with gives the changes of each variant.
func (q *Inquiry) reproducing(err error, with func(variant int) []string) error {
	var trial *odds.TrialError
	if !errors.As(err, &trial) {
		return err
	}
	return problem.Say("%w; to see it: %s", "%w。再現するには：%s", err, q.trialLine(strconv.Itoa(trial.Trial), with(trial.Variant)...))
}

// present shows a result in the forms that were asked for.
func (q *Inquiry) present(p page.Page, data func() map[string]any) error {
	if p.Lang = q.Lang; q.JSON {
		return errors.Join(term.JSON(q.Out, data()), q.write(p))
	}
	if !q.CSV {
		if _, err := io.WriteString(q.Out, p.Text(q.Style)); err != nil {
			return err
		}
	}
	return q.write(p)
}

func (q *Inquiry) write(p page.Page) error {
	if q.HTML == "" {
		return nil
	}
	if q.Scene.Fight != nil {
		p.About = append(p.About, q.say("From a fight in progress. The command repeats it at sunaba's prompt, at that moment of that fight.",
			"進行中の戦闘からの結果です。コマンドは、同じ戦闘の同じ場面で、sunaba のプロンプトに入力します。"))
	}
	html, err := p.HTML()
	if err == nil {
		err = disk.Write(q.HTML, html)
	}
	return err
}
