package luabind

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sunaba/core/conformance"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// The unit B begins on line 8, and a case's own lines for it on line 13.
const encounter = `ruleset = "brawl"
[[unit]]
name = "A"
side = "red"
life = 9
speed = 2
tools = ["club"]
[[unit]]
name = "B"
side = "blue"
life = 9
tools = ["club"]
`

// setup is the game in testdata, with house rules, settings, more lines for B and files beside them.
type setup struct {
	houses, settings []string
	lines            string
	files            map[string]string
	// folder is where the files go. If it is "", each load has its own, and so no two loads can share a cache.
	folder string
}

func (s setup) start(t *testing.T) (fight.Fight, error) {
	t.Helper()
	_, f, err := s.load(t)
	return f, err
}

func (s setup) load(t *testing.T) (*Rules, fight.Fight, error) {
	t.Helper()
	dir := s.folder
	if dir == "" {
		dir = t.TempDir()
	}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("e.toml", encounter+s.lines)
	for name, text := range s.files {
		write(name, text)
	}
	var overrides ruleset.Overrides
	for i, text := range s.houses {
		name := fmt.Sprintf("h%d.lua", i+1)
		write(name, text)
		overrides.Houses = append(overrides.Houses, &ruleset.Node{Dir: ruleset.OnDisk(dir), Value: name})
	}
	for _, text := range s.settings {
		setting, err := ruleset.ParseSetting(text, problem.Place{File: "--set"})
		if err != nil {
			t.Fatal(err)
		}
		overrides.Settings = append(overrides.Settings, setting)
	}
	e, err := ruleset.NewLibrary(os.DirFS("testdata")).ReadEncounter("e.toml", ruleset.OnDisk(dir), overrides)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	rules, err := Load(e.Ruleset, e.Houses, e.Options)
	if err != nil {
		return nil, fight.Fight{}, err
	}
	f, err := rules.Start(e, nil)
	return rules, f, err
}

// round plays one round in which A and then B hit, with a 20 and a damage die of 1.
func (s setup) round(t *testing.T) (fight.Fight, error) {
	t.Helper()
	f, err := s.start(t)
	if err != nil {
		return f, err
	}
	roller := &dice.Forced{}
	roller.Force("swing", 20, 20)
	roller.Force("", 1, 1, 1, 1, 1, 1)
	err = f.Play(fight.Auto{Roller: roller}, f.AfterRound())
	return f, err
}

func (s setup) expect(t *testing.T, want map[string]fight.Value) {
	t.Helper()
	f, err := s.round(t)
	if err != nil {
		t.Fatal(err)
	}
	for path, value := range want {
		ref, err := f.Roster().FindRef(path)
		if got := f.Roster().Plain(f.Get(ref)); err != nil || got != value {
			t.Errorf("%s is %v (%v), want %v", path, got, err, value)
		}
	}
}

func house(texts ...string) setup { return setup{houses: texts} }

type values = map[string]fight.Value

func TestAnotherGameConforms(t *testing.T) {
	f, err := setup{}.start(t)
	for seed := uint64(0); seed < 20 && err == nil; seed++ {
		_, err = conformance.Check(f, seed)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestFieldsOfEveryKindAndScope(t *testing.T) {
	house(`rule.after("damage", function(act)
		act.target.scars.leg, act.actor.stance = act.target.scars.leg + 2, "guarded"
		act.tool.notches = act.actor.speed * 2
		assert(act.tool.owner == act.actor and act.actor.sheet.life == 9 and act.actor.charm == nil)
		assert(tostring(act.actor) .. act.tool == act.actor.name .. "club" and fight.actor() == act.actor)
	end)`).expect(t, values{
		"B.life": 8, "B.scars.leg": 2, "B.scars.arm": 0, "A.stance": "guarded", "A.rival": "B", "A.held": "club",
		"A.club.notches": 4, "B.club.notches": 3, "fight.swings": 2,
	})
}

func TestHooksRunInLoadOrderAroundAReplacedBody(t *testing.T) {
	house(
		`rule.adjust("damage", function(n) return n * 2 end)
		 rule.after("damage", function(act, n) act.tool.notches = n end)`,
		`rule.replace("damage", function() return 3 end)
		 rule.adjust("damage", function(n) return n - 1 end)
		 rule.after("damage", function(act) act.tool.notches = act.tool.notches * 10 end)`,
	).expect(t, values{"B.life": 9 - (3*2 - 1), "A.club.notches": 50})
}

func TestTheReplacementThatOverridesWinsInEitherOrder(t *testing.T) {
	plain, overriding := `rule.replace("damage", function() return 2 end)`, `rule.replace("damage", function() return 4 end, { overrides = true })`
	house(plain, overriding).expect(t, values{"B.life": 5})
	house(overriding, plain).expect(t, values{"B.life": 5})
}

func TestEffectsRunOnlyForTheirCarrier(t *testing.T) {
	const effects = `
		effect("keen", { adjust = { damage = function(n, _, carrier) carrier.notches = 7 return n + 2 end } })
		effect("blunt", { replace = { damage = function() return 5 end } })
		effect("padded", { role = "target", adjust = { damage = function() return 0 end } })
		tool("fang", { adjust = { damage = function(n) return n + 3 end } })`
	with := func(settings ...string) setup { return setup{houses: []string{effects}, settings: settings} }
	with(`A.tools=[{base="club",effects=["keen"]}]`).expect(t, values{"B.life": 6, "A.life": 8, "A.club.notches": 7})
	with(`A.tools=["club",{name="spare",effects=["keen"]}]`).expect(t, values{"B.life": 8})
	with(`A.tools=[{base="club",effects=["keen","blunt"]}]`).expect(t, values{"B.life": 2})
	with(`B.charm={effects=["padded"]}`).expect(t, values{"B.life": 9, "A.life": 8})
	with(`A.tools=["fang","fang"]`, "A.answers.tool=fang 2").expect(t, values{"B.life": 5, "A.held": "fang 2"})
}

func TestOptionsComeFromRulesetThenHouseRuleThenEncounterThenFlag(t *testing.T) {
	const record = `rule.after("turn", function(unit) unit.tools[1].notches = option.get("bonus") end) `
	s := house(record)
	s.expect(t, values{"A.club.notches": 0})
	s.houses[0] += `option.default("bonus", 1)`
	s.expect(t, values{"A.club.notches": 1})
	s.lines = "[options]\nbonus = 2"
	s.expect(t, values{"A.club.notches": 2})
	s.settings = []string{"bonus=4", "bonus=3"}
	s.expect(t, values{"A.club.notches": 3})
}

func TestADiceTableIsARuleBody(t *testing.T) {
	house(`rule.replace("damage", dice_table("2d4", {
		{ "3-8", "a scratch" },
		{ 2, { en = "a gash", ja = "深手" }, function(act) act.target.scars.arm = 1 return 6 end },
	}))`).expect(t, values{"B.life": 3, "B.scars.arm": 1})
}

func TestQueuedStepsRunInOrderBeforeTheRest(t *testing.T) {
	house(`field("trail", { scope = "fight" })
		rule.define("mark", "Appends a digit.", function(step)
			fight.trail = fight.trail * 10 + step.digit
			if step.digit == 1 then queue("mark", { digit = 2 }) end
		end)
		rule.after("action.swing", function(act)
			if act.actor.name == "B" then return end
			local step = { digit = 1 }
			queue("mark", step)
			step.digit = 3
			queue("mark", step)
		end)
		rule.after("judge", function() fight.trail = fight.trail * 10 + 9 end)`).expect(t, values{"fight.trail": 12399})
}

func TestDiceAndContests(t *testing.T) {
	house(`rule.replace("damage", function()
		local faces, least, most, mean = roll.faces("a", 2, 6), roll.span("2d6")
		assert(faces[2] == 1 and least == 2 and most == 12 and mean == 7)
		assert(table.concat({ contest.opposed(1, 4) }, " ") == "second 3")
		assert(table.concat({ contest.quick(contest.under(12, 9), contest.under(10, 11)) }, " ") == "first 4")
		assert(contest.regular(contest.under(12, 9), contest.under(10, 10)) == "tie")
		return math.random(3, 8) + roll.hits("b", 0, 6, 5)
	end)`).expect(t, values{"B.life": 6})
}

func TestTacticsComeFromPinThenSheetThenRuleThenDefault(t *testing.T) {
	s := setup{houses: []string{`tactics("idle", { move = function() return "none" end })`}, files: map[string]string{
		"mine.lua": `return { tool = function(q) return q.options[2] end, move = function() end }`,
	}}
	s.settings = []string{`B.tools=["club",{name="rock"}]`}
	s.expect(t, values{"B.held": "club"})
	s.lines = `tactics = "mine.lua"`
	s.expect(t, values{"B.held": "rock"})
	s.lines = `tactics = "idle"`
	s.expect(t, values{"B.held": nil})
	s.lines += "\nanswers = { move = \"swing\", tool = \"rock\" }"
	s.expect(t, values{"B.held": "rock"})
}

func TestATacticsAnswerThatIsNotOnOfferIsTreatedAsAPinIs(t *testing.T) {
	house(`question("push", {})
		rule.define("tactics.push", "Asks for too much.", function() return 9 end)
		rule.define("tactics.target", "Names itself.", function(q) return q.unit end)
		rule.replace("damage", function(act) return ask("push", act.actor, { max = 3 }) end)`).expect(t, values{"B.life": 6, "A.life": 6})
}

func TestARuleThatKeepsHiddenStateIsRefusedAndRolledBack(t *testing.T) {
	for name, memory := range map[string][2]string{
		"upvalue":   {"local count = 0", "count = count + 1"},
		"global":    {"", "count = 1"},
		"table":     {"local seen = {}", "seen[act.actor] = true"},
		"modifiers": {`local sum = modifiers("x", 0)`, `sum:add("y", 1)`},
		"module":    {`local lib = require("lib")`, "lib.n = 1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := house(memory[0] + "\n" + `rule.after("action.swing", function(act)` + "\n" + memory[1] + "\nend)")
			s.files = map[string]string{"lib.lua": "return {}"}
			f, err := s.round(t)
			if err == nil || !strings.Contains(err.Error(), "h1.lua:3: a rule may not keep hidden state") {
				t.Errorf("got %v", err)
			}
			if life := f.Get(fight.Ref{Unit: 2, Field: "life"}); life != 9 {
				t.Errorf("the failed step left B with %v life", life)
			}
		})
	}
}

func TestFaultsInRules(t *testing.T) {
	during := func(code string) string { return "rule.after(\"damage\", function(act)\n" + code + "\nend)" }
	for code, want := range map[string]string{
		during("act.target.lfe = 1"):             `h1.lua:2: there is no B.lfe; did you mean "life"?`,
		during("local _ = act.tool.damge"):       `h1.lua:2: there is no A.club.damge; did you mean "damage"?`,
		during("act.target.scars.head = 1"):      "h1.lua:2: there is no B.scars.head; choose from arm, leg",
		during("act.target.scars = 1"):           "h1.lua:2: B.scars is indexed",
		during("act.target.life = 1.5"):          "h1.lua:2: B.life takes a whole number, not 1.5",
		during("act.target.life = 10"):           "h1.lua:2: B.life cannot be 10: its most is 9",
		during("act.target.life = 0/0"):          "h1.lua:2: B.life cannot be nan",
		during(`act.target.stance = "opn"`):      "h1.lua:2: B.stance takes one of open, guarded",
		during("act.target.armor = 1"):           "h1.lua:2: B.armor is a constant",
		during("table.remove(act.actor.tools)"):  "h1.lua:2: this table is a constant",
		during("fight.swing = 1"):                `h1.lua:2: there is no fight.swing; did you mean "swings"?`,
		during(`fight.finish("green")`):          `h1.lua:2: no unit is on the side "green"`,
		during(`queue("judge", { f = next })`):   "h1.lua:2: a queued step's f cannot be a function",
		during(`queue("juge")`):                  `h1.lua:2: unknown rule "juge"; did you mean "judge"?`,
		during(`emit("swng")`):                   `h1.lua:2: unknown event "swng"`,
		during(`emit("swing", { actor = "x" })`): `h1.lua:2: the text of the event "swing"`,
		during(`option.get("bonuss")`):           `h1.lua:2: unknown option "bonuss"`,
		during(`ask("target", "B")`):             "h1.lua:2: argument 2 is \"B\"; give a unit",
		during(`roll.hits("x", 1.5, 6, 5)`):      "h1.lua:2: expected a whole number",
		during(`roll.sum("x", "2x")`):            "h1.lua:2: cannot read this",
		during(`field("late", {})`):              "h1.lua:2: a field can be declared only while",
		during("print(1)"):                       "h1.lua:2: print is not available here",
		during("while true do end"):              "h1.lua:2: Lua ran past the limit of 10000000 instructions",

		`rule.after("speed", function(unit) rule.call("speed", unit) end)`:                             "h1.lua:1: calls nest past the limit",
		`rule.adjust("damge", next)`:                                                                   `h1.lua:1: unknown rule "damge"; did you mean "damage"?`,
		`rule.define("damage", "Again.", next)`:                                                        "already defined at rulesets/brawl/rules.lua:",
		`rule.define("new", function() end)`:                                                           "h1.lua:1: a rule needs a line",
		"\n" + `rule.adjust("damage", function() end)`:                                                 `h1.lua:2: this adjustment of "damage" returned nothing`,
		"\n" + `rule.replace("damage", function() return "3" end)`:                                     `h1.lua:2: the rule "damage" got "3" from this function; return a number`,
		`rule.adjust("bonus", function(b) return b + 1 end)`:                                           "h1.lua:1: these are named modifiers",
		`rule.after("tactics.move", function(q) q.unit.life = 1 end)`:                                  "h1.lua:1: this code may only look",
		`rule.after("action.swing.refusal", function() roll.sum("x", "1d6") end)`:                      "h1.lua:1: this code may only look",
		`rule.replace("tactics.move", function() return "swng" end)`:                                   `h1.lua:1: the answer to "move": unknown value "swng"`,
		`field("x", { maks = 1 })`:                                                                     `h1.lua:1: field "x": unknown key "maks"`,
		`field("x", { max = true })`:                                                                   `h1.lua:1: field "x": max is true; make it a number`,
		`field("x", { max = 2, default = 3 })`:                                                         `h1.lua:1: the starting value of the field "x"`,
		`field("x", { scope = "toll" })`:                                                               `h1.lua:1: field "x": unknown scope "toll"; did you mean "tool"?`,
		`rule.replace("speed", function(unit) return unit.name end)`:                                   `h1.lua:1: the rule "speed" got "A"`,
		`event("x", { en = "{unit bleeds" })`:                                                          `h1.lua:1: event "x": a brace`,
		`question("whom", {}) rule.after("turn", function(u) ask("whom", u, { options = { u } }) end)`: `h1.lua:1: an option does not fit`,
		`field("life", {})`:                                                                            `h1.lua:1: the field "life" is already defined`,
		`tool("x", { damage = "lots" })`:                                                               "h1.lua:1: damage: expected a number",
		`tool("x", { effects = { "none" } })`:                                                          `h1.lua:1: unknown effect "none"`,
		`option.default("bonus", 6)`:                                                                   "h1.lua:1: bonus is 6; make it a whole number from 0 to 5",
		`local b = option.get("bonus")`:                                                                "h1.lua:1: options are not settled",
		`roll.sum("x", "1d6")`:                                                                         "h1.lua:1: no fight is running yet",
		`action("x", { timing = "mov", step = next })`:                                                 `h1.lua:1: action "x": unknown timing "mov"`,
		`tactics("x", { mov = function() end })`:                                                       `h1.lua:1: unknown question "mov"`,
		`dice_table("1d6", { { "1-3", "a" }, { "5-6", "b" } })`:                                        "h1.lua:1: no row of the table covers 4",
		`dice_table("1d6", { { "1-4", "a" }, { "4-6", "b" } })`:                                        "h1.lua:1: two rows of the table cover 4",
		`dice_table("2d6", { { "1-12", "a" } })`:                                                       `h1.lua:1: the row "a" covers 1, which 2D6 cannot roll`,
		`dice_table("1d6", { { "1-5", "a" } })`:                                                        "h1.lua:1: no row of the table covers 6",
	} {
		if _, err := house(code).round(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", code, err, want)
		}
	}
}

func TestTwoReplacementsNameBothFiles(t *testing.T) {
	const replace = `rule.replace("damage", function() return 1 end)`
	_, err := house(replace, "\n"+replace).start(t)
	if err == nil || !strings.Contains(err.Error(), "h2.lua:2: ") || !strings.Contains(err.Error(), "h1.lua:1") {
		t.Errorf("got %v", err)
	}
}

func TestFaultsInSheets(t *testing.T) {
	for lines, want := range map[string]string{
		"armour = 3":                           `e.toml:13: unknown key "armour" in the unit B; did you mean "armor"?`,
		`armor = "high"`:                       `e.toml:13: armor is the text "high"`,
		`charm = "clubb"`:                      `e.toml:13: unknown tool "clubb"; did you mean "club"?`,
		"charm = 3":                            "e.toml:13: a tool is 3",
		"[unit.charm]\n\ndamag = 1":            `e.toml:15: unknown key "damag" in a tool`,
		`tactics = "bold"`:                     `e.toml:13: unknown tactics "bold"`,
		`tactics = "none.lua"`:                 "e.toml:13: there is no file",
		"[unit.answers]\ntaget = \"A\"":        `e.toml:14: unknown question "taget"; did you mean "target"?`,
		"[unit.answers]\ntarget = \"Z\"":       `e.toml:14: the answer to "target": unknown unit "Z"`,
		"[unit.answers]\nmove = \"fly\"":       `e.toml:14: the answer to "move": unknown value "fly"; choose from none, swing`,
		"[unit.answers]\nmove = 3":             `e.toml:14: the answer to "move": expected one of none, swing, not 3`,
		"[unit.answers]\ntool = [\"club\"]":    `e.toml:14: the answer to "tool" is one value`,
		"max_rounds = 5":                       "e.toml:13: max_rounds belongs at the top",
		"[options]\nhouse = []":                "e.toml:14: house belongs at the top",
		"[unit.answers]\nname = \"C\"":         "e.toml:14: name is a key of a unit, not a question",
		"[unit]":                               "head every unit with [[unit]]",
		"[options]\nbonsu = 1":                 `e.toml:14: unknown option "bonsu"`,
		"[[unit]]\nname = \"C\"\nside = \"x\"": "e.toml:13: C has no life; add life = ..., a whole number of at least 1",
	} {
		if _, err := (setup{lines: lines}).start(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", lines, err, want)
		}
	}
}

func TestKindsOfItemShareAFieldAndCheckTheirKeys(t *testing.T) {
	s := house(`item_kind("hat", { keys = { size = { check = function(hat) return hat.size == 13 and "13 is unlucky" or nil end } } })
	sheet("hat", { of = "hat" })
	field("wear", { scope = { "tool", "hat" }, default = 2 })`)
	s.lines = "hat = { size = 7 }"
	s.expect(t, values{"B.hat.wear": 2, "B.club.wear": 2})
	s.lines = "[unit.hat]\n\nsize = 13"
	if _, err := s.start(t); err == nil || !strings.Contains(err.Error(), "e.toml:15: 13 is unlucky") {
		t.Errorf("got %v", err)
	}
}
