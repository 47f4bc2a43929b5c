package luabind

import (
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

func ofType(t lua.LValueType) func(lua.LValue) bool {
	return func(value lua.LValue) bool { return value.Type() == t }
}

var resultKinds = map[string]rulebook.ResultKind{
	"number":  {Wanted: problem.Say("a number", "数値"), Fits: ofType(lua.LTNumber)},
	"boolean": {Wanted: problem.Say("true or false", "true か false"), Fits: ofType(lua.LTBool)},
	"text":    {Wanted: problem.Say("text", "文字列"), Fits: ofType(lua.LTString)},
	"table":   {Wanted: problem.Say("a table", "テーブル"), Fits: ofType(lua.LTTable)},
	"integer": {Wanted: problem.Say("a whole number", "整数"), Fits: func(value lua.LValue) bool {
		n, ok := value.(lua.LNumber)
		return ok && float64(n) == math.Trunc(float64(n)) && !math.IsInf(float64(n), 0)
	}},
	"unit": {Wanted: problem.Say("a unit", "ユニット"), Fits: func(value lua.LValue) bool {
		_, ok := handle.ID(value).(fight.UnitID)
		return ok
	}},
	"modifiers": {
		Wanted: problem.Say(`modifiers, as from pool:add("name", 1)`, `修正値のリスト（pool:add("名前", 1) の結果など）`),
		Fits: func(value lua.LValue) bool {
			_, ok := sumOf(value)
			return ok
		},
	},
	"reason": {
		Wanted: problem.Say("nothing to allow it, or the reason as text to refuse it", "許可なら nil、不許可なら理由の文字列"),
		Fits:   func(value lua.LValue) bool { return value == lua.LNil || isPhrase(value) },
	},
}

// resultNamed returns a kind that allows anything if the name is "".
func resultNamed(name string) rulebook.ResultKind {
	kind := resultKinds[name]
	kind.Name = name
	return kind
}

// result reads the key "returns": the name of a kind, or a list of words.
func (d declaration) result() rulebook.ResultKind {
	switch d.typed("returns", lua.LTString, lua.LTTable).Type() {
	case lua.LTNil:
		return rulebook.ResultKind{}
	case lua.LTString:
		return resultNamed(d.choice("returns", slices.Sorted(maps.Keys(resultKinds))...))
	}
	words := d.words("returns")
	return rulebook.ResultKind{
		Name: "text", Words: words, Wanted: problem.Say(`one of "%s"`, `"%s" のどれか`, strings.Join(words, `", "`)),
		Fits: func(value lua.LValue) bool {
			return value.Type() == lua.LTString && slices.Contains(words, value.String())
		},
	}
}

// plainResult gives a rule's result if it is plain, the total of modifiers, or else nil.
func (r *Rules) plainResult(result lua.LValue) fight.Value {
	if sum, ok := sumOf(result); ok {
		return sum.Total()
	}
	return r.plainOrNil(result)
}

func (r *Rules) plainOrNil(value lua.LValue) fight.Value {
	if plain, ok := r.handles.Plain(value); ok {
		return plain
	}
	return nil
}

func (r *Rules) checkResult(L *lua.LState, rule *rulebook.Rule, from *rulebook.Hook, result lua.LValue) {
	kind := rule.Returns
	if kind.Fits == nil || kind.Fits(result) {
		return
	}
	mend := problem.Say("", "")
	switch _, isSum := sumOf(result); {
	case result == lua.LNil:
		mend = problem.Say(", on every path through it", "（どの分岐でも return が必要です）")
	case kind.Name == "integer" && result.Type() == lua.LTNumber:
		mend = problem.Say(", by rounding with math.floor(...)", "（math.floor(...) で切り捨てられます）")
	case isSum && (kind.Name == "integer" || kind.Name == "number"):
		mend = problem.Say(", such as their .total", "（合計は .total です）")
	}
	r.vm.Raise(L, from.Place.Say("the rule %q got %s from this function; return %s%s", "この関数がルール「%s」に返したのは %s です。%sを返してください%s",
		rule.Name, vm.Describe(result), kind.Wanted, mend))
}
