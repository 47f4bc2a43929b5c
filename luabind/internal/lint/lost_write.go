package lint

import (
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// A queued step gets a copy of its subject, so a hook that changes a subject after the rule's body has run is
// often too late. This file finds the cases that are certain from the code alone, and unread_write.go the others.

// ErrLostWrite is wrapped by each mistake that this file finds.
var ErrLostWrite error = problem.Say("has no effect", "は効果がありません")

// lostWrites lists the assignments in a file that nothing can go on to read.
func (l *Linter) lostWrites(file string) (lost []*problem.Error) {
	for _, rule := range l.Rules {
		late := slices.Concat(rule.Hooks[rulebook.Adjust], rule.Hooks[rulebook.After])
		for i, h := range late {
			if h.Place.File != file {
				continue
			}
			for _, write := range l.lastWrites(h) {
				readLater := slices.ContainsFunc(late[i+1:], func(later *rulebook.Hook) bool { return l.mayRead(later, write.Name) })
				if readLater || l.subjectOutlives(rule) {
					continue
				}
				lost = append(lost, write.Say(
					"setting %s.%s here %w, because %q has already run, and any step that it queued has its own copy of %[1]s; %[5]s",
					"ここでの %s.%s の変更%w。「%s」はすでに実行済みで、後に続く処理には %[1]s のコピーが渡されています。%[5]s",
					write.Of, write.Name, ErrLostWrite, rule.Name, l.mendLostWrite(rule, h, write.Name)))
			}
		}
	}
	return lost
}

// subjectUses lists, in the order that they run, the places where a hook uses its subject. It fails if
// the hook hands the whole subject to other code, which might do anything with it.
func (l *Linter) subjectUses(h *rulebook.Hook) (uses []vm.Mention, ok bool) {
	if !h.InLua() || h.Function.Proto.IsVarArg != 0 {
		return nil, false
	}
	param := vm.ParamOf(h.Function, h.SubjectPosition())
	ok = true
	for _, m := range l.VM.Outline(h.Place.File).Mentions {
		// Two functions on one line have the same Param, so the name must agree as well.
		if m.Param == param && strings.TrimLeft(m.Of, "_") == h.SubjectName() {
			uses = append(uses, m)
			ok = ok && m.Use != vm.Shares
		}
	}
	return uses, ok
}

func (l *Linter) mayRead(h *rulebook.Hook, key string) bool {
	uses, ok := l.subjectUses(h)
	return !ok || slices.ContainsFunc(uses, func(m vm.Mention) bool { return m.Use == vm.ReadsKey && m.Name == key })
}

// lastWrites lists a hook's assignments to entries of its subject that the hook itself cannot read afterwards.
func (l *Linter) lastWrites(h *rulebook.Hook) (writes []vm.Mention) {
	uses, ok := l.subjectUses(h)
	if !ok {
		return nil
	}
	for position, write := range uses {
		// The subject may be a unit or an item, whose fields last.
		if write.Use != vm.SetsKey || slices.Contains(l.Fields, write.Name) {
			continue
		}
		mayBeRead := false
		for i, m := range uses {
			// An effect's hook runs again for each item that carries it.
			runsLater := i > position || m.Repeats || h.Effect != nil
			if m.Use == vm.ReadsKey && m.Name == write.Name && runsLater && !m.Updates {
				mayBeRead = true
			}
		}
		if !mayBeRead {
			writes = append(writes, write)
		}
	}
	return writes
}

// subjectOutlives reports whether some caller of a rule may still hold its subject afterwards.
func (l *Linter) subjectOutlives(rule *rulebook.Rule) bool {
	// The engine passes one table to all the rules that vet an action.
	if rest, ok := strings.CutPrefix(rule.Name, "action."); ok && !slices.Contains(l.Actions, rest) {
		return true
	}
	for file := range l.VM.Sources() {
		if slices.ContainsFunc(l.VM.Outline(file).KeepsSubjectOf, func(part string) bool { return strings.Contains(rule.Name, part) }) {
			return true
		}
	}
	return false
}

// mendLostWrite says where a hook's assignment to an entry of its subject would work.
func (l *Linter) mendLostWrite(rule *rulebook.Rule, h *rulebook.Hook, key string) problem.Wording {
	uses, _ := l.subjectUses(rule.Body)
	ownWrite := slices.IndexFunc(uses, func(m vm.Mention) bool { return m.Use == vm.SetsKey && m.Name == key })
	if ownWrite < 0 && h.Verb != rulebook.Before {
		return problem.Say("set it ahead of the rule, in %s", "ルールより先に実行される %s の中で変更してください", beforeRecipe(h, rule.Name))
	}
	if ownWrite >= 0 {
		if next := l.queuedAfter(rule.Body, uses[ownWrite].Line); next != "" {
			return problem.Say("that rule works out %s itself, so change it ahead of the next step, in %s",
				"%s はこのルール自身が求める値です。次の処理より先に実行される %s の中で変更してください", key, beforeRecipe(h, next))
		}
	}
	return problem.Say("change it ahead of the rule that uses it, with rule.before; sunaba rules %s shows the rules that this one calls",
		"その値を使うルールの rule.before で変更してください。このルールが呼び出すルールは sunaba rules %s で調べられます", rule.Name)
}

// queuedAfter names the first rule that a body queues from a line on, or gives "".
func (l *Linter) queuedAfter(body *rulebook.Hook, line int) string {
	last := body.Function.Proto.LastLineDefined
	for _, m := range l.VM.Outline(body.Place.File).Mentions {
		if m.Use == vm.Names && m.Of == "queue" && m.Line >= line && m.Line <= last {
			return m.Name
		}
	}
	return ""
}

// beforeRecipe shows how the file or effect that gave h would run code ahead of a rule.
func beforeRecipe(h *rulebook.Hook, rule string) string {
	function := "function(" + h.SubjectName() + ") ... end"
	if h.Effect != nil {
		return `before = { ["` + rule + `"] = ` + function + " }"
	}
	return `rule.before("` + rule + `", ` + function + ")"
}
