package lookup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// Listing describes the entries that a search found, as JSON gives them.
type Listing struct {
	Ruleset string `json:"ruleset"`
	// Entries begins with the entries whose name is the query. Only those have details.
	Entries []Entry `json:"entries"`

	// named counts the entries with details, and hidden the generated rules that were left out.
	named, hidden int
	// titles holds the title of each Lua file.
	titles map[string]string
	// words holds the rules' translations.
	words map[string]fight.Text
}

// Entry is something that the rules declare, or a house rule.
type Entry struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	Doc  string `json:"doc"`
	location
	// Value is an option's value, or whether a house rule is on.
	Value any `json:"value,omitempty"`

	Subject *Subject  `json:"subject,omitempty"`
	Returns string    `json:"returns,omitempty"`
	Source  []excerpt `json:"source,omitempty"`
	Changes []change  `json:"changes,omitempty"`
	// Off names the house rules that are not on, and would change the entry.
	Off []string `json:"off,omitempty"`

	// generated names the rules that the engine makes for an action.
	generated []string
	// resultWords lists the texts that a rule may return, and isTactic reports that the rule answers a question.
	resultWords []string
	isTactic    bool
	spec        ruleset.Spec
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

// Subject is what a rule is given, or one entry of a table that a rule is given.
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

// Answer describes the entries that Find found.
func (x Index) Answer(found Matches, lang string) Listing {
	listing := Listing{Ruleset: x.Ruleset.ID, named: len(found.Named), hidden: found.hidden, titles: map[string]string{}, words: x.Rules.Catalog().Words}
	for file, source := range x.Rules.Sources() {
		firstSentence, _, _ := strings.Cut(strings.TrimSuffix(title(source).In(lang), "."), ". ")
		listing.titles[file] = firstSentence
	}
	for _, entry := range slices.Concat(found.Named, found.Related) {
		listing.Entries = append(listing.Entries, x.summary(entry, lang))
	}
	if found.Named == nil {
		return listing
	}
	var survey *luabind.Survey
	changesBy := x.changesByHouse()
	for i, entry := range found.Named {
		if survey == nil && isRule(entry.Kind) {
			survey = x.Survey(func(rule string) bool { return rule == entry.Name })
		}
		if entry.Kind == HouseKind {
			x.detailHouse(&listing.Entries[i], changesBy[entry.Name])
		} else {
			x.detail(&listing.Entries[i], entry, survey, changesBy)
		}
	}
	return listing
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

// changesByHouse loads each house rule that is off, one at a time. A house rule that fails to load has no changes.
func (x Index) changesByHouse() map[string][]luabind.Change {
	changes := map[string][]luabind.Change{}
	for i, file := range x.houses() {
		rules := x.Rules
		var err error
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
	e.Returns, e.resultWords = detail.Returns, detail.Words
	e.isTactic = detail.Answers
	e.Changes = changesOf(detail.Changes)
	for _, source := range detail.Source {
		e.Source = append(e.Source, excerptOf(source))
	}
	for _, action := range x.Rules.Actions() {
		isTheAction := entry.Kind == "action" && entry.Name == action.Name
		if isTheAction || entry.Name == "action."+action.Name {
			e.generated = generatedRules(action)
		}
	}
	if isRule(entry.Kind) {
		e.Subject = SubjectOf(detail, survey.Subject(entry.Name))
	}
	changesEntry := func(c luabind.Change) bool {
		// A change to a table has the kind "rule".
		sameKind := c.Kind == entry.Kind || c.Kind == "rule" && entry.Kind == "table"
		return sameKind && c.Name == entry.Name
	}
	for _, house := range slices.Sorted(maps.Keys(changesBy)) {
		if !x.isOn(house) && slices.ContainsFunc(changesBy[house], changesEntry) {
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
	subject := subjectOfShape(name, shape, shape)
	if detail.Answers {
		// A question works these entries out only when they are read, so a survey may miss them.
		for name, kind := range map[string]string{"options": "table", "default": "answer", "allows": "function"} {
			subject.Entries = slices.DeleteFunc(subject.Entries, func(entry *Subject) bool { return entry.Name == name })
			subject.Entries = append(subject.Entries, &Subject{Name: name, Kinds: []string{kind}})
		}
		slices.SortFunc(subject.Entries, func(a, b *Subject) int { return strings.Compare(a.Name, b.Name) })
	}
	isEmptyTable := subject.Entries == nil && slices.Equal(subject.Kinds, []string{"table"})
	if isEmptyTable && detail.Parameter == "" {
		subject.Kinds = []string{}
	}
	return subject
}

func subjectOfShape(name string, shape, holder *luabind.Shape) *Subject {
	subject := &Subject{Name: name, Kinds: append([]string{}, shape.Kinds...), Words: shape.Words, Added: shape.Before == 0}
	subject.Optional = shape.Before < holder.Before
	if subject.Added {
		subject.Optional = shape.After < holder.After
	}
	for _, key := range slices.Sorted(maps.Keys(shape.Entries)) {
		subject.Entries = append(subject.Entries, subjectOfShape(key, shape.Entries[key], shape))
	}
	return subject
}

func (l location) String() string { return problem.Place(l).String() }
