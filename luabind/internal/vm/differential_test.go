package vm

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 300, "how many generated programs to compare with lua5.1")

// generator writes programs that always end without an error, and whose results Lua 5.1 defines.
// Variables hold any plain value; n() turns one into a number where arithmetic needs it.
type generator struct {
	*rand.Rand
	variables []string
	made      int
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) variable() string { return g.pick(g.variables...) }

func (g *generator) expr(depth int) string {
	if depth == 0 {
		return g.pick(g.variable(), g.variable(), g.variable(), "nil", "true", "false", "1", "2", "'s'",
			g.pick("K.x", "K.inner.x", "K.none", "K.off", "math.pi", "(a == 1 and K or K.inner).x", "(a and K.inner or K).x", "K.inner[1]"))
	}
	a, b := g.expr(g.IntN(depth)), g.expr(depth-1)
	return fmt.Sprintf(g.pick(
		"(%s and %s)", "(%s or %s)", "%s and %s", "%s or %s", "(%s == %s)", "(%s ~= %s)", "not (%s or %s)",
		"(n(%s) < n(%s))", "(n(%s) + n(%s)) %% 7", "id(%s, %s)", "(id(%s, %s))", "({ %s, k = %s }).k",
		"#(tostring((%s)) .. n(%s))", "select(2, %s, %s)", "(function(...) return %s, ... end)(%s)",
	), a, b)
}

func (g *generator) fresh() string {
	g.made++
	return fmt.Sprint("v", g.made)
}

func (g *generator) block(depth int, inLoop bool, declared ...string) string {
	defer func(outer int) { g.variables = g.variables[:outer] }(len(g.variables))
	g.variables = append(g.variables, declared...)
	var body strings.Builder
	for range 1 + g.IntN(4) {
		body.WriteString(g.statement(depth, inLoop) + ";\n")
	}
	return body.String()
}

func (g *generator) statement(depth int, inLoop bool) string {
	kinds := 6
	if depth > 0 {
		kinds = 14
	}
	switch v := g.fresh(); g.IntN(kinds) {
	case 0:
		return g.variable() + " = " + g.expr(3)
	case 1:
		return fmt.Sprintf("%s, %s = %s, %s", g.variable(), g.variable(), g.expr(1), g.expr(g.IntN(2)))
	case 2:
		declaration := "local " + v + " = " + g.expr(3)
		g.variables = append(g.variables, v)
		return declaration
	case 3:
		return "log(" + g.expr(3) + ")"
	case 4:
		return fmt.Sprintf("later[#later + 1] = function() %s = %s return %s end", g.variable(), g.expr(1), g.variable())
	case 5:
		if inLoop {
			return "if " + g.expr(2) + " then break end"
		}
		return "if false then log(0) end"
	case 6:
		return fmt.Sprintf("if %s then %s elseif %s then %s else %s end",
			g.expr(2), g.block(depth-1, inLoop), g.expr(1), g.block(0, inLoop), g.block(depth-1, inLoop))
	case 7:
		return fmt.Sprintf("for %s = 1, 2 do local %[1]s = %[1]s %s end", v, g.block(depth-1, true, v))
	case 8:
		return fmt.Sprintf("for _, %s in %s do %s end", v, g.pick("ipairs({ 1, 2 })", "next, { 3, 4 }"), g.block(depth-1, true, v))
	case 9:
		return fmt.Sprintf("local %s = 0 while (%s) and %[1]s < 2 do %[1]s = %[1]s + 1 %[3]s end", v, g.expr(2), g.block(depth-1, true))
	case 10:
		return fmt.Sprintf("local %s = 0 repeat %s %[1]s = %[1]s + 1 until %[1]s > 1 or %[3]s", v, g.block(depth-1, true), g.expr(1))
	case 11:
		return fmt.Sprintf("local function f(%s) %s return %[1]s end log(f(%[3]s))", v, g.block(depth-1, false, v), g.expr(1))
	case 12:
		return fmt.Sprintf("log((pcall(function() %s error('x') end)))", g.block(depth-1, false))
	}
	return "do " + g.block(depth-1, inLoop) + " end"
}

// constants comes before each program, which only reads them.
const constants = "local K = { x = 4, off = false, inner = { 6, x = 5 } }\n"

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), variables: []string{"a", "b", "c", "t.x", "t[1]", "G"}}
	return `local a, b, c, t, later, out = 1, false, nil, {}, {}, {}
G = 3
local function id(...) return ... end
local function n(v) return type(v) == "number" and v or 0 end
local function log(...) for i = 1, select("#", ...) do out[#out + 1] = tostring((select(i, ...))) end end
` + g.block(3, false) + g.block(2, false) + `for _, f in ipairs(later) do log(f()) end
log(a, b, c, t.x, t[1], G)
return table.concat(out, " ")`
}

func TestGeneratedProgramsAgreeWithLua51(t *testing.T) {
	sources := make([]string, *programs)
	for seed := range sources {
		sources[seed] = constants + generate(uint64(seed))
	}
	for seed, want := range reference(t, sources)[:len(sources)] {
		if got := evaluate(t, sources[seed]); got != want {
			t.Fatalf("program %d gives\n%s\nbut lua5.1 gives\n%s\n%s", seed, got, want, sources[seed])
		}
	}
}

// Rules run on a frozen VM, which folds their names and uses their tables again.
func TestGeneratedProgramsAgreeWithLua51WhenFrozen(t *testing.T) {
	sources := make([]string, *programs)
	for seed := range sources {
		sources[seed] = constants + "local G\n" + generate(uint64(seed))
	}
	for seed, want := range reference(t, sources)[:len(sources)] {
		machine := newVM()
		machine.config.Prepare = func() { machine.Recycle(true) }
		loaded, err := machine.run(constants + "return function() local G\n" + generate(uint64(seed)) + " end")
		if err != nil {
			t.Fatal(err)
		}
		machine.Freeze(loaded)
		for range 2 {
			if got, err := machine.Call(loaded[0]); err != nil || got[0].String() != want {
				t.Fatalf("program %d gives\n%v %v\nbut lua5.1 gives\n%s\n%s", seed, got, err, want, sources[seed])
			}
		}
	}
}
