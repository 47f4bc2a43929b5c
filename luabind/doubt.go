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
// entry that is read from a subject that never had it, and an effect's hook that nothing could set off.
func (r *Rules) Doubts(s *Survey) (doubts []*problem.Error) {
	files := r.vm.FilesOnDisk()
	for _, name := range r.rules.names {
		shape := s.Subject(name)
		for _, h := range r.rules.entries[name].parts() {
			if shape == nil || h.verb == defineVerb || !slices.Contains(files, h.place.File) {
				continue
			}
			doubts = append(doubts, r.strayEntries(h, shape)...)
			if h.effect != nil && !r.canCarry(shape, h.effect) {
				doubts = append(doubts, h.place.Say("%s cannot act on %q, whose subject holds no such item; "+
					`give it a role that names the entry with its owner, such as role = %q`,
					"「%s」は「%s」には働きません。対象にそのアイテムが含まれないためです。持ち主を指す項目を role = %q のように指定してください",
					h.effect.name, name, cmp.Or(append(shape.entriesOf("unit"), "unit")...)))
			}
		}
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

func (r *Rules) strayEntries(h *hook, subject *Shape) (doubts []*problem.Error) {
	fn, ok := h.fn.(*lua.LFunction)
	if !ok || fn.IsG || subject.Entries == nil || r.answers(h.rule) {
		return nil
	}
	param, mentions := vm.ParamOf(fn, 1), r.vm.Outline(h.place.File).Mentions
	if h.verb == adjustVerb {
		param.Position = 2
	}
	held := slices.Sorted(maps.Keys(subject.Entries))
	excused := slices.Clone(held)
	for _, m := range mentions {
		if m.Use == vm.SetsKey && !onHandle(m) {
			excused = append(excused, m.Name)
		}
	}
	for _, m := range mentions {
		if m.Use == vm.ReadsKey && m.Param == param && !strings.Contains(m.Of, ".") && !slices.Contains(excused, m.Name) {
			excused = append(excused, m.Name)
			doubts = append(doubts, problem.Place{File: h.place.File, Line: m.Line}.Say(
				"%s.%s was nil every time that %q ran; its subject held %s", "%[3]s の実行中、%[1]s.%[2]s は常に nil でした。対象の項目は %[4]s です",
				m.Of, m.Name, h.rule, strings.Join(held, ", ")))
		}
	}
	return doubts
}
