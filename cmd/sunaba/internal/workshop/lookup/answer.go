package lookup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Answer is what a search found, as JSON gives it.
type Answer struct {
	Ruleset string `json:"ruleset"`
	// Entries has those with the very name first, and only they have details.
	Entries []Entry `json:"entries"`

	named, hidden int
	titles        map[string]string
}

// Entry is something that the rules declare, or a house rule.
type Entry struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	Doc  string `json:"doc"`
	location
	// Value is that of an option, or whether a house rule is on.
	Value any `json:"value,omitempty"`

	Subject *Subject  `json:"subject,omitempty"`
	Returns string    `json:"returns,omitempty"`
	Source  []excerpt `json:"source,omitempty"`
	Changes []change  `json:"changes,omitempty"`
	// Off names the house rules that are not on, and would change it.
	Off []string `json:"off,omitempty"`

	// generated names the rules that the engine makes for an action.
	generated []string
	words     []string
	answers   bool
	spec      ruleset.Spec
}

type location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type excerpt struct {
	location
	Text string `json:"text"`
}

type change struct {
	Verb   string `json:"verb"`
	Name   string `json:"name"`
	Effect string `json:"effect,omitempty"`
	Ousted bool   `json:"overridden,omitempty"`
	excerpt
}

// Subject is what a rule is given, or an entry of that.
type Subject struct {
	Name string `json:"name"`
	// Kinds is empty for a rule that is given nothing.
	Kinds []string `json:"kinds"`
	Words []string `json:"seen,omitempty"`
	// Optional entries are sometimes nil. Added ones are set only by the rule itself.
	Optional bool       `json:"optional,omitempty"`
	Added    bool       `json:"added,omitempty"`
	Entries  []*Subject `json:"entries,omitempty"`
}

// Answer fills in what was found.
func (x Index) Answer(found Found, lang string) Answer {
	answer := Answer{Ruleset: x.Ruleset.ID, named: len(found.Named), hidden: found.hidden, titles: map[string]string{}}
	for file, source := range x.Rules.Sources() {
		answer.titles[file], _, _ = strings.Cut(strings.TrimSuffix(title(source).In(lang), "."), ". ")
	}
	for _, entry := range slices.Concat(found.Named, found.Related) {
		answer.Entries = append(answer.Entries, x.summary(entry, lang))
	}
	if found.Named == nil {
		return answer
	}
	var survey *luabind.Survey
	if at := slices.IndexFunc(found.Named, isRule); at >= 0 {
		survey = x.Survey(func(rule string) bool { return rule == found.Named[at].Name })
	}
	changesBy := x.changesByHouse()
	for i, entry := range found.Named {
		if entry.Kind == HouseKind {
			x.detailHouse(&answer.Entries[i], changesBy[entry.Name])
		} else {
			x.detail(&answer.Entries[i], entry, survey, changesBy)
		}
	}
	return answer
}

func (x Index) summary(entry luabind.Entry, lang string) Entry {
	e := Entry{Kind: entry.Kind, Name: entry.Name, Doc: entry.Doc.In(lang), location: location(entry.Place)}
	if entry.Kind == HouseKind {
		e.Value = x.isOn(entry.Name)
	}
	for _, option := range x.Rules.Options() {
		if entry.Kind == "option" && option.Name == entry.Name {
			e.Value, e.spec = option.Value, option.Spec
		}
	}
	return e
}

func (x Index) isOn(house string) bool {
	return slices.ContainsFunc(x.Houses, func(file ruleset.File) bool { return x.houseName(file) == house })
}

// changesByHouse loads each house rule that is off by itself. One that fails to has no changes.
func (x Index) changesByHouse() map[string][]luabind.Change {
	changes := map[string][]luabind.Change{}
	for i, file := range x.houses() {
		rules, err := x.Rules, error(nil)
		if i >= len(x.Houses) {
			rules, err = x.Rules.Vary([]ruleset.File{file}, nil)
		}
		if err == nil {
			changes[x.houseName(file)] = rules.ChangesBy(file.String())
		}
	}
	return changes
}

func excerptOf(e luabind.Excerpt) excerpt { return excerpt{location(e.Place), e.Text} }

func changesOf(changes []luabind.Change) (converted []change) {
	for _, c := range changes {
		converted = append(converted, change{c.Verb, c.Name, c.Effect, c.Ousted, excerptOf(c.Excerpt)})
	}
	return converted
}

func (x Index) detailHouse(e *Entry, changes []luabind.Change) {
	for _, file := range x.houses() {
		if file.String() == e.File {
			e.Source = []excerpt{{e.location, strings.TrimRight(sourceOf(file), "\n")}}
		}
	}
	e.Changes = changesOf(changes)
}

func (x Index) detail(e *Entry, entry luabind.Entry, survey *luabind.Survey, changesBy map[string][]luabind.Change) {
	detail := x.Rules.Detail(entry)
	e.Returns, e.words, e.answers, e.Changes = detail.Returns, detail.Words, detail.Answers, changesOf(detail.Changes)
	for _, source := range detail.Source {
		e.Source = append(e.Source, excerptOf(source))
	}
	e.generated = x.generatedRules(func(action string) bool {
		return entry.Kind == "action" && entry.Name == action || entry.Name == "action."+action
	})
	if isRule(entry) {
		e.Subject = SubjectOf(detail, survey.Subject(entry.Name))
	}
	for _, house := range slices.Sorted(maps.Keys(changesBy)) {
		if !x.isOn(house) && slices.ContainsFunc(changesBy[house], func(c luabind.Change) bool {
			return c.Name == entry.Name && (c.Kind == entry.Kind || c.Kind == "rule" && isRule(entry))
		}) {
			e.Off = append(e.Off, house)
		}
	}
}

// SubjectOf describes what a survey saw a rule being given. It is nil if the rule never ran.
func SubjectOf(detail luabind.Detail, shape *luabind.Shape) *Subject {
	if shape == nil {
		return nil
	}
	name := cmp.Or(detail.Parameter, "subject")
	if detail.Parameter == "" && slices.Equal(shape.Kinds, []string{"unit"}) {
		name = "unit"
	}
	subject := entryOf(name, shape, shape)
	if detail.Answers {
		// These are worked out only when they are read.
		for name, kind := range map[string]string{"options": "table", "default": "answer", "allows": "function"} {
			subject.Entries = slices.DeleteFunc(subject.Entries, func(entry *Subject) bool { return entry.Name == name })
			subject.Entries = append(subject.Entries, &Subject{Name: name, Kinds: []string{kind}})
		}
		slices.SortFunc(subject.Entries, func(a, b *Subject) int { return strings.Compare(a.Name, b.Name) })
	}
	if subject.Entries == nil && slices.Equal(subject.Kinds, []string{"table"}) && detail.Parameter == "" {
		subject.Kinds = []string{}
	}
	return subject
}

func entryOf(name string, shape, holder *luabind.Shape) *Subject {
	subject := &Subject{Name: name, Kinds: append([]string{}, shape.Kinds...), Words: shape.Words, Added: shape.Before == 0}
	if subject.Optional = shape.Before < holder.Before; subject.Added {
		subject.Optional = shape.After < holder.After
	}
	for _, key := range slices.Sorted(maps.Keys(shape.Entries)) {
		subject.Entries = append(subject.Entries, entryOf(key, shape.Entries[key], shape))
	}
	return subject
}

func (l location) String() string { return problem.Place(l).String() }
