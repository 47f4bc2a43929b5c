package luabind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// Doubts lists what a survey suggests is wrong in the files on disk, though it cannot be sure: an
// entry that is read from a subject that never had it, a comparison that cannot hold, a hook whose
// result is dropped, a change to a subject that nothing read, and an effect's hook that nothing could set off.
func (r *Rules) Doubts(s *Survey) (doubts []*problem.Error) {
	files := r.vm.FilesOnDisk()
	for _, name := range r.rules.names {
		shape := s.Subject(name)
		for _, h := range r.rules.entries[name].parts() {
			if shape == nil || h.verb == defineVerb || !slices.Contains(files, h.place.File) {
				continue
			}
			doubts = append(doubts, r.misreadings(h, shape)...)
			doubts = append(doubts, r.unreadWrites(h, s)...)
			if s.discarded[h.part(0)] && h.verb == beforeVerb {
				doubts = append(doubts, h.place.Say("what this function returns is dropped, and %q runs all the same; "+
					"change the entries of its argument, or use rule.adjust or rule.replace",
					"この関数の戻り値は使われず、「%s」はそのまま実行されます。引数の項目を変更するか、rule.adjust か rule.replace を使ってください", name))
			} else if s.discarded[h.part(0)] {
				doubts = append(doubts, h.place.Say("what this function returns is dropped; to change the result of %q, use rule.adjust",
					"この関数の戻り値は使われません。「%s」の結果を変えるには rule.adjust を使います", name))
			}
			if h.effect != nil && !r.canCarry(shape, h.effect) {
				doubts = append(doubts, h.place.Say("%s cannot act on %q, whose subject holds no such item; "+
					`give it a role that names the entry with its owner, such as role = %q`,
					"「%s」は「%s」には働きません。対象にそのアイテムが含まれないためです。持ち主を指す項目を role = %q のように指定してください",
					h.effect.name, name, cmp.Or(append(shape.entriesOf("unit"), "unit")...)))
			}
		}
	}
	for _, file := range files {
		doubts = append(doubts, r.strayWords(file)...)
	}
	for _, doubt := range doubts {
		r.vm.Quote(doubt)
	}
	return doubts
}

func (s *Shape) entriesOf(kind string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Entries)), func(key string) bool { return !slices.Contains(s.Entries[key].Kinds, kind) })
}

func (r *Rules) canCarry(subject *Shape, e *effect) bool {
	kinds := r.itemKinds.names
	if e.kind != "" {
		kinds = []string{e.kind}
	}
	return slices.Contains(subject.entriesOf("unit"), e.role) || e.role == "unit" && slices.Contains(subject.Kinds, "unit") ||
		slices.ContainsFunc(kinds, func(kind string) bool {
			return len(subject.entriesOf(kind)) > 0 || slices.Contains(subject.Kinds, kind)
		})
}

// strayWords finds the words that a file compares with, which are written nowhere else but are like one that is.
func (r *Rules) strayWords(file string) (doubts []*problem.Error) {
	words := slices.Sorted(maps.Keys(r.vocabulary().words))
	for _, m := range r.vm.Outline(file).Mentions {
		// Sheets give names and sides.
		fromSheet := strings.HasSuffix(m.Of, ".name") || strings.HasSuffix(m.Of, ".side")
		if m.Use != vm.Compares || fromSheet || m.Argument != "" || slices.Contains(words, m.Name) {
			continue
		}
		if near, ok := problem.Nearest(m.Name, words); ok {
			doubts = append(doubts, problem.Place{File: file, Line: m.Line}.Say("nothing in the rules gives the word %q; %s",
				"「%s」という語は、ルールのどこにも出てきません。%s", m.Name, problem.Suggest(m.Name, []string{near})))
		}
	}
	return doubts
}

// neverText reports whether what was seen at a path below the subject, such as "weapon", was never text.
func (s *Shape) neverText(path []string) bool {
	for _, key := range path {
		if s = s.Entries[key]; s == nil {
			return false
		}
	}
	return s.Kinds != nil && !slices.Contains(s.Kinds, "text")
}

func (r *Rules) misreadings(h *hook, subject *Shape) (doubts []*problem.Error) {
	fn, ok := h.fn.(*lua.LFunction)
	if !ok || fn.IsG || r.answers(h.rule) {
		return nil
	}
	param, mentions := vm.ParamOf(fn, h.subjectPosition()), r.vm.Outline(h.place.File).Mentions
	held := slices.Sorted(maps.Keys(subject.Entries))
	excused := slices.Clone(held)
	for _, m := range mentions {
		if m.Use == vm.SetsKey && !onHandle(m) {
			excused = append(excused, m.Name)
		}
	}
	for _, m := range mentions {
		if m.Use == vm.ReadsKey && subject.Entries != nil && m.Param == param && !strings.Contains(m.Of, ".") && !slices.Contains(excused, m.Name) {
			excused = append(excused, m.Name)
			doubts = append(doubts, problem.Place{File: h.place.File, Line: m.Line}.Say(
				"%s.%s was nil every time that %q ran; its subject held %s", "%[3]s の実行中、%[1]s.%[2]s は常に nil でした。対象の項目は %[4]s です",
				m.Of, m.Name, h.rule, strings.Join(held, ", ")))
		}
		if m.Use == vm.Compares && m.Param == param && m.Argument == "" && subject.neverText(strings.Split(m.Of, ".")[1:]) {
			doubts = append(doubts, problem.Place{File: h.place.File, Line: m.Line}.Say(
				"%s was never text, so it cannot equal %q; for a unit or an item, compare %[1]s.name",
				"%s は文字列ではないため、「%s」と等しくなることはありません。ユニットやアイテムなら %[1]s.name と比べます", m.Of, m.Name))
		}
	}
	return doubts
}
