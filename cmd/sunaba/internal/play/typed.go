package play

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Word is typed.Word with the table's words.
func (t *Table) Word(written string, known []string) string {
	return typed.Word(t.Narrator("en").Catalog, written, known)
}

// setting reads a value that may be in full width, or a translation of one of the spec's words.
func (t *Table) setting(key, value string, spec ruleset.Spec) (ruleset.Setting, error) {
	value = typed.FoldNumber(strings.TrimSpace(value))
	if truth, err := t.Roster().Parse(fight.Type{Kind: fight.Boolean}, 0, value); err == nil && spec.Kind == ruleset.Boolean {
		value = strconv.FormatBool(truth.(bool))
	}
	return ruleset.ParseSetting(key+"="+t.Word(value, spec.Values), problem.Place{})
}

// keyList gives keys of a sheet as they can be typed in each language, each followed by after.
func (t *Table) keyList(keys []string, after string) fight.Text {
	return bilingual(func(lang string) string {
		var list string
		for _, key := range keys {
			if word := t.rules.Catalog().Words[key][lang]; lang == "ja" && word != "" {
				key = word
			}
			list += key + after
		}
		return strings.TrimRight(list, ", ")
	})
}

// sheetSetting reads a key of a sheet and its value as a GM types them: in either language, and a
// list as words with commas.
func (t *Table) sheetSetting(key, value string) (ruleset.Setting, error) {
	keys, path := t.rules.SheetKeys(), strings.Split(key, ".")
	keys["side"] = ruleset.Spec{Values: t.Sides()}
	known := slices.AppendSeq([]string{"name", "count", "sheet"}, maps.Keys(keys))
	slices.Sort(known)
	if path[0] = t.rules.SheetKey(path[0]); !slices.Contains(known, path[0]) {
		if _, near := problem.Nearest(path[0], known); near {
			return ruleset.Setting{}, problem.Unknown("key", path[0], known)
		}
		return ruleset.Setting{}, problem.Say("unknown key %q; choose from %s", "項目「%s」はありません。次から選んでください：%s", path[0], t.keyList(known, ", "))
	}
	spec := keys[path[0]]
	if len(path) > 1 {
		path[1] = t.Word(path[1], spec.Index)
	}
	key = strings.Join(path, ".")
	if !spec.List || len(path) > 1 || strings.HasPrefix(value, "[") {
		return t.setting(key, value, spec)
	}
	words := []string{value}
	if !strings.HasPrefix(value, "{") {
		words = strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",、，", r) })
	}
	var list []*ruleset.Node
	for _, word := range words {
		entry, err := t.setting(key, word, spec)
		if err != nil {
			return entry, err
		}
		list = append(list, entry.Value)
	}
	return ruleset.Setting{Key: key, Value: &ruleset.Node{Dir: here, Value: list}}, nil
}
