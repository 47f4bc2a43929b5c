package luabind

import (
	"strings"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

// Each of these has a rule "r" that tactics consult, and that would go wrong if its result were simply kept.
func TestKeepingTheResultsOfRulesChangesNothing(t *testing.T) {
	for title, c := range map[string]struct{ rule, use string }{
		"it reads a field":                  {`return s.unit.life`, `rule.call("r", { unit = unit })`},
		"it writes its subject":             {`s.seen = s.unit.life`, `(function(s) rule.call("r", s) return s.seen end)({ unit = unit })`},
		"its result is changed":             {`return { n = 1 }`, `(function(t) t.n = t.n + unit.life return t.n end)(rule.call("r", unit))`},
		"it returns its subject":            {`return s`, `(function(s) return rule.call("r", s) == s and 1 or 0 end)({ n = 1 })`},
		"it returns a constant":             {`return KEPT`, `rule.call("r") == KEPT and 1 or 0`},
		"its subject has a table":           {`return s.inner.n`, `rule.call("r", { inner = { n = unit.life } })`},
		"a zero has a sign":                 {`return 1 / s.n > 0 and 1 or 0`, `rule.call("r", { n = 0 }) + rule.call("r", { n = -(unit.life - unit.life) })`},
		"it calls another":                  {`return s.n == 0 and s.unit.life or rule.call("r", { n = 0, unit = s.unit })`, `rule.call("r", { n = 0, unit = unit }) + rule.call("r", { n = 1, unit = unit })`},
		"it gives its subject a metatable":  {`setmetatable(s, FILLED)`, `(function(s) rule.call("r", s) return s.n or 0 end)({})`},
		"it adds a key and removes it":      {`s.b = 1 s.b = nil`, `(function(s) rule.call("r", s) s.a = 1 s.b = 2 return select(2, next(s)) end)({})`},
		"it changes the sign of a zero":     {`s.n = -s.n`, `(function(s) rule.call("r", s) return 1 / s.n > 0 and 1 or 0 end)({ n = 0 })`},
		"its result once had a key":         {`return { b = 1, b = nil }`, `(function(t) t.a = 1 t.b = 2 return select(2, next(t)) end)(rule.call("r"))`},
		"its subject once had a key":        {`return next(s, "z") and 1 or 0`, `rule.call("r", { z = 1, a = 1, z = nil }) + rule.call("r", { a = 1, z = 1, z = nil })`},
		"it changes its modifiers":          {`s:add("more", 1)`, `(function(m) rule.call("r", m) return m.total end)(modifiers("base", 1))`},
		"its modifiers are changed":         {`return modifiers("base", 1)`, `rule.call("r"):add("more", unit.life).total`},
		"it changes a table in its subject": {`s.inner.n = 2`, `(function(s) rule.call("r", s) return s.inner.n end)({ inner = { n = 1 } })`},
		"its subject has one table twice":   {`return s.a == s.b and 1 or 0`, `(function(t) return rule.call("r", { a = {}, b = {} }) + rule.call("r", { a = t, b = t }) end)({})`},
		"its result has one table twice":    {`local t = {} return { a = t, b = t }`, `(function(t) return t.a == t.b and 1 or 0 end)(rule.call("r"))`},
		"it is given a closure":             {`return s()`, `rule.call("r", function() return unit.life end)`},
		"it returns a closure":              {`local n = 0 return function() n = n + 1 return n end`, `rule.call("r")() + rule.call("r")()`},
		"it makes many tail calls":          {`local function down(n) if n == 0 then return 1 end return down(n - 1) end return down(500) + count(500)`, `rule.call("r")`},
		"it fails in a loop that reads":     {`while s.life > 0 do end`, `rule.call("r", unit)`},
		"it fails deep in other calls":      {`return nest(120, function() return 0 end)`, `rule.call("r") + nest(120, function() return rule.call("r") end)`},
		"it fails by using up the budget":   {`for _ = 1, 2000000 do end return 0`, `unit.life < 7 and rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") + rule.call("r") or 0`},
	} {
		source := `local KEPT, FILLED = {}, { __index = { n = 3 } }
			local function nest(depth, last) return (depth == 0 and last() or nest(depth - 1, last)) end
			local function count(n) if n == 0 then return 1 end return count(n - 1) end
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

func TestACallThatActsInSomeStatesOrComesAfterAWriteChangesNothing(t *testing.T) {
	for title, turn := range map[string]string{
		"it writes": `local function work(unit) if unit.life % 3 == 0 then unit.marks = unit.marks + 1 end return 1 end`,
		"it rolls":  `local function work(unit) return unit.life % 3 == 0 and roll.sum("extra", "1d6") or 1 end`,
		"it emits":  `local function work(unit) if unit.life % 3 == 0 then emit("swing", { actor = unit, bonus = 1 }) end return 1 end`,
		"it queues": `rule.define("mark", "", function(unit) unit.marks = unit.marks + 1 end)
			local function work(unit) if unit.life % 3 == 0 then queue("mark", unit) end return 1 end`,
		"it reads what the step wrote": `local function parity(unit) return unit.marks % 2 end
			local function work(unit) local before = parity(unit) unit.marks = unit.life return before + 2 * parity(unit) end`,
		"it reads what the step wrote only in some states": `local function look(unit) return unit.life % 2 == 0 and unit.marks or 0 end
			local function work(unit) unit.marks = 1 local seen = look(unit) unit.marks = 0 return seen end`,
	} {
		source := `field("marks", {}) field("total", {})` + "\n" + turn + `
			rule.after("turn", function(unit) unit.total = work(unit) end)
			rule.after("judge", function(unit) fight.swings = fight.swings + unit.total end)`
		if err := sampledEveryWay(t, source, 200); err != nil {
			t.Errorf("%s: %v", title, err)
		}
	}
}

// spentIn samples on one worker, and returns the instructions that ran in each rule and function.
func spentIn(t *testing.T, s setup, config odds.Config) map[string]Spent {
	t.Helper()
	var profile Profile
	config.Workers = 1
	_, err := odds.Sample(func() (fight.Fight, error) {
		rules, f := s.rules(t)
		rules.ProfileTo(&profile)
		return f, nil
	}, config)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]Spent{}
	for _, spent := range profile.Spent() {
		byName[spent.Name+spent.Verb] = spent
	}
	return byName
}

// slowTurn has a hook of about 20,000 instructions, in which only the condition reads the unit's life.
func slowTurn(condition string) setup {
	return house(`local function is_hurt(unit) return unit.life < 5 end
rule.after("turn", function(unit)
  if ` + condition + ` then for _ = 1, 10000 do end else for _ = 1, 10000 do end end
end)`)
}

func TestAStepRunsOnceForEachResultOfACallAndNotForEachValueThatTheCallReads(t *testing.T) {
	const once, units = 20_000, 2
	config := odds.Config{Trials: 300}
	// Each unit is hurt or not. A slot that changes for the first time costs no run.
	if got := spentIn(t, slowTurn("is_hurt(unit)"), config)["turnafter"].Instructions; got < 0.9*2*units*once || got > 1.1*2*units*once {
		t.Errorf("by way of a function, the hook took %d instructions", got)
	}
	direct := spentIn(t, slowTurn("unit.life < 5"), config)["turnafter"]
	if direct.Instructions < 6*units*once {
		t.Errorf("reading the field itself, the hook took only %d instructions", direct.Instructions)
	}
	if miss := direct.Misses[0]; miss.Kind != "field" || miss.Name != "life" || miss.ReadAt.Line != 3 || direct.Place.Line != 2 {
		t.Errorf("the profile blames %+v at %v", miss, direct.Place)
	}
}

func TestStepsWhoseArgumentsOnlyLookAlikeAreKeptApart(t *testing.T) {
	source := `rule.define("mark", "", function(s) fight.swings = fight.swings + (s.a or 50) end)
		rule.after("turn", function() queue("mark", { a = 1, b = 2 }) queue("mark", { ["a=int1 b"] = 2 }) end)`
	if err := sampledEveryWay(t, source, 2); err != nil {
		t.Error(err)
	}
}
