package luabind

import (
	"cmp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
)

const ruleKind = "rule"

// Entry is something that the rules declare.
type Entry struct {
	// Kind is "rule", "table", "effect", "option", "question", "action", "field", "sheet_key", "event",
	// "measure", "tactics", "notation", "item_kind", or a kind of item.
	Kind, Name string
	Doc        fight.Text
	// Place is the line, at the top level of a file, that declared it.
	Place problem.Place
}

// Excerpt is some lines of a file, from its Place on.
type Excerpt struct {
	problem.Place
	Text string
}

// Change is something that a file does to an entry.
type Change struct {
	Excerpt
	// Kind and Name are those of the entry, but a table's Kind is "rule".
	Kind, Name string
	// Verb is "before", "replace", "adjust", "after", "default" or "override".
	Verb string
	// Effect names the effect or item that the change is active for, if any.
	Effect string
	// Ousted marks a replacement that another overrides.
	Ousted bool
}

// Detail is all that the files say about an entry.
type Detail struct {
	Source []Excerpt
	// Changes are in the order that they take effect.
	Changes []Change
	// Scopes is for a field, and says what has it. Keys is for a kind of item.
	Scopes []string
	Keys   []Entry
	// The rest is for a rule. Parameter is the name that the rule's code gives the subject, or "".
	Parameter string
	// Returns is the kind of result that it must give, or "". Words lists the texts that it may be.
	Returns string
	Words   []string
	// Answers reports that the rule is the tactic for a question.
	Answers bool
}

// kindOfEntry turns what errors call a declaration, such as "sheet key", into an Entry's Kind.
func kindOfEntry(what string) string { return strings.ReplaceAll(what, " ", "_") }

func (r *Rules) listEntry(what, name string, doc fight.Text) {
	r.entries = append(r.entries, Entry{kindOfEntry(what), name, doc, r.vm.Statement()})
}

// unlistLent removes the first entry of a lent name, which has been declared again.
func (r *Rules) unlistLent(what, name string) {
	at := slices.IndexFunc(r.entries, func(e Entry) bool { return e.Name == name && e.Kind == kindOfEntry(what) })
	r.entries = slices.Delete(r.entries, at, at+1)
}

func (r *Rules) listAmendment(what, name, verb string) {
	r.amendments = append(r.amendments, Change{Excerpt: Excerpt{Place: r.vm.Statement()}, Kind: kindOfEntry(what), Name: name, Verb: verb})
}

// Entries lists what the rules declare, in load order.
func (r *Rules) Entries() []Entry {
	entries := slices.Clone(r.entries)
	for i, entry := range entries {
		if entry.Kind == ruleKind && r.rules.entries[entry.Name].Body.Rolled != nil {
			entries[i].Kind = "table"
		}
		if word := r.catalog.Words[entry.Name]["ja"]; entry.Kind == "effect" && word != "" && entry.Doc["ja"] != "" {
			entries[i].Doc = fight.Text{"en": entry.Doc["en"], "ja": word + "：" + entry.Doc["ja"]}
		}
		if kind := r.itemKinds.entries[entry.Kind]; kind != nil && entry.Doc["en"] == "" {
			entries[i].Doc = r.summary(kind, entry.Name)
		}
	}
	return entries
}

// Detail returns all that the files say about one of the Entries.
func (r *Rules) Detail(entry Entry) Detail {
	statement := r.statementAt(entry.Place)
	detail := Detail{Source: []Excerpt{statement}}
	if entry.Kind != ruleKind && entry.Kind != "table" {
		for _, a := range r.amendments {
			if a.Kind == entry.Kind && a.Name == entry.Name {
				detail.Changes = append(detail.Changes, r.withSource(a))
			}
		}
		switch entry.Kind {
		case "field":
			detail.Scopes = r.fields.entries[entry.Name].scopes
		case "item_kind":
			for _, key := range r.itemKinds.entries[entry.Name].keys {
				detail.Keys = append(detail.Keys, Entry{"key", key.name, key.doc, key.place})
			}
		}
		return detail
	}
	rule := r.rules.entries[entry.Name]
	detail.Returns, detail.Words = rule.Returns.Name, rule.Returns.Words
	detail.Answers = rule.IsTactic
	// The body may be written apart from the statement that declares the rule.
	if body := r.functionOf(rule.Original); body.File != statement.File || !strings.Contains(statement.Text, body.Text) {
		detail.Source = append(detail.Source, body)
	}
	for _, h := range rule.AllHooks() {
		detail.Parameter = cmp.Or(detail.Parameter, h.SubjectName())
		if h != rule.Original {
			detail.Changes = append(detail.Changes, r.changeOf(h))
		}
	}
	return detail
}

// ChangesBy lists what the file of that name does to entries, by line.
func (r *Rules) ChangesBy(file string) (changes []Change) {
	for _, rule := range r.rules.all() {
		for _, h := range rule.AllHooks()[1:] {
			if h.Statement.File == file {
				changes = append(changes, r.changeOf(h))
			}
		}
	}
	for _, a := range r.amendments {
		if a.File == file {
			changes = append(changes, r.withSource(a))
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Line - b.Line })
	return changes
}

func (r *Rules) withSource(amendment Change) Change {
	amendment.Excerpt = r.statementAt(amendment.Place)
	return amendment
}

func (r *Rules) changeOf(h *rulebook.Hook) Change {
	change := Change{Excerpt: r.statementAt(h.Statement), Kind: ruleKind, Name: h.Rule, Verb: string(h.Verb)}
	if h.Effect != nil {
		change.Effect, change.Excerpt = h.Effect.Name, r.functionOf(h)
	} else {
		change.Ousted = h.Verb == rulebook.Replace && h != r.rules.entries[h.Rule].Body
	}
	return change
}

func (r *Rules) excerpt(file string, first, last int) Excerpt {
	return Excerpt{problem.Place{File: file, Line: first}, r.vm.Outline(file).Lines(first, last)}
}

func (r *Rules) statementAt(place problem.Place) Excerpt {
	first, last := r.vm.Outline(place.File).Statement(place.Line)
	return r.excerpt(place.File, first, last)
}

// functionOf gives a hook's function, or the statement that added the hook if it has no function in Lua.
func (r *Rules) functionOf(h *rulebook.Hook) Excerpt {
	if h.InLua() {
		return r.excerpt(h.Place.File, h.Place.Line, h.Function.Proto.LastLineDefined)
	}
	return r.statementAt(h.Statement)
}
