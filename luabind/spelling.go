package luabind

import (
	"cmp"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// sheetWordPrefix marks a word that gives one more spelling for sheets, and that narration never shows.
const sheetWordPrefix = "sheet."

// Respelled returns a copy of e whose keys and words are spelled as the rules declare them, whatever
// their case, width or language. What the rules do not know stays as it is. Start does this itself.
func (r *Rules) Respelled(e *ruleset.Encounter) (_ *ruleset.Encounter, err error) {
	e = new(*e)
	e.Options, err = e.Options.Respelled(optionSpeller{r})
	e.Sheets = slices.Clone(e.Sheets)
	for i := 0; i < len(e.Sheets) && err == nil; i++ {
		e.Sheets[i], err = e.Sheets[i].Respelled(sheetSpeller{r})
	}
	return e, err
}

// SheetKey returns the key of a unit that was written, in any case, width or language, or else what was written.
func (r *Rules) SheetKey(written string) string {
	return r.spell(written, r.unitKeys())
}

func (r *Rules) unitKeys() []string {
	return slices.Concat(engineKeys, r.sheetKeys.names, characterKeys)
}

// spell returns the one of known that was written, in any case, width or language, or else what was written.
func (r *Rules) spell(written string, known []string) string {
	word := text.Match(written, known, r.translations)
	// A key of every game comes before the rules' own words, unless the rules may take that key over.
	if key := ruleset.EngineKey(written, known...); slices.Contains(known, key) {
		if !slices.Contains(characterKeys, key) || !slices.Contains(known, word) {
			return key
		}
	}
	return text.Match(word, known, func(word string) []string { return r.catalog.Also[word] })
}

func (r *Rules) translations(word string) []string {
	narrated, sheetOnly := r.catalog.Words[word], r.catalog.Words[sheetWordPrefix+word]
	return []string{narrated["en"], narrated["ja"], sheetOnly["en"], sheetOnly["ja"]}
}

// allSpellings lists every way to write some words.
func (r *Rules) allSpellings(words []string) (all []string) {
	for _, word := range words {
		all = slices.Concat(all, r.translations(word), r.catalog.Also[word], []string{word})
	}
	return slices.DeleteFunc(all, func(spelling string) bool { return spelling == "" })
}

// wordFor gives a word as a sheet would write it.
func (r *Rules) wordFor(word string) fight.Text {
	narrated, sheetOnly := r.catalog.Words[word], r.catalog.Words[sheetWordPrefix+word]
	english := cmp.Or(sheetOnly["en"], narrated["en"], word)
	return fight.Text{"en": english, "ja": cmp.Or(sheetOnly["ja"], narrated["ja"], ruleset.JapaneseKey(word), english)}
}

// spellValue returns what spec makes of a string, or the string if it does not fit.
func (r *Rules) spellValue(written string, spec ruleset.Spec) any {
	spec.Index, spec.List = nil, false
	if value, err := spec.Check("", &ruleset.Node{Value: r.spell(written, spec.Values)}); err == nil {
		return value
	}
	return written
}

// checkSides refuses a side that is the translation of another, since the log would show the two alike.
func (r *Rules) checkSides(sheets []ruleset.Sheet) error {
	translates := func(a, b string) bool { return a != b && r.catalog.Words[a]["ja"] == b }
	for i, sheet := range sheets {
		for _, other := range sheets[:i] {
			if translates(other.Side, sheet.Side) || translates(sheet.Side, other.Side) {
				return sheet.Say("the side %q is written %q at %s; spell the two alike",
					"陣営「%s」が「%s」とも書かれています（%s）。表記を揃えてください", sheet.Side, other.Side, other.Place)
			}
		}
	}
	return nil
}

type optionSpeller struct{ *Rules }

func (s optionSpeller) Key(path []string, written string) string {
	if len(path) > 0 {
		return written
	}
	return s.spell(written, s.options.names)
}

func (s optionSpeller) Value(path []string, written string) any {
	if option := s.options.entries[path[0]]; option != nil {
		return s.spellValue(written, option.Spec)
	}
	return written
}

type sheetSpeller struct{ *Rules }

// follow returns the declared key that a path leads to or into, or else the kind of item that it leads to.
// Both may be nil. rest is what is left of the path.
func (s sheetSpeller) follow(path []string) (key *declaredKey, kind *itemKind, rest []string) {
	key, rest = s.sheetKeys.entries[path[0]], path[1:]
	if key == nil || key.itemKind == "" {
		return key, nil, rest
	}
	kind = s.itemKinds.entries[key.itemKind]
	for _, key := range kind.keys {
		if len(rest) > 0 && key.name == rest[0] {
			return key, nil, rest[1:]
		}
	}
	return nil, kind, rest
}

func (s sheetSpeller) Key(path []string, written string) string {
	if len(path) == 0 {
		return s.SheetKey(written)
	}
	switch key, kind, rest := s.follow(path); {
	case len(rest) > 0:
	case path[0] == "answers":
		return s.spell(written, s.questions.names)
	case kind != nil:
		return s.spell(written, kind.keyNames(itemKeys...))
	case key != nil:
		return s.spell(written, key.spec.Index)
	}
	return written
}

func (s sheetSpeller) Value(path []string, written string) any {
	if len(path) == 0 {
		return written
	}
	switch key, kind, rest := s.follow(path); {
	case key != nil:
		return s.spellValue(written, key.spec)
	case kind != nil && (len(rest) == 0 || rest[0] == "base"):
		return s.itemNamed(kind, written)
	case kind != nil && rest[0] == "effects":
		if name, found := s.plainEffect(written); found {
			return name
		}
	case path[0] == "tactics":
		return s.spell(written, s.tactics.names)
	case path[0] == "answers" && len(rest) == 1 && s.questions.entries[rest[0]] != nil:
		// The kinds that a question shares with a Spec have the same names. Units and items stay as written.
		q := s.questions.entries[rest[0]]
		return s.spellValue(written, ruleset.Spec{Kind: ruleset.Kind(q.Kind), Values: q.Values})
	}
	return written
}
