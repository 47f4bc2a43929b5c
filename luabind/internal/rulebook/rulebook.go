// Package rulebook describes loaded rules as plain data. The binding builds and runs them, and the lint reads them.
package rulebook

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/luabind/internal/memo"
)

// Verb says when a hook runs.
type Verb string

// The verbs. A rule's own body has Define.
const (
	Define  Verb = "define"
	Before  Verb = "before"
	Replace Verb = "replace"
	Adjust  Verb = "adjust"
	After   Verb = "after"
)

// Rule is one named ruling, with all the hooks that house rules and effects have added.
type Rule struct {
	Name    string
	Returns ResultKind
	// Body is Original, unless a file has replaced it.
	Body, Original *Hook
	// Replacements holds the bodies that files gave. Those that effects gave are in Hooks.
	Replacements []*Hook
	Hooks        map[Verb][]*Hook
	// IsTactic reports that the rule answers a question.
	IsTactic bool
	// Memo is nil until a simulation remembers calls.
	Memo *memo.Function
}

// AllHooks lists the rule's own body, and then all that changes the rule, in the order that it would run.
func (r *Rule) AllHooks() []*Hook {
	return slices.Concat([]*Hook{r.Original}, r.Hooks[Before], r.Replacements, r.Hooks[Replace], r.Hooks[Adjust], r.Hooks[After])
}

// ResultKind is what a rule must return. The zero value allows anything.
type ResultKind struct {
	// Name is what a declaration calls the kind, or "text" if the declaration lists Words.
	Name   string
	Words  []string
	Wanted problem.Wording
	Fits   func(lua.LValue) bool
}

// Hook is one function of a rule. A rule's body is a hook too.
type Hook struct {
	Rule string
	Verb Verb
	// Function is nil for a body that is a dice table, and Rolled for any other hook.
	Function *lua.LFunction
	Rolled   *RolledBody
	// Place is where the function begins, and Statement the top-level line that added it.
	Place, Statement problem.Place
	// Effect is nil for a hook that always runs.
	Effect *Effect
	// Layer is 0 for the base ruleset, and rises with each ruleset that extends it. All house rules share the last.
	Layer     int
	Overrides bool
}

// IsBody reports whether the hook is a rule's own body or a replacement for it.
func (h *Hook) IsBody() bool { return h.Verb == Define || h.Verb == Replace }

// InLua is false for a dice table, and for a function that the engine supplies.
func (h *Hook) InLua() bool { return h.Function != nil && h.Function.Proto != nil }

// EffectName gives "" for a hook that always runs.
func (h *Hook) EffectName() string {
	if h.Effect == nil {
		return ""
	}
	return h.Effect.Name
}

// SubjectPosition is the place of the subject among the function's arguments, from 1.
func (h *Hook) SubjectPosition() int {
	if h.Verb == Adjust {
		return 2
	}
	return 1
}

// SubjectName gives the name by which the hook's code knows the subject, or "".
func (h *Hook) SubjectName() string {
	fn := h.Function
	if h.Rolled != nil {
		fn = cmp.Or(h.Rolled.RowFunctions...)
	}
	if fn == nil || fn.Proto == nil || int(fn.Proto.NumParameters) < h.SubjectPosition() {
		return ""
	}
	return strings.TrimLeft(fn.Proto.DbgLocals[h.SubjectPosition()-1].Name, "_")
}

// RolledBody is what dice_table makes: a rule's body that rolls, and runs the row that comes up.
type RolledBody struct {
	dice.Table
	// RowFunctions is parallel to Rows. A row with no function has nil.
	RowFunctions []*lua.LFunction
}

func (*RolledBody) String() string { return "a dice table" }

// Effect is a bundle of hooks that run only for the items that carry it.
type Effect struct {
	Name string
	// Role names an entry of the subject. If it is set, the hooks also run when that entry is the item's owner.
	Role string
	// Kind is the kind of item that the effect belongs to, or "" if any item may take it.
	Kind  string
	Place problem.Place
}

// Frame is a hook that is running, with what it was given.
type Frame struct {
	Hook            *Hook
	Subject, Result lua.LValue
	// Carriers lists the items that it is still to run for, the present one first.
	Carriers []lua.LValue
	// Total is what its table has rolled, or a Go nil.
	Total lua.LValue
}
