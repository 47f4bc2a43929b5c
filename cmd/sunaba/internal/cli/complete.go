package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/ruleset"
)

// nameLister lists what a shell may complete, given a command's arguments so far.
type nameLister func(command *cobra.Command, args []string) []string

// completing offers the names that begin with what was typed. If no name does, the shell offers files.
func completing(list nameLister) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		found := slices.DeleteFunc(list(command, args), func(name string) bool { return !strings.HasPrefix(name, typed) })
		// No space may follow a name that ends in "=", because its value comes next.
		someAreWhole := slices.ContainsFunc(found, func(name string) bool { return !strings.HasSuffix(name, "=") })
		if len(found) > 0 && !someAreWhole {
			return found, cobra.ShellCompDirectiveNoSpace
		}
		return found, cobra.ShellCompDirectiveDefault
	}
}

// addCompletions teaches a command and its subcommands what their arguments and flags take.
func (a *app) addCompletions(command *cobra.Command) {
	encounters := func(*cobra.Command, []string) []string { return a.encounterNames() }
	rulesets := func(*cobra.Command, []string) []string { return a.library.IDs() }
	variants := func(command *cobra.Command, args []string) []string {
		return slices.Concat(a.houseNames(command, args), a.optionSettings(command, args))
	}
	for flag, list := range map[string]nameLister{
		"lang": func(*cobra.Command, []string) []string { return slices.Clone(languages) }, "ruleset": rulesets, "extends": rulesets,
		"in": encounters, "house": a.houseNames, "set": a.optionSettings, "with": variants, "for": usualTimes,
	} {
		if command.Flag(flag) != nil {
			// An inherited flag has its function already.
			_ = command.RegisterFlagCompletionFunc(flag, completing(list))
		}
	}
	switch command.Name() {
	case "test":
		command.ValidArgsFunction = completing(rulesets)
	case "rules":
		command.ValidArgsFunction = completing(a.entryNames)
	case "fight", "play", "web", "check":
		command.ValidArgsFunction = completing(a.firstEncounter)
	}
	for _, sub := range command.Commands() {
		a.addCompletions(sub)
	}
}

func usualTimes(*cobra.Command, []string) []string { return command.UsualTimes() }

// firstEncounter completes a command whose first argument is an encounter.
func (a *app) firstEncounter(_ *cobra.Command, args []string) []string {
	if len(args) > 0 {
		return nil
	}
	return a.encounterNames()
}

// encounterNames lists the built-in encounters, and the TOML files of the working folder.
func (a *app) encounterNames() []string {
	found := a.library.Encounters()
	for _, file := range ruleset.OnDisk(".").List() {
		if ruleset.HasSuffix(file.Name(), ".toml") && file.Name() != ruleset.ManifestName {
			found = append(found, file.Name())
		}
	}
	return found
}

// typedRuleset returns the ruleset that a command line names by a flag or by an encounter, or nil.
func (a *app) typedRuleset(command *cobra.Command, args []string) *ruleset.Ruleset {
	if in := command.Flag("in"); in != nil && in.Changed {
		args = []string{in.Value.String()}
	}
	if set, err := a.library.Ruleset(a.Ruleset, ruleset.OnDisk(".")); err == nil && a.Ruleset != "" {
		return set
	}
	if len(args) > 0 {
		if e, err := a.library.ReadEncounter(args[0], ruleset.OnDisk("."), ruleset.Overrides{}); err == nil {
			return e.Ruleset
		}
	}
	return nil
}

func (a *app) houseNames(command *cobra.Command, args []string) []string {
	if set := a.typedRuleset(command, args); set != nil {
		return set.Houses()
	}
	return nil
}

// builtInRules loads the typed ruleset only if it is built in, because a press of Tab should not run a user's Lua.
func (a *app) builtInRules(command *cobra.Command, args []string) (index lookup.Index, ok bool) {
	set := a.typedRuleset(command, args)
	if set == nil || !set.Dir.BuiltIn() {
		return index, false
	}
	index, err := lookup.Load(a.library, &ruleset.Encounter{Ruleset: set})
	return index, err == nil
}

func (a *app) optionSettings(command *cobra.Command, args []string) (settings []string) {
	if index, ok := a.builtInRules(command, args); ok {
		for _, option := range index.Rules.Options() {
			for _, value := range option.OtherValues() {
				settings = append(settings, fmt.Sprint(option.Name, "=", value))
			}
			if option.OtherValues() == nil {
				settings = append(settings, option.Name+"=")
			}
		}
	}
	return settings
}

func (a *app) entryNames(command *cobra.Command, _ []string) (found []string) {
	if index, ok := a.builtInRules(command, nil); ok {
		for _, entry := range index.Entries() {
			found = append(found, entry.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}
