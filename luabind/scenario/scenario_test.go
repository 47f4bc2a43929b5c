package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sunaba/core/ruleset"
)

const prelude = `local function unit(name, side) return { name = name, side = side, life = 9, tools = { "club" } } end ` +
	`local duel = { ruleset = "brawl", unit = { unit("A", "red"), unit("B", "blue") } } `

// run runs a script, on whose first line the prelude stands, and returns its output and last result.
func run(t *testing.T, source string) (string, Result) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.lua")
	if err := os.WriteFile(path, []byte(prelude+source), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	result, tests := Run(ruleset.OnDisk(path), Config{
		Library: ruleset.NewLibrary(os.DirFS("../testdata")), Lang: "en", Seed: 1, Args: []string{"x"}, Out: &out, Instructions: 1_000_000,
	})
	if len(tests) > 0 {
		result = tests[len(tests)-1]
	}
	return out.String(), result
}

func TestScriptsPlayFights(t *testing.T) {
	for name, c := range map[string][2]string{
		"arguments": {`print(arg[1], ..., 1.5, nil)`, "x\tx\t1.5\tnil"},
		"forced dice": {`local f = sunaba:fight(duel):force { swing = { 20 }, damage = { 4 } }:act("swing", "A", "B")
			print(f.B.life, f.swings, f.A.rival, f:last("swing").text, f.round, f.outcome)`, "5\t1\tB\tA swings (base 0) [20].\t1\tnil"},
		"faces in the order drawn, and a dot for a colon": {
			`local f = sunaba.fight(duel) f.force { 20, 6 } f.act("swing", f.B, f.A) print(f.A.life)`, "3"},
		"settings": {`print(sunaba:fight(duel, { set = { ["A.life"] = 4 } }).A.life)`, "4"},
		"a seed repeats": {`local function log(seed) return sunaba:fight(duel, { seed = seed }):finish():log() end
			print(log(1) == log(1), log(1) == log(2), log() == log())`, "true\tfalse\tfalse"},
		"an answer is used once, and a pin lasts": {`local f = sunaba:fight(duel):pin("A", { move = "none" }):answer("B", { move = "none" })
			print(f:next_round().swings, f:next_round().swings)`, "0\t1"},
		"joining and leaving": {`local f = sunaba:fight(duel):start():add(unit("C", "blue")):remove("B")
			print(f:next_round():order()[2], #f:units(), f.A.rival)`, "C\t2\tC"},
		"a failed action changes nothing, not even the dice": {`local f = sunaba:fight(duel):force { swing = { 20 }, damage = { 7 } }
			print((pcall(f.act, "swing", "A", "B")), f.swings, #f:events(), f:refusal("swing", "A", "A"))
			sunaba:fails(function() f:act("swing", "A", "B") end, "cannot show a 7")
			error("stop", 0)`, "false\t0\t0\tA is no target"},
		"a caught error names its line once": {`print((select(2, pcall(sunaba.ok, false)):gsub("^.-s%.lua", "")))`,
			":1: wanted a true value, got false"},
		"rolls": {`print(sunaba:roll("2d1+1"))`, "3\t(2D1+1) > 2[1,1]+1 > 3\ttable"},
	} {
		t.Run(name, func(t *testing.T) {
			out, result := run(t, c[0])
			if strings.TrimSuffix(out, "\n") != c[1] || result.Err != nil && !strings.Contains(result.Err.Error(), ": stop") {
				t.Errorf("got %q, %v; want %q", out, result.Err, c[1])
			}
		})
	}
}

func TestArgumentsAreReadInAnyWidthAndTextStaysAsTyped(t *testing.T) {
	var out strings.Builder
	console := NewConsole(Config{Args: []string{"bonus＝−２", "quiet=ＴＲＵＥ", "note=リーダー＝１"}, Out: &out})
	source := `local a = sunaba:args { bonus = 0, quiet = false, note = "" } print(a.bonus, a.quiet, a.note)`
	if err := console.Run("typed", source, &TableState{}); err != nil || out.String() != "-2\ttrue\tリーダー＝１\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestFailuresGiveLineAndCause(t *testing.T) {
	for source, want := range map[string]string{
		`t:equal({ 1, x = { "a" } }, { 1, x = { "b" } }, "the pair")`: `the pair: wanted {1, ["x"] = {"b"}}, got {1, ["x"] = {"a"}}`,
		`t:equal(1, "1")`:                                            `wanted "1", got 1`,
		`t:equal(0.1 + 0.2, 0.3)`:                                    "wanted 0.3, got 0.30000000000000004",
		`local a = {} a.a = a t:equal(a, a)`:                         "tables nest deeper",
		`t:ok(nil)`:                                                  "wanted a true value, got nil",
		`t:contains({ "a" }, "b")`:                                   `wanted something that contains "b", got {"a"}`,
		`t:fails(function() end, "x")`:                               `wanted an error that contains "x", got no error`,
		`t:fails(function() error("a") end, "error")`:                `wanted an error that contains "error", got "`,
		`t:eqal(1, 1)`:                                               `unknown method "eqal"; did you mean "equal"?`,
		`t:fight(duel):act("swing", "A", "B")`:                       `too few forced faces: the "swing" roll`,
		`t:fight(duel):force { swing = { 1, 2 } }:act("swing", "A")`: "too many forced faces: no roll took swing [2]",
		`t:fight(duel):force { swnig = { 1 } }:act("swing", "A")`:    `too few forced faces: the "swing" roll (1d20) has none, while swnig [1]`,
		`t:fight(duel):answer("A", { tool = "club" })`:               `A was never asked "tool"`,
		`t:fight(duel):answer("A", { target = "A" }):next_turn()`:    "A is no target",
		`t:fight(duel):act("swing", "A", "A")`:                       "A is no target",
		`t:fight(duel):act("swng", "A")`:                             `unknown action "swng"`,
		`t:fight(duel):events("swng")`:                               `unknown event "swng"`,
		`t:fight(duel).A.life = 10`:                                  "A.life cannot be 10",
		`local _ = t:fight(duel).Z`:                                  "there is no fight.Z",
		`t:fight(duel, { sed = 1 })`:                                 `unknown key "sed"`,
		`duel.unit[1].lfe = 1 t:fight(duel)`:                         `unknown key "lfe"`,
		`t:fight("brawl/none")`:                                      `"brawl/none" is neither`,
		`local s = t:session() s:fight(duel) s:fight(duel)`:          "the session's last fight is not over",
		`while true do end`:                                          "Lua ran past the limit of 1000000 instructions",
	} {
		_, result := run(t, "test('it', function(t)\n"+source+"\nend)")
		if result.Name != "it" || result.Err == nil || !strings.Contains(result.Err.Error(), "s.lua:2: "+want) {
			t.Errorf("%s\ngot  %v\nwant s.lua:2: %s", source, result.Err, want)
		}
	}
}

func TestAFailureShowsTheLogUpToTheFailingStep(t *testing.T) {
	_, result := run(t, `test("it", function(t) t:fight(duel):force { swing = { 2 } }:finish() end)`)
	if !strings.HasSuffix(result.Log, "A swings (base 0) [2].") || result.Seeded {
		t.Errorf("got the log %q, seeded %v", result.Log, result.Seeded)
	}
}
