package scaffold

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// The first part of a path tells a unit's keys from the options.
const (
	inUnit    = "unit"
	inOptions = "options"
)

// speller spells an encounter for a reader. In Japanese it takes the ruleset's word for each key and value,
// provided that the rules read that word back as the same thing.
type speller struct {
	rules *luabind.Rules
	lang  string
}

// key spells the key of a table at path.
func (s speller) key(path []string, key string) string {
	for _, word := range s.words(key, "sheet."+key, key) {
		if s.readAlike(path, map[string]any{word: true}, map[string]any{key: true}) {
			return word
		}
	}
	return key
}

// value spells a value at path, and all that it holds.
func (s speller) value(path []string, value any) any {
	switch v := value.(type) {
	case []any:
		var list []any
		for _, element := range v {
			list = append(list, s.value(path, element))
		}
		return list
	case map[string]any:
		table := map[string]any{}
		for key, entry := range v {
			table[s.key(path, key)] = s.value(append(slices.Clip(path), key), entry)
		}
		return table
	case string, bool:
		// A word for sheets may name a key of the same id, so a value takes the plain word first.
		id := fmt.Sprint(v)
		for _, word := range s.words(id, id, "sheet."+id) {
			// A name or a side is the user's to choose, so any word will do.
			isFree := slices.Contains([]string{"name", "side"}, path[len(path)-1])
			if isFree || s.readAlike(path, word, v) {
				return word
			}
		}
	}
	return value
}

// words lists what an id may be called, the best first. first and second are the two words of the ruleset to try.
func (s speller) words(id, first, second string) []string {
	if s.lang != "ja" {
		return nil
	}
	known := s.rules.Catalog().Words
	words := []string{ruleset.JapaneseKey(id), known[first]["ja"], known[second]["ja"], known["item."+id]["ja"]}
	for _, entry := range s.rules.Entries() {
		// An item's description begins with its name.
		if name, _, found := strings.Cut(entry.Doc["ja"], "："); entry.Name == id && found {
			words = append(words, name)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

func (s speller) readAlike(path []string, a, b any) bool {
	read := s.read(path, a)
	return read != nil && reflect.DeepEqual(read, s.read(path, b))
}

// read gives what the rules make of an encounter that has only one value, or nil if they refuse it.
func (s speller) read(path []string, value any) any {
	for _, key := range slices.Backward(path[1:]) {
		value = map[string]any{key: value}
	}
	table := ruleset.NodeOf(value).Value.(ruleset.Table)
	e := &ruleset.Encounter{Sheets: []ruleset.Sheet{{}}}
	if path[0] == inOptions {
		e.Options = table
	} else {
		e.Sheets[0].Values = table
	}
	e, err := s.rules.Respelled(e)
	if err != nil {
		return nil
	}
	return []any{(&ruleset.Node{Value: e.Options}).Plain(), (&ruleset.Node{Value: e.Sheets[0].Values}).Plain()}
}
