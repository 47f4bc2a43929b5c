package lookup

import (
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
	"sunaba/luabind"
)

// Matches holds the entries that a search found.
type Matches struct {
	// Named holds the entries whose name is the query, and Related those that only mention the query.
	Named, Related []luabind.Entry
	// hidden counts the generated rules that were left out of Related.
	hidden int
}

// Find searches the names, docs and translations, and the title of each rule's file. With no query it
// finds everything. kind, unless it is "", is the only kind to consider.
func (x Index) Find(query, kind string) (found Matches, err error) {
	entries, err := ofKind(x.Entries(), kind)
	if err != nil {
		return found, err
	}
	var generated, names []string
	for _, action := range x.Rules.Actions() {
		generated = append(generated, generatedRules(action)...)
	}
	wanted := text.Name(query)
	meanings := x.meaningsOf(wanted)
	// Whoever types a common word is after its rules, and not the event that narrates them.
	isUnwantedEvent := func(entry luabind.Entry) bool { return entry.Kind == "event" && kind == "" }
	for _, entry := range entries {
		names = append(names, entry.Name)
		isRelated := strings.Contains(x.searchedText(entry), wanted) || namedFor(entry.Name, meanings)
		switch {
		case text.Name(entry.Name) == wanted:
			found.Named = append(found.Named, entry)
		case !isRelated || isUnwantedEvent(entry):
		case !x.All && slices.Contains(generated, entry.Name):
			found.hidden++
		default:
			found.Related = append(found.Related, entry)
		}
	}
	if found.Related != nil {
		found.Named = slices.DeleteFunc(found.Named, isUnwantedEvent)
	}
	if len(found.Named) == 0 {
		found.Named = nil
	}
	if found.Named != nil || found.Related != nil || found.hidden > 0 {
		return found, nil
	}
	var advice problem.Wording = problem.Say("search for a shorter word, or leave it out to list everything", "短い語で探すか、名前を省いて一覧を見てください")
	if near, ok := problem.Nearest(query, names); ok {
		advice = problem.Suggest(query, []string{near})
	}
	return found, problem.Say("nothing in %s is called %q or mentions it; %s", "%s に「%s」を含むものはありません。%s", x.Ruleset.ID, query, advice)
}

// searchedText joins all that a search reads of an entry, folded as names are.
func (x Index) searchedText(entry luabind.Entry) string {
	searched := entry.Name + entry.Doc["en"] + entry.Doc["ja"] + x.Rules.Catalog().Words[entry.Name]["ja"]
	if isRule(entry.Kind) {
		searched += title(x.Rules.Sources()[entry.Place.File])["en"]
	}
	return text.Name(searched)
}

// meaningsOf lists the words whose Japanese begins with wanted.
func (x Index) meaningsOf(wanted string) (words []string) {
	for word, translations := range x.Rules.Catalog().Words {
		if wanted != "" && strings.HasPrefix(text.Name(translations["ja"]), wanted) {
			words = append(words, word)
		}
	}
	return words
}

// namedFor reports whether a part of a name is one of words, or the stem of one, as "stun" is of "stunned".
func namedFor(name string, words []string) bool {
	const shortestStem = 4
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '_' }) {
		for _, word := range words {
			isStem := len(part) >= shortestStem && strings.HasPrefix(word, part)
			if word == part || isStem {
				return true
			}
		}
	}
	return false
}

// ofKind takes a kind in the singular or the plural.
func ofKind(entries []luabind.Entry, kind string) (kept []luabind.Entry, err error) {
	var kinds []string
	for _, entry := range entries {
		kinds = append(kinds, entry.Kind)
		if kind == "" || kind == entry.Kind || kind == entry.Kind+"s" {
			kept = append(kept, entry)
		}
	}
	switch {
	case kept != nil || kind == "":
		return kept, nil
	case headings[strings.TrimSuffix(kind, "s")] != nil:
		return nil, problem.Say("the rules have no %s; leave out --kind to see what they have", "このルールに %s はありません。--kind を省くと全体を見られます", kind)
	}
	return nil, problem.Unknown("kind", kind, kinds)
}
