package cli

import (
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/luabind/study"
)

// inquiryCommand completes one of the commands that give odds. run gets the arguments.
func (a *app) inquiryCommand(command *cobra.Command, run func(q *report.Inquiry, args []string) error) *cobra.Command {
	q := &report.Inquiry{Out: a.out, Err: a.err, Style: term.StyleFor(a.out)}
	q.Register(command.Flags(), command.Name())
	a.addRules(command)
	if command.Name() != "solve" {
		a.addSeed(command)
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		var interrupted atomic.Bool
		defer onInterrupt(func() { interrupted.Store(true) })()
		q.Seed, q.Lang, q.Stop = a.seed, a.lang, interrupted.Load
		return run(q, args)
	}
	return command
}

// onInterrupt catches the first Ctrl-C, until release is called. A second ends the program.
func onInterrupt(handle func()) (release func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		if _, received := <-signals; received {
			signal.Stop(signals)
			handle()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// enter gives an inquiry its encounter, which the words before its name bring in on a command line.
func (a *app) enter(q *report.Inquiry, name string, before ...string) error {
	encounter, rules, err := a.load(name)
	q.Title, q.Scene = strings.Join(slices.Concat([]string{name}, a.Houses, a.Settings), " + "), study.Scene{Rules: rules, Encounter: encounter}
	q.Line = func(command string, words ...string) string {
		return "sunaba " + a.Line(slices.Concat([]string{command}, before, []string{name}, words)...)
	}
	return err
}

// fightInquiry is an inquiryCommand on an encounter. more, unless it is nil, takes any further arguments.
func (a *app) fightInquiry(command *cobra.Command, run func(*report.Inquiry) error, more func(*report.Options) *[]string) *cobra.Command {
	if command.Args = needs(1, 1); more != nil {
		command.Args = needs(1, -1)
	}
	return a.inquiryCommand(command, func(q *report.Inquiry, args []string) error {
		if err := a.enter(q, args[0]); err != nil {
			return err
		}
		if more != nil {
			*more(&q.Options) = append(*more(&q.Options), args[1:]...)
		}
		return run(q)
	})
}

func (a *app) inquiryCommands() []*cobra.Command {
	return []*cobra.Command{
		a.oddsCommand(),
		a.fightInquiry(&cobra.Command{
			Use: "sim ENCOUNTER", Short: "Play many fights, and sum them up",
			Example: a.examples("sim ENCOUNTER -n 2000", "sim ENCOUNTER --precision 2% --html duel.html", "sim ENCOUNTER --seed 7 --trial 12", "sim ENCOUNTER --first blue"),
		}, (*report.Inquiry).Sim, nil),
		a.fightInquiry(&cobra.Command{
			Use: "solve ENCOUNTER", Short: "Work out exactly how a small fight ends",
			Example: a.examples("solve ENCOUNTER --set Aster.hp=8 --set Bram.hp=8"),
		}, (*report.Inquiry).Solve, nil),
		a.fightInquiry(&cobra.Command{
			Use: "compare ENCOUNTER --with VARIANT...", Short: "Measure what house rules, options or values change",
			Example: a.examples("compare ENCOUNTER --with Aster.hp=35 Bram.hp=30 -n 2000"),
		}, (*report.Inquiry).Compare, func(o *report.Options) *[]string { return &o.With }),
		a.fightInquiry(&cobra.Command{
			Use: "sweep ENCOUNTER --vary KEY=1..9", Short: "Play a fight over a range of one or two values",
			Example: a.examples("sweep ENCOUNTER --vary Aster.hp=20..40:10 -n 500", "sweep ENCOUNTER --vary Aster.hp=20,30 --vary Bram.hp=20,30 -n 500 --csv"),
		}, (*report.Inquiry).Sweep, func(o *report.Options) *[]string { return &o.Vary }),
	}
}

func (a *app) oddsCommand() *cobra.Command {
	var encounter string
	command := a.inquiryCommand(&cobra.Command{
		Use: "odds EXPR, or odds --in ENCOUNTER ACTION...", Short: "Give the exact odds of a roll, or of one action",
		Example: a.examples("odds 4d6kh3", "odds -r RULESET 5 vs 4", "odds --in ENCOUNTER attack Aster Bram"), Args: a.needsRoll,
	}, func(q *report.Inquiry, args []string) error {
		if encounter != "" {
			if err := a.enter(q, encounter, "--in"); err != nil {
				return err
			}
			return q.Action(typed.Split(strings.Join(args, " ")))
		}
		notation, text, err := a.rollOf(args)
		if err != nil {
			return err
		}
		q.Line = func(command string, words ...string) string {
			for _, path := range a.tables {
				words = append(words, "--table", path)
			}
			return "sunaba " + a.Line(append([]string{command}, words...)...)
		}
		return q.Roll(notation, text)
	})
	command.Flags().StringVar(&encounter, "in", "", "take an action in this `ENCOUNTER`, as if the actor's turn began just after the setup")
	a.addTables(command)
	return command
}
