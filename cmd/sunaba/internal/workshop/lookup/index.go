// Package lookup finds what a ruleset declares, and explains it.
package lookup

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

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
		if file, _ := x.Ruleset.House(name, x.Ruleset.Dir); !slices.ContainsFunc(files, file.Same) {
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

var commentLine = regexp.MustCompile(`^--+\s*(.*?)\s*$`)

// title reads the first line of a file's opening comment, after any that only names the file. The
// next line, if it is Japanese, is its translation.
func title(source string) fight.Text {
	var lines []string
	for line := range strings.Lines(source) {
		match := commentLine.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil || len(lines) == 2 {
			break
		}
		if lines != nil || strings.Contains(match[1], " ") || !strings.HasSuffix(match[1], ".lua") {
			lines = append(lines, match[1])
		}
	}
	lines = append(lines, "", "")
	if strings.HasSuffix(lines[1], "。") && strings.ContainsFunc(lines[1], func(r rune) bool { return unicode.In(r, unicode.Hiragana) }) {
		return fight.Text{"en": lines[0], "ja": lines[1]}
	}
	return fight.Text{"en": lines[0]}
}

// Entries lists what the rules declare, and the house rules.
func (x Index) Entries() []luabind.Entry {
	entries := x.Rules.Entries()
	for _, file := range x.houses() {
		entries = append(entries, luabind.Entry{
			Kind: HouseKind, Name: x.houseName(file), Doc: title(sourceOf(file)), Place: problem.Place{File: file.String(), Line: 1},
		})
	}
	return entries
}

// Found is the answer to a search.
type Found struct {
	// Named have the very name, and Related only mention it.
	Named, Related []luabind.Entry
	// hidden counts the generated rules that were left out of Related.
	hidden int
}

// Find searches the names, docs and translations, and the title of each rule's file. With no query it
// finds everything. kind, unless it is "", is the only kind to consider.
func (x Index) Find(query, kind string) (found Found, err error) {
	entries, err := ofKind(x.Entries(), kind)
	if err != nil {
		return found, err
	}
	wanted, sources := fight.FoldName(query), x.Rules.Sources()
	var names []string
	meanings := x.meaningsOf(wanted)
	generated := x.generatedRules(func(string) bool { return !x.All })
	for _, entry := range entries {
		text := []string{entry.Name, entry.Doc["en"], entry.Doc["ja"], x.Rules.Catalog().Words[entry.Name]["ja"]}
		if isRule(entry) {
			text = append(text, title(sources[entry.Place.File])["en"])
		}
		switch names = append(names, entry.Name); {
		case fight.FoldName(entry.Name) == wanted:
			found.Named = append(found.Named, entry)
		case entry.Kind == "event" && kind == "":
		case !strings.Contains(fight.FoldName(strings.Join(text, "\n")), wanted) && !namedFor(entry.Name, meanings):
		case slices.Contains(generated, entry.Name):
			found.hidden++
		default:
			found.Related = append(found.Related, entry)
		}
	}
	// Whoever types a common word is after its rules, and not the line of narration that has its name.
	if kind == "" && found.Related != nil {
		found.Named = slices.DeleteFunc(found.Named, func(entry luabind.Entry) bool { return entry.Kind == "event" })
	}
	if len(found.Named) == 0 {
		found.Named = nil
	}
	if found.Named != nil || found.Related != nil || found.hidden > 0 {
		return found, nil
	}
	mend := problem.Say("search for a shorter word, or leave it out to list everything", "短い語で探すか、名前を省いて一覧を見てください")
	if near, ok := problem.Nearest(query, names); ok {
		mend = problem.Say("%s", "%s", problem.Suggest(query, []string{near}))
	}
	return found, problem.Say("nothing in %s is called %q or mentions it; %s", "%s に「%s」を含むものはありません。%s", x.Ruleset.ID, query, mend)
}

// generatedRules names the rules that the engine makes for some actions: an action's refusal, and the options and
// the refusal of each of its arguments.
func (x Index) generatedRules(wanted func(action string) bool) (names []string) {
	for _, action := range x.Rules.Actions() {
		if !wanted(action.Name) {
			continue
		}
		prefix := "action." + action.Name + "."
		names = append(names, prefix+"refusal")
		for _, param := range action.Params {
			names = append(names, prefix+param.Name+".options", prefix+param.Name+".refusal")
		}
	}
	return names
}

// meaningsOf lists the words whose Japanese begins with wanted.
func (x Index) meaningsOf(wanted string) (words []string) {
	for word, text := range x.Rules.Catalog().Words {
		if wanted != "" && strings.HasPrefix(fight.FoldName(text["ja"]), wanted) {
			words = append(words, word)
		}
	}
	return words
}

// namedFor reports whether a part of a name is one of words, or its stem, as "stun" is of "stunned".
func namedFor(name string, words []string) bool {
	const shortestStem = 4
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '_' }), func(part string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return word == part || len(part) >= shortestStem && strings.HasPrefix(word, part)
		})
	})
}

func isRule(entry luabind.Entry) bool { return entry.Kind == "rule" || entry.Kind == "table" }

func ofKind(entries []luabind.Entry, kind string) ([]luabind.Entry, error) {
	if kind == "" {
		return entries, nil
	}
	var kinds []string
	var kept []luabind.Entry
	for _, entry := range entries {
		if kinds = append(kinds, entry.Kind); kind == entry.Kind || kind == entry.Kind+"s" {
			kept = append(kept, entry)
		}
	}
	if kept == nil && headings[strings.TrimSuffix(kind, "s")] != nil {
		return nil, problem.Say("the rules have no %s; leave out --kind to see what they have", "このルールに %s はありません。--kind を省くと全体を見られます", kind)
	} else if kept == nil {
		return nil, problem.Unknown("kind", kind, kinds)
	}
	return kept, nil
}
