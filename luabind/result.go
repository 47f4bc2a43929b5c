package luabind

import (
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// resultKind is what a rule must return.
type resultKind struct {
	// name is its key in resultKinds, or "text" if it lists its words.
	name   string
	words  []string
	wanted problem.Wording
	fits   func(*Rules, lua.LValue) bool
}

func ofType(t lua.LValueType) func(*Rules, lua.LValue) bool {
	return func(_ *Rules, value lua.LValue) bool { return value.Type() == t }
}

var resultKinds = map[string]resultKind{
	"number":  {wanted: problem.Say("a number", "数値"), fits: ofType(lua.LTNumber)},
	"boolean": {wanted: problem.Say("true or false", "true か false"), fits: ofType(lua.LTBool)},
	"text":    {wanted: problem.Say("text", "文字列"), fits: ofType(lua.LTString)},
	"table":   {wanted: problem.Say("a table", "テーブル"), fits: ofType(lua.LTTable)},
	"integer": {wanted: problem.Say("a whole number", "整数"), fits: func(_ *Rules, value lua.LValue) bool {
		n, ok := value.(lua.LNumber)
		return ok && math.Mod(float64(n), 1) == 0
	}},
	"unit": {wanted: problem.Say("a unit", "ユニット"), fits: func(r *Rules, value lua.LValue) bool {
		plain, _ := r.handles.Plain(value)
		_, ok := plain.(fight.UnitID)
		return ok
	}},
	"modifiers": {
		wanted: problem.Say(`modifiers, as from pool:add("name", 1)`, `修正値のリスト（pool:add("名前", 1) の結果など）`),
		fits: func(_ *Rules, value lua.LValue) bool {
			_, ok := sumOf(value)
			return ok
		},
	},
	"reason": {
		wanted: problem.Say("nothing to allow it, or the reason as text to refuse it", "許可なら nil、不許可なら理由の文字列"),
		fits:   func(_ *Rules, value lua.LValue) bool { return value == lua.LNil || isPhrase(value) },
	},
}

// resultNamed returns the zero resultKind, which is not checked, for "".
func resultNamed(name string) resultKind {
	kind := resultKinds[name]
	kind.name = name
	return kind
}

// result reads the key "returns": the name of a kind, or a list of words.
func (d declaration) result() resultKind {
	switch d.typed("returns", lua.LTString, lua.LTTable).Type() {
	case lua.LTNil:
		return resultKind{}
	case lua.LTString:
		return resultNamed(d.choice("returns", slices.Sorted(maps.Keys(resultKinds))...))
	}
	words := d.words("returns")
	return resultKind{
		name: "text", words: words, wanted: problem.Say(`one of "%s"`, `"%s" のどれか`, strings.Join(words, `", "`)),
		fits: func(_ *Rules, value lua.LValue) bool {
			return value.Type() == lua.LTString && slices.Contains(words, value.String())
		},
	}
}

func (r *Rules) checkResult(L *lua.LState, called *rule, from *hook, result lua.LValue) {
	kind := called.returns
	if kind.fits == nil || kind.fits(r, result) {
		return
	}
	mend := problem.Say("", "")
	switch _, isSum := sumOf(result); {
	case result == lua.LNil:
		mend = problem.Say(", on every path through it", "（どの分岐でも return が必要です）")
	case kind.name == "integer" && result.Type() == lua.LTNumber:
		mend = problem.Say(", by rounding with math.floor(...)", "（math.floor(...) で切り捨てられます）")
	case isSum && (kind.name == "integer" || kind.name == "number"):
		mend = problem.Say(", such as their .total", "（合計は .total です）")
	}
	r.vm.Raise(L, from.place.Say("the rule %q got %s from this function; return %s%s", "この関数がルール「%s」に返したのは %s です。%sを返してください%s",
		called.name, vm.Describe(result), kind.wanted, mend))
}
