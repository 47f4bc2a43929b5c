package luabind

import (
	"cmp"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Translated gives an error about a typed command or an answer the rules' Japanese words in place of their ids.
func (r *Rules) Translated(err error) error {
	return problem.Translated(err, r.glossary(func(id string) string {
		return cmp.Or(r.catalog.Words[id]["ja"], r.itemLabel(id), r.wordOnSheet(id))
	}))
}

// translatedForSheet is Translated with the words that a sheet has for its keys and values.
func (r *Rules) translatedForSheet(err error) error {
	return problem.Translated(err, r.glossary(r.wordOnSheet))
}

func (r *Rules) wordOnSheet(id string) string {
	narrated := r.catalog.Words[id]["ja"]
	if strings.EqualFold(narrated, id) {
		return narrated
	}
	return cmp.Or(ruleset.JapaneseKey(id), r.itemLabel(id), r.catalog.Words[sheetWordPrefix+id]["ja"], narrated)
}

func (r *Rules) itemLabel(id string) string {
	for _, kind := range r.itemKinds.all() {
		if definition := kind.defined.entries[id]; definition != nil {
			return definition.label["ja"]
		}
	}
	return ""
}

// glossary also translates a path, such as "attack.body", part by part. "=ID" is a value, for which the plain word comes first.
func (r *Rules) glossary(word problem.Glossary) problem.Glossary {
	return func(id string) string {
		if value, isValue := strings.CutPrefix(id, "="); isValue {
			return cmp.Or(r.catalog.Words[value]["ja"], word(value))
		}
		if whole := word(id); whole != "" || !strings.Contains(id, ".") {
			return whole
		}
		return strings.Join(converted(strings.Split(id, "."), func(part string) string { return cmp.Or(word(part), part) }), ".")
	}
}
