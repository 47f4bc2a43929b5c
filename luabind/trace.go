package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
)

// RecordCauses makes events carry their Causes, and modifiers their Origin. It slows the rules.
func (r *Rules) RecordCauses() { r.recording = true }

// Sources returns the text of every Lua file that has loaded, by the name that errors give it.
func (r *Rules) Sources() map[string]string { return r.vm.Sources() }

// IsOwnFile reports whether the ruleset itself loads the file of that name, and not a house rule.
func (r *Rules) IsOwnFile(file string) bool { return r.ownFiles[file] }

func (r *Rules) origin(rule string, place problem.Place) fight.Origin {
	return fight.Origin{Rule: rule, Place: place, House: !r.ownFiles[place.File]}
}

// enter notes that a rule begins.
func (r *Rules) enter(called *rule, subject lua.LValue) {
	if !r.recording {
		return
	}
	cause := &fight.Cause{Origin: r.origin(called.name, called.original.place)}
	if table, ok := subject.(*lua.LTable); ok {
		subject = table.RawGetString("unit")
	}
	cause.Unit, _ = r.plainResult(subject).(fight.UnitID)
	r.trail = append(r.trail, cause)
	r.tx.Explain(cause)
}

func (r *Rules) leave(result lua.LValue) {
	if r.recording {
		last := len(r.trail) - 1
		r.trail[last].Result, r.trail = r.plainResult(result), r.trail[:last]
	}
}

// noteHook adds a hook to the running rule. from is a plain value, because modifiers change in place.
func (r *Rules) noteHook(h *hook, from fight.Value, to lua.LValue) {
	if !r.recording {
		return
	}
	cause := r.trail[len(r.trail)-1]
	noted := fight.Hook{Origin: r.origin(cause.Rule, h.place), Verb: string(h.verb)}
	if h.verb == adjustVerb {
		noted.From, noted.To = from, r.plainResult(to)
	}
	if h.effect != nil {
		noted.Effect = h.effect.name
	}
	cause.Hooks = append(cause.Hooks, noted)
}

// plainResult gives a rule's result if it is plain, the total of modifiers, or else nil.
func (r *Rules) plainResult(result lua.LValue) fight.Value {
	if sum, ok := sumOf(result); ok {
		return sum.Total()
	}
	if plain, ok := r.handles.Plain(result); ok {
		return plain
	}
	return nil
}

// roller is running, for a roll: it marks the rule that makes it.
func (r *Rules) roller(L *lua.LState) *fight.Tx {
	r.vm.Charge(L, logCost)
	if len(r.trail) > 0 {
		r.trail[len(r.trail)-1].Rolled = true
	}
	return r.running(L)
}

// modifierHere makes a modifier at the running line.
func (r *Rules) modifierHere(name string, value int) fight.Modifier {
	part := fight.Modifier{Name: name, Value: value}
	if len(r.trail) > 0 {
		part.Origin = new(r.origin(r.trail[len(r.trail)-1].Rule, r.vm.Where()))
	}
	return part
}
