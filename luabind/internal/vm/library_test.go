package vm

import (
	"regexp"
	"slices"
	"testing"
)

func libraryCases() []luaCase {
	return []luaCase{
		{"sort after dropping the last", "local t = { 3, 1, 2 } t[#t] = nil table.sort(t) return unpack(t)", "1 3"},
		{"remove after dropping the last", "local t = { 3, 1, 2 } t[#t] = nil return table.remove(t), #t", "1 1"},
		{"remove from the middle", "local t = { 1, 2, 3 } return table.remove(t, 1), #t, t[1], table.remove({})", "1 2 2"},
		{"insert", "local t = { 1, 3 } table.insert(t, 2, 2) table.insert(t, 4) return unpack(t)", "1 2 3 4"},
		{"concat", "return table.concat({ 1, 2.5, 'x', 1234567.5 }, '-', 2), table.concat({}, 'x')", "2.5-x-1234567.5 "},
		{"concat of many", "local t = {} for i = 1, 5000 do t[i] = 'a' end return #table.concat(t, ',')", "9999"},
		{"maxn", "return table.maxn({ 1, [7.5] = 2, x = 3 })", "7.5"},
		{"unpack", "return unpack({ [0] = 'z', 'a', 'b' }, 0, 3)", "z a b nil"},
		{"select", "return select('#'), select(-1, 'a', 'b'), select(2, 'a', 'b', 'c')", "0 b b c"},
		{"pairs and next", "local n = 0 for _, v in pairs({ 1, x = 2, [0] = 4 }) do n = n + v end return n, next({})", "7 nil"},
		{"ipairs stops at a hole", "local n = 0 for _ in ipairs({ 1, 2, nil, 4 }) do n = n + 1 end return n", "2"},
		{"tonumber", "return tonumber('2e2'), tonumber(' 0x1F '), tonumber('010'), tonumber('1_0'), tonumber(''), tonumber({})",
			"200 31 10 nil nil nil"},
		{"tonumber in a base", "return tonumber('ff', 16), tonumber('101', 2), tonumber('9', 8)", "255 5 nil"},
		{"text in arithmetic", "return '010' + 0, '2' * '3', -'010', '7' % 4, math.floor('010')", "10 6 -10 3 10"},
		{"numbers as text", "return 1234567.5, 1e15, 1e14 - 1, 0.1 + 0.2, 1 / 3, 2 ^ 53, 1e-5, 1234567.5 .. ''",
			"1234567.5 1e+15 99999999999999 0.3 0.33333333333333 9.007199254741e+15 1e-05 1234567.5"},
		{"huge", "return math.huge, -math.huge, math.huge == math.huge * 2", "inf -inf true"},
		{"math", "return math.max(1, 5, 3), math.min(2, -1), math.ceil(-1.5), math.fmod(-7, 3), -7 % 3, math.modf(2.5)",
			"5 -1 -1 -1 2 2 0.5"},
		{"byte", "return ('abc'):byte(), ('abc'):byte(-1), ('abc'):byte(2, 9)", "97 99 98 99"},
		{"char", "return string.char(72, 105), #string.char(200)", "Hi 1"},
		{"case keeps UTF-8", "return ('aé攻'):upper(), ('AÉ攻'):lower()", "Aé攻 aÉ攻"},
		{"sub", "local s = 'hello' return s:sub(2), s:sub(-3, -2), s:sub(0), s:sub(4, 2), s:sub(-99, 1), s.nothing",
			"ello ll hello  h nil"},
		{"rep, reverse, len", "return ('ab'):rep(2), ('ab'):rep(-1), ('abc'):reverse(), string.len(123)", "abab  cba 3"},
		{"format integers", "return ('%d %5d %-3d| %03d %+d %x %X %o %i %c %%'):format(3.9, 42, 1, 7, 2, 255, 255, 8, '4', 65)",
			"3    42 1  | 007 +2 ff FF 10 4 A %"},
		{"format fractions", "return ('%f %.2f %6.1f %e %g %g %g %.3g %.f'):format(1, 2.345, 1.25, 1500, 1e6, 1234567, 0.5, 100.5, 2.7)",
			"1.000000 2.35    1.2 1.500000e+03 1e+06 1.23457e+06 0.5 100 3"},
		{"format text", `return ('%s|%5s|%-5s|%.2s|%4s|%q'):format(1.5, 'a', 'b', 'xyz', '攻', 'a"\\')`, `1.5|    a|b    |xy| 攻|"a\"\\"`},
		{"format with a prefix", "return ('%#08x %#x %#o %+f'):format(255, 0, 8, math.huge)", "0x0000ff 0 010 +inf"},
		{"a number as an error", "return type(select(2, pcall(error, 12, 0)))", "number"},
		{"a logarithm to a base", "return math.floor(math.log(243) / math.log(3)), math.log(8) / math.log(2) == 3", "4 true"},
		{"format refuses nil", "return (pcall(string.format, '%d', nil)), (pcall(string.format, '%d'))", "false false"},
		{"find", "return ('a.b'):find('.', 1, true), ('abc'):find('x'), ('abc'):find('', 10), ('abab'):find('(a)(b)', 2)",
			"2 nil 4 3 4 a b"},
		{"match", "return ('2d6+1'):match('^(%d+)d(%d+)([+-]?%d*)$')", "2 6 +1"},
		{"lazy, balanced, position", "return ('<a><b>'):match('<(.-)>'), ('f(a(b))c'):match('%b()'), ('abc'):match('()c')",
			"a (a(b)) 3"},
		{"sets", "return ('a]-Z'):match('[]-]+'), ('ab1'):match('[^%l]'), ('x^'):match('[x^]+'), ('a b'):match('%S+', 2)",
			"]- 1 x^ b"},
		{"back reference", `return ([[say "hi" now]]):match("([\"'])(.-)%1")`, `" hi`},
		{"frontier", "return ('THE (quick) fox'):gsub('%f[%a]%a+', 'X')", "X (X) X 3"},
		{"gmatch", "local t = {} for k, v in ('a=1, b=2'):gmatch('(%w+)=(%w+)') do t[#t + 1] = v .. k end return unpack(t)", "1a 2b"},
		{"gmatch of empty matches", "local n = 0 for _ in ('ab'):gmatch('x*') do n = n + 1 end return n", "3"},
		{"gsub with text", "return (('ab'):gsub('(a)(b)', '%2%1%0%%')), (('aaa'):gsub('a', 'b', 2)), ('abc'):gsub('b*', '-')",
			"baab% bba -a--c- 4"},
		{"gsub with a table or function", "return (('$a $b'):gsub('%$(%w)', { a = 1 })), ('aa'):gsub('^a', string.upper)", "1 $b Aa 1"},
		{"error levels", "local function f() error('x', 2) end\nlocal function g()\nf()\nend\n" +
			"return select(2, pcall(g)), select(2, pcall(function() error('y') end)), select(2, pcall(error, 'z', 0))",
			"test.lua:3: x test.lua:5: y z"},
		{"error objects", "local e = {} return select(2, pcall(error, e)) == e, pcall(math.max, 1, 2)", "true true 2"},
		{"assert", "return (pcall(assert, false)), assert(1, 'kept')", "false 1 kept"},
		{"metatables", `local log = {}
			local t = setmetatable({}, { __index = function(_, k) return k .. '!' end, __newindex = log,
				__tostring = function() return 'T' end, __concat = function() return 'C' end, __add = function() return 'A' end })
			t.a = 1
			return t.x, rawget(t, 'a'), log.a, t, 'a' .. 'b' .. t, '1' + t`, "x! nil 1 T aC A"},
		{"getmetatable", "local m = {} return getmetatable(setmetatable({}, m)) == m, getmetatable({}), getmetatable(1), " +
			"getmetatable(setmetatable({}, { __metatable = 'kept' }))", "true nil nil kept"},
		{"rawequal", "local m = { __eq = function() return true end } local a, b = setmetatable({}, m), setmetatable({}, m) " +
			"return a == b, rawequal(a, b), rawequal(a, a), rawequal(1, '1')", "true false true false"},
		{"rawset", "local t = setmetatable({}, { __newindex = error }) return rawset(t, 'a', 1) == t, t.a, (pcall(rawset, t, nil, 1))",
			"true 1 false"},
		{"type", "return type(nil), type(true), type(1), type(''), type({}), type(next), (pcall(type))",
			"nil boolean number string table function false"},
		{"tostring", "return tostring(nil), tostring(false), tostring(1e100), tostring(-2.50), _VERSION", "nil false 1e+100 -2.5 Lua 5.1"},
		{"abs, sqrt, pow", "return math.abs(-2.5), math.sqrt(6.25), math.pow(2, -2), math.pow(0, 0)", "2.5 2.5 0.25 1"},
		{"exp and logarithms", "return math.exp(0), math.log(math.exp(2)), math.log(0), math.log10(1000), math.floor(math.log10(1e15))",
			"1 2 -inf 3 15"},
		{"log10 of each power", "for i = -22, 22 do if math.log10(tonumber('1e' .. i)) ~= i then return i end end return true", "true"},
		{"trigonometry", "return math.sin(math.pi / 6), math.cos(math.pi / 3), math.tan(math.pi / 4)", "0.5 0.5 1"},
		{"its inverses", "local pi = math.pi return math.asin(1) / pi, math.acos(-1) / pi, math.atan(1) / pi, math.atan2(-1, -1) / pi",
			"0.5 1 0.25 -0.75"},
		{"random", "local n = math.random() return n >= 0 and n < 1, math.random(1), math.random(-4, -4), (pcall(math.random, 0))",
			"true 1 -4 false"},
		{"clearing a table in pairs", "local t, n = { 1, 2, 3, a = 4, b = 5 }, 0 for k, v in pairs(t) do n, t[k] = n + v, nil end return n, next(t)",
			"15 nil"},
		{"removing the last in pairs", "local t, n = { 1, 2, a = 4, b = 8 }, 0 " +
			"for k, v in pairs(t) do n = n + v if k == 2 then table.remove(t) table.remove(t) end end return n, #t", "15 0"},
		{"computed keys", "local function two() return 2000, 1 end local t = { [two()] = 'a', [1 + 1] = 'b' } return t[2000], t[2], t[1]", "a b nil"},
	}
}

func TestLibraryBehavesAsLua51(t *testing.T) { checkCases(t, libraryCases()) }

func TestAllThatIsOfferedHasACase(t *testing.T) {
	// These differ from Lua 5.1 by design, and have tests of their own.
	own := []string{"lists", "require", "math.randomseed"}
	machine, uses := newVM(), map[string]string{}
	for _, global := range machine.Globals() {
		uses[global] = `(^|[^\w.:])` + global + `\b`
		for _, member := range machine.Members(global) {
			if name := global + "." + member; global == "string" {
				uses[name] = `(string\.|:)` + member + `\b`
			} else if !slices.Contains(own, global) {
				uses[name] = regexp.QuoteMeta(name) + `\b`
			}
		}
	}
	for name, pattern := range uses {
		use := regexp.MustCompile(pattern)
		if !slices.Contains(own, name) && !slices.ContainsFunc(libraryCases(), func(c luaCase) bool { return use.MatchString(c.source) }) {
			t.Errorf("%s is offered, but no case compares it with lua5.1", name)
		}
	}
}

func TestSortIsStable(t *testing.T) {
	got := evaluate(t, `local t = {}
		for i = 1, 40 do t[i] = i end
		table.sort(t, function(a, b) return a % 2 < b % 2 end)
		for i = 1, 20 do assert(t[i] == 2 * i and t[20 + i] == 2 * i - 1) end
		return t[1], t[40]`)
	if got != "2 39" {
		t.Errorf("got %q", got)
	}
}

// Each of these is in the manual's list of differences. The last column is what Lua 5.1 gives.
func TestTheListedDifferencesFromLua51(t *testing.T) {
	differences := []struct{ source, ours, theirs string }{
		{"return select(2, pcall(assert, false, 'm'))", "test.lua:1: m", "m"},
		{"local t = {} t[5] = 1 return #t", "5", "0"},
		{"local zero = 0 return zero * -1", "0", "-0"},
		{"return tonumber('inf'), tonumber('0x.8'), tonumber('+11', 2)", "nil nil nil", "inf 0.5 3"},
		{"return type(tostring(setmetatable({}, { __tostring = function() return 1 end })))", "string", "number"},
		{"return getmetatable('') == nil", "true", "false"},
		{"return (pcall(next, { a = 1 }, 'b'))", "true", "false"},
	}
	var sources []string
	for _, d := range differences {
		sources = append(sources, d.source)
		if got := evaluate(t, d.source); got != d.ours {
			t.Errorf("%s gives %q, want %q", d.source, got, d.ours)
		}
	}
	for i, got := range reference(t, sources)[:len(sources)] {
		if got != differences[i].theirs {
			t.Errorf("in lua5.1, %s gives %q, want %q", sources[i], got, differences[i].theirs)
		}
	}
}
