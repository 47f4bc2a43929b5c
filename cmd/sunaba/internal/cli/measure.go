package cli

import (
	"context"
	"os"
	"os/signal"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/repl"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"

	"github.com/spf13/cobra"
)

// measureCommands gives each command.Measure as a command that works on an encounter.
func (a *app) measureCommands() (all []*cobra.Command) {
	for _, m := range command.Measures() {
		if m.PromptOnly {
			continue
		}
		c := &cobra.Command{Use: m.Name + " " + m.Use.In(a.lang), Short: m.Short.In(a.lang), Example: a.examples(m.Examples...), Args: needs(1, 1)}
		q := m.Query(c.Flags(), a.lang)
		a.addRules(c)
		if m.RollsDice() {
			a.addSeed(c)
		}
		aim := func(args []string) error {
			if m.RestFlag == "" {
				return a.aimAtEncounters(q, args)
			}
			later, rest := m.SplitEncounters(args[1:])
			q.AddRest(rest)
			return a.aimAtEncounters(q, append(args[:1:1], later...))
		}
		switch {
		case m.Name == "odds":
			aim = a.prepareOdds(c, q)
		case m.TakesDay:
			c.Args = needs(1, -1)
			c.ValidArgsFunction = completing(func(*cobra.Command, []string) []string { return a.encounterNames() })
		default:
			c.ValidArgsFunction = completing(a.firstEncounter)
		}
		c.RunE = func(_ *cobra.Command, args []string) error {
			// The first Ctrl-C ends the work early, and a second ends the program.
			ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
			defer stop()
			context.AfterFunc(ctx, stop)
			q.Seed = a.seed
			if err := aim(args); err != nil {
				return err
			}
			return q.Run(ctx, repl.NewScreen(a.out, a.err))
		}
		all = append(all, c)
	}
	return all
}

// aimAtEncounters gives a query its scene. flag, if any, is what stands before the names on a command line.
func (a *app) aimAtEncounters(q *command.Query, names []string, flag ...string) (err error) {
	q.Describe(a.Flags, names, flag...)
	if len(names) == 1 {
		q.Scene, err = a.load(names[0])
	} else {
		q.Scene, err = a.loadDay(names)
	}
	return err
}

// loadDay makes each setting about a unit in the fights that have that unit.
func (a *app) loadDay(names []string) (day study.Scene, err error) {
	overrides, err := a.Overrides()
	if err != nil {
		return day, err
	}
	var fights []study.Scene
	for _, name := range names {
		encounter, err := a.library.ReadEncounter(name, ruleset.OnDisk("."), overrides.WithoutUnits())
		if err != nil {
			return day, err
		}
		scene, err := a.loadRules(encounter)
		if err != nil {
			return day, err
		}
		scene.Name = name
		fights = append(fights, scene)
	}
	if day, err = fights[0].FollowedBy(fights[1:]...); err != nil {
		return day, err
	}
	var changes []study.Change
	for _, setting := range overrides.Settings {
		if strings.Contains(setting.Key, ".") {
			changes = append(changes, study.Change{Setting: setting})
		}
	}
	return day.Vary(changes...)
}

// prepareOdds adds the flags that only odds has. Its result aims the query at a roll, or at an action in an encounter.
func (a *app) prepareOdds(c *cobra.Command, q *command.Query) (aim func(args []string) error) {
	c.Args = a.needsRoll
	a.addTables(c)
	encounter := c.Flags().String("in", "",
		a.phrase("take an action in this `ENCOUNTER`, as if the actor's turn began just after the setup", "この`戦闘`で、開始直後に手番が来たものとして行動の確率を求める"))
	return func(args []string) error {
		if *encounter != "" {
			q.AskAboutAction(command.Split(strings.Join(args, " ")))
			return a.aimAtEncounters(q, []string{*encounter}, "--in")
		}
		q.Line = func(command string, words ...string) string {
			for _, path := range a.tables {
				words = append(words, "--table", path)
			}
			return "sunaba " + a.Line(append([]string{command}, words...)...)
		}
		notation, roll, err := a.rollOf(args)
		q.Notation, q.Words = notation, []string{roll}
		return err
	}
}
