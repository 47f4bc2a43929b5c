// Package lookup finds what a ruleset declares, and explains it.
package lookup

import (
	"regexp"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

// HouseKind is the kind of the entries that stand for house rules.
const HouseKind = "house"

// Index is a ruleset with the house rules that are on.
type Index struct {
	Library ruleset.Library
	Ruleset *ruleset.Ruleset
	Houses  []ruleset.File
	Rules   *luabind.Rules
	// All makes Find list the rules that are generated for each action, as --all does.
	All bool
	// Progress counts the files of tests that a survey runs. It may be nil.
	Progress *suite.Progress
}

// Load loads the rules of an encounter, which may lack its units, and indexes them.
func Load(library ruleset.Library, e *ruleset.Encounter) (Index, error) {
	scene, err := study.Load(e)
	return Index{Library: library, Ruleset: e.Ruleset, Houses: e.Houses, Rules: scene.Rules}, err
}

// houses lists the house rules that are on, and then the others that the ruleset ships.
func (x Index) houses() []ruleset.File {
	files := slices.Clone(x.Houses)
	for _, name := range x.Ruleset.Houses() {
		file, _ := x.Ruleset.House(name, x.Ruleset.Dir)
		if !slices.ContainsFunc(files, file.Same) {
			files = append(files, file)
		}
	}
	return files
}

func (x Index) houseName(file ruleset.File) string {
	if name, shipped := x.Ruleset.HouseName(file); shipped {
		return name
	}
	return file.String()
}

func sourceOf(file ruleset.File) string {
	const limit = 1 << 20
	// A file that cannot be read says so when it is loaded.
	source, _ := file.Read(limit)
	return source
}

var (
	commentLine      = regexp.MustCompile(`^--+\s*(.*?)\s*$`)
	japaneseSentence = regexp.MustCompile(`\p{Hiragana}.*。$`)
)

// title reads the first line of a file's opening comment, after any line that only names the file. The
// next line, if it is Japanese, is its translation.
func title(source string) fight.Text {
	text := fight.Text{}
	for line := range strings.Lines(source) {
		match := commentLine.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			break
		}
		comment := match[1]
		if len(text) > 0 {
			if japaneseSentence.MatchString(comment) {
				text["ja"] = comment
			}
			break
		}
		isFileName := strings.HasSuffix(comment, ".lua") && !strings.Contains(comment, " ")
		if !isFileName {
			text["en"] = comment
		}
	}
	return text
}

// TitleOf describes a file of Lua by its opening comment.
func TitleOf(file ruleset.File) fight.Text { return title(sourceOf(file)) }

// Entries lists what the rules declare, and the house rules.
func (x Index) Entries() []luabind.Entry {
	entries := x.Rules.Entries()
	for _, file := range x.houses() {
		entries = append(entries, luabind.Entry{
			Kind: HouseKind, Name: x.houseName(file), Doc: TitleOf(file), Place: problem.Place{File: file.String(), Line: 1},
		})
	}
	return entries
}

func isRule(kind string) bool { return kind == "rule" || kind == "table" }

// generatedRules names the rules that the engine makes for an action: its refusal, and the options and the
// refusal of each of its arguments.
func generatedRules(action fight.Action) []string {
	prefix := "action." + action.Name + "."
	names := []string{prefix + "refusal"}
	for _, param := range action.Params {
		names = append(names, prefix+param.Name+".options", prefix+param.Name+".refusal")
	}
	return names
}
