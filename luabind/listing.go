package luabind

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

const ruleKind = "rule"

// Entry is something that the rules declare.
type Entry struct {
	// Kind is "rule", "table", "effect", "option", "question", "action", "field", "sheet_key", "event",
	// "tactics", "notation", "item_kind", or a kind of item.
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
	// Effect names the effect or item that it is active for, if any.
	Effect string
	// Ousted marks a replacement that another overrides.
	Ousted bool
}

// Detail is all that the files say about an entry.
type Detail struct {
	Source []Excerpt
	// Changes are in the order that they take effect.
	Changes []Change
	// Scopes says what has a field, and Keys are those of a kind of item.
	Scopes []string
	Keys   []Entry
	// The rest is for a rule. Parameter is what its code calls the subject, or "".
	Parameter string
	// Returns is the kind of result that it must give, or "". Words lists the texts that it may be.
	Returns string
	Words   []string
	// Answers reports that it is the tactic for a question.
	Answers bool
}

// amendment is a change to an entry that is no rule.
type amendment struct {
	kind, name, verb string
	statement        problem.Place
}

func kindOfEntry(what string) string { return strings.ReplaceAll(what, " ", "_") }

func (r *Rules) listEntry(what, name string, doc fight.Text) {
	r.entries = append(r.entries, Entry{kindOfEntry(what), name, doc, r.vm.Statement()})
}

func (r *Rules) listAmendment(what, name, verb string) {
	r.amendments = append(r.amendments, amendment{kindOfEntry(what), name, verb, r.vm.Statement()})
}

// Entries lists what the rules declare, in load order.
func (r *Rules) Entries() []Entry {
	entries := slices.Clone(r.entries)
	for i, entry := range entries {
		if entry.Kind == ruleKind && diceTableOf(r.rules.entries[entry.Name].body.fn) != nil {
			entries[i].Kind = "table"
		}
		if kind := r.itemKinds.entries[entry.Kind]; kind != nil && entry.Doc["en"] == "" {
			entries[i].Doc = kind.summary(entry.Name)
		}
	}
	return entries
}

// Detail takes one of Entries.
func (r *Rules) Detail(entry Entry) Detail {
	statement := r.statementAt(entry.Place)
	detail := Detail{Source: []Excerpt{statement}}
	if entry.Kind != ruleKind && entry.Kind != "table" {
		for _, a := range r.amendments {
			if a.kind == entry.Kind && a.name == entry.Name {
				detail.Changes = append(detail.Changes, r.changeBy(a))
			}
		}
		switch entry.Kind {
		case "field":
			detail.Scopes = r.fields.entries[entry.Name].scopes
		case "item_kind":
			for _, key := range r.itemKinds.entries[entry.Name].keys {
				detail.Keys = append(detail.Keys, Entry{"key", key.name, fight.Text{"en": key.doc}, key.place})
			}
		}
		return detail
	}
	called := r.rules.entries[entry.Name]
	detail.Returns, detail.Words, detail.Answers = called.returns.name, called.returns.words, r.answers(called.name)
	if body := r.functionOf(called.original); body.File != statement.File || !strings.Contains(statement.Text, body.Text) {
		detail.Source = append(detail.Source, body)
	}
	for _, h := range called.parts() {
		detail.Parameter = cmp.Or(detail.Parameter, h.parameter())
		if h != called.original {
			detail.Changes = append(detail.Changes, r.changeOf(h))
		}
	}
	return detail
}

// ChangesBy lists what the file of that name does to entries, by line.
func (r *Rules) ChangesBy(file string) (changes []Change) {
	for _, name := range r.rules.names {
		for _, h := range r.rules.entries[name].parts()[1:] {
			if h.statement.File == file {
				changes = append(changes, r.changeOf(h))
			}
		}
	}
	for _, a := range r.amendments {
		if a.statement.File == file {
			changes = append(changes, r.changeBy(a))
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Line - b.Line })
	return changes
}

func (r *Rules) changeBy(a amendment) Change {
	return Change{Excerpt: r.statementAt(a.statement), Kind: a.kind, Name: a.name, Verb: a.verb}
}

func (r *Rules) changeOf(h *hook) Change {
	change := Change{Excerpt: r.statementAt(h.statement), Kind: ruleKind, Name: h.rule, Verb: string(h.verb)}
	if h.effect != nil {
		change.Effect, change.Excerpt = h.effect.name, r.functionOf(h)
	} else {
		change.Ousted = h.verb == replaceVerb && h != r.rules.entries[h.rule].body
	}
	return change
}

// answers reports whether a rule is the tactic for a question.
func (r *Rules) answers(rule string) bool {
	id, ok := strings.CutPrefix(rule, tacticsPrefix)
	return ok && r.questions.entries[id] != nil
}

// parameter gives the name by which a hook's code knows the subject, or "".
func (h *hook) parameter() string {
	position := h.subjectPosition() - 1
	fn, ok := h.fn.(*lua.LFunction)
	if table := diceTableOf(h.fn); table != nil {
		for _, row := range table.effects {
			if fn, ok = row.(*lua.LFunction); ok {
				break
			}
		}
	}
	if !ok || fn.IsG || int(fn.Proto.NumParameters) <= position {
		return ""
	}
	return strings.TrimLeft(fn.Proto.DbgLocals[position].Name, "_")
}

func (r *Rules) excerpt(file string, first, last int) Excerpt {
	return Excerpt{problem.Place{File: file, Line: first}, r.vm.Outline(file).Lines(first, last)}
}

func (r *Rules) statementAt(place problem.Place) Excerpt {
	first, last := r.vm.Outline(place.File).Statement(place.Line)
	return r.excerpt(place.File, first, last)
}

// functionOf gives the statement for a hook that is not a function in Lua.
func (r *Rules) functionOf(h *hook) Excerpt {
	if fn, ok := h.fn.(*lua.LFunction); ok && !fn.IsG {
		return r.excerpt(h.place.File, h.place.Line, fn.Proto.LastLineDefined)
	}
	return r.statementAt(h.statement)
}

// linesOf lists where a statement spells out text, from a place in it on. Lua keeps no line for a
// value, so if there is none it gives just that place.
func (r *Rules) linesOf(text string, from problem.Place) (places []problem.Place) {
	if from.File != "" {
		outline := r.vm.Outline(from.File)
		_, last := outline.Statement(from.Line)
		for _, m := range outline.Mentions {
			if m.Name == text && (m.Use == vm.Spells || m.Use == vm.Passes) && m.Line >= from.Line && m.Line <= last {
				places = append(places, problem.Place{File: from.File, Line: m.Line})
			}
		}
	}
	if places == nil {
		return []problem.Place{from}
	}
	return places
}
