package luabind

import (
	"reflect"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

// Each of these has a rule "r" that tactics consult, and that would go wrong if its result were simply kept.
func TestKeepingTheResultsOfRulesChangesNothing(t *testing.T) {
	for title, c := range map[string]struct{ rule, use string }{
		"it reads a field":        {`return s.unit.life`, `rule.call("r", { unit = unit })`},
		"it writes its subject":   {`s.seen = s.unit.life`, `(function(s) rule.call("r", s) return s.seen end)({ unit = unit })`},
		"its result is changed":   {`return { n = 1 }`, `(function(t) t.n = t.n + unit.life return t.n end)(rule.call("r", unit))`},
		"it returns its subject":  {`return s`, `(function(s) return rule.call("r", s) == s and 1 or 0 end)({ n = 1 })`},
		"it returns a constant":   {`return KEPT`, `rule.call("r") == KEPT and 1 or 0`},
		"its subject has a table": {`return s.inner.n`, `rule.call("r", { inner = { n = unit.life } })`},
		"a zero has a sign":       {`return 1 / s.n > 0 and 1 or 0`, `rule.call("r", { n = 0 }) + rule.call("r", { n = -(unit.life - unit.life) })`},
		"it calls another":        {`return s.n == 0 and s.unit.life or rule.call("r", { n = 0, unit = s.unit })`, `rule.call("r", { n = 0, unit = unit }) + rule.call("r", { n = 1, unit = unit })`},
		"it uses up the budget":   {`for _ = 1, 2000000 do end return 0`, `unit.life < 7 and rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") or 0`},
	} {
		source := `local KEPT = {}
			question("guess", { default = 0 })
			field("guesses", {})
			rule.define("r", "", function(s) ` + c.rule + ` end)
			rule.define("tactics.guess", "", function(q) local unit = q.unit return ` + c.use + ` end)
			rule.after("turn", function(unit) unit.guesses = unit.guesses + ask("guess", unit, { max = 99 }) end)`
		start := func() (fight.Fight, error) { return house(source).start(t) }
		cached, cachedErr := odds.Sample(start, odds.Config{Trials: 20, Workers: 1})
		plain, plainErr := odds.Sample(start, odds.Config{Trials: 20, Workers: 1, NoCache: true})
		fails := title == "it uses up the budget"
		if (cachedErr != nil) != fails || (plainErr != nil) != fails || !reflect.DeepEqual(cached, plain) {
			t.Errorf("%s:\nwith the cache: %+v, %v\nwithout: %+v, %v", title, cached.Fields, cachedErr, plain.Fields, plainErr)
		}
	}
}
