package vm

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func newVM() *VM {
	machine := New(Config{Instructions: 2_000_000, Random: func(_ *lua.LState, sides int) int { return sides }})
	machine.ProvideFunctions(Functions{"pcall": machine.PCall})
	return machine
}

func (vm *VM) run(source string) ([]lua.LValue, error) {
	chunk, err := vm.loadSource("test.lua", loadedFile{source: source})
	if err != nil {
		return nil, err
	}
	return vm.Call(chunk)
}

// shown wraps a chunk so that it returns its results as one line, the same way in any Lua.
func shown(source string) string {
	return `return (function(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end ` +
		`return table.concat(t, " ") end)((function() ` + source + "\nend)())"
}

func evaluate(t *testing.T, source string) string {
	t.Helper()
	results, err := newVM().run(shown(source))
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, source)
	}
	return results[0].String()
}

// reference runs chunks in the C implementation, as "test.lua", and returns what each gives.
func reference(t *testing.T, sources []string) []string {
	t.Helper()
	program, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed, so nothing is compared with it")
	}
	const separator = "\n--next--\n"
	var script strings.Builder
	for _, source := range sources {
		script.WriteString(`io.write(assert(loadstring([=====[` + shown(source) + `]=====], "=test.lua"))(), "\n--next--\n")` + "\n")
	}
	command := exec.CommandContext(t.Context(), program, "-")
	command.Stdin = strings.NewReader(script.String())
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v\n%s", err, output[max(0, len(output)-2000):])
	}
	return strings.Split(string(output), separator)
}

type luaCase struct{ name, source, want string }

// checkCases holds each case to its value, and the value to the C implementation.
func checkCases(t *testing.T, cases []luaCase) {
	var sources []string
	for _, c := range cases {
		sources = append(sources, c.source)
		t.Run(c.name, func(t *testing.T) {
			if got := evaluate(t, c.source); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
	t.Run("lua5.1 agrees", func(t *testing.T) {
		for i, got := range reference(t, sources)[:len(cases)] {
			if got != cases[i].want {
				t.Errorf("%s: lua5.1 gives %q, but the case wants %q", cases[i].name, got, cases[i].want)
			}
		}
	})
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, err)
		}
	}
}

func TestErrorsGiveLineCauseAndMend(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"misspelt global":   {"local damage = 1\nreturn damge", []string{"test.lua:2: ", `did you mean "damage"`, "2 | return damge"}},
		"misspelt function": {"return math.flor(1)", []string{"test.lua:1: ", `did you mean "floor"`}},
		"nil arithmetic":    {"local t = {}\nreturn t.x + 1", []string{"test.lua:2: cannot calculate with nil and number"}},
		"large escape":      {"local a = 1\nreturn a, 'x\\300'", []string{`test.lua:2: \300 is no byte`}},
		"nil length":        {"local t = {}\nreturn #t.x", []string{"test.lua:2: cannot apply # to nil"}},
		"loop over a word":  {"\nfor i = 1, 'x' do end", []string{`test.lua:2: a for loop cannot count with "x"`}},
		"nil index":         {"local t = {}\nt.x.y = 1", []string{`test.lua:2: cannot set "y" in nil`}},
		"nil join":          {"local t = {}\nreturn 'a' .. t.x", []string{`test.lua:2: cannot join "a" and nil`}},
		"tail call":         {"local a\n\nreturn string.rep()", []string{"test.lua:3: bad argument #1"}},
		"full-width space":  {"local a = 1\nlocal　b = 2", []string{"test.lua:2: ", "U+3000", "full-width"}},
		"another minus":     {"local a = 1 − 2", []string{"test.lua:1: ", "half-width -"}},
		"full-width sign":   {"local a ＝ 1", []string{"test.lua:1: ", "half-width ="}},
		"Japanese name":     {"local 攻撃 = 1", []string{"test.lua:1: ", `"攻"`, "in quotes"}},
		"not equal":         {"if 1 != 2 then end", []string{"~="}},
		"open string":       {"local a = 1\nlocal b = 'x\nlocal c", []string{"test.lua:2: a string is not closed"}},
		"missing end":       {"local function f()\n  if f then\n    f()\nend\nf()\n", []string{`test.lua:2: this "if" is never closed`}},
		"missing comma":     {"local t = {\n a = 1\n b = 2 }", []string{"test.lua:3: ", "comma"}},
		"goto":              {"goto done\n::done::", []string{"test.lua:1: goto"}},
		"overwritten API":   {"\ntype = 3", []string{`test.lua:2: "type" is already part`}},
		"error object":      {"\nerror({})", []string{"test.lua:2: error raised with a table"}},
		"percent in error":  {"error('100%d')", []string{"test.lua:1: 100%d"}},
		"format of nil":     {"return string.format('%d', nil)", []string{"test.lua:1: bad argument #2"}},
		"format too short":  {"return string.format('%d %d', 1)", []string{"test.lua:1: bad argument #3"}},
		"wide format":       {"return string.format('%999999999d', 1)", []string{"test.lua:1: string.format cannot read"}},
		"number metatable":  {"setmetatable(1, {})", []string{"test.lua:1: bad argument #1"}},
		"random seed":       {"math.randomseed(1)", []string{"--seed"}},
		"bad pattern":       {"return ('a'):match('[a')", []string{"test.lua:1: malformed pattern"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := newVM().run(c.source)
			wantError(t, err, c.want...)
		})
	}
}

func TestNothingReachesOutside(t *testing.T) {
	for _, name := range append([]string{"_printregs", "print"}, neverOffered...) {
		_, err := newVM().run("return " + name)
		wantError(t, err, "test.lua:1: ", name)
	}
	if got := evaluate(t, `return getmetatable(""), tostring({}), tostring(next)`); got != "nil table function" {
		t.Errorf("the string metatable or an address shows: %s", got)
	}
}

func TestRunawayScriptsMeetALimit(t *testing.T) {
	for name, source := range map[string]string{
		"loop":            "while true do end",
		"loop in pcall":   "while true do pcall(function() while true do end end) end",
		"loop in sort":    "table.sort({1, 2}, function() while true do end end)",
		"loop in gsub":    "string.gsub('a', '.', function() while true do end end)",
		"tail call":       "local function f() return f() end f()",
		"recursion":       "local function f() return 1 + f() end f()",
		"nested pcall":    "local function f() pcall(f) end f()",
		"rep":             "return ('x'):rep(1e9)",
		"doubling":        "local s = 'x' while true do s = s .. s end",
		"table.concat":    "local s, t = ('x'):rep(1e6), {} for i = 1, 2000 do t[i] = s end return table.concat(t)",
		"backtracking":    "return ('a'):rep(200):find('.-.-.-.-.-b')",
		"gsub growth":     "local s = ('a'):rep(1e5) return s:gsub('.', s)",
		"insert at front": "local t = {} while true do table.insert(t, 1, 1) end",
		"unpack":          "return unpack({}, 1, 1e8)",
		"nested braces":   "return " + strings.Repeat("{", 100_000) + strings.Repeat("}", 100_000),
		"nested blocks":   strings.Repeat("do ", 300) + strings.Repeat("end ", 300),
	} {
		t.Run(name, func(t *testing.T) {
			machine := newVM()
			_, err := machine.run(source)
			wantError(t, err, "test.lua:1: ", "limit")
			if !errors.Is(err, problem.ErrLimit) {
				t.Errorf("not marked as a limit: %v", err)
			}
			if results, err := machine.run("return 1 + 1"); err != nil || results[0] != lua.LNumber(2) {
				t.Errorf("the VM did not survive: %v, %v", results, err)
			}
		})
	}
}

func TestALargeIndexTakesNoLargeArray(t *testing.T) {
	if got := evaluate(t, "local t = {} t[20240101] = 1 return t[20240101], #t"); got != "1 0" {
		t.Errorf("got %q, want the key outside the array part", got)
	}
}

func TestRandomRollsTheGivenDice(t *testing.T) {
	if got := evaluate(t, "return math.random(6), math.random(3, 5), math.random()"); got != "6 5 0.999999" {
		t.Errorf("got %q, want the top face of each die", got)
	}
}

func TestLibraryTablesHaveAFixedOrder(t *testing.T) {
	got := evaluate(t, "local t = {} for k in pairs(table) do t[#t + 1] = k end return unpack(t)")
	if want := "concat insert maxn remove sort"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFrozenStateCannotChange(t *testing.T) {
	for name, c := range map[string][2]string{
		"new global":      {"", "count = 1"},
		"old global":      {"count = 0", "count = count + 1"},
		"upvalue":         {"local count = 0", "count = count + 1"},
		"deep upvalue":    {"local count = 0", "(function() count = 1 end)()"},
		"closure's own":   {"local tick = (function() local n = 0 return function() n = n + 1 end end)()", "tick()"},
		"existing key":    {"local t = { n = 0 }", "t.n = 1"},
		"new key":         {"local t = {}", "t[1] = 1"},
		"nested table":    {"local t = { { } }", "t[1].n = 1"},
		"table as key":    {"local t = { [{}] = 1 }", "next(t).n = 1"},
		"multiple":        {"local t = {}", "local a a, t.n = 1, 2"},
		"method":          {"local t = {}", "function t:f() end"},
		"rawset":          {"local t = {}", "rawset(t, 1, 1)"},
		"insert":          {"local t = {}", "table.insert(t, 1)"},
		"remove":          {"local t = { 1 }", "table.remove(t)"},
		"sort":            {"local t = { 2, 1 }", "table.sort(t)"},
		"setmetatable":    {"local t = {}", "setmetatable(t, {})"},
		"metatable":       {"local t = setmetatable({}, {})", "getmetatable(t).n = 1"},
		"newindex chain":  {"local t = {}", "setmetatable({}, { __newindex = t }).n = 1"},
		"library":         {"", "math.pi = 3"},
		"gmatch iterator": {"local it = ('ab'):gmatch('.')", "it()"},
	} {
		t.Run(name, func(t *testing.T) {
			machine := newVM()
			loaded, err := machine.run(c[0] + " return function() " + c[1] + " end")
			if err != nil {
				t.Fatal(err)
			}
			machine.Freeze(loaded)
			_, err = machine.Call(loaded[0])
			wantError(t, err, "test.lua:1: ", "hidden state", "declare a field")
		})
	}
}

func TestAStepMayChangeWhatItMade(t *testing.T) {
	machine := newVM()
	loaded, err := machine.run(`return function()
		local n, t = 0, {}
		local function add(x) n = n + x table.insert(t, x) t.last = x end
		add(2) add(3)
		return n + #t + t.last
	end`)
	if err != nil {
		t.Fatal(err)
	}
	machine.Freeze(loaded)
	if results, err := machine.Call(loaded[0]); err != nil || results[0] != lua.LNumber(10) {
		t.Errorf("got %v, %v; want 10", results, err)
	}
}

func TestRequireStaysInItsFolder(t *testing.T) {
	root := t.TempDir()
	for name, source := range map[string]string{
		"secret.lua": "return 1", "in/lib/part.lua": "return {}", "in/loop.lua": "require('loop')",
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(source), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(root, "secret.lua"), filepath.Join(root, "in", "link.lua")); err != nil {
		t.Skip("symbolic links are not available:", err)
	}
	run := func(source string) ([]lua.LValue, error) {
		machine := newVM()
		chunk, err := machine.loadSource("test.lua", loadedFile{source: source, folders: []ruleset.File{ruleset.OnDisk(root).Join("in")}})
		if err != nil {
			t.Fatal(err)
		}
		return machine.Call(chunk)
	}
	if results, err := run(`return require("lib.part") == require("lib/part")`); err != nil || results[0] != lua.LTrue {
		t.Errorf("a module should load once: %v, %v", results, err)
	}
	for module, want := range map[string]string{
		"../secret": "outside the folder", "link": "outside the folder", filepath.ToSlash(root) + "/secret": "outside the folder",
		"loop": "requires itself", "absent": "there is no module",
	} {
		_, err := run("require([[" + module + "]])")
		wantError(t, err, want)
	}
}

func TestLists(t *testing.T) {
	const given = "local t = { 3, 8, 5, 8 } local function even(n) return n % 2 == 0 end "
	for source, want := range map[string]string{
		`return table.concat(lists.filter(t, even), ","), #t`:                   "8,8 4",
		`return lists.find(t, even), lists.find({ 1 }, even)`:                   "8 nil",
		`return lists.contains(t, 5), lists.contains(t, "5")`:                   "true false",
		`return unpack(lists.pluck({ { a = 1 }, { a = "b" } }, "a"))`:           "1 b",
		`return lists.best(t, function(n) return -(n % 5) - n % 2 end)`:         "5 -1",
		`return lists.best({ "a", "b" }, function() return 1 end)`:              "a 1",
		`return lists.best({}, even)`:                                           "nil -inf",
		`return select(2, pcall(lists.best, t, even)):match("got false as .*")`: "got false as a score; return a number for every entry",
	} {
		if got := evaluate(t, given+source); got != want {
			t.Errorf("%s gave %s, want %s", source, got, want)
		}
	}
}
