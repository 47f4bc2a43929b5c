package vm

import (
	"context"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

var fifty = strings.Repeat("1,", 50)

// miscompiled holds code that gopher-lua gets wrong by itself.
var miscompiled = []luaCase{
	{"swap", "local a, b = 1, 2; a, b = b, a; return a, b", "2 1"},
	{"global beside a field", "local t, x = {}, 5; g, t.b = 7, x; return g, t.b", "7 5"},
	{"and into a set local", "local u, v = {}, 7; v = u.weapon and u.weapon.dmg; return v", "nil"},
	{"and with a comparison", "local u, ok = { alive = false }, true; ok = u.alive and u.hp > 0; return ok", "false"},
	{"dead branch first in a loop",
		"local n = 0; for _, v in ipairs({ 1, 2, 3 }) do if false then n = 100 end n = n + v end return n", "6"},
	{"next as the iterator",
		"local t, n = { 4, 5 }, 0; do local a, b, c = 9, 9, 9 end for _, v in next, t do n = n + v end return n", "9"},
	{"a bare iterator", `local function it(_, i) if not i then return 1 end end
		local n = 0; do local a, b, c = 9, 9, 9 end for v in it do n = n + v end return n`, "1"},
	{"closure in a block left by break",
		"local f; while true do do local x = 5; f = function() return x end; break end end local a, b = 8, 9; return f()", "5"},
	{"local function value sees the outer name", "local x = 3; local x = function() return x end; return type(x())", "number"},
	{"locals after a caught error",
		"local n = 0; local function up() n = n + 1 end; pcall(error, 'x'); up(); return n", "1"},
	{"keyed call last in a list", "local function f() return 8, 9 end local t = { 1, 2, x = f() } return #t, t.x", "2 8"},
	{"call after fifty elements", "local t = { " + fifty + " unpack({ 2, 3 }) } return #t, t[1], t[52]", "52 1 3"},
	{"key after fifty elements", "local t = { " + fifty + " x = {} } return #t, t[1]", "50 1"},
	{"numerals", "return 0010, 1e999", "10 inf"},
	{"cube roots", "local third = 1 / 3 return math.floor(8 ^ third), math.floor(27 ^ (1 / 3)), math.floor(math.pow('8', third))", "2 3 2"},
	{"remainder of a fraction", "local tenth = 0.1 return 1 % tenth, 1 % 0.1, 5.5 % -2", "0 0 -0.5"},
	{"length beside __len", "return #setmetatable({ 1 }, { __len = function() return 5 end })", "1"},
	{"a loop over text", `local n = 0 for i = "1", "5", "2" do n = n + i end return n`, "9"},
}

func TestRepairs(t *testing.T) {
	checkCases(t, append([]luaCase{
		{"closure made in a failing pcall",
			"local f; pcall(function() local x = 4; f = function() return x end; error('x') end); return f()", "4"},
		{"local function sees itself", "local function f(n) return n == 0 and 1 or n * f(n - 1) end return f(4)", "24"},
		{"indexes are taken before the stores", "local t, i = {}, 1; i, t[i] = 2, 7; return t[1], t[2]", "7 nil"},
		{"method definition", "local t = { n = 2 } function t:twice(x) return self.n * x end return t:twice(4)", "8"},
		{"operators take one value of a call", "local function f() return 7, 2 end return f() % f(), 2 ^ f(), #tostring(f())", "0 128 1"},
		{"metamethods of % and ^", "local function kinds(a, b) return type(a) .. type(b) end " +
			"local t = setmetatable({}, { __mod = kinds, __pow = kinds }) return t % 1, '2' ^ t", "tablenumber stringtable"},
		{"what only looks like a large escape", `return #"\\300", #[[\300]], #"\255" -- "\300"`, "4 4 1"},
		{"remainder of constants", `return "x" .. (-6 % 3)`, "x0"},
		{"until sees the body", "local n = 0 repeat local done = n > 1; n = n + 1 until done return n", "3"},
		{"constant first in a while", "local n = 0 while (false and n) or n < 3 do n = n + 1 end return n", "3"},
		{"long flat chains", "local x = 0" + strings.Repeat("+1", 300) + " if x == 0 then" +
			strings.Repeat(" elseif x == 1 then", 300) + " else return x, #(''" + strings.Repeat("..'a'", 150) + ") end", "300 150"},
	}, miscompiled...))
}

// If the library is mended, this says which repair can go.
func TestEachRepairIsNeeded(t *testing.T) {
	for _, c := range miscompiled {
		t.Run(c.name, func(t *testing.T) {
			L := lua.NewState()
			defer L.Close()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			L.SetContext(ctx)
			if err := L.DoString(shown(c.source)); err == nil && L.Get(-1).String() == c.want {
				t.Error("plain gopher-lua gets this right")
			}
		})
	}
}
