package luabind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// A queued step gets a copy of its subject, so a hook that changes a subject after the rule's body has run is
// often too late. This file finds the cases that are certain from the code alone, and unread_write.go the others.

// ErrLostWrite is matched by those of Rules.Suspicions that are about a change to a subject, and not about a spelling.
var ErrLostWrite error = problem.Say("has no effect", "は効果がありません")

// lostWrites lists the assignments in a file that nothing can go on to read.
func (r *Rules) lostWrites(file string) (lost []*problem.Error) {
	for _, name := range r.rules.names {
		called := r.rules.entries[name]
		late := slices.Concat(called.hooks[adjustVerb], called.hooks[afterVerb])
		for i, h := range late {
			if h.place.File != file {
				continue
			}
			for _, write := range r.lastWrites(h) {
				readLater := slices.ContainsFunc(late[i+1:], func(later *hook) bool { return r.mayRead(later, write.Name) })
				if readLater || r.subjectOutlives(called) {
					continue
				}
				place := problem.Place{File: file, Line: write.Line}
				lost = append(lost, r.vm.Quote(place.Say(
					"setting %s.%s here %w, because %q has already run, and any step that it queued has its own copy of %[1]s; %[5]s",
					"ここでの %s.%s の変更%w。「%s」はすでに実行済みで、後に続く処理には %[1]s のコピーが渡されています。%[5]s",
					write.Of, write.Name, ErrLostWrite, name, r.mendLostWrite(h, write.Name))))
			}
		}
	}
	return lost
}

// subjectUses lists, in the order that they run, the places where a hook uses its subject. It fails if
// the hook hands the whole subject to other code, which might do anything with it.
func (r *Rules) subjectUses(h *hook) (uses []vm.Mention, ok bool) {
	fn, isFunction := h.fn.(*lua.LFunction)
	if !isFunction || fn.IsG || fn.Proto.IsVarArg != 0 {
		return nil, false
	}
	param := vm.ParamOf(fn, h.subjectPosition())
	ok = true
	for _, m := range r.vm.Outline(h.place.File).Mentions {
		// Two functions on one line have the same Param, so the name must agree as well.
		if m.Param == param && strings.TrimLeft(m.Of, "_") == h.parameter() {
			uses = append(uses, m)
			ok = ok && m.Use != vm.Shares
		}
	}
	return uses, ok
}

func (r *Rules) mayRead(h *hook, key string) bool {
	uses, ok := r.subjectUses(h)
	return !ok || slices.ContainsFunc(uses, func(m vm.Mention) bool { return m.Use == vm.ReadsKey && m.Name == key })
}

// lastWrites lists a hook's assignments to entries of its subject that the hook itself cannot read afterwards.
func (r *Rules) lastWrites(h *hook) (writes []vm.Mention) {
	uses, ok := r.subjectUses(h)
	if !ok {
		return nil
	}
	for position, write := range uses {
		// The subject may be a unit or an item, whose fields last.
		if write.Use != vm.SetsKey || r.fields.entries[write.Name] != nil {
			continue
		}
		mayBeRead := false
		for i, m := range uses {
			// An effect's hook runs again for each item that carries it.
			runsLater := i > position || m.Repeats || h.effect != nil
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
func (r *Rules) subjectOutlives(called *rule) bool {
	// The engine passes one table to all the rules that vet an action.
	if strings.HasPrefix(called.name, "action.") && r.actions.entries[strings.TrimPrefix(called.name, "action.")] == nil {
		return true
	}
	for file := range r.Sources() {
		if slices.ContainsFunc(r.vm.Outline(file).KeepsSubjectOf, func(part string) bool { return strings.Contains(called.name, part) }) {
			return true
		}
	}
	return false
}

// mendLostWrite says where a hook's assignment to an entry of its subject would work.
func (r *Rules) mendLostWrite(h *hook, key string) problem.Wording {
	called := r.rules.entries[h.rule]
	uses, _ := r.subjectUses(called.body)
	ownWrite := slices.IndexFunc(uses, func(m vm.Mention) bool { return m.Use == vm.SetsKey && m.Name == key })
	if ownWrite < 0 && h.verb != beforeVerb {
		return problem.Say("set it ahead of the rule, in %s", "ルールより先に実行される %s の中で変更してください", h.beforeRecipe(called.name))
	}
	if ownWrite >= 0 {
		if next := r.queuedAfter(called.body, uses[ownWrite].Line); next != "" {
			return problem.Say("that rule works out %s itself, so change it ahead of the next step, in %s",
				"%s はこのルール自身が求める値です。次の処理より先に実行される %s の中で変更してください", key, h.beforeRecipe(next))
		}
	}
	return problem.Say("change it ahead of the rule that uses it, with rule.before; sunaba rules %s shows the rules that this one calls",
		"その値を使うルールの rule.before で変更してください。このルールが呼び出すルールは sunaba rules %s で調べられます", called.name)
}

// queuedAfter names the first rule that a body queues from a line on, or gives "".
func (r *Rules) queuedAfter(body *hook, line int) string {
	last := body.fn.(*lua.LFunction).Proto.LastLineDefined
	for _, m := range r.vm.Outline(body.place.File).Mentions {
		if m.Use == vm.Names && m.Of == "queue" && m.Line >= line && m.Line <= last {
			return m.Name
		}
	}
	return ""
}

// beforeRecipe shows how the file or effect that gave h would run code ahead of a rule.
func (h *hook) beforeRecipe(rule string) string {
	function := "function(" + h.parameter() + ") ... end"
	if h.effect != nil {
		return `before = { ["` + rule + `"] = ` + function + " }"
	}
	return `rule.before("` + rule + `", ` + function + ")"
}
