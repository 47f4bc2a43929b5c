package command

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

type completer = func(s *Session, typed []string, partial string) []string

// Complete lists what may finish the word at a position, which counts runes. head and tail are the rest of the line.
func (s *Session) Complete(line string, position int) (head string, completions []string, tail string) {
	before, tail := []rune(line)[:position], string([]rune(line)[position:])
	// In Lua a tab is indentation, as it is when code is pasted.
	if s.InLua || s.continuing {
		return string(before), []string{"  "}, tail
	}
	start := len(before)
	for start > 0 && !unicode.IsSpace(before[start-1]) {
		start--
	}
	head, partial := string(before[:start]), string(before[start:])
	if head, completions = s.completePalette(head, partial); completions != nil {
		return head, completions, tail
	}
	var within []string
	for _, word := range s.candidates(Split(head), partial) {
		// A name is found with _ for its spaces, but a path is not.
		if !ruleset.OnDisk(expandHome(word)).IsFile() && !strings.HasSuffix(word, "/") {
			word = strings.ReplaceAll(word, " ", "_")
		}
		if word != "" && !strings.ContainsAny(word[len(word)-1:], "/.=") {
			word += " "
		}
		if word != "" && strings.HasPrefix(text.Keyword(word), text.Keyword(partial)) {
			completions = append(completions, word)
		} else if word != "" && strings.Contains(text.Keyword(word), text.Keyword(partial)) {
			within = append(within, word)
		}
	}
	if !keepsTyped(within, partial) {
		within = slices.DeleteFunc(within, func(word string) bool { return s.evening.Members(word) == nil })
	}
	if completions == nil && keepsTyped(within, partial) {
		completions = within
	}
	if completions == nil && head == "" {
		return head, s.paletteLinesWith(partial), tail
	}
	completions = slices.Compact(slices.Sorted(slices.Values(completions)))
	// An editor puts what all completions begin with in place of the word, so they must agree in case.
	sameCase := slices.DeleteFunc(slices.Clone(completions), func(word string) bool { return !strings.HasPrefix(word, partial) })
	if len(sameCase) > 0 {
		completions = sameCase
	}
	return head, completions, tail
}

// keepsTyped reports whether what all the words begin with holds partial. An editor puts that in its place.
func keepsTyped(words []string, partial string) bool {
	if len(words) == 0 {
		return false
	}
	shared := []rune(words[0])
	for _, word := range words {
		for !strings.HasPrefix(word, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	return strings.Contains(text.Keyword(string(shared)), text.Keyword(partial))
}

// gatheredNames lists the units that the open question asks about, if it is a gathered one.
func (s *Session) gatheredNames() (names []string) {
	if q := s.evening.Wait().Question; q != nil && q.Gathered != nil {
		for _, unit := range q.Gathered.Units {
			names = append(names, s.evening.Roster().Unit(unit).Name)
		}
	}
	return names
}

func (s *Session) candidates(typed []string, partial string) []string {
	if len(typed) == 0 {
		return s.firstWords()
	}
	if action, rest, ok := s.reader().findAction(typed); ok {
		return s.argumentsOf(action, rest)
	}
	if c, ok := findCommand(typed[0]); ok && c.complete != nil {
		return c.complete(s, typed[1:], partial)
	}
	return s.gatheredNames()
}

func (s *Session) argumentsOf(action fight.Action, typed []string) (words []string) {
	whole, _ := s.reader().wholeNames(action, s.reader().joinNames(typed))
	actor, rest := s.reader().actorOf(action, whole)
	if len(typed) == 0 {
		words = s.evening.UnitNames()
	}
	// Optional arguments may be skipped, so any that is still to come may be next.
	for _, param := range action.Params[min(len(rest), len(action.Params)):] {
		for _, word := range s.wordsOf(param.Type, actor) {
			words = append(words, word)
			if s.Lang == "ja" && param.Kind == fight.Enum {
				words = append(words, s.narrator().Value(word))
			}
		}
		for _, item := range s.itemsOf(param.Type, actor) {
			if s.Lang == "ja" {
				words = append(words, item.Label["ja"])
			}
		}
	}
	return words
}

// wordsOf lists what can be typed for a type. Its items are those of owner, which may be 0.
func (s *Session) wordsOf(t fight.Type, owner fight.UnitID) (words []string) {
	switch t.Kind {
	case fight.Boolean:
		return []string{"yes", "no"}
	case fight.UnitKind:
		return s.evening.UnitNames()
	}
	for _, item := range s.itemsOf(t, owner) {
		words = append(words, item.Name)
	}
	return append(words, t.Values...)
}

func (s *Session) itemsOf(t fight.Type, owner fight.UnitID) []fight.Item {
	if t.Kind != fight.ItemKind || owner == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.evening.Roster().Unit(owner).Items), func(item fight.Item) bool { return t.Of != "" && item.Kind != t.Of })
}

func always(words ...string) completer {
	return func(*Session, []string, string) []string { return words }
}

func units(s *Session, _ []string, _ string) []string { return s.evening.UnitNames() }

func unitsAndSides(s *Session, _ []string, _ string) []string {
	return slices.Concat(s.evening.UnitNames(), s.evening.Sides(), play.Everyone[:1])
}

// paths completes folders, and files with one of these suffixes.
func paths(suffixes ...string) completer {
	return func(_ *Session, _ []string, partial string) (words []string) {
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
