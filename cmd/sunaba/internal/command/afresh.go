package command

import (
	"context"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

// This file gives odds as the command line does: from the start of an encounter, as its file has it. The house rules
// and options that the GM has chosen at the table stand in for flags.

// MeasureAfresh is Run for a Measure, on an encounter in place of the fight at the table.
func (s *Session) MeasureAfresh(ctx context.Context, name, encounter string, words ...string) error {
	flags, err := s.flagsFor(encounter)
	if err != nil {
		return err
	}
	return s.measureWith(ctx, flags, name, encounter, words)
}

// MeasureLua measures what a file of Lua does to an encounter. It compares the encounter without and with the file,
// as a house rule. If the encounter cannot do without the file, it simulates the encounter.
func (s *Session) MeasureLua(ctx context.Context, path, encounter string) error {
	flags, err := s.flagsFor(encounter)
	if err != nil {
		return err
	}
	file := ruleset.OnDisk(path)
	without := flags
	without.Houses = slices.DeleteFunc(slices.Clone(flags.Houses), func(name string) bool {
		house, _ := s.evening.Ruleset().House(name, ruleset.OnDisk("."))
		return house.Same(file)
	})
	e, err := without.Encounter(s.Library, encounter)
	if err != nil {
		return err
	}
	_, isLoaded := s.evening.LuaOnDisk()[file.String()]
	isPartOfGame := isLoaded && !slices.ContainsFunc(s.evening.HouseFiles(), file.Same)
	if isPartOfGame || slices.ContainsFunc(e.Houses, file.Same) {
		return s.measureWith(ctx, flags, "sim", encounter, nil)
	}
	return s.measureWith(ctx, without, "compare", encounter, []string{"--with", path})
}

func (s *Session) flagsFor(encounter string) (setup.Flags, error) {
	standing, err := s.evening.StandingFor(encounter, s.Lang)
	return setup.Flags(standing), err
}

func (s *Session) measureWith(ctx context.Context, flags setup.Flags, name, encounter string, words []string) error {
	at := slices.IndexFunc(Measures(), func(m Measure) bool { return m.Name == name && !m.PromptOnly && name != "odds" })
	if at < 0 {
		return problem.Unknown("command", name, nil)
	}
	aim := func(q *Query, rest []string) error {
		if len(rest) > 0 {
			return s.misused(name)
		}
		e, err := flags.Encounter(s.Library, encounter)
		if err != nil {
			return err
		}
		if encounter == s.evening.Title() {
			s.warnOfDifferences(encounter, e)
		}
		q.Describe(flags, []string{encounter})
		q.Scene, err = study.Load(e)
		return err
	}
	return s.change(ctx, "", func() error { return s.measure(Measures()[at], words, aim) })
}

// warnOfDifferences tells how the fight at the table differs from its file, in ways that no flag makes up for.
func (s *Session) warnOfDifferences(encounter string, e *ruleset.Encounter) {
	for _, house := range e.Houses {
		if !slices.ContainsFunc(s.evening.HouseFiles(), house.Same) {
			s.warn(problem.Say("%s itself switches on %s, so these odds include it", "%s のファイルが %s を有効にしているため、この結果には含まれます", encounter, house.Name()))
		}
	}
	if names := s.evening.UnitsUnlike(e); names != nil {
		s.warn(problem.Say("these odds are for the units as %s has them, and the table differs in: %s",
			"この結果は %s に書かれたユニットのものです。卓とは次のユニットが違います：%s", encounter, strings.Join(names, s.phrase(", ", "、"))))
	}
}

// lineUnderTheTablesRules is a Query.Line for the command line, which gives it the game and the dice tables that are in use.
func (s *Session) lineUnderTheTablesRules() func(command string, words ...string) string {
	standing, tables := s.evening.WholeStanding(s.Lang)
	return func(command string, words ...string) string {
		words = append([]string{command}, words...)
		for _, table := range tables {
			words = append(words, "--table", table.String())
		}
		return "sunaba " + setup.Flags(standing).Line(words...)
	}
}

// Describe gives a query the title and the command line of some encounters under flags. before, if any, stands before their names.
func (q *Query) Describe(flags setup.Flags, encounters []string, before ...string) {
	q.Title = strings.Join(slices.Concat([]string{strings.Join(encounters, " → ")}, flags.Houses, flags.Settings), " + ")
	q.Line = func(command string, words ...string) string {
		return "sunaba " + flags.Line(slices.Concat([]string{command}, before, encounters, words)...)
	}
}
