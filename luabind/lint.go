package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/lint"
)

type (
	// Survey watches rules as they run: which of their parts are reached, and what their subjects hold.
	// Any number of Rules may report to one at once. The zero value is ready, and nil watches nothing.
	Survey = lint.Survey
	// Part is a function of a rule, or a row of its table.
	Part = lint.Part
	// Shape sums up the values that were seen in one place.
	Shape = lint.Shape
)

// ErrLostWrite is matched by the Suspicions that are about a change to a subject, and not about a spelling.
var ErrLostWrite = lint.ErrLostWrite

// Suspicions lists the mistakes in the files on disk that can be seen without running them: misspellings,
// which Lua may pass over in silence, changes to a subject that come too late to have an effect, and tactics loaded as rules.
func (r *Rules) Suspicions() []*problem.Error {
	return slices.Concat(r.misplaced, r.linter.CheckSource())
}

// Doubts lists what a survey suggests is wrong in the files on disk, though it cannot be sure: an
// entry that is read from a subject that never had it, a comparison that cannot hold, a hook whose
// result is dropped, a change to a subject that nothing read, and an effect's hook that nothing could set off.
func (r *Rules) Doubts(s *Survey) []*problem.Error { return r.linter.CheckSurvey(s) }

// newLinter describes the rules, once they have loaded.
func (r *Rules) newLinter() *lint.Linter {
	return &lint.Linter{
		VM: r.vm, Rules: r.rules.all(), EffectsWithRoles: r.effectsWithRoles,
		Fields: r.fields.names, ItemKinds: r.itemKinds.names, Actions: r.actions.names,
		OtherKeys: slices.Concat(r.sheetKeys.names, r.questions.names, []string{skillLevelsKey, "effects", "notes"}),
		CheckName: r.checkNameFor, WordsFrom: r.wordsFrom,
	}
}

func (r *Rules) checkNameFor(function, name string) (err error) {
	switch function {
	case "rule.call", "queue":
		_, err = r.rules.find("rule", name)
	case "option.get":
		_, err = r.options.find("option", name)
	case "emit":
		_, err = r.findEvent(name)
	case "ask", "offer":
		_, err = r.questions.find("question", name)
	case "take_action", "can_take_action":
		_, err = r.actions.find("action", name)
	}
	return err
}

func (r *Rules) wordsFrom(function, name string) []string {
	if option := r.options.entries[name]; option != nil && function == "option.get" {
		return option.Spec.Values
	}
	if rule := r.rules.entries[name]; rule != nil && function == "rule.call" {
		return rule.Returns.Words
	}
	return nil
}

// kindOf names the kind of a value, for Shape.Kinds.
func (r *Rules) kindOf(value lua.LValue) string {
	switch id := handle.ID(value).(type) {
	case fight.UnitID:
		return "unit"
	case fight.ItemID:
		return r.tx.Roster().Unit(id.Owner).Items[id.Index-1].Kind
	}
	if value.Type() == lua.LTString {
		return "text"
	}
	if _, ok := sumOf(value); ok {
		return "modifiers"
	}
	if handle.IsPart(value) {
		return "table"
	}
	return value.Type().String()
}
