package luabind

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"sunaba/core/odds"
)

var houseRules = flag.Int("houses", 200, "how many generated house rules to sample with the cache and without")

// tableTricks writes house rules that pass tables between tactics and the rules and functions that they consult.
// Nothing that it writes raises an error. In each function, a and b are tables that may be changed.
type tableTricks struct {
	*rand.Rand
	// callable is the number of rules from r1 on, and of functions from f1 on, that the current function may call.
	callable int
}

// trickPrelude folds all that Lua can tell about a table into one number, which the fight then keeps.
const trickPrelude = `
question("guess", { default = 0 })
field("guesses", {})
local SHARED, DEFAULTS = { x = 1, y = 2 }, { z = 7 }
local FILLED = { __index = DEFAULTS }
local GUARDED = { __newindex = function(t, key, value) rawset(t, key, value and 5) end }

local function code(value)
  if type(value) == "number" then return value == 0 and (1 / value > 0 and 11 or 13) or value end
  if type(value) == "string" then return value:byte() end
  return #tostring(value)
end

local function digest(t)
  local sum = #t + code(t.z) + (getmetatable(t) and 17 or 0) + (t == SHARED and 19 or 0)
  for key, value in pairs(t) do sum = (sum * 31 + code(key) * 7 + code(value)) % 997 end
  return sum
end

local function own(t) return t == SHARED and { x = 1, y = 2 } or t end
`

func (g tableTricks) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g tableTricks) table() string { return g.pick("a", "a", "b") }

func (g tableTricks) key() string { return g.pick(`"x"`, `"x"`, `"y"`, `"z"`, "1", "2", "0") }

func (g tableTricks) value() string {
	return g.pick("1", "1", "2", "nil", "0", "-(minus + 1)", "false", "unit", "unit.life % 2")
}

func (g tableTricks) constructor() string {
	return g.pick("{}", "{ x = 1 }", "{ x = 1, y = 2 }", "{ y = 2, x = 1 }", "{ x = 1, y = 2, x = nil }", "{ y = 2 }", "{ 1, 2, nil }", "{ 1, nil, 3 }")
}

func (g tableTricks) call() string {
	if g.callable == 0 {
		return g.constructor()
	}
	number := 1 + g.IntN(g.callable)
	if g.IntN(2) == 0 {
		return fmt.Sprintf("f%d(%s, %s)", number, g.table(), g.pick("nil", "a", "b", "SHARED"))
	}
	return fmt.Sprintf(`rule.call("r%d", %s)`, number, g.table())
}

func (g tableTricks) statement() string {
	table, key := g.table(), g.key()
	switch g.IntN(14) {
	case 0:
		return fmt.Sprintf("%s[%s] = %s", table, key, g.value())
	case 1:
		return fmt.Sprintf("%s[%s] = 1; %[1]s[%[2]s] = nil", table, key)
	case 2:
		return fmt.Sprintf("do local kept = %s[%s]; %[1]s[%[2]s] = nil; %[1]s[%[2]s] = kept end", table, key)
	case 3:
		return fmt.Sprintf("setmetatable(%s, %s)", table, g.pick("FILLED", "GUARDED", "nil"))
	case 4:
		return fmt.Sprintf("rawset(%s, %s, %s)", table, key, g.value())
	case 5:
		return fmt.Sprintf(g.pick("table.insert(%s, 1)", "table.remove(%s)", "table.remove(%s, 1)"), table)
	case 6:
		return g.pick("b = a", "a, b = b, a", "a.inner = b", "b = "+g.constructor(), "b = own(a.inner or a)")
	case 7:
		return fmt.Sprintf("for key in pairs(%s) do if code(key) %% 2 == 0 then %[1]s[key] = nil end end", table)
	case 8:
		return fmt.Sprintf("n = n + code((next(%s, %s)))", table, key)
	case 9:
		return fmt.Sprintf("n = n + digest(%s) + (rawequal(a, b) and 3 or 0)", table)
	case 10:
		return fmt.Sprintf("if %s then %s else %s end", g.pick("unit.life % 2 == 0", "fight.swings % 3 == 0", "a.x"), g.statement(), g.statement())
	}
	return fmt.Sprintf("do local got = %s; n = n + digest(got) + (got == a and 5 or 0); b = own(got) end", g.call())
}

func (g tableTricks) result() string {
	return g.pick("b", "b", "{ n }", "{ n }", "a", "SHARED", "{ n, inner = b }", "{ inner = a }")
}

func (g tableTricks) statements(most int) string {
	var lines []string
	for range g.IntN(most + 1) {
		lines = append(lines, "  "+g.statement()+";\n")
	}
	return strings.Join(lines, "")
}

func generatedHouseRule(seed uint64) string {
	const rules = 2
	const locals = "  local unit, minus, n = fight.actor(), -1, 0\n"
	g := tableTricks{Rand: rand.New(rand.NewPCG(seed, 0))}
	source := trickPrelude
	for ; g.callable < rules; g.callable++ {
		source += fmt.Sprintf("rule.define(\"r%d\", \"\", function(a)\n%s  local b = %s\n%s  return %s\nend)\n",
			g.callable+1, locals, g.constructor(), g.statements(2), g.result())
		source += fmt.Sprintf("local function f%d(a, b)\n%s  b = own(b or {})\n%s  return %s\nend\n", g.callable+1, locals, g.statements(2), g.result())
	}
	source += "rule.define(\"tactics.guess\", \"\", function()\n" + locals
	for range 6 {
		source += fmt.Sprintf("  do local a, b = %s, {}\n%s  b = own(%s);\n%s", g.constructor(), g.statements(2), g.call(), g.statements(1))
		// Adding the keys again shows where a table once had them.
		source += "  for _, t in ipairs({ a, b }) do n = n + digest(t); t.w, t.z, t.y, t.x = 1, 1, 1, 1; t.v = 1; n = n + digest(t) end end\n"
	}
	source += "  return n % 97\nend)\n"
	// A step makes the same calls between its writes.
	source += "rule.after(\"judge\", function()\n" + locals + "  local a, b = {}, {}\n"
	for range 3 {
		source += g.pick("  fight.swings = fight.swings + 1\n", "  unit.life = math.max(1, unit.life - 1)\n", "") + g.statements(2)
		source += fmt.Sprintf("  n = n + digest(%s)\n", g.call())
	}
	return source + `  unit.guesses = (unit.guesses + n) % 9973
end)
rule.after("turn", function(unit) unit.guesses = (unit.guesses * 3 + ask("guess", unit, { max = 96 })) % 9973 end)`
}

func TestGeneratedHouseRulesGiveOneResultWithTheCacheWithoutAndOnTwoWorkers(t *testing.T) {
	for seed := range uint64(*houseRules) {
		source := generatedHouseRule(seed)
		if err := sampledEveryWay(t, source, 3); err != nil {
			t.Fatalf("house rule %d: %v\n%s", seed, err, source)
		}
	}
}

// sampledEveryWay returns the error that the house rule meets, and fails the test if a cache or a second worker changes anything.
func sampledEveryWay(t *testing.T, source string, trials int) error {
	t.Helper()
	start := setup{houses: []string{source}, settings: []string{"max_rounds=4"}, folder: t.TempDir()}.starter(t)
	plain, plainErr := odds.Sample(start, odds.Config{Trials: trials, Workers: 1, NoCache: true})
	for _, workers := range []int{1, 2} {
		cached, err := odds.Sample(start, odds.Config{Trials: trials, Workers: workers})
		if (err == nil) != (plainErr == nil) || !reflect.DeepEqual(cached, plain) {
			t.Errorf("with the cache and %d workers: %+v, %v\nwithout: %+v, %v\n%s", workers, cached.Fields, err, plain.Fields, plainErr, source)
		}
	}
	return plainErr
}
