package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/lint"
	"sunaba/luabind/internal/rulebook"
)

// observer is told of each stage of a rule call. It may record causes, report to a survey, or do both.
// It is optional: until one of the two is turned on, it does nothing.
type observer struct {
	rules *Rules
	// surveyor is nil unless there is a survey.
	surveyor      *lint.Surveyor
	recordsCauses bool
	// causes has an entry for each rule that is running, the innermost last. It is empty unless causes are recorded.
	causes []openCause
}

// openCause is the record of a rule that has not yet ended.
type openCause struct {
	*fight.Cause
	// unadjusted is the result before the running adjustment. It is copied, because modifiers change in place.
	unadjusted fight.Value
}

// RecordCauses makes events carry their Causes, and modifiers their Origin. It slows the rules.
func (r *Rules) RecordCauses() { r.observer.recordsCauses = true }

// ReportTo makes the rules report to a survey, which slows them. Nil stops the reports.
func (r *Rules) ReportTo(s *Survey) {
	r.observer.surveyor = r.linter.Watch(s, r.kindOf, func() []rulebook.Frame { return r.frames })
}

// innermostCause returns nil unless a rule is running and causes are recorded.
func (o *observer) innermostCause() *openCause {
	if len(o.causes) == 0 {
		return nil
	}
	return &o.causes[len(o.causes)-1]
}

func (o *observer) origin(rule string, place problem.Place) fight.Origin {
	return fight.Origin{Rule: rule, Place: place, House: !o.rules.IsOwnFile(place.File)}
}

func (o *observer) ruleBegins(rule *rulebook.Rule, subject lua.LValue) {
	o.surveyor.SeeSubject(rule.Name, subject, false)
	if !o.recordsCauses {
		return
	}
	cause := &fight.Cause{Origin: o.origin(rule.Name, rule.Original.Place)}
	if table, ok := subject.(*lua.LTable); ok {
		subject = table.RawGetString("unit")
	}
	cause.Unit, _ = o.rules.plainResult(subject).(fight.UnitID)
	o.causes = append(o.causes, openCause{Cause: cause})
	o.rules.tx.Explain(cause)
}

// hookBegins takes the rule's result so far. An adjustment joins the cause only as it ends, once its own result is known.
func (o *observer) hookBegins(h *rulebook.Hook, result lua.LValue) {
	o.surveyor.Reach(h, 0)
	switch cause := o.innermostCause(); {
	case cause == nil || h.Verb == rulebook.Define:
	case h.Verb == rulebook.Adjust:
		cause.unadjusted = o.rules.plainResult(result)
	default:
		cause.Hooks = append(cause.Hooks, o.describe(h))
	}
}

func (o *observer) hookEnds(rule *rulebook.Rule, h *rulebook.Hook, returned lua.LValue) {
	o.surveyor.SeeReturn(rule, h, returned)
	if cause := o.innermostCause(); cause != nil && h.Verb == rulebook.Adjust {
		adjustment := o.describe(h)
		adjustment.From, adjustment.To = cause.unadjusted, o.rules.plainResult(returned)
		cause.Hooks = append(cause.Hooks, adjustment)
	}
}

func (o *observer) describe(h *rulebook.Hook) fight.Hook {
	return fight.Hook{Origin: o.origin(h.Rule, h.Place), Verb: string(h.Verb), Effect: h.EffectName()}
}

func (o *observer) resultSettled(rule *rulebook.Rule, subject lua.LValue) {
	o.surveyor.SeeSubject(rule.Name, subject, true)
}

func (o *observer) ruleEnds(result lua.LValue) {
	if cause := o.innermostCause(); cause != nil {
		cause.Result = o.rules.plainResult(result)
		o.causes = o.causes[:len(o.causes)-1]
	}
}

func (o *observer) diceRolled() {
	if cause := o.innermostCause(); cause != nil {
		cause.Rolled = true
	}
}

// runningOrigin gives the rule and the line that are running, or nil unless causes are recorded.
func (o *observer) runningOrigin() *fight.Origin {
	if cause := o.innermostCause(); cause != nil {
		return new(o.origin(cause.Rule, o.rules.vm.Where()))
	}
	return nil
}
