// Package setup holds the choice of rules that flags make, so that it can be applied, varied, and
// written back as a command.
package setup

import (
	"regexp"
	"runtime"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Flags holds --ruleset, --house and --set as they were typed.
type Flags struct {
	Ruleset          string
	Houses, Settings []string
}

// With returns f with more house rules and settings.
func (f Flags) With(more Flags) Flags {
	return Flags{f.Ruleset, slices.Concat(f.Houses, more.Houses), slices.Concat(f.Settings, more.Settings)}
}

// Overrides reads the flags.
func (f Flags) Overrides() (ruleset.Overrides, error) {
	node := func(flag, value string) *ruleset.Node {
		return &ruleset.Node{Place: problem.Place{File: flag + " " + value}, Dir: ruleset.OnDisk("."), Value: value}
	}
	var overrides ruleset.Overrides
	if f.Ruleset != "" {
		overrides.Ruleset = node("--ruleset", f.Ruleset)
	}
	for _, house := range f.Houses {
		overrides.Houses = append(overrides.Houses, node("--house", house))
	}
	for _, text := range f.Settings {
		setting, err := ruleset.ParseSetting(text, problem.Place{File: "--set " + text})
		if err != nil {
			return overrides, err
		}
		overrides.Settings = append(overrides.Settings, setting)
	}
	return overrides, nil
}

// Draft finds the ruleset, house rules and options that the flags name, with no encounter.
func (f Flags) Draft(library ruleset.Library) (*ruleset.Encounter, error) {
	overrides, err := f.Overrides()
	if err != nil {
		return nil, err
	}
	return library.Draft(&ruleset.Node{Value: ruleset.Table{}}, overrides.WithoutUnits())
}

// Encounter reads an encounter, and applies the flags.
func (f Flags) Encounter(library ruleset.Library, name string) (*ruleset.Encounter, error) {
	overrides, err := f.Overrides()
	if err != nil {
		return nil, err
	}
	return library.ReadEncounter(name, ruleset.OnDisk("."), overrides)
}

// Line writes words and then the flags, as a shell would take them.
func (f Flags) Line(words ...string) string {
	words = slices.Clone(words)
	if f.Ruleset != "" {
		words = append(words, "-r", f.Ruleset)
	}
	for _, house := range f.Houses {
		words = append(words, "--house", house)
	}
	for _, setting := range f.Settings {
		words = append(words, "--set", setting)
	}
	for i, word := range words {
		words[i] = Quote(word)
	}
	return strings.Join(words, " ")
}

var bare = regexp.MustCompile(`^[\pL\pN_./=:+-]+$`)

// Quote protects a word from a shell. It prefers double quotes, which Windows also reads.
func Quote(word string) string {
	switch {
	case bare.MatchString(word):
		return word
	case runtime.GOOS == "windows" && !strings.ContainsAny(word, "\"$`") && !strings.HasSuffix(word, `\`):
		// The two backslashes of \\server\share are no escape there, and cmd.exe reads no single quotes.
		return `"` + word + `"`
	case !strings.ContainsAny(word, "\"$`!") && !strings.Contains(word, `\\`) && !strings.HasSuffix(word, `\`):
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
