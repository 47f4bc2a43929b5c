package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// idleParts reports a hook whose result was dropped, and an effect's hook that nothing could set off.
func (l *Linter) idleParts(h *rulebook.Hook, s *Survey) (found []*problem.Error) {
	if dropped := s.dropped[partOf(h, 0)]; dropped && h.Verb == rulebook.Before {
		found = append(found, h.Place.Say("what this function returns is dropped, and %q runs all the same; "+
			"change the entries of its argument, or use rule.adjust or rule.replace",
			"この関数の戻り値は使われず、「%s」はそのまま実行されます。引数の項目を変更するか、rule.adjust か rule.replace を使ってください", h.Rule))
	} else if dropped {
		found = append(found, h.Place.Say("what this function returns is dropped; to change the result of %q, use rule.adjust",
			"この関数の戻り値は使われません。「%s」の結果を変えるには rule.adjust を使います", h.Rule))
	}
	if subject := s.Subject(h.Rule); h.Effect != nil && !l.canCarry(subject, h.Effect) {
		roles := append(subject.entriesOf("unit"), "unit")
		found = append(found, h.Place.Say("%s cannot act on %q, whose subject holds no such item; "+
			`give it a role that names the entry with its owner, such as role = %q`,
			"「%s」は「%s」には働きません。対象にそのアイテムが含まれないためです。持ち主を指す項目を role = %q のように指定してください",
			h.Effect.Name, h.Rule, cmp.Or(roles...)))
	}
	return found
}

// entriesOf names the entries that ever held a value of that kind.
func (s *Shape) entriesOf(kind string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Entries)), func(key string) bool { return !slices.Contains(s.Entries[key].Kinds, kind) })
}

// canCarry reports whether a subject ever held an item that could have the effect, or a unit in the effect's role.
func (l *Linter) canCarry(subject *Shape, e *rulebook.Effect) bool {
	kinds := l.ItemKinds
	if e.Kind != "" {
		kinds = []string{e.Kind}
	}
	holdsItem := slices.ContainsFunc(kinds, func(kind string) bool {
		return len(subject.entriesOf(kind)) > 0 || slices.Contains(subject.Kinds, kind)
	})
	isOwner := e.Role == "unit" && slices.Contains(subject.Kinds, "unit")
	return holdsItem || isOwner || slices.Contains(subject.entriesOf("unit"), e.Role)
}

// strayWords finds words that a file compares with, that appear nowhere else, and that resemble a word in use.
func (l *Linter) strayWords(file string) (found []*problem.Error) {
	words := slices.Sorted(maps.Keys(l.vocabulary().words))
	for _, m := range l.VM.Outline(file).Mentions {
		// Sheets give names and sides.
		fromSheet := strings.HasSuffix(m.Of, ".name") || strings.HasSuffix(m.Of, ".side")
		if m.Use != vm.Compares || fromSheet || m.Argument != "" || slices.Contains(words, m.Name) {
			continue
		}
		if _, ok := problem.Nearest(m.Name, words); ok {
			found = append(found, m.Say("nothing in the rules gives the word %q; %s",
				"「%s」という語は、ルールのどこにも出てきません。%s", m.Name, problem.Suggest(m.Name, words)))
		}
	}
	return found
}

// neverText reports whether what was seen at a path below the subject, such as "weapon", was never text.
func (s *Shape) neverText(path []string) bool {
	for _, key := range path {
		s = s.Entries[key]
		if s == nil {
			return false
		}
	}
	return s.Kinds != nil && !slices.Contains(s.Kinds, "text")
}

// misreadings reports where a hook reads an entry that its subject never had, or compares with text what never was text.
func (l *Linter) misreadings(rule *rulebook.Rule, h *rulebook.Hook, subject *Shape) (found []*problem.Error) {
	if !h.InLua() || rule.IsTactic {
		return nil
	}
	mentions := l.VM.Outline(h.Place.File).Mentions
	held := slices.Sorted(maps.Keys(subject.Entries))
	excused := slices.Clone(held)
	for _, m := range mentions {
		if addsKey(m) {
			excused = append(excused, m.Name)
		}
	}
	for _, m := range mentions {
		if m.Param != vm.ParamOf(h.Function, h.SubjectPosition()) {
			continue
		}
		path := strings.Split(m.Of, ".")[1:]
		readsOwnEntry := m.Use == vm.ReadsKey && len(path) == 0
		if readsOwnEntry && subject.Entries != nil && !slices.Contains(excused, m.Name) {
			excused = append(excused, m.Name)
			found = append(found, m.Say(
				"%s.%s was nil every time that %q ran; its subject held %s", "%[3]s の実行中、%[1]s.%[2]s は常に nil でした。対象の項目は %[4]s です",
				m.Of, m.Name, h.Rule, strings.Join(held, ", ")))
		}
		if m.Use == vm.Compares && m.Argument == "" && subject.neverText(path) {
			found = append(found, m.Say(
				"%s was never text, so it cannot equal %q; for a unit or an item, compare %[1]s.name",
				"%s は文字列ではないため、「%s」と等しくなることはありません。ユニットやアイテムなら %[1]s.name と比べます", m.Of, m.Name))
		}
	}
	return found
}
