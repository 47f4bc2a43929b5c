// Package lint finds likely mistakes in the Lua files that a user has on disk. Some can be seen in the source,
// and others need a Survey of the rules as they run. It never changes what a rule does.
package lint

import (
	"slices"

	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// Linter describes one set of loaded rules.
type Linter struct {
	// VM holds their files.
	VM               *vm.VM
	Rules            []*rulebook.Rule
	EffectsWithRoles []*rulebook.Effect
	// These name what the rules declare. OtherKeys holds the keys of sheets and the ids of questions.
	Fields, OtherKeys, ItemKinds, Actions []string
	// CheckName reports a name that a function of the API, such as emit, would not know.
	CheckName func(function, name string) error
	// WordsFrom lists the words that a function of the API can return for a name. It gives nil if they are not known.
	WordsFrom func(function, name string) []string
}

// CheckSource lists the mistakes that can be seen without running the rules.
func (l *Linter) CheckSource() (found []*problem.Error) {
	files := l.VM.FilesOnDisk()
	if files == nil {
		return nil
	}
	v := l.vocabulary()
	for _, file := range files {
		found = append(found, l.misspellings(file, v)...)
		for _, lost := range l.lostWrites(file) {
			if !slices.ContainsFunc(found, func(other *problem.Error) bool { return other.Place == lost.Place }) {
				found = append(found, lost)
			}
		}
	}
	for _, e := range l.EffectsWithRoles {
		if slices.Contains(files, e.Place.File) && !v.read[e.Role] {
			found = append(found, l.VM.LinesOf("role", e.Place)[0].Say("no rule's subject has an entry %q, so this role never matches; %s",
				"「%s」という項目を持つルールの対象がないため、この role は一致しません。%s", e.Role, v.nearest(e.Role, lookItUp)))
		}
	}
	return l.quoted(found)
}

// CheckSurvey lists what a survey suggests is wrong. It cannot be sure, since a survey knows only what ran.
func (l *Linter) CheckSurvey(s *Survey) (found []*problem.Error) {
	files := l.VM.FilesOnDisk()
	for _, rule := range l.Rules {
		subject := s.Subject(rule.Name)
		for _, h := range rule.AllHooks() {
			if subject != nil && h != rule.Original && slices.Contains(files, h.Place.File) {
				found = slices.Concat(found, l.misreadings(rule, h, subject), l.unreadWrites(rule, h, s), l.idleParts(h, s))
			}
		}
	}
	for _, file := range files {
		found = append(found, l.strayWords(file)...)
	}
	return l.quoted(found)
}

// quoted adds its line of source to each error.
func (l *Linter) quoted(found []*problem.Error) []*problem.Error {
	for _, err := range found {
		l.VM.Quote(err)
	}
	return found
}
