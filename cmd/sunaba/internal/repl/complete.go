package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
)

type completer = func(r *repl, typed []string, partial string) []string

// complete is liner's completer, whose position counts runes.
func (r *repl) complete(line string, position int) (head string, completions []string, tail string) {
	before, tail := []rune(line)[:position], string([]rune(line)[position:])
	// In Lua a tab is indentation, as it is when code is pasted.
	if r.inLua || r.continuing {
		return string(before), []string{"  "}, tail
	}
	start := len(before)
	for start > 0 && !unicode.IsSpace(before[start-1]) {
		start--
	}
	head, partial := string(before[:start]), string(before[start:])
	for _, word := range r.candidates(typed.Split(head), partial) {
		// A name is found with _ for its spaces, but a path is not.
		if !ruleset.OnDisk(expandHome(word)).IsFile() && !strings.HasSuffix(word, "/") {
			word = strings.ReplaceAll(word, " ", "_")
		}
		if !strings.HasPrefix(fold(word), fold(partial)) || word == "" {
			continue
		}
		if !strings.ContainsAny(word[len(word)-1:], "/.=") {
			word += " "
		}
		completions = append(completions, word)
	}
	completions = slices.Compact(slices.Sorted(slices.Values(completions)))
	// liner puts what all completions begin with in place of the word, so they must agree in case.
	if exact := slices.DeleteFunc(slices.Clone(completions), func(word string) bool { return !strings.HasPrefix(word, partial) }); len(exact) > 0 {
		completions = exact
	}
	return head, completions, tail
}

func (r *repl) candidates(typed []string, partial string) []string {
	if len(typed) == 0 {
		return r.firstWords()
	}
	if action, rest, ok := r.reader().FindAction(typed); ok {
		return r.argumentsOf(action, rest)
	}
	if c, ok := findCommand(typed[0]); ok && c.complete != nil {
		return c.complete(r, typed[1:], partial)
	}
	return nil
}

func (r *repl) argumentsOf(action fight.Action, typed []string) (words []string) {
	actor, rest := r.reader().ActorOf(action, r.reader().JoinNames(typed))
	if len(typed) == 0 {
		words = r.table.UnitNames()
	}
	// Optional arguments may be skipped, so any that is still to come may be next.
	for _, param := range action.Params[min(len(rest), len(action.Params)):] {
		for _, word := range r.wordsOf(param.Type, actor) {
			if words = append(words, word); r.Lang == "ja" && param.Kind == fight.Enum {
				words = append(words, r.narrator().Value(word))
			}
		}
		for _, item := range r.itemsOf(param.Type, actor) {
			if r.Lang == "ja" {
				words = append(words, item.Label["ja"])
			}
		}
	}
	return words
}

// wordsOf lists what can be typed for a type. Its items are those of owner, which may be 0.
func (r *repl) wordsOf(t fight.Type, owner fight.UnitID) (words []string) {
	switch t.Kind {
	case fight.Boolean:
		return []string{"yes", "no"}
	case fight.UnitKind:
		return r.table.UnitNames()
	}
	for _, item := range r.itemsOf(t, owner) {
		words = append(words, item.Name)
	}
	return append(words, t.Values...)
}

func (r *repl) itemsOf(t fight.Type, owner fight.UnitID) []fight.Item {
	if t.Kind != fight.ItemKind || owner == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.table.Roster().Unit(owner).Items), func(item fight.Item) bool { return t.Of != "" && item.Kind != t.Of })
}

func always(words ...string) completer {
	return func(*repl, []string, string) []string { return words }
}

func units(r *repl, _ []string, _ string) []string { return r.table.UnitNames() }

func unitsAndSides(r *repl, _ []string, _ string) []string {
	return slices.Concat(r.table.UnitNames(), r.table.Sides(), play.Everyone[:1])
}

// paths completes folders, and files with one of these suffixes.
func paths(suffixes ...string) completer {
	return func(_ *repl, _ []string, partial string) (words []string) {
		folder, _ := filepath.Split(partial)
		for _, file := range ruleset.OnDisk(expandHome(folder) + ".").List() {
			if file.IsDir() {
				words = append(words, folder+file.Name()+"/")
			} else if slices.ContainsFunc(suffixes, func(suffix string) bool { return ruleset.HasSuffix(file.Name(), suffix) }) {
				words = append(words, folder+file.Name())
			}
		}
		return words
	}
}

// expandHome reads a leading ~/ as a shell does.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}
