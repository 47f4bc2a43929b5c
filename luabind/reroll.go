package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/reroll"
	"sunaba/luabind/internal/rulebook"
)

// merging returns the merger of the running step. It is nil unless exact odds are being worked out.
func (r *Rules) merging() *reroll.Merger {
	if r.tx == nil {
		return nil
	}
	enumerator := r.tx.Enumerator()
	if enumerator == nil {
		return nil
	}
	r.merger = r.merger.For(enumerator, r.vm, mergerHost{objects{r}})
	return r.merger
}

// mergerHost implements reroll.Host.
type mergerHost struct{ objects }

func (h mergerHost) Within(tx *fight.Tx, body func(*lua.LState)) error { return h.within(tx, body) }

func (h mergerHost) Run(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) lua.LValue {
	return h.callAfresh(L, rule, subject)
}

func (h mergerHost) Frames() []rulebook.Frame { return h.frames }

func (h mergerHost) CallsRules(fn *lua.LFunction) bool { return fn == h.ruleCall }

func (h mergerHost) WithoutMemos(work func()) {
	if h.memos.On() {
		h.memos.Use(nil)
		defer h.memos.Use(h.tx.Calls())
	}
	work()
}
