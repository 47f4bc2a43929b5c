package luabind

import (
	"strings"
	"testing"
)

// Each of these has a rule "r" that tactics consult, and that would go wrong if its result were simply kept.
func TestKeepingTheResultsOfRulesChangesNothing(t *testing.T) {
	for title, c := range map[string]struct{ rule, use string }{
		"it reads a field":                 {`return s.unit.life`, `rule.call("r", { unit = unit })`},
		"it writes its subject":            {`s.seen = s.unit.life`, `(function(s) rule.call("r", s) return s.seen end)({ unit = unit })`},
		"its result is changed":            {`return { n = 1 }`, `(function(t) t.n = t.n + unit.life return t.n end)(rule.call("r", unit))`},
		"it returns its subject":           {`return s`, `(function(s) return rule.call("r", s) == s and 1 or 0 end)({ n = 1 })`},
		"it returns a constant":            {`return KEPT`, `rule.call("r") == KEPT and 1 or 0`},
		"its subject has a table":          {`return s.inner.n`, `rule.call("r", { inner = { n = unit.life } })`},
		"a zero has a sign":                {`return 1 / s.n > 0 and 1 or 0`, `rule.call("r", { n = 0 }) + rule.call("r", { n = -(unit.life - unit.life) })`},
		"it calls another":                 {`return s.n == 0 and s.unit.life or rule.call("r", { n = 0, unit = s.unit })`, `rule.call("r", { n = 0, unit = unit }) + rule.call("r", { n = 1, unit = unit })`},
		"it gives its subject a metatable": {`setmetatable(s, FILLED)`, `(function(s) rule.call("r", s) return s.n or 0 end)({})`},
		"it adds a key and removes it":     {`s.b = 1 s.b = nil`, `(function(s) rule.call("r", s) s.a = 1 s.b = 2 return select(2, next(s)) end)({})`},
		"it changes the sign of a zero":    {`s.n = -s.n`, `(function(s) rule.call("r", s) return 1 / s.n > 0 and 1 or 0 end)({ n = 0 })`},
		"its result once had a key":        {`return { b = 1, b = nil }`, `(function(t) t.a = 1 t.b = 2 return select(2, next(t)) end)(rule.call("r"))`},
		"its subject once had a key":       {`return next(s, "z") and 1 or 0`, `rule.call("r", { z = 1, a = 1, z = nil }) + rule.call("r", { a = 1, z = 1, z = nil })`},
		"it fails deep in other calls":     {`return nest(120, function() return 0 end)`, `rule.call("r") + nest(120, function() return rule.call("r") end)`},
		"it fails by using up the budget":  {`for _ = 1, 2000000 do end return 0`, `unit.life < 7 and rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") or 0`},
	} {
		source := `local KEPT, FILLED = {}, { __index = { n = 3 } }
			local function nest(depth, last) return (depth == 0 and last() or nest(depth - 1, last)) end
			question("guess", { default = 0 })
			field("guesses", {})
			rule.define("r", "", function(s) ` + c.rule + ` end)
			rule.define("tactics.guess", "", function(q) local unit = q.unit return ` + c.use + ` end)
			rule.after("turn", function(unit) unit.guesses = unit.guesses + ask("guess", unit, { max = 99 }) end)`
		if err := sampledEveryWay(t, source, 5); (err != nil) != strings.HasPrefix(title, "it fails") {
			t.Errorf("%s: the error is %v", title, err)
		}
	}
}

func TestStepsWhoseArgumentsOnlyLookAlikeAreKeptApart(t *testing.T) {
	source := `rule.define("mark", "", function(s) fight.swings = fight.swings + (s.a or 50) end)
		rule.after("turn", function() queue("mark", { a = 1, b = 2 }) queue("mark", { ["a=int1 b"] = 2 }) end)`
	if err := sampledEveryWay(t, source, 2); err != nil {
		t.Error(err)
	}
}
