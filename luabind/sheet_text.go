package luabind

import (
	"slices"
	"strings"

	"sunaba/core/ruleset"
)

// InLanguage returns a copy of a unit's values, which are spelled as the rules declare them, for people to read.
// Its keys and words are in lang as far as the rules can read them back. Its Keys are in the rules' order.
func (r *Rules) InLanguage(values ruleset.Table, lang string) ruleset.Table {
	return r.nodeIn(lang, nil, &ruleset.Node{Value: values}).Value.(ruleset.Table)
}

func (r *Rules) nodeIn(lang string, path []string, node *ruleset.Node) *ruleset.Node {
	switch v := node.Value.(type) {
	case string:
		return &ruleset.Node{Value: r.wordIn(lang, path, v)}
	case []*ruleset.Node:
		return &ruleset.Node{Value: converted(v, func(entry *ruleset.Node) *ruleset.Node { return r.nodeIn(lang, path, entry) })}
	case ruleset.Table:
		table, order := ruleset.Table{}, r.keyOrder(path)
		for key, entry := range v {
			entry = r.nodeIn(lang, append(slices.Clip(path), key), entry)
			if entry.Line = slices.Index(order, key); entry.Line < 0 {
				entry.Line = len(order)
			}
			table[r.keyIn(lang, path, key)] = entry
		}
		return &ruleset.Node{Value: table}
	}
	return &ruleset.Node{Value: node.Value}
}

func (r *Rules) keyOrder(path []string) []string {
	if path == nil {
		return slices.Concat([]string{"name", "side", "count"}, r.sheetKeys.names, []string{"tactics", "answers"}, characterKeys)
	}
	switch key, kind, _ := (sheetSpeller{r}).follow(path); {
	case kind != nil:
		return kind.keyNames("name", "base")
	case key != nil:
		return key.spec.Index
	}
	return nil
}

// keyIn gives a key of the table at path in lang.
func (r *Rules) keyIn(lang string, path []string, key string) string {
	narrated := r.catalog.Words[key][lang]
	// Narration's word may be that of an action of the same name, so it comes last, unless it is the key itself, as HP is.
	spellings := []string{ruleset.JapaneseKey(key), r.catalog.Words[sheetWordPrefix+key][lang], narrated}
	if strings.EqualFold(narrated, key) {
		spellings = []string{narrated}
	}
	for _, spelling := range spellings {
		if lang != "en" && spelling != "" && (sheetSpeller{r}).Key(path, spelling) == key {
			return spelling
		}
	}
	return key
}

// wordIn gives the value at path in lang, if it is a word of the rules or one of their items.
func (r *Rules) wordIn(lang string, path []string, word string) string {
	spellings := []string{r.catalog.Words[word][lang], r.catalog.Words[sheetWordPrefix+word][lang]}
	if _, kind, _ := (sheetSpeller{r}).follow(path); kind != nil && kind.defined.entries[word] != nil {
		spellings = append([]string{kind.defined.entries[word].label[lang]}, spellings...)
	}
	for _, spelling := range spellings {
		if lang != "en" && spelling != "" && (sheetSpeller{r}).Value(path, spelling) == word {
			return spelling
		}
	}
	return word
}
