package play

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// Word returns the one of known that a user wrote, in any case and width or in either language, or else what was written.
func Word(catalog *narrate.Catalog, written string, known []string) string {
	meant := text.Match(written, known, func(word string) []string { return slices.Collect(maps.Values(catalog.Words[word])) })
	return text.Match(meant, known, func(word string) []string { return catalog.Also[word] })
}

// Word is Word with the words of the ruleset.
func (s *State) Word(written string, known []string) string {
	return Word(s.Narrator("").Catalog, written, known)
}

// setting reads a value that may be in full width, or a translation of one of the spec's words.
func (s *State) setting(key, value string, spec ruleset.Spec) (ruleset.Setting, error) {
	value = text.Number(strings.TrimSpace(value))
	if truth, err := s.Roster().Parse(fight.Type{Kind: fight.Boolean}, 0, value); err == nil && spec.Kind == ruleset.Boolean {
		value = strconv.FormatBool(truth.(bool))
	}
	return ruleset.ParseSetting(key+"="+s.Word(value, spec.Values), problem.Place{})
}

// keyList gives keys of a sheet as they can be typed in each language, each followed by after.
func (s *State) keyList(keys []string, after string) fight.Text {
	return bilingual(func(lang string) string {
		var list string
		for _, key := range keys {
			if lang == "ja" {
				words := s.rules.Catalog().Words
				key = cmp.Or(ruleset.JapaneseKey(key), words["sheet."+key][lang], words[key][lang], key)
			}
			list += key + after
		}
		return strings.TrimRight(list, ", ")
	})
}

// sheetSetting reads a key of a sheet and its value as a GM types them: in either language, and a
// list as words with commas.
func (s *State) sheetSetting(key, value string) (ruleset.Setting, error) {
	keys, path := s.rules.SheetKeys(), strings.Split(key, ".")
	keys["side"] = ruleset.Spec{Values: s.Sides()}
	known := slices.AppendSeq([]string{"name", "count", "sheet"}, maps.Keys(keys))
	slices.Sort(known)
	path[0] = s.rules.SheetKey(path[0])
	if !slices.Contains(known, path[0]) {
		if _, near := problem.Nearest(path[0], known); near {
			return ruleset.Setting{}, problem.Unknown("key", path[0], known)
		}
		return ruleset.Setting{}, problem.Say("unknown key %q; choose from %s", "項目「%s」はありません。次から選んでください：%s", path[0], s.keyList(known, ", "))
	}
	spec := keys[path[0]]
	if len(path) > 1 {
		path[1] = s.Word(path[1], spec.Index)
	}
	key = strings.Join(path, ".")
	if !spec.List || len(path) > 1 || strings.HasPrefix(value, "[") {
		return s.setting(key, value, spec)
	}
	words := []string{value}
	if !strings.HasPrefix(value, "{") {
		words = strings.FieldsFunc(value, func(r rune) bool { return text.Rune(r) == ',' })
	}
	var list []*ruleset.Node
	for _, word := range words {
		entry, err := s.setting(key, word, spec)
		if err != nil {
			return entry, err
		}
		list = append(list, entry.Value)
	}
	return ruleset.Setting{Key: key, Value: &ruleset.Node{Dir: here, Value: list}}, nil
}

// ReadAlike reports whether a word and its translation differ so little that showing both would not help.
func ReadAlike(a, b string) bool {
	return text.Name(strings.ReplaceAll(a, "-", "")) == text.Name(strings.ReplaceAll(b, "-", ""))
}
